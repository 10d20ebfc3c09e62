"""No-limit and pot-limit betting: no cap, and only a full raise reopens the raising."""

from msgspec.structs import replace

from engine.actions import Reason
from engine.rules import Betting
from engine.state import Hand, Player, Round


def raise_range(hand: Hand, player: Player) -> tuple[int, int]:
    least = hand.round.bet + hand.round.size
    if hand.rules.betting is Betting.NO_LIMIT:
        return least, player.reach
    pot_after_calling = hand.pot + hand.round.bet - player.bet
    return least, max(least, hand.round.bet + pot_after_calling)


def why_no_raise(hand: Hand, player: Player) -> Reason | None:
    if player.acted_at is not None and hand.round.bet - player.acted_at < hand.round.size:
        return Reason.NOT_REOPENED
    return None


def raised(round: Round, to: int) -> Round:
    if to - round.bet >= round.size:
        return replace(round, bet=to, size=to - round.bet, full_bets=round.full_bets + 1)
    return replace(round, bet=to)
