"""The presets and switches, in players' words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from engine.formats.ring import ANY_TOP_UPS
from engine.rules import HOUSE, PRESETS, Betting, DrawFive, ForcedBets, MinOpen, Rules, Sevens
from tables.models import Table

#: Each preset's title, and what is different about it.
PRESET_WORDS = {
    "house": ("House", "Limit bets, two blinds, no joker."),
    "pagat": ("Pagat", "A joker, three blinds, and a checked seven cannot win the late bets."),
    "california": (
        "California",
        "Robert’s Rules: a joker, sevens must bet, no check-raise, five bets, late entry.",
    ),
    "northern-california": ("Northern California", "California, with one bet size throughout."),
    "barge": ("BARGE", "A joker, no check-raise, and a checked seven forfeits the pot."),
    "wsop": ("WSOP", "The house game, capped at five bets a round."),
    "no-limit": ("No-limit", "A joker, and you may bet all that you have."),
    "pot-limit": ("Pot-limit", "A joker, and you may bet up to the pot."),
}

_SEVENS = {
    Sevens.REFUND: "Check a seven after the draw and win, and the bets made after it go back.",
    Sevens.SEPARATE_POT: "Check a seven after the draw, and you cannot win the bets made after it.",
    Sevens.FORFEIT: "Check a seven after the draw, and you forfeit the pot.",
}


def preset_of(rules: Rules) -> str | None:
    """The key of the preset that these rules are, whatever the stakes."""
    plain = replace(rules, big_blind=HOUSE.big_blind, starting_chips=HOUSE.starting_chips)
    return next((key for key, preset in PRESETS.items() if preset == plain), None)


def title(rules: Rules) -> str:
    key = preset_of(rules)
    return PRESET_WORDS[key][0] if key else "Custom"


def sevens_rule(rules: Rules) -> str:
    return _SEVENS.get(rules.sevens, "")


def top_ups(most: int) -> str:
    if most == ANY_TOP_UPS:
        return _("Anybody below the starting chips may top up to them.")
    if not most:
        return _("Nobody may top up.")
    pattern = ngettext("Each player may top up once.", "Each player may top up {n} times.", most)
    return pattern.format(n=most)


def describe(rules: Rules, format: str = Table.Format.MATCH) -> Iterator[str]:
    """Everything that a player should know before sitting down."""
    big = rules.big_blind
    if rules.is_limit:
        late = rules.bet_size(after_draw=True)
        yield f"Limit: bets of {big:,} before the draw and {late:,} after it."
        yield f"At most {rules.cap} bets a round, unless only two seats are in."
    elif rules.betting is Betting.POT_LIMIT:
        yield f"Pot-limit: bet from {big:,} up to the pot."
    else:
        yield f"No-limit: bet from {big:,} up to all your chips."

    if rules.forced_bets is ForcedBets.THREE_BLINDS:
        yield f"Three blinds: the dealer posts {rules.small_blind:,}, the next two {big:,} each."
    elif rules.has_blinds:
        yield f"Blinds of {rules.small_blind:,} and {big:,}."
    if rules.ante:
        yield f"Everyone antes {rules.ante:,}{'' if rules.has_blinds else ', with no blinds'}."
    if rules.min_open is MinOpen.DOUBLE:
        yield f"Open for at least {2 * big if rules.has_blinds else big:,}, or fold."

    yield "A joker plays as the lowest rank that you lack." if rules.joker else "No joker."
    if sevens_rule(rules):
        yield sevens_rule(rules)
    if not rules.check_raise:
        yield "No check-raise."
    if rules.draw_five is DrawFive.FOUR_THEN_ONE:
        yield "Draw five, and the fifth card comes after everyone else has drawn."
    if format == Table.Format.RING and rules.allows_kill:
        yield _("Newcomers wait for the big blind, or kill the pot to be dealt in at once.")
    elif rules.late_entry and format == Table.Format.MATCH:
        kill = ", and may kill the pot to be dealt in at once" if rules.allows_kill else ""
        yield f"Newcomers may join in the first half{kill}."
    yield f"Everyone starts with {rules.starting_chips:,} chips."
