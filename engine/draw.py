"""The draw, and the reshuffle when the stock runs short."""

from msgspec.structs import replace

from engine.actions import Actor, SeatNumber
from engine.cards import HAND_SIZE, Cards, Shuffle
from engine.events import Drew, Exchanged, FifthCardDealt, Reshuffled
from engine.ranking import top_down
from engine.refusals import HandRefusal, RefusedError
from engine.rules import DrawFive
from engine.state import Hand


def require_held(discards: Cards, held: Cards) -> None:
    if not set(discards) <= set(held):
        raise RefusedError(HandRefusal.CARD_NOT_HELD)
    if len(set(discards)) < len(discards):
        raise RefusedError(HandRefusal.CARD_THROWN_TWICE)


def exchange(hand: Hand, seat: SeatNumber, discards: Cards, by: Actor, shuffle: Shuffle) -> Hand:
    held = hand.player(seat).cards
    require_held(discards, held)
    thrown = tuple(card for card in held if card in discards)
    kept = tuple(card for card in held if card not in discards)
    count = len(thrown)
    if count == HAND_SIZE and hand.rules.draw_five is DrawFive.FOUR_THEN_ONE:
        count -= 1
    hand = replace(hand.with_player(seat, cards=kept, discards=thrown), muck=hand.muck + thrown)
    hand, drawn = _serve(hand, seat, count, shuffle)
    return hand.record(Exchanged(seat, thrown, drawn), Drew(seat, by, len(thrown)))


def deal_fifth_cards(hand: Hand, shuffle: Shuffle) -> Hand:
    for player in hand.still_in:
        if len(player.cards) < HAND_SIZE:
            hand, drawn = _serve(hand, player.seat, 1, shuffle)
            hand = hand.record(Exchanged(player.seat, (), drawn), FifthCardDealt(player.seat))
    return hand


def _serve(hand: Hand, seat: SeatNumber, count: int, shuffle: Shuffle) -> tuple[Hand, Cards]:
    """Deal from the top of the stock, but never a seat's own discards."""
    player = hand.player(seat)
    own = player.discards
    if sum(card not in own for card in hand.stock) < count:
        stock = [*hand.stock, *(card for card in hand.muck if card not in own)]
        shuffle(stock)
        muck = tuple(card for card in hand.muck if card in own)
        hand = hand.record(Reshuffled(), stock=tuple(stock), muck=muck)

    drawn = [card for card in hand.stock if card not in own][:count]
    hand = replace(hand, stock=tuple(card for card in hand.stock if card not in drawn))
    return hand.with_player(seat, cards=top_down([*player.cards, *drawn])), top_down(drawn)
