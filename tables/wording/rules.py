"""The presets and switches, in players' words."""

from collections.abc import Iterator

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy
from msgspec.structs import replace

from engine.formats.ring import ANY_TOP_UPS
from engine.rules import HOUSE, PRESETS, Betting, DrawFive, ForcedBets, MinOpen, Rules, Sevens
from tables.models import Table
from tables.wording.sentences import sentence

#: Each preset's title, and what is different about it.
PRESET_WORDS: dict[str, tuple[str | Promise, str | Promise]] = {
    "house": (
        pgettext_lazy("the default rules", "House"),
        gettext_lazy("Limit bets, two blinds, no joker."),
    ),
    "pagat": (
        "Pagat",
        gettext_lazy("A joker, three blinds, and a checked seven cannot win the late bets."),
    ),
    "california": (
        gettext_lazy("California"),
        gettext_lazy(
            "Robert’s Rules: a joker, sevens must bet, no check-raise, five bets, late entry."
        ),
    ),
    "northern-california": (
        gettext_lazy("Northern California"),
        gettext_lazy("California, with one bet size throughout."),
    ),
    "barge": (
        "BARGE",
        gettext_lazy("A joker, no check-raise, and a checked seven forfeits the pot."),
    ),
    "wsop": ("WSOP", gettext_lazy("The house game, capped at five bets a round.")),
    "no-limit": (
        gettext_lazy("No-limit"),
        gettext_lazy("A joker, and you may bet all that you have."),
    ),
    "pot-limit": (
        gettext_lazy("Pot-limit"),
        gettext_lazy("A joker, and you may bet up to the pot."),
    ),
}

_SEVENS = {
    Sevens.REFUND: gettext_lazy(
        "Check a seven after the draw and win, and the bets made after it go back."
    ),
    Sevens.SEPARATE_POT: gettext_lazy(
        "Check a seven after the draw, and you cannot win the bets made after it."
    ),
    Sevens.FORFEIT: gettext_lazy("Check a seven after the draw, and you forfeit the pot."),
}


def preset_of(rules: Rules) -> str | None:
    """The key of the preset that these rules are, whatever the stakes."""
    plain = replace(rules, big_blind=HOUSE.big_blind, starting_chips=HOUSE.starting_chips)
    return next((key for key, preset in PRESETS.items() if preset == plain), None)


def title(rules: Rules) -> str:
    key = preset_of(rules)
    return str(PRESET_WORDS[key][0]) if key else _("Custom")


def by_title(rules: Rules) -> str:
    return _("{title} rules").format(title=title(rules))


def sevens_rule(rules: Rules) -> str:
    return str(_SEVENS.get(rules.sevens, ""))


def top_ups(most: int) -> str:
    if most == ANY_TOP_UPS:
        return _("Anybody below the starting chips may top up to them.")
    if not most:
        return _("Nobody may top up.")
    pattern = ngettext("Each player may top up once.", "Each player may top up {n} times.", most)
    return pattern.format(n=most)


def describe(rules: Rules, format: str = Table.Format.MATCH) -> Iterator[str]:
    """Everything that a player should know before sitting down."""
    figures = {
        "small": rules.small_blind,
        "big": rules.big_blind,
        "late": rules.bet_size(after_draw=True),
        "cap": rules.cap,
        "ante": rules.ante,
        "least": 2 * rules.big_blind if rules.has_blinds else rules.big_blind,
        "chips": rules.starting_chips,
    }
    return (str(sentence(pattern, **figures)) for pattern in _terms(rules, format))


def _terms(rules: Rules, format: str) -> Iterator[str]:
    if rules.is_limit:
        yield _("Limit: bets of {big} before the draw and {late} after it.")
        yield _("At most {cap} bets a round, unless only two seats are in.")
    elif rules.betting is Betting.POT_LIMIT:
        yield _("Pot-limit: bet from {big} up to the pot.")
    else:
        yield _("No-limit: bet from {big} up to all your chips.")

    if rules.forced_bets is ForcedBets.THREE_BLINDS:
        yield _("Three blinds: the dealer posts {small}, the next two {big} each.")
    elif rules.has_blinds:
        yield _("Blinds of {small} and {big}.")
    if rules.ante and rules.has_blinds:
        yield _("Everyone antes {ante}.")
    elif rules.ante:
        yield _("Everyone antes {ante}, with no blinds.")
    if rules.min_open is MinOpen.DOUBLE:
        yield _("Open for at least {least}, or fold.")

    yield _("A joker plays as the lowest rank that you lack.") if rules.joker else _("No joker.")
    if sevens_rule(rules):
        yield sevens_rule(rules)
    if not rules.check_raise:
        yield _("No check-raise.")
    if rules.draw_five is DrawFive.FOUR_THEN_ONE:
        yield _("Draw five, and the fifth card comes after everyone else has drawn.")
    may_join_late = rules.late_entry and format == Table.Format.MATCH
    if format == Table.Format.RING and rules.allows_kill:
        yield _("Newcomers wait for the big blind, or kill the pot to be dealt in at once.")
    elif may_join_late and rules.allows_kill:
        yield _(
            "Newcomers may join in the first half, and may kill the pot to be dealt in at once."
        )
    elif may_join_late:
        yield _("Newcomers may join in the first half.")
    yield ngettext(
        "Everyone starts with {chips} chip.",
        "Everyone starts with {chips} chips.",
        rules.starting_chips,
    )
