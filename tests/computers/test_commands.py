import re

import numpy as np
import pytest

from engine.computers.maths.deck import Deck
from engine.computers.maths.tree import tree_of
from lowball_site.cli import main
from lowball_site.commands import solve
from tables import strategy


def output(capsys, command):
    assert main(command.split()) == 0
    return capsys.readouterr().out.splitlines()


def test_simulate_prints_its_speed_and_repeats_itself_from_a_seed(capsys):
    first, again, other = (output(capsys, f"simulate --hands 60 --seed {s}") for s in (1, 1, 2))
    assert re.fullmatch(r"\d+ hands per second", first[-1])
    assert first[0] == again[0] != other[0]


def test_a_duel_ends_with_the_win_rate_and_its_standard_error(capsys):
    lines = output(capsys, "duel expert always-call --seats 3 --rules California --hands 30")
    assert re.fullmatch(r"expert: [+-]\d+\.\d ± \d+\.\d mbb/hand", lines[-1])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("duel expert nobody", "invalid choice: 'nobody'"),
        ("duel expert regular --seats 7", "invalid choice: 7"),
        ("simulate --hands 0", "'0' is not a whole number of 1 or more"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(capsys, command, cause):
    with pytest.raises(SystemExit):
        main(command.split())
    assert cause in capsys.readouterr().err


def test_solve_writes_a_file_that_check_measures_the_same(capsys, monkeypatch, tmp_path):
    small = Deck([0, 3, 3, 3], 2, lambda ranks: (ranks[0] == ranks[1], *ranks[::-1]), tuple)
    monkeypatch.setattr(solve, "TREE", tree_of(3))
    for module in (solve, strategy):
        monkeypatch.setattr(module, "deck_for", lambda joker: small)
    solved = output(capsys, f"solve --steps 20 --file {tmp_path}/small.npz")
    assert re.fullmatch(r"exploitability: \d+\.\d mbb/hand", solved[-1])
    assert output(capsys, f"solve --check --file {tmp_path}/small.npz") == solved[1:]


def test_solve_names_a_file_that_it_cannot_use_before_it_starts(capsys, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a strategy")
    for options, cause in [
        (f"--check --file {tmp_path}/notes.txt", "is not a strategy file"),
        (f"--check --file {tmp_path}/missing.npz", "is not a strategy file"),
        (f"--check --joker --file {strategy.shipped(joker=False)}", "without the joker"),
        (f"--file {tmp_path}/no/such/folder.npz", "Cannot write"),
    ]:
        assert main(["solve", *options.split()]) == 1
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize("joker", list(strategy.load()))
def test_a_shipped_strategy_is_small_and_every_decision_adds_up(joker):
    path = strategy.shipped(joker=joker)
    policy = strategy.read(path, joker=joker).policy
    assert path.stat().st_size < 5_000_000
    for chances, axis in [(policy.early, 1), (policy.draws, 2), (policy.late, -1)]:
        assert np.all(chances.sum(axis) == 255)
