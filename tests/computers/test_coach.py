import re
from fractions import Fraction
from math import isfinite
from random import Random

import pytest

from engine import hand as hands
from engine import showdown
from engine.actions import Actor, Call, Check, Draw, Fold, Raise
from engine.computers import duel, opponents
from engine.computers.advice import hint
from engine.computers.coach import review
from engine.computers.spot import Spot
from engine.events import Drew, Move, seen_by
from engine.rules import HOUSE, PRESETS
from engine.view import view_of
from tables.strategy import load
from tests.computers.hands import erratic, on_turn, played, random_deal, stacked, throw

WHEEL, DRAW = "5s 4s 3s 2s As", "Kh 7h 4h 2h Ah"


def decisions(hand, seat=0):
    return review(seen_by(seat, hand.events), seat, load()).decisions


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("thrown", ["5s", "As", "5s 4s", WHEEL])
def test_throwing_away_a_wheel_costs_more_than_two_big_blinds(preset, thrown):
    hand = played(stacked(WHEEL, DRAW, rules=PRESETS[preset]), Raise(20), Call(), throw(thrown))
    draw = decisions(hand)[-1]
    assert draw.cost > 20
    assert draw.advice.expert[0].label == "Stand pat"
    assert draw.advice.why.startswith("Standing pat on the wheel beats the raiser’s hand")


def test_folding_a_wheel_costs_at_least_the_pot():
    hand = played(stacked(WHEEL, DRAW), Raise(20), Call(), Draw(), throw("Kh"), Check(), Raise(20))
    fold = decisions(played(hand, Fold()))[-1]
    assert fold.cost >= 60
    assert (fold.label, fold.agreement) == ("Fold", 0)


def test_checking_a_seven_costs_most_where_it_forfeits_the_pot():
    def cost(preset):
        hand = stacked(WHEEL, DRAW, rules=PRESETS[preset])
        return decisions(played(hand, Raise(20), Call(), Draw(), throw("Kh"), Check()))[-1].cost

    assert 0 < cost("california") < cost("barge") - 35


def test_playing_as_expert_does_seldom_costs_anything():
    rng, expert, found = Random(1), opponents.named("expert", load()), []
    for _ in range(25):
        hand = random_deal(rng)
        hand = duel.play_out(hand, {player.seat: expert for player in hand.players}, rng)
        found += decisions(hand, hand.button)
    assert all(decision.agreement for decision in found)
    assert sum(bool(decision.cost) for decision in found) <= 1 < len(found) / 20


def test_either_card_of_a_pair_is_the_same_discard():
    hand = played(stacked("7d 4d 2d Ad Ac", WHEEL), Raise(20), Call())
    first, second = (decisions(played(hand, throw(card)))[-1] for card in ("Ad", "Ac"))
    assert first.agreement == second.agreement == 1


def test_the_cards_drawn_do_not_change_the_verdict_on_the_draw():
    lucky, unlucky = (
        decisions(played(stacked(DRAW, WHEEL, stock=card), Raise(20), Call(), throw("Kh")))
        for card in ("3d", "7d")
    )
    assert lucky == unlucky


def test_a_bad_call_that_wins_is_poor_skill_and_good_luck():
    hand = stacked("Kd Kc Qd Jd Td", "9h 8h 7h 6h 5h", stock=WHEEL, rules=PRESETS["no-limit"])
    hand = played(hand, Raise(500), Call(), throw("Kd Kc Qd Jd Td"), Draw())
    found = review(hand.events, 0, load())
    assert found.result == 500
    assert found.skill == -sum(decision.cost for decision in found.decisions) < -200
    assert found.luck > 500


def test_a_refunded_hand_has_neither_luck_nor_skill():
    hand = played(stacked(WHEEL, DRAW), Raise(20), Call(), throw(WHEEL))
    found = review(showdown.refund(hand).events, 0, load())
    assert (found.result, found.skill, found.luck) == (0, 0, 0)


def test_every_move_of_any_hand_is_priced_and_explained(monkeypatch):
    for deals in ("_DEALS", "_DEALS_IF_AGREED"):
        monkeypatch.setattr(f"engine.computers.reader.{deals}", 120)
    rng = Random(2)
    for _ in range(40):
        hand = random_deal(rng)
        hand = duel.play_out(hand, {player.seat: erratic for player in hand.players}, rng)
        seat = rng.choice(hand.players).seat
        events, found = seen_by(seat, hand.events), decisions(hand, seat)
        moves = [i for i, e in enumerate(events) if isinstance(e, Move) and e.seat == seat]
        assert [decision.index for decision in found] == moves
        for decision in found:
            advice = decision.advice
            assert 0 <= decision.cost <= 2 * sum(chips for _, chips in hand.stacks)
            assert sum(choice.chance for choice in advice.expert) == pytest.approx(1)
            assert decision.action in [move.action for move in advice.moves]
            assert all(isfinite(move.value + move.error) for move in advice.moves)
            assert re.fullmatch(r"([A-Z][^.{]+\. ?){1,3}", advice.why)
            if isinstance(events[decision.index], Drew):
                assert set(decision.action.discards) in [set(o.thrown) for o in advice.odds]
                best = max(advice.moves, key=lambda move: move.value)
                assert len(best.action.discards) in [len(o.thrown) for o in advice.odds]


def test_a_hint_gives_the_draw_odds_and_what_expert_would_do():
    advice = hint(on_turn(played(stacked(DRAW, WHEEL, rules=HOUSE), Raise(20), Call())), load())
    assert advice.expert[0].action == throw("Kh")
    assert next(o for o in advice.odds if o.thrown == ("Kh",)).seven == Fraction(12, 47)


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(ValueError, match="not the viewer"):
        hint(view_of(stacked(DRAW, WHEEL).events, 0), load())


def test_an_all_in_bluff_is_not_priced_as_if_everyone_believed_it():
    others = ("Qs Qh 8c 7c 6c", "Qd Qc 8d 7d 6d", "8s 7s 6s 5h 4h", "8h 7h 6h 5d 4d")
    hand = stacked(*others, "Ks Kh Jc Tc 9h", rules=PRESETS["no-limit"])
    (all_in,) = decisions(played(hand, Raise(29), Call(), Raise(500)), 4)
    assert 50 < all_in.cost < 500


@pytest.mark.parametrize("by", [Actor.CLOCK, Actor.COMPUTER])
def test_a_move_made_for_the_player_is_priced_but_is_not_their_play(by):
    hand = hands.act(played(stacked(WHEEL, DRAW), Raise(20)), 0, Fold(), list.reverse, by)
    found = review(hand.events, 0, load())
    assert found.decisions[0].cost > 30
    assert found.skill == 0


def test_luck_is_in_my_own_cards_and_not_in_the_others_mistakes():
    def luck(card, answer):
        hand = stacked(DRAW, "Qd Qc Jd Jc Td", stock=card)
        hand = played(hand, Raise(20), Call(), throw("Kh"), Draw(), Raise(20), answer)
        return review(hand.events, 0, load()).luck

    assert luck("3d", Call()) == luck("3d", Fold()) > 20
    assert luck("7d", Call()) < luck("3d", Call()) - 40


def test_luck_averages_nothing_over_the_cards_that_a_draw_could_bring():
    def luck(rank):
        hand = stacked(DRAW, "9d 8d 6d 5d 3d", stock=f"{rank}s", chips=20)
        return review(played(hand, Raise(20), Call(), throw("Kh"), Draw()).events, 0, load()).luck

    # Each rank has three cards left, but for the three that neither seat holds.
    ways = {rank: 4 if rank in "TJQ" else 3 for rank in "A23456789TJQK"}
    dealt = review(played(stacked(DRAW, WHEEL, chips=20), Raise(20), Fold()).events, 0, load()).luck
    assert sum(count * (luck(rank) - dealt) for rank, count in ways.items()) == pytest.approx(
        0, abs=0.5
    )


def test_a_move_that_expert_often_makes_is_no_mistake_whatever_the_play_outs_say(monkeypatch):
    hand = played(stacked(DRAW, "Kd Qd Jd Td 9d", WHEEL), Fold())
    assert decisions(hand, 2)[0].cost
    monkeypatch.setattr(Spot, "mix", lambda _: {Raise(20): 0.8, Fold(): 0.2})
    assert not decisions(hand, 2)[0].cost
