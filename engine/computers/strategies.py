"""The solved strategies, as the computers and the coach are given them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Strategies:
    pass
