"""The end of a hand: show what must be shown, and pay the pots."""

from collections import Counter

from msgspec.structs import replace

from engine import sevens
from engine.actions import SeatNumber
from engine.events import Awarded, HandEnded, Phase, Revealed, Shown, Verdict
from engine.pots import Pot, lowest, make_pots, split
from engine.refusals import HandRefusal, RefusedError
from engine.state import Hand


def settle(hand: Hand) -> Hand:
    seats = tuple(player.seat for player in hand.still_in)
    if len(seats) == 1:
        awards = [Awarded(0, seats, split(hand.pot, seats), Verdict.UNCONTESTED)]
    else:
        hand = hand.record(*(Shown(p.seat, p.cards, p.checked_seven) for p in hand.still_in))
        pots = make_pots({player.seat: player.put_in for player in hand.players}, seats)
        awards = [award for pot in pots for award in _awards(hand, pot)]

    won: Counter[SeatNumber] = Counter()
    for award in awards:
        won.update(dict(award.shares))
    return _pay(hand.record(*awards), won, refunded=False)


def refund(hand: Hand) -> Hand:
    return _pay(hand, Counter({p.seat: p.put_in for p in hand.players}), refunded=True)


def unrevealed(hand: Hand) -> set[SeatNumber]:
    """The seats whose cards nobody else has seen."""
    seen = {event.seat for event in hand.events if isinstance(event, Shown | Revealed)}
    return {player.seat for player in hand.players} - seen


def reveal(hand: Hand, seat: SeatNumber) -> Hand:
    if not hand.is_over:
        raise RefusedError(HandRefusal.TOO_SOON_TO_REVEAL)
    if seat not in unrevealed(hand):
        raise RefusedError(HandRefusal.NOTHING_TO_REVEAL)
    return hand.record(Revealed(seat, hand.player(seat).cards))


def _awards(hand: Hand, pot: Pot) -> list[Awarded]:
    winners = lowest(map(hand.player, pot.eligible))
    return sevens.awards(hand, pot, winners) or [
        Awarded(pot.number, pot.eligible, split(pot.chips, winners), Verdict.LOWEST_HAND)
    ]


def _pay(hand: Hand, won: Counter[SeatNumber], *, refunded: bool) -> Hand:
    # Raising here rolls the move back, which is better than storing a wrong pot.
    if won.total() != hand.pot:
        raise AssertionError(f"{won.total()} chips paid from a pot of {hand.pot}")
    players = tuple(
        replace(player, stack=player.stack + won[player.seat], bet=0, before_draw=0, after_draw=0)
        for player in hand.players
    )
    hand = replace(hand, players=players, phase=Phase.OVER, turn=None)
    return hand.record(HandEnded(hand.stacks, refunded))
