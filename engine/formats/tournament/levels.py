"""The stakes at each level."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile

from msgspec.structs import replace

from engine.rules import MAX_BIG_BLIND, Rules

#: The big blinds left in play as a tournament ends, for each root of the minutes in a level.
#: A test holds these to tournaments at three hands in two minutes.
_LEFT_IN_LIMIT, _LEFT_IN_BIG_BET = 8, 12


@lru_cache(maxsize=256)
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
    )


def is_last(rules: Rules, level: int) -> bool:
    return rules_at(rules, level + 1) == rules_at(rules, level)


def usual_minutes(rules: Rules, level_minutes: int, entrants: int) -> int:
    """Roughly how long a tournament lasts: until the chips in play are few big blinds."""
    few = (_LEFT_IN_LIMIT if rules.is_limit else _LEFT_IN_BIG_BET) * level_minutes**0.5
    chips, level = entrants * rules.starting_chips, 1
    while chips > few * rules_at(rules, level).big_blind and not is_last(rules, level):
        level += 1
    return level * level_minutes


def _multiples() -> Iterator[int]:
    """1, 2, 3, 4, 6, 8, 12, 16..."""
    yield 1
    for doublings in count():
        yield 2 * 2**doublings
        yield 3 * 2**doublings
