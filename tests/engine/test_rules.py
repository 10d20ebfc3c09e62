import msgspec
import pytest

from engine.rules import HOUSE, PRESETS, Rules

CALIFORNIA = {
    "joker": True,
    "sevens": "refund",
    "check_raise": False,
    "cap": 5,
    "draw_five": "four_then_one",
    "late_entry": True,
}


def test_the_defaults_are_the_house_game():
    assert msgspec.to_builtins(HOUSE) == {
        "betting": "limit",
        "joker": False,
        "sevens": "off",
        "forced_bets": "blinds",
        "ante": 0,
        "min_open": "call",
        "double_after_draw": True,
        "check_raise": True,
        "cap": 4,
        "draw_five": "at_once",
        "late_entry": False,
        "big_blind": 10,
        "starting_chips": 500,
    }


def test_each_preset_is_its_rooms_game():
    switches = {
        "house": {},
        "pagat": {"joker": True, "forced_bets": "three_blinds", "sevens": "separate_pot"},
        "california": CALIFORNIA,
        "northern-california": CALIFORNIA | {"double_after_draw": False},
        "barge": {"joker": True, "sevens": "forfeit", "check_raise": False},
        "wsop": {"cap": 5},
        "no-limit": {"betting": "no_limit", "joker": True},
        "pot-limit": {"betting": "pot_limit", "joker": True},
    }
    assert msgspec.convert(switches, dict[str, Rules]) == PRESETS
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
