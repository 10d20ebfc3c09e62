"""The shipped strategies. The engine reads no files, so they are loaded here."""

from functools import cache

from engine.computers.strategies import Strategies


@cache
def load() -> Strategies:
    return Strategies()
