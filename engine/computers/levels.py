"""How well a computer plays. The values are stored."""

from enum import StrEnum


class Level(StrEnum):
    CASUAL = "casual"
    REGULAR = "regular"
    EXPERT = "expert"
