"""The ring game: who is dealt in, and who posts the big blind."""

import pytest

from engine.events import ForcedBet
from engine.formats import events
from engine.refusals import GameRefusal
from engine.rules import HOUSE, ForcedBets, Rules
from tests.engine.evening import KILL, A, B, C, D, E, Evening, F


def test_when_the_small_blind_leaves_the_big_blind_moves_on_and_the_button_stays():
    evening = Evening(4)
    assert evening.positions == (A, B, C)
    evening.do("leave", B)
    evening.next_hand()
    assert evening.positions == (A, C, D)


def test_while_the_button_sits_out_the_other_two_alternate_the_big_blind():
    evening = Evening(3)
    evening.do("sit_out", A, wanted=True)
    seen = []
    for _ in range(4):
        evening.next_hand()
        seen.append(evening.positions)
    assert seen == [(C, C, B), (B, B, C)] * 2
    assert evening.row(A) == (1, 500, 500, 0)


@pytest.mark.parametrize("rules", [HOUSE, KILL])
@pytest.mark.parametrize("how", ["leaves", "sits out", "changes chairs"])
def test_whoever_steps_round_the_big_blind_waits_for_it(rules, how):
    evening = Evening(5, rules)
    evening.finish_hand()
    if how == "sits out":
        evening.do("sit_out", D, wanted=True)
        evening.next_hand()
        evening.do("sit_out", D, wanted=False)
    elif how == "leaves":
        evening.do("leave", D)
        evening.next_hand()
        evening.do("enter", D)
    else:
        evening.do("leave", D)
        evening.do("enter", F)
        evening.do("enter", D)
    evening.next_hand()
    assert D not in evening.dealt
    while D not in evening.dealt:
        evening.next_hand()
    assert evening.positions[-1] == D


def test_whoever_owes_the_big_blind_may_kill_the_pot_where_the_rules_have_that():
    for rules in (KILL, HOUSE):
        evening = Evening(5, rules)
        evening.do("leave", D)
        evening.next_hand()
        evening.do("enter", D)
        if rules is HOUSE:
            assert evening.refusal("offer_kill", D, wanted=True) is GameRefusal.NO_KILL
            continue
        evening.do("offer_kill", D, wanted=True)
        evening.next_hand()
        assert evening.posted(ForcedBet.KILL) == [D]
        evening.next_hand()
        assert (D in evening.dealt, evening.posted(ForcedBet.KILL)) == (True, [])


def test_a_seat_that_is_back_before_the_big_blind_passes_plays_at_once():
    evening = Evening(5)
    evening.do("sit_out", A, wanted=True)
    evening.next_hand()
    evening.do("sit_out", A, wanted=False)
    evening.next_hand()
    assert A in evening.dealt
    assert evening.positions[-1] == E


def test_a_first_time_player_is_dealt_into_the_next_hand():
    evening = Evening(5)
    evening.do("enter", F)
    evening.next_hand()
    assert (evening.positions, F in evening.dealt) == ((B, C, D), True)
    assert events.ChipsTaken(F, 500, hand=2, is_top_up=False) in evening.events


def test_a_first_time_player_waits_for_the_button_to_pass():
    evening = Evening(4, chairs=4)
    evening.finish_hand()
    evening.do("leave", C)
    evening.do("enter", E)
    seen = []
    for _ in range(3):
        evening.next_hand()
        seen.append((evening.positions, E in evening.dealt))
    assert seen == [((A, B, D), False), ((B, D, A), False), ((D, A, B), True)]


def test_where_there_is_a_kill_a_first_time_player_waits_for_the_big_blind():
    evening = Evening(5, KILL)
    evening.do("enter", F)
    evening.next_hand()
    assert F not in evening.dealt
    while F not in evening.dealt:
        evening.next_hand()
    assert evening.positions[-1] == F


def test_with_three_blinds_the_later_big_blind_leads():
    evening = Evening(4, Rules(forced_bets=ForcedBets.THREE_BLINDS))
    assert evening.posted(ForcedBet.BIG_BLIND) == [B, C]
    evening.do("leave", B)
    evening.next_hand()
    assert (evening.positions, evening.posted(ForcedBet.BIG_BLIND)) == ((A, A, D), [C, D])


def test_with_antes_alone_the_button_moves_and_nobody_waits():
    evening = Evening(3, Rules(forced_bets=ForcedBets.ANTES, ante=1))
    evening.do("sit_out", B, wanted=True)
    evening.next_hand()
    assert (evening.game.hand.button, evening.dealt) == (C, {A, C})
    evening.do("sit_out", B, wanted=False)
    evening.do("enter", D)
    evening.next_hand()
    assert (evening.game.hand.button, evening.dealt) == (A, {A, B, C, D})


def test_all_who_wait_are_dealt_in_if_fewer_than_two_could_otherwise_play():
    evening = Evening(2, KILL)
    evening.finish_hand()
    for seat in (A, B):
        evening.do("leave", seat)
    for seat in (C, D, E):
        evening.do("enter", seat)
    evening.next_hand()
    assert evening.dealt == {C, D, E}


@pytest.mark.parametrize("waiting", [[C], [C, D]])
def test_nobody_pays_for_a_kill_if_fewer_than_two_could_otherwise_play(waiting):
    evening = Evening(2, KILL)
    for seat in waiting:
        evening.do("enter", seat)
    evening.do("offer_kill", C, wanted=True)
    evening.do("leave", B)
    evening.next_hand()
    assert (evening.dealt, evening.posted(ForcedBet.KILL)) == ({A, *waiting}, [])
