"""All that Expert and the coach know. The engine reads no files, so they are handed this."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.computers.book import Book
from engine.computers.learned.policy import Networks
from engine.rules import MIN_SEATS, Rules


class Kind(StrEnum):
    """The tables that one learned strategy plays."""

    LIMIT = "limit"
    BIG_BET = "big-bet"
    #: Big bets between two seats, where every hole can be played for in every hand.
    HEADS_UP = "heads-up"

    @classmethod
    def of(cls, rules: Rules, seats: int) -> "Kind":
        if rules.is_limit:
            return cls.LIMIT
        return cls.HEADS_UP if seats == MIN_SEATS else cls.BIG_BET


class Strategies(NamedTuple):
    #: The solved heads-up game, by whether the pack has a joker.
    solved: Mapping[bool, Book]
    #: The networks for every other table.
    learned: Mapping[Kind, Networks]
