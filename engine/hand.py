"""One hand from the deal to the showdown. Each step returns a new hand, with its events added."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine import betting, blinds, draw, showdown
from engine.actions import Action, Actor, Check, Draw, Fold, SeatNumber
from engine.cards import HAND_SIZE, Card, Shuffle
from engine.events import Asked, Chips, Dealt, HandBegan, Phase, PhaseBegan
from engine.ranking import top_down
from engine.refusals import HandRefusal, RefusedError
from engine.rules import Rules
from engine.state import Hand, Player


def deal(
    rules: Rules,
    stacks: Chips,
    pack: Sequence[Card],
    *,
    number: int = 1,
    killer: SeatNumber | None = None,
) -> Hand:
    """Start a hand from a shuffled pack. `stacks` runs from the dealer's left to the dealer."""
    seats = [seat for seat, _ in stacks]
    dealt = HAND_SIZE * len(seats)
    hand = Hand(
        number=number,
        rules=rules,
        players=tuple(Player(seat=seat, stack=stack) for seat, stack in stacks),
        killer=killer,
        stock=tuple(pack[dealt:]),
        round=betting.new_round(rules, Phase.BEFORE_DRAW, killed=killer is not None),
        events=(HandBegan(number, rules, stacks),),
    )
    hand = blinds.post(hand)
    for place, player in enumerate(hand.clockwise_from(blinds.first_dealt(rules, seats))):
        cards = top_down(pack[place : dealt : len(seats)])
        hand = hand.with_player(player.seat, cards=cards).record(Dealt(player.seat, cards))
    hand = hand.record(PhaseBegan(Phase.BEFORE_DRAW))
    return _ask_to_bet(hand, hand.clockwise_after(blinds.last_blind(rules, seats)))


def deal_afresh(rules: Rules, seats: int, pack: Sequence[Card]) -> Hand:
    """Every seat has the starting chips. They are numbered from 0, at the dealer's left."""
    return deal(rules, tuple((seat, rules.starting_chips) for seat in range(seats)), pack)


def act(
    hand: Hand, seat: SeatNumber, action: Action, shuffle: Shuffle, by: Actor = Actor.PERSON
) -> Hand:
    if hand.is_over:
        raise RefusedError(HandRefusal.HAND_OVER)
    if seat != hand.turn:
        raise RefusedError(HandRefusal.NOT_YOUR_TURN)
    if hand.phase is Phase.DRAW:
        if not isinstance(action, Draw):
            raise RefusedError(HandRefusal.TIME_TO_DRAW)
        return _after_drawing(
            draw.exchange(hand, seat, action.discards, by, shuffle), seat, shuffle
        )
    if isinstance(action, Draw):
        raise RefusedError(HandRefusal.TIME_TO_BET)
    hand = betting.place(hand, seat, action, by)
    return _ask_to_bet(hand, hand.clockwise_after(seat))


def timeout_action(hand: Hand, seat: SeatNumber) -> Action:
    """What is done for a seat that does not act: check or else fold, and stand pat."""
    if hand.phase is Phase.DRAW:
        return Draw()
    return Fold() if betting.options(hand, hand.player(seat)).no_check else Check()


def _ask_to_bet(hand: Hand, order: Iterable[Player]) -> Hand:
    contested = len(hand.still_in) > 1
    if contested and (player := betting.next_to_act(hand, order)):
        return hand.record(Asked(player.seat, betting.options(hand, player)), turn=player.seat)
    hand = betting.gather(hand)
    if contested and hand.phase is Phase.BEFORE_DRAW:
        first = hand.still_in[0].seat
        return hand.record(PhaseBegan(Phase.DRAW), Asked(first), phase=Phase.DRAW, turn=first)
    return showdown.settle(hand)


def _after_drawing(hand: Hand, seat: SeatNumber, shuffle: Shuffle) -> Hand:
    seats = [player.seat for player in hand.still_in]
    if later := seats[seats.index(seat) + 1 :]:
        return hand.record(Asked(later[0]), turn=later[0])

    opener = hand.round.opener
    first = seats[0] if hand.rules.has_blinds or opener is None else opener
    round = betting.new_round(hand.rules, Phase.AFTER_DRAW, killed=hand.killer is not None)
    hand = replace(draw.deal_fifth_cards(hand, shuffle), phase=Phase.AFTER_DRAW, round=round)
    hand = hand.record(PhaseBegan(Phase.AFTER_DRAW))
    return _ask_to_bet(hand, hand.clockwise_from(first))
