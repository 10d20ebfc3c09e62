import re

import numpy as np
import pytest

from engine.computers.batch.state import Stage
from engine.computers.strategies import Kind
from engine.computers.training import challenger, selfplay
from lowball_site.cli import main
from tables import strategy


def output(capsys, command):
    assert main(command.split()) == 0
    return capsys.readouterr().out.splitlines()


def test_simulate_prints_its_speed_and_repeats_itself_from_a_seed(capsys):
    first, again, other = (output(capsys, f"simulate --hands 60 --seed {s}") for s in (1, 1, 2))
    assert re.fullmatch(r"\d+ hands per second", first[-1])
    assert first[0] == again[0] != other[0]


@pytest.mark.parametrize(
    ("count", "options"),
    [(14, "--rules pagat"), (7, "--level casual --rules pot-limit"), (3, "--level expert")],
)
def test_a_simulated_tournament_has_a_numbered_line_for_each_entrant(capsys, count, options):
    lines = output(capsys, f"simulate --tournament {count} {options}")
    rows = [line.split() for line in lines if line[0].isdigit()]
    places = [int(row[0]) for row in rows]
    assert (places[:2], places) == ([1, 2], sorted(places))
    assert sorted(int(row[2]) for row in rows) == list(range(1, count + 1))
    assert [int(row[4]) for row in rows] == [1000 * count] + [0] * (count - 1)


def test_a_duel_ends_with_the_win_rate_and_its_standard_error(capsys):
    lines = output(capsys, "duel expert always-call --seats 3 --rules California --hands 30")
    assert re.fullmatch(r"expert: [+-]\d+\.\d ± \d+\.\d mbb/hand", lines[-1])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("duel expert nobody", "invalid choice: 'nobody'"),
        ("duel expert regular --seats 7", "invalid choice: 7"),
        ("duel blind:1 regular", "invalid choice: 'blind:1'"),
        ("coach a.phh --effort 1000", "'1000' is more than 25"),
        ("simulate --tournament 121", "'121' is more than 120"),
        ("simulate --hands 0", "'0' is not a whole number of 1 or more"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(capsys, command, cause):
    with pytest.raises(SystemExit):
        main(command.split())
    assert cause in capsys.readouterr().err


def test_solve_names_a_file_that_it_cannot_use_before_it_starts(capsys, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a strategy")
    for options, cause in [
        (f"--check --file {tmp_path}/notes.txt", "is not a strategy file"),
        (f"--check --file {tmp_path}/missing.npz", "is not a strategy file"),
        (f"--check --joker --file {strategy.solution_file(joker=False)}", "without the joker"),
        (f"--file {tmp_path}/no/such/folder.npz", "Cannot write"),
    ]:
        assert main(["solve", *options.split()]) == 1
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize("joker", [False, True])
def test_every_decision_of_a_shipped_solution_adds_up(joker):
    path = strategy.solution_file(joker=joker)
    policy = strategy.read_solution(path, joker=joker)
    for chances, axis in [(policy.early, 1), (policy.draws, 2), (policy.late, -1)]:
        assert np.all(chances.sum(axis) == 255)


def test_the_shipped_files_come_to_under_15_mb():
    folder = strategy.solution_file(joker=False).parent
    assert len(sizes := [path.stat().st_size for path in folder.iterdir()]) >= 4
    assert sum(sizes) < 15_000_000


@pytest.mark.parametrize("betting", Kind)
def test_training_repeats_itself_from_a_seed(capsys, monkeypatch, tmp_path, betting):
    monkeypatch.setattr(selfplay, "LINES_A_STEP", 32)

    def head(name, seed):
        output(capsys, f"train {betting} --steps 2 --seed {seed} --file {tmp_path / name}")
        networks = strategy.read_networks(tmp_path / name, limit=betting == "limit")
        return networks[Stage.AFTER_DRAW].head.tolist()

    assert head("first", 1) == head("again", 1) != head("other", 2)


def test_a_challenger_soon_beats_a_strategy_that_has_hardly_been_trained(
    capsys, monkeypatch, tmp_path
):
    monkeypatch.setattr(challenger, "LINES_A_STEP", 48)
    output(capsys, f"train limit --steps 1 --file {tmp_path}/raw")

    last = output(capsys, f"challenge --file {tmp_path}/raw --seats 3 --steps 60 --hands 6000")[-1]

    won, error = map(float, re.fullmatch(r"challenger: (\S+) ± (\S+) mbb/hand", last).groups())
    assert won > 5 * error


def test_training_and_the_challenge_name_a_file_that_they_cannot_use(capsys, tmp_path):
    for command, cause in [
        (f"train limit --file {tmp_path}/no/such/folder.npz", "Cannot write"),
        (f"challenge --file {strategy.solution_file(joker=False)}", "is not a strategy file"),
        (f"challenge --file {strategy.networks_file(Kind.BIG_BET)}", "is for big-bet games"),
    ]:
        assert main(command.split()) == 1
        assert cause in capsys.readouterr().err
