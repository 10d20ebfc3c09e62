"""The ring game: top-ups, the ledger, its end, and showing."""

import pytest

from engine.actions import Call, Check, Draw, Fold, Raise
from engine.events import Revealed
from engine.formats import events, ring
from engine.formats.entrants import Ending, Status
from engine.ranking import top_down
from engine.refusals import GameRefusal, HandRefusal
from engine.view import view_of
from tests.engine.evening import KING, NO_LIMIT, WHEEL, A, B, C, D, Evening


def test_losing_all_topping_up_and_ending_on_700_is_1000_taken_and_300_down():
    evening = Evening(2, NO_LIMIT, held=[WHEEL, KING])
    evening.all_in()
    assert evening.events[-1] == events.Busted(A)
    evening.do("top_up", A)
    evening.next_hand(WHEEL, KING)
    evening.play(Raise(200), Call())
    evening.finish_hand()

    assert evening.row(A) == (2, 1000, 700, -300)
    assert evening.row(B) == (2, 500, 800, 300)
    assert events.ChipsTaken(A, 500, hand=2, is_top_up=True) in evening.events


def test_whoever_leaves_with_1005_returns_with_it_and_has_one_row():
    evening = Evening(3, NO_LIMIT, held=[WHEEL, "", KING])
    evening.play(Raise(500), Call(), Fold())
    evening.finish_hand()
    evening.with_chips({B: 1005, C: 495})
    evening.do("leave", B)
    evening.do("top_up", A)
    evening.next_hand()
    evening.do("enter", B)
    while B not in evening.dealt:
        evening.next_hand()

    assert evening.game.hand.events[0].stacks.count((B, 1005)) == 1
    assert [row.seat for row in evening.game.standings()].count(B) == 1
    assert evening.row(B)[:2] == (2, 500)


def test_a_top_up_asked_for_on_320_adds_nothing_if_that_hand_ends_on_640():
    evening = Evening(2, NO_LIMIT)
    evening.finish_hand()
    evening.with_chips({A: 320, B: 680})
    evening.next_hand(WHEEL, KING)
    evening.do("top_up", A)
    evening.play(Raise(320), Call())
    evening.next_hand()

    assert evening.row(A) == (3, 500, 640, 140)
    assert evening.game.ledger[A].top_ups == 0


def test_a_top_up_sent_twice_counts_once():
    evening = Evening(2)
    evening.finish_hand()
    evening.do("top_up", A)
    evening.do("top_up", A)
    assert evening.row(A) == (1, 500, 495, -5)
    evening.next_hand()
    evening.next_hand()
    assert (evening.game.ledger[A].taken, evening.game.ledger[A].top_ups) == (505, 1)


def test_a_seat_with_the_starting_chips_cannot_top_up():
    evening = Evening(2)
    evening.finish_hand()
    assert evening.refusal("top_up", B) is GameRefusal.STACK_IS_FULL


@pytest.mark.parametrize("most", [0, 1])
def test_past_the_limit_a_busted_seat_can_neither_top_up_nor_leave_for_fresh_chips(most):
    evening = Evening(2, NO_LIMIT, held=[WHEEL, KING], most_top_ups=most)
    evening.all_in()
    for _ in range(most):
        evening.do("top_up", A)
        evening.next_hand(KING, WHEEL)
        evening.all_in()

    assert evening.refusal("top_up", A) is GameRefusal.NO_MORE_TOP_UPS
    evening.do("leave", A)
    assert evening.refusal("enter", A) is GameRefusal.NO_MORE_TOP_UPS


def test_a_new_limit_cancels_a_top_up_that_it_forbids():
    evening = Evening(2)
    evening.do("top_up", A)
    evening.do("limit_top_ups", 0)
    evening.next_hand()
    assert evening.game.ledger[A].taken == 500


def test_a_seat_short_of_a_big_blind_sits_out_until_it_tops_up():
    evening = Evening(3)
    evening.finish_hand()
    evening.with_chips({A: 500, B: 9, C: 991})
    evening.next_hand()
    assert evening.dealt == {A, C}
    evening.do("top_up", B)
    evening.next_hand()
    assert (evening.positions[-1], evening.row(B)) == (B, (2, 991, 500, -491))


def test_with_fewer_than_two_to_deal_in_the_table_waits():
    evening = Evening(2)
    evening.do("sit_out", A, wanted=True)
    evening.next_hand()
    evening.do("ready", B)
    assert (evening.game.hand.number, evening.game.can_go_on) == (1, False)
    evening.do("sit_out", A, wanted=False)
    evening.next_hand()
    assert (evening.game.hand.number, evening.positions[-1]) == (2, A)


def test_the_next_hand_comes_when_everybody_who_plays_is_ready():
    evening = Evening(3)
    evening.finish_hand()
    evening.do("sit_out", C, wanted=True)
    assert evening.refusal("ready", C) is GameRefusal.NOT_AWAITED
    evening.do("ready", A)
    assert evening.game.hand.number == 1
    evening.do("ready", B)
    assert evening.game.hand.number == 2


def test_a_leaver_keeps_any_claim_to_the_pot_and_loses_no_place():
    evening = Evening(2, NO_LIMIT, held=[KING, WHEEL])
    evening.play(Raise(500))
    evening.do("leave", A)
    evening.play(Call(), Draw(), Draw())
    evening.do("finish")
    assert evening.events[-1].standings == ((A, 1000, 500, 1), (B, 0, -500, 2))


def test_somebody_who_was_never_dealt_in_has_no_row():
    evening = Evening(2)
    for seat in (C, D):
        evening.do("enter", seat)
    evening.do("leave", C)
    evening.finish_hand()
    evening.do("finish")
    assert {account.seat for account in evening.game.ledger.accounts} == {A, B}


def test_a_seat_that_waits_for_the_big_blind_at_the_end_keeps_its_row():
    evening = Evening(3)
    evening.do("sit_out", A, wanted=True)
    evening.next_hand()
    evening.finish_hand()
    evening.do("finish")
    assert evening.game.status(A) is Status.WAITING
    assert A in [row.seat for row in evening.game.standings()]


def test_the_game_finishes_after_the_hand_in_play():
    evening = Evening(2)
    evening.do("finish")
    assert evening.refusal("enter", C) is GameRefusal.LAST_HAND
    evening.play(Call(), Check())
    assert not evening.game.ending
    evening.next_hand()
    assert (evening.game.ending, evening.game.hand.number) == (Ending.FINISHED, 1)
    assert not evening.game.hand.events[-1].refunded


def test_the_game_finishes_after_2000_hands():
    evening = Evening(2)
    while not evening.game.ending:
        evening.next_hand()
    assert evening.row(A) == evening.row(B) == (2000, 500, 500, 0)


def test_a_full_table_and_a_full_ledger_take_nobody_new(monkeypatch):
    evening = Evening(2, chairs=2)
    assert evening.refusal("enter", C) is GameRefusal.FULL
    assert evening.refusal("enter", A) is GameRefusal.ENTERED_ALREADY
    monkeypatch.setattr(ring, "MOST_ENTRANTS", 2)
    evening.do("leave", A)
    assert evening.refusal("enter", C) is GameRefusal.LEDGER_FULL
    evening.do("enter", A)


def test_anybody_who_was_dealt_in_may_reveal_their_last_cards_once_the_hand_is_over():
    evening = Evening(3)
    evening.play(Fold(), Call(), Check())
    evening.play(Draw(evening.game.hand.player(B).cards[-2:]), Draw(), Raise(20))
    assert evening.refusal("reveal", B) is HandRefusal.TOO_SOON_TO_REVEAL
    evening.play(Fold())
    evening.do("enter", D)
    progress = evening.game.hand.progress

    for seat in (B, A):
        evening.do("reveal", seat)

    hand = evening.game.hand
    assert hand.events[-2:] == tuple(Revealed(s, top_down(hand.player(s).cards)) for s in (B, A))
    watched = view_of(hand.events, None)
    assert [bool(watched.seats[seat].cards) for seat in (A, B, C)] == [True, True, False]
    assert (watched.is_showdown, hand.progress) == (False, progress)
    for seat in (B, D):
        assert evening.refusal("reveal", seat) is HandRefusal.NOTHING_TO_REVEAL
    evening.next_hand()
    assert evening.refusal("reveal", C) is HandRefusal.TOO_SOON_TO_REVEAL
