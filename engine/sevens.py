"""The sevens rule: checking a seven or better after the draw costs the chips bet after it."""

from collections.abc import Sequence

from engine.actions import SeatNumber
from engine.cards import Cards
from engine.events import Awarded, Chips, Part, Phase, Verdict
from engine.pots import Pot, lowest, split
from engine.ranking import is_seven
from engine.rules import Rules, Sevens
from engine.state import Hand


def applies_to_check(rules: Rules, phase: Phase, cards: Cards) -> bool:
    """Whether a check now is checking a seven. A check is always a seat's first action."""
    return rules.sevens is not Sevens.OFF and phase is Phase.AFTER_DRAW and is_seven(cards)


def awards(hand: Hand, pot: Pot, winners: Sequence[SeatNumber]) -> list[Awarded]:
    """How the rule pays this pot, or nothing where it leaves the pot to the winners."""
    checkers = [seat for seat in winners if hand.player(seat).checked_seven]
    if not checkers:
        return []
    best_others = lowest(p for p in map(hand.player, pot.eligible) if not p.checked_seven)

    def award(shares: Chips, verdict: Verdict, part: Part) -> Awarded:
        return Awarded(pot.number, pot.eligible, shares, verdict, part)

    if hand.rules.sevens is Sevens.FORFEIT:
        if not best_others:
            return []
        return [award(split(pot.chips, best_others), Verdict.SEVENS_PASSED, Part.WHOLE)]

    late = {
        player.seat: chips
        for player in hand.players
        if (chips := pot.part_of(player.put_in) - pot.part_of(player.before_draw))
    }
    if not late:
        return []
    early = pot.chips - sum(late.values())

    if hand.rules.sevens is Sevens.REFUND:
        takers = [seat for seat in winners if seat not in checkers]
        refunded = checkers if takers else list(late)
    else:
        takers = best_others
        refunded = [] if takers else list(late)
    refunds = tuple((seat, late.pop(seat)) for seat in refunded)

    paid = []
    if early:
        paid.append(award(split(early, winners), Verdict.LOWEST_HAND, Part.BEFORE_DRAW))
    if refunds:
        paid.append(award(refunds, Verdict.SEVENS_REFUND, Part.AFTER_DRAW))
    if takers:
        shares = split(sum(late.values()), takers)
        paid.append(award(shares, Verdict.SEVENS_PASSED, Part.AFTER_DRAW))
    return paid
