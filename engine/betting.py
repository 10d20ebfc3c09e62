"""A round of betting, whatever the structure. `options` is the one source of legality."""

from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from engine import big_bet, limit, sevens
from engine.actions import (
    Actor,
    Call,
    Check,
    Fold,
    Options,
    Raise,
    Reason,
    SeatNumber,
    Wager,
)
from engine.events import Called, Checked, Folded, Phase, Raised, Returned
from engine.rules import MAX_BETS, MinOpen, Rules
from engine.state import Hand, Player, Round


class Structure(Protocol):
    def raise_range(self, hand: Hand, player: Player) -> tuple[int, int]: ...
    def why_no_raise(self, hand: Hand, player: Player) -> Reason | None: ...
    def raised(self, round: Round, to: int) -> Round: ...


def _structure(rules: Rules) -> Structure:
    if rules.is_limit:
        return limit
    return big_bet


def new_round(rules: Rules, phase: Phase, *, killed: bool) -> Round:
    size = rules.bet_size(after_draw=phase is Phase.AFTER_DRAW, killed=killed)
    if phase is Phase.AFTER_DRAW or not rules.has_blinds:
        return Round(size=size)
    # The big blind, or the kill, is bet one, even if its seat could not post all of it.
    return Round(size=size, bet=size, level=size, full_bets=1)


def next_to_act(hand: Hand, order: Iterable[Player]) -> Player | None:
    with_chips = sum(1 for player in hand.still_in if player.stack)
    for player in order:
        if player.folded or not player.stack:
            continue
        if player.bet < hand.round.bet or (player.acted_at is None and with_chips > 1):
            return player
    return None


def options(hand: Hand, player: Player) -> Options:
    owed = hand.round.bet - player.bet
    no_raise = _why_no_raise(hand, player)
    least, most = (0, 0) if no_raise else _structure(hand.rules).raise_range(hand, player)
    offer = Options(
        price=min(owed, player.stack),
        least=min(least, player.reach),
        most=min(most, player.reach),
        no_fold=None if owed else Reason.NOTHING_OWED,
        no_check=Reason.CHIPS_OWED if owed else None,
        no_call=None if owed else Reason.NOTHING_OWED,
        no_raise=no_raise,
    )
    if not no_raise and _must_open(hand, owed):
        return replace(offer, no_fold=None, no_check=Reason.MUST_OPEN, no_call=Reason.MUST_OPEN)
    if not no_raise and hand.round.full_bets >= MAX_BETS:
        all_in = player.reach
        return replace(offer, least=all_in, most=all_in, no_usual_raise=Reason.ALL_IN_ONLY)
    return offer


def _why_no_raise(hand: Hand, player: Player) -> Reason | None:
    if player.reach <= hand.round.bet:
        return Reason.TOO_FEW_CHIPS
    if all(other.reach <= hand.round.bet for other in hand.still_in if other is not player):
        return Reason.NOBODY_TO_RAISE
    return _structure(hand.rules).why_no_raise(hand, player)


def _must_open(hand: Hand, owed: int) -> bool:
    keeps_its_option = hand.rules.has_blinds and not owed
    return (
        hand.rules.min_open is MinOpen.DOUBLE
        and hand.phase is Phase.BEFORE_DRAW
        and hand.round.opener is None
        and not keeps_its_option
    )


def place(hand: Hand, seat: SeatNumber, wager: Wager, by: Actor) -> Hand:
    player = hand.player(seat)
    offer = options(hand, player)
    offer.require(wager, hand.rules, len(hand.still_in), is_bet=hand.round.bet == 0)
    match wager:
        case Fold():
            return hand.with_player(seat, folded=True).record(Folded(seat, by))
        case Check():
            hand = hand.with_player(
                seat,
                acted_at=hand.round.bet,
                checked=True,
                checked_seven=sevens.applies_to_check(hand.rules, hand.phase, player.cards),
            )
            return hand.record(Checked(seat, by))
        case Call():
            return _put_in(hand, player, offer.price).record(Called(seat, by, offer.price))
        case Raise(to):
            return _raise(hand, player, to, by)


def _raise(hand: Hand, player: Player, to: int, by: Actor) -> Hand:
    is_bet = hand.round.bet == 0
    round = _structure(hand.rules).raised(hand.round, to)
    if round.opener is None:
        round = replace(round, opener=player.seat)
    chips = to - player.bet
    return _put_in(
        hand.record(Raised(player.seat, by, chips, to, is_bet), round=round), player, chips
    )


def _put_in(hand: Hand, player: Player, chips: int) -> Hand:
    return hand.with_player(
        player.seat, stack=player.stack - chips, bet=player.bet + chips, acted_at=hand.round.bet
    )


def gather(hand: Hand) -> Hand:
    """End the round: give back what nobody called, and move the rest to the pot."""
    # A folded blind can stand above every seat still in, if an ante left those short.
    called = min(
        sorted(player.bet for player in hand.players)[-2],
        max(player.bet for player in hand.still_in),
    )
    before_draw = hand.phase is Phase.BEFORE_DRAW
    players, returns = [], []
    for player in hand.players:
        staying = min(player.bet, called)
        if player.bet > staying:
            returns.append(Returned(player.seat, player.bet - staying))
        players.append(
            replace(
                player,
                stack=player.reach - staying,
                before_draw=player.before_draw + (staying if before_draw else 0),
                after_draw=0 if before_draw else staying,
                bet=0,
                acted_at=None,
                checked=False,
            )
        )
    return hand.record(*returns, players=tuple(players))
