import pytest

from engine import hand as hands
from engine.actions import Actor, Draw
from engine.cards import new_pack
from engine.events import Drew, Exchanged, FifthCardDealt, Reshuffled, seen_by
from engine.rules import HOUSE, DrawFive, ForcedBets, Rules
from tests.engine.helpers import cards, deal, events_of, play
from tests.refusing import refused

FOUR_THEN_ONE = Rules(draw_five=DrawFive.FOUR_THEN_ONE)


@pytest.mark.parametrize(
    ("rules", "seats", "order"),
    [
        (HOUSE, 3, [1, 2, 3]),
        (HOUSE, 2, [2, 1]),
        (Rules(forced_bets=ForcedBets.THREE_BLINDS), 3, [1, 2, 3]),
        (Rules(forced_bets=ForcedBets.ANTES, ante=1), 2, [1, 2]),
    ],
)
def test_the_deal_is_five_circuits_with_no_burn(rules, seats, order):
    pack = new_pack()
    hand = hands.deal(rules, tuple((seat, 500) for seat in range(1, seats + 1)), pack)
    for place, seat in enumerate(order):
        assert set(hand.player(seat).cards) == set(pack[place : 5 * seats : seats])
    assert list(hand.stock) == pack[5 * seats :]


def drawing():
    hand = deal(500, 500, 500, held=["", "Kh Qh 4s 3s As"], stock="2d 9d 7d")
    return play(hand, "call, fold, check")


def test_seats_draw_in_turn_from_the_top_of_the_stock():
    hand = play(drawing(), "2 draw Qh Kh, 3 draw 1")
    assert hand.player(2).cards == cards("9d 4s 3s 2d As")
    assert "7d" in hand.player(3).cards


def test_the_count_is_public_and_the_cards_are_not():
    hand = drawing()
    news = play(hand, "draw Qh Kh").events[len(hand.events) : -1]
    public = [Drew(2, Actor.PERSON, 2)]
    assert seen_by(3, news) == seen_by(None, news) == public
    assert seen_by(2, news) == [Exchanged(2, cards("Kh Qh"), cards("9d 2d")), *public]


@pytest.mark.parametrize(
    ("script", "reason"), [("draw 2d", "Only cards in the hand"), ("draw Kh Kh", "only once")]
)
def test_a_seat_throws_only_its_own_cards_and_each_once(script, reason):
    with refused(reason):
        play(drawing(), script)


def test_a_short_stock_is_shuffled_with_earlier_discards_only():
    hand = play(deal(*[500] * 6), "fold, call, call, call, call, check")
    hand = play(hand, "draw 5, draw 5, draw 5, draw 5")
    earlier = {card for player in hand.players for card in player.discards}
    assert (len(hand.stock), len(earlier), events_of(hand, Reshuffled)) == (2, 20, [])

    shuffled = []
    after = hands.act(hand, 6, Draw(hand.player(6).cards), shuffled.extend)
    assert sorted(shuffled) == sorted({*hand.stock, *earlier})
    assert set(after.player(6).cards) == set(shuffled[:5])


def test_a_stock_that_just_suffices_is_not_reshuffled():
    hand = play(deal(*[500] * 6), "fold, call, call, call, call, check")
    hand = play(hand, "draw 5, draw 5, draw 5, draw 5, draw 2")
    assert (hand.stock, events_of(hand, Reshuffled)) == ((), [])


def test_the_fifth_card_comes_after_everyone_else_has_drawn():
    hand = deal(500, 500, rules=FOUR_THEN_ONE, stock="As 2s 3s 4s 9d 5s")
    hand = play(hand, "call, check, draw 5, draw 1")
    assert hand.player(1).cards == cards("5s 4s 3s 2s As")
    assert "9d" in hand.player(2).cards
    assert [event.count for event in events_of(hand, Drew)] == [5, 1]
    assert events_of(hand, FifthCardDealt) == [FifthCardDealt(1)]


def test_a_fifth_card_is_never_the_seats_own_discard():
    hand = play(deal(*[500] * 6, rules=FOUR_THEN_ONE), "call, call, call, call, call, check")
    hand = play(hand, "draw 5, draw 4, draw 4, draw 4, draw 4")
    own = hand.player(1).discards

    def own_discards_come_next(stock):
        others = [card for card in stock if card not in own]
        stock[:] = [*others[:3], *own, *others[3:]]

    hand = hands.act(hand, 6, Draw(hand.player(6).cards[:3]), own_discards_come_next)
    assert hand.stock[:5] == own
    assert len(hand.player(1).cards) == 5
