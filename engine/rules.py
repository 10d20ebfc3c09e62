"""Every room's game, as the fields of one value. The defaults are the house game."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.refusals import Conflict

MIN_SEATS = 2
MAX_SEATS = 6
MAX_BIG_BLIND = 10_000
MAX_STARTING_CHIPS = 1_000_000
#: After so many full bets in a round with no cap, a raise must be all in. It bounds a hand's size.
MAX_BETS = 200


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

    def conflicts(self) -> Iterator[tuple[str, Conflict]]:
        """Each field that makes no sense beside the others, with the cause."""
        if not self.is_limit:
            for field, conflict in LIMIT_ONLY.items():
                if getattr(self, field) != getattr(HOUSE, field):
                    yield field, conflict
        if self.big_blind % 2 or not 2 <= self.big_blind <= MAX_BIG_BLIND:
            yield "big_blind", Conflict.BIG_BLIND_OUT_OF_RANGE
        if not 0 <= self.ante < self.big_blind:
            yield "ante", Conflict.ANTE_OUT_OF_RANGE
        if not self.has_blinds and not self.ante:
            yield "ante", Conflict.ANTE_MISSING
        if self.starting_chips < self.big_blind:
            yield "starting_chips", Conflict.TOO_FEW_CHIPS
        if self.starting_chips > MAX_STARTING_CHIPS:
            yield "starting_chips", Conflict.TOO_MANY_CHIPS


LIMIT_ONLY = {
    "sevens": Conflict.SEVENS_NEEDS_LIMIT,
    "double_after_draw": Conflict.SINGLE_BET_NEEDS_LIMIT,
    "check_raise": Conflict.CHECK_RAISE_BAN_NEEDS_LIMIT,
    "cap": Conflict.CAP_NEEDS_LIMIT,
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
