"""The estimate of a tournament's length, against tournaments that are played out."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from engine.computers import duel, opponents
from engine.formats.tournament import levels
from engine.formats.tournament.field import Terms
from engine.rules import PRESETS
from tables.strategy import load


@pytest.mark.parametrize("preset", ["house", "no-limit"])
@pytest.mark.parametrize(("entrants", "minutes"), [(3, 10), (9, 6), (20, 3)])
def test_it_is_within_two_levels_of_the_mean(monkeypatch, preset, entrants, minutes):
    monkeypatch.setattr(duel, "HANDS_A_LEVEL", round(1.5 * minutes))
    rules = replace(PRESETS[preset], starting_chips=1000)
    players = [opponents.named("regular", load())] * entrants

    last = [duel.tournament(Terms(rules), players, Random(seed)).level for seed in range(3)]

    played = minutes * (fmean(last) - 0.5)
    assert levels.usual_minutes(rules, minutes, entrants) == pytest.approx(played, abs=2 * minutes)
