"""Forced bets: who posts what, and who is dealt to and asked first."""

from collections.abc import Sequence

from engine.actions import SeatNumber
from engine.events import ForcedBet, Posted
from engine.rules import ForcedBets, Rules
from engine.state import Hand


def positions(rules: Rules, seats: Sequence[SeatNumber]) -> dict[SeatNumber, ForcedBet]:
    """The blinds in posting order, for seats that run from the dealer's left to the dealer."""
    small, big = ForcedBet.SMALL_BLIND, ForcedBet.BIG_BLIND
    if not rules.has_blinds:
        return {}
    if len(seats) == 2:
        return {seats[1]: small, seats[0]: big}
    if rules.forced_bets is ForcedBets.THREE_BLINDS:
        return {seats[-1]: small, seats[0]: big, seats[1]: big}
    return {seats[0]: small, seats[1]: big}


def last_blind(rules: Rules, seats: Sequence[SeatNumber]) -> SeatNumber:
    """The betting starts after this seat. With antes alone it is the dealer."""
    return next(reversed(positions(rules, seats)), seats[-1])


def first_dealt(rules: Rules, seats: Sequence[SeatNumber]) -> SeatNumber:
    if rules.forced_bets is ForcedBets.BLINDS:
        return next(iter(positions(rules, seats)))
    return seats[0]


def post(hand: Hand) -> Hand:
    rules = hand.rules
    if rules.ante:
        for player in hand.players:
            chips = min(rules.ante, player.stack)
            hand = hand.with_player(player.seat, stack=player.stack - chips, before_draw=chips)
            hand = hand.record(Posted(player.seat, ForcedBet.ANTE, chips))

    blinds = positions(rules, [player.seat for player in hand.players])
    if hand.killer is not None:
        blinds[hand.killer] = ForcedBet.KILL
    sizes = {
        ForcedBet.SMALL_BLIND: rules.small_blind,
        ForcedBet.BIG_BLIND: rules.big_blind,
        ForcedBet.KILL: rules.kill,
    }
    for seat, blind in blinds.items():
        stack = hand.player(seat).stack
        chips = min(sizes[blind], stack)
        hand = hand.with_player(seat, stack=stack - chips, bet=chips)
        hand = hand.record(Posted(seat, blind, chips))
    return hand
