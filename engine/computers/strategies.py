"""All that Expert and the coach know. The engine reads no files, so they are handed this."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.computers.book import Book
from engine.computers.learned.policy import Networks


class Strategies(NamedTuple):
    #: The solved heads-up game, by whether the pack has a joker.
    solved: Mapping[bool, Book]
    #: The networks for every other table, by whether the betting is limit.
    learned: Mapping[bool, Networks]
