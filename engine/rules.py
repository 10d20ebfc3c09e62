"""Every room's game, as the fields of one value. The defaults are the house game."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

MIN_SEATS = 2
MAX_SEATS = 6
MAX_BIG_BLIND = 10_000
MAX_STARTING_CHIPS = 1_000_000


class Betting(StrEnum):
    LIMIT = "limit"
    POT_LIMIT = "pot_limit"
    NO_LIMIT = "no_limit"


class Sevens(StrEnum):
    OFF = "off"
    REFUND = "refund"
    SEPARATE_POT = "separate_pot"
    FORFEIT = "forfeit"


class ForcedBets(StrEnum):
    BLINDS = "blinds"
    THREE_BLINDS = "three_blinds"
    ANTES = "antes"


class MinOpen(StrEnum):
    CALL = "call"
    DOUBLE = "double"


class DrawFive(StrEnum):
    AT_ONCE = "at_once"
    FOUR_THEN_ONE = "four_then_one"


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    betting: Betting = Betting.LIMIT
    joker: bool = False
    sevens: Sevens = Sevens.OFF
    forced_bets: ForcedBets = ForcedBets.BLINDS
    ante: int = 0
    min_open: MinOpen = MinOpen.CALL
    double_after_draw: bool = True
    check_raise: bool = True
    cap: Literal[4, 5] = 4
    draw_five: DrawFive = DrawFive.AT_ONCE
    late_entry: bool = False
    big_blind: int = 10
    starting_chips: int = 500

    @property
    def small_blind(self) -> int:
        return self.big_blind // 2

    @property
    def is_limit(self) -> bool:
        return self.betting is Betting.LIMIT

    @property
    def has_blinds(self) -> bool:
        return self.forced_bets is not ForcedBets.ANTES

    @property
    def allows_kill(self) -> bool:
        return self.late_entry and self.is_limit and self.has_blinds

    @property
    def kill(self) -> int:
        return 2 * self.big_blind

    def bet_size(self, *, after_draw: bool, killed: bool = False) -> int:
        """The fixed bet in limit; otherwise the least bet."""
        size = self.kill if killed else self.big_blind
        return 2 * size if after_draw and self.is_limit and self.double_after_draw else size

    def conflicts(self) -> Iterator[tuple[str, str]]:
        """Each field that makes no sense beside the others, with the cause."""
        if not self.is_limit:
            for field, switch in LIMIT_ONLY.items():
                if getattr(self, field) != getattr(HOUSE, field):
                    yield field, f"{switch} belongs to limit betting only."
        if self.big_blind % 2 or not 2 <= self.big_blind <= MAX_BIG_BLIND:
            yield "big_blind", f"The big blind must be an even number from 2 to {MAX_BIG_BLIND:,}."
        if not 0 <= self.ante < self.big_blind:
            yield "ante", "The ante must be 0 or more, and less than the big blind."
        if not self.has_blinds and not self.ante:
            yield "ante", "A game of antes alone needs an ante of at least 1."
        if self.starting_chips < self.big_blind:
            yield "starting_chips", "The starting chips must be at least one big blind."
        if self.starting_chips > MAX_STARTING_CHIPS:
            yield "starting_chips", f"The starting chips can be {MAX_STARTING_CHIPS:,} at most."


LIMIT_ONLY = {
    "sevens": "The sevens rule",
    "double_after_draw": "A single bet after the draw",
    "check_raise": "A ban on check-raising",
    "cap": "A cap of five bets",
}

HOUSE = Rules()
_CALIFORNIA = Rules(
    joker=True,
    sevens=Sevens.REFUND,
    check_raise=False,
    cap=5,
    draw_five=DrawFive.FOUR_THEN_ONE,
    late_entry=True,
)

PRESETS = {
    "house": HOUSE,
    "pagat": Rules(joker=True, forced_bets=ForcedBets.THREE_BLINDS, sevens=Sevens.SEPARATE_POT),
    "california": _CALIFORNIA,
    "northern-california": replace(_CALIFORNIA, double_after_draw=False),
    "barge": Rules(joker=True, sevens=Sevens.FORFEIT, check_raise=False),
    "wsop": Rules(cap=5),
    "no-limit": Rules(betting=Betting.NO_LIMIT, joker=True),
    "pot-limit": Rules(betting=Betting.POT_LIMIT, joker=True),
}
