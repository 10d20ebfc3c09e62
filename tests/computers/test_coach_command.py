import json
from random import Random

import pytest

from engine.computers import duel
from engine.computers.coach import moves_of
from engine.events import seen_by
from engine.phh import Record, write_hand
from engine.phh.referee import hearings
from engine.view import view_of
from lowball_site.cli import main
from tests.computers.hands import erratic, random_deal

HEAD = """variant = "FA5L1D"
antes = [0, 0]
blinds_or_straddles = [5, 10]
small_bet = 10
big_bet = 20
starting_stacks = [500, 500]
"""
DEAL = ["d dh p1 5s4s3s2sAs", "d dh p2 ??????????"]
TO_THE_DRAW = [*DEAL, "p2 cbr 20", "p1 cc"]


@pytest.fixture
def coached(capsys, tmp_path):
    def coach(*actions):
        (path := tmp_path / "hand.phh").write_text(f"{HEAD}actions = {json.dumps(actions)}")
        assert main(["coach", "--json", str(path)]) == 0
        notes = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert all(note["file"] == str(path) for note in notes)
        return notes

    return coach


def summary(notes):
    return [(note["action"], note["player"], note["played"]) for note in notes]


def test_each_decision_is_an_object_with_every_legal_move_priced(coached):
    (fold,) = coached(*DEAL, "# a comment", "p2 cbr 20", "p1 f")
    assert summary([fold]) == [(5, "p1", "f")]
    assert list(fold["values"]) == ["f", "cc", "cbr 30"]
    assert fold["values"]["f"] == 0
    assert fold["cost"] == pytest.approx(fold["values"]["cbr 30"], abs=0.02)
    assert fold["cost"] > 30
    assert sum(fold["expert"].values()) == pytest.approx(1, abs=0.001)


def test_a_player_still_to_act_is_advised(coached):
    notes = coached(*TO_THE_DRAW)
    assert summary(notes) == [(4, "p1", "cc"), (5, "p1", None)]
    assert (notes[-1]["expert"], notes[-1]["cost"]) == ({"sd": 1}, 0)
    assert len(notes[-1]["values"]) == 6


def test_every_player_whose_deal_is_named_is_coached_on_their_own_cards_alone(coached):
    alone = coached(*TO_THE_DRAW)
    both = coached(DEAL[0], "d dh p2 KhKdQh7c2d", *TO_THE_DRAW[2:])
    assert summary(both)[0] == (3, "p2", "cbr 20")
    assert both[1:] == alone


def test_the_coach_stops_where_the_file_stops_naming_the_cards(coached):
    betting = ["p2 sd", "d dh p1 ??", "p1 cc", "p2 cc"]
    assert len(coached(*TO_THE_DRAW, "p1 sd ??", *betting)) == 1
    assert len(coached(*TO_THE_DRAW, "p1 sd 5s", *betting)) == 2
    assert len(coached(*TO_THE_DRAW, "p1 sd 5s", "p2 sd")) == 2
    shown = coached(*TO_THE_DRAW, "p1 sd ??", *betting, "p1 sm Kd4s3s2sAs")
    assert summary(shown)[1:] == [(5, "p1", "sd 5s"), (8, "p1", "cc")]


def test_the_move_played_is_among_the_values_whichever_of_a_pair_was_thrown(coached):
    for card in ("Ad", "Ac"):
        draw = coached("d dh p1 7d4d2dAdAc", *TO_THE_DRAW[1:], f"p1 sd {card}")[-1]
        assert draw["values"][f"sd {card}"] == max(draw["values"].values())


def test_an_exported_hand_gives_its_viewer_back_the_events_of_every_decision():
    rng, decisions = Random(1), 0
    for _ in range(150):
        hand = random_deal(rng)
        seats = [player.seat for player in hand.players]
        if hand.killer is not None and len(seats) == 2:
            continue
        hand, seat = duel.play_out(hand, dict.fromkeys(seats, erratic), rng), rng.choice(seats)
        events = seen_by(seat, hand.events)
        ((_, transcript),) = hearings(write_hand(Record(events, dict.fromkeys(seats, "A"))))
        (own,) = transcript.perspectives()
        assert own.player == seats.index(seat) + 1
        told, real = (
            [
                (view_of(each[:known], who).me.cards, action)
                for known, _, action, _ in moves_of(each, who)
            ]
            for each, who in ((own.events, own.player), (events, seat))
        )
        assert told == real
        decisions += len(own.positions)
    assert decisions > 300


def test_bad_files_are_met_as_replay_meets_them_and_the_rest_are_coached(capsys, tmp_path):
    (tmp_path / "bad.phh").write_text(f"{HEAD}actions = {json.dumps([*DEAL, 'p1 cc'])}")
    (tmp_path / "good.phhs").write_text(f"[7]\n{HEAD}actions = {json.dumps(TO_THE_DRAW)}")
    (tmp_path / "binary.phh").write_bytes(b"\xff\xfe")
    bad = [str(tmp_path / name) for name in ("bad.phh", "missing.phh", "binary.phh")]
    good = str(tmp_path / "good.phhs")
    assert main(["replay", *bad]) == 1
    errors = capsys.readouterr().out

    assert main(["coach", *bad, good]) == 1
    assert capsys.readouterr().out.startswith(f"{errors}{good}: hand [7]: action 4: p1 cc: ")
    assert main(["coach", "--json", *bad, good]) == 1
    printed = capsys.readouterr()
    assert printed.err == errors
    assert [json.loads(line)["hand"] for line in printed.out.splitlines()] == ["7", "7"]


def test_a_hand_with_no_named_cards_says_so(capsys, tmp_path):
    actions = ["d dh p1 ??????????", DEAL[1], "p2 f"]
    (path := tmp_path / "hand.phh").write_text(f"{HEAD}actions = {json.dumps(actions)}")
    assert main(["coach", str(path)]) == 0
    assert capsys.readouterr().out == f"{path}: no decision by a player whose cards it names\n"
