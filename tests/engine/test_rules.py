import msgspec
import pytest

from engine.rules import PRESETS, Rules


def test_no_preset_has_a_conflict():
    assert [conflict for rules in PRESETS.values() for conflict in rules.conflicts()] == []


@pytest.mark.parametrize(
    ("switches", "field"),
    [
        ({"betting": "no_limit", "sevens": "refund"}, "sevens"),
        ({"betting": "pot_limit", "cap": 5}, "cap"),
        ({"betting": "no_limit", "check_raise": False}, "check_raise"),
        ({"betting": "no_limit", "double_after_draw": False}, "double_after_draw"),
        ({"forced_bets": "antes"}, "ante"),
        ({"ante": 10}, "ante"),
        ({"ante": -1}, "ante"),
        ({"big_blind": 5}, "big_blind"),
        ({"big_blind": 10_002, "starting_chips": 50_000}, "big_blind"),
        ({"starting_chips": 9}, "starting_chips"),
        ({"starting_chips": 1_000_001}, "starting_chips"),
    ],
)
def test_a_combination_that_makes_no_sense_names_its_field(switches, field):
    assert [name for name, _ in msgspec.convert(switches, Rules).conflicts()] == [field]
