"""Reading a hand history's fields, and the rules that they describe."""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct, field

from engine.phh.notation import VARIANTS, HistoryError, stakes
from engine.phh.objections import objection
from engine.refusals import RefusedError
from engine.rules import HOUSE, MAX_SEATS, MIN_SEATS, Betting, ForcedBets, Rules

MAX_ACTIONS = 10_000
_BETTING = {code: betting for betting, code in VARIANTS.items()}

_Amount: TypeAlias = Annotated[int, Meta(ge=0, le=10**12)]


class History(Struct, frozen=True, kw_only=True):
    """The fields that bear on the result. Any others are passed over."""

    variant: str
    antes: list[_Amount] | _Amount
    blinds_or_straddles: list[_Amount]
    small_bet: _Amount | None = None
    big_bet: _Amount | None = None
    min_bet: _Amount | None = None
    starting_stacks: list[_Amount]
    actions: list[str]
    finishing_stacks: list[_Amount] | None = None
    switches: dict[str, Any] = field(name="_rules", default_factory=dict)
    killer: _Amount | None = field(name="_kill", default=None)
    refunded: bool = field(name="_refunded", default=False)


def read(fields: dict[str, Any]) -> tuple[History, Rules]:
    # First, because another game's file would otherwise be blamed for the fields that it lacks.
    if "variant" in fields and fields["variant"] not in VARIANTS.values():
        raise HistoryError(f"The variant must be ace-to-five single draw: {', '.join(_BETTING)}.")
    try:
        history = msgspec.convert(fields, History, strict=False)
    except msgspec.ValidationError as error:
        raise HistoryError(f"{error}.".replace("$.", "")) from error
    players = len(history.starting_stacks)
    if not MIN_SEATS <= players <= MAX_SEATS:
        raise HistoryError(f"A hand needs two to six players, but starting_stacks has {players}.")
    if len(history.actions) > MAX_ACTIONS:
        raise HistoryError(f"A hand can have {MAX_ACTIONS:,} actions at most.")

    rules = _rules(history)
    if history.killer is not None:
        if not (rules.is_limit and rules.has_blinds):
            raise HistoryError("_kill belongs to limit games with blinds only.")
        if players == MIN_SEATS or not 1 <= history.killer <= players:
            raise HistoryError("_kill must be the number of a player who joins two or more others.")
    _check_stakes(history, rules)
    for number, chips in enumerate(history.starting_stacks, 1):
        if chips < 1:
            raise HistoryError(f"Being dealt in takes a chip, but p{number} has {chips}.")
    return history, rules


def _rules(history: History) -> Rules:
    """What the standard fields imply, with `_rules` on top."""
    betting = _BETTING[history.variant]
    for name in ("small_bet", "big_bet") if betting is Betting.LIMIT else ("min_bet",):
        if getattr(history, name) is None:
            raise HistoryError(f"{history.variant} needs the field {name}.")
    big_blind = (history.small_bet if betting is Betting.LIMIT else history.min_bet) or 0
    blinds = history.blinds_or_straddles
    forced_bets = ForcedBets.BLINDS if any(blinds) else ForcedBets.ANTES
    if sum(map(bool, blinds)) == 3 and blinds[0] == blinds[1]:
        forced_bets = ForcedBets.THREE_BLINDS
    implied = {
        "betting": betting,
        "forced_bets": forced_bets,
        "ante": max(_by_player(history, history.antes)),
        "double_after_draw": betting is not Betting.LIMIT or history.big_bet != big_blind,
        "big_blind": big_blind,
        "starting_chips": max(big_blind, HOUSE.starting_chips),
    }
    try:
        rules = msgspec.convert(implied | history.switches, Rules, strict=False)
    except msgspec.ValidationError as error:
        raise HistoryError(f"In _rules: {error}.".replace("$.", "")) from error
    if rules.betting is not betting:
        raise HistoryError(f"_rules has {rules.betting} betting, but the variant is {betting}.")
    for _, conflict in rules.conflicts():
        raise HistoryError(objection(RefusedError(conflict)))
    return rules


def _check_stakes(history: History, rules: Rules) -> None:
    for name, expected in stakes(rules, len(history.starting_stacks)).items():
        written = getattr(history, name)
        if (_by_player(history, written) if isinstance(expected, list) else written) != expected:
            hint = " Give the stakes as they are without the kill." if history.killer else ""
            raise HistoryError(
                f"{name} is {written}, but these rules, with a bet of {rules.big_blind}, "
                f"need {expected}.{hint}"
            )


def _by_player(history: History, amounts: list[int] | int) -> list[int]:
    """As PokerKit reads them: one number is everyone's, and a short list ends in zeros."""
    players = len(history.starting_stacks)
    if isinstance(amounts, int):
        return [amounts] * players
    return amounts + [0] * (players - len(amounts))
