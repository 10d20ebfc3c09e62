"""The stakes at each level."""

from collections.abc import Iterator
from itertools import count, takewhile

from msgspec.structs import replace

from engine.rules import MAX_BIG_BLIND, Rules


def rules_at(rules: Rules, level: int) -> Rules:
    """`rules` has the stakes of level 1. They stop rising short of the largest big blind."""
    allowed = takewhile(lambda times: times * rules.big_blind <= MAX_BIG_BLIND, _multiples())
    times = list(allowed)[:level][-1]
    big_blind = times * rules.big_blind
    return replace(
        rules,
        big_blind=big_blind,
        ante=times * rules.ante,
        starting_chips=max(rules.starting_chips, big_blind),
        late_entry=False,  # It is the switch that brings the kill.
    )


def _multiples() -> Iterator[int]:
    """1, 2, 3, 4, 6, 8, 12, 16..."""
    yield 1
    for doublings in count():
        yield 2 * 2**doublings
        yield 3 * 2**doublings
