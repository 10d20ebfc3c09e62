"""Limit betting: fixed sizes, the cap, and the half-bet rule for short all-ins."""

from msgspec.structs import replace

from engine.actions import Reason
from engine.state import Hand, Player, Round


def raise_range(hand: Hand, player: Player) -> tuple[int, int]:
    to = hand.round.level + hand.round.size
    return to, to


def why_no_raise(hand: Hand, player: Player) -> Reason | None:
    if player.checked and not hand.rules.check_raise:
        return Reason.NO_CHECK_RAISE
    if hand.round.full_bets >= hand.rules.cap and len(hand.still_in) > 2:
        return Reason.CAPPED
    if player.acted_at is not None and player.acted_at >= hand.round.level:
        return Reason.NOT_REOPENED
    return None


def raised(round: Round, to: int) -> Round:
    if 2 * (to - round.level) >= round.size:
        return replace(round, bet=to, level=to, full_bets=round.full_bets + 1)
    return replace(round, bet=to)
