"""What a seat can do, what it is offered, and why it may be refused."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from engine.cards import Cards
from engine.refusals import HandRefusal, RefusedError
from engine.rules import MAX_BETS, Rules

#: Names one occupant of a game, and says nothing of where they sit.
SeatNumber: TypeAlias = int


class Fold(Struct, frozen=True):
    pass


class Check(Struct, frozen=True):
    pass


class Call(Struct, frozen=True):
    pass


class Raise(Struct, frozen=True):
    """A bet or a raise, to this total for the round."""

    to: int


class Draw(Struct, frozen=True):
    """No discards is standing pat."""

    discards: Cards = ()


Wager: TypeAlias = Fold | Check | Call | Raise
Action: TypeAlias = Wager | Draw


class Actor(StrEnum):
    """Who chose a seat's action."""

    PERSON = "person"
    COMPUTER = "computer"
    CLOCK = "clock"


class Reason(StrEnum):
    """Why a wager is unavailable."""

    NOTHING_OWED = "nothing_owed"
    CHIPS_OWED = "chips_owed"
    MUST_OPEN = "must_open"
    TOO_FEW_CHIPS = "too_few_chips"
    NOBODY_TO_RAISE = "nobody_to_raise"
    CAPPED = "capped"
    NOT_REOPENED = "not_reopened"
    NO_CHECK_RAISE = "no_check_raise"
    ALL_IN_ONLY = "all_in_only"


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Every wager with its price, or the reason against it. No hidden card bears on any of it."""

    #: What a call costs: the amount owed, or the whole stack if that is less.
    price: int = 0
    #: The range of totals that a bet or raise may go to. In limit they are the same.
    least: int = 0
    most: int = 0
    no_fold: Reason | None = None
    no_check: Reason | None = None
    no_call: Reason | None = None
    no_raise: Reason | None = None
    #: Why the usual sizes of raise have given way to all in.
    no_usual_raise: Reason | None = None

    def against(self, wager: Wager) -> Reason | None:
        match wager:
            case Fold():
                return self.no_fold
            case Check():
                return self.no_check
            case Call():
                return self.no_call
            case Raise():
                return self.no_raise

    def require(self, wager: Wager, rules: Rules, still_in: int, *, is_bet: bool) -> None:
        """Refuse a wager that is not on offer. The first chips of a round are a bet."""
        if reason := self.against(wager):
            raise self.refusal(reason, rules, still_in)
        if not isinstance(wager, Raise) or self.least <= wager.to <= self.most:
            return
        if self.no_usual_raise:
            raise self.refusal(self.no_usual_raise, rules, still_in)
        if self.most > self.least:
            cause = HandRefusal.BET_OUT_OF_RANGE if is_bet else HandRefusal.RAISE_OUT_OF_RANGE
        else:
            cause = HandRefusal.WRONG_BET if is_bet else HandRefusal.WRONG_RAISE
        raise RefusedError(cause, least=self.least, most=self.most)

    def refusal(self, reason: Reason, rules: Rules, still_in: int) -> RefusedError:
        """The reason, with every figure that could explain it."""
        figures = {"price": self.price, "least": self.least, "cap": rules.cap, "bets": MAX_BETS}
        return RefusedError(reason, still_in=still_in, **figures)
