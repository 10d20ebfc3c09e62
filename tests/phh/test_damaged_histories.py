"""Whatever a file holds, each of its hands gets one short ruling."""

import tomllib

import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from engine.events import seen_by
from engine.phh import Record, referee, write_hand
from engine.rules import Rules
from tests.engine.helpers import finished_hands
from tests.properties import examples

NAMES = dict.fromkeys(range(100), "Al")
TEXTS = [
    write_hand(Record(events, NAMES))
    for seed in range(12)
    for hand in finished_hands(seed)[:2]
    for events in (hand.events, seen_by(None, hand.events))
]
FILES = [tomllib.loads(text) for text in TEXTS]
FIELDS = sorted({"_kill", "_refunded"}.union(*FILES))

VALUES = st.recursive(
    st.sampled_from([0, 1, 2, 3, 5, 10, 500, 10**12, 16**999, "5", "antes", "forfeit", "NA5L1D"])
    | st.one_of(st.booleans(), st.integers(), st.floats(), st.text(), st.dates(), st.times()),
    lambda inner: (
        st.lists(inner, max_size=7)
        | st.dictionaries(st.sampled_from(Rules.__struct_fields__), inner, max_size=3)
    ),
    max_leaves=7,
)
CARDS = st.lists(st.sampled_from(["??", "??", "Jk", "As", "2c", "7d", "Kh", "10h"]), max_size=6)
ACTIONS = st.builds(
    str.format,
    st.sampled_from(
        ["d dh p{0} {1}", "p{0} sd {1}", "p{0} sm {1}", "p{0} cbr {2}", "p{0} cc", "p{0} f"]
    ),
    st.integers(0, 7),
    CARDS.map("".join),
    st.integers(0, 200),
)
SYNTAX = st.sampled_from(
    [*"[]{}.,=\"'#\\\n\r\0", "'" * 3, "[1]\n", "[[a]]\n", "0x", "\\ud800", "e999"]
)


def rulings_on(text):
    rulings = list(referee(text))
    assert rulings
    assert all(len(str(ruling)) < 500 for ruling in rulings)
    return rulings


def check_chips(fields):
    (ruling,) = rulings_on(tomli_w.dumps(fields))
    if ruling.stacks:
        assert min(ruling.stacks) >= 0
        assert sum(ruling.stacks) == sum(int(float(chips)) for chips in fields["starting_stacks"])


@examples(200)
@given(
    st.sampled_from(TEXTS),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 9), SYNTAX | st.text()), max_size=4),
)
def test_damaged_text_gets_a_ruling(text, edits):
    for place, cut, inserted in edits:
        text = text[:place] + inserted + text[place + cut :]
    rulings_on(text)


@examples(200)
@given(st.sampled_from(FILES), st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=2))
def test_any_value_of_any_field_is_refused_or_loses_no_chip(fields, changes):
    check_chips({k: v for k, v in fields.items() if k != "finishing_stacks"} | changes)


@examples(200)
@given(st.sampled_from(FILES), st.data())
def test_any_actions_are_refused_or_lose_no_chip(fields, data):
    actions = list(fields["actions"])
    for _ in range(data.draw(st.integers(1, 3))):
        place, cut = data.draw(st.integers(0, len(actions))), data.draw(st.integers(0, 1))
        inserted = st.lists(st.sampled_from(fields["actions"]) | ACTIONS, max_size=1)
        actions[place : place + cut] = data.draw(inserted)
    check_chips({k: v for k, v in fields.items() if k != "finishing_stacks"} | {"actions": actions})
