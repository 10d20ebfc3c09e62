"""The action behind a recorded move, and when two actions are one."""

from engine.actions import Action, Call, Check, Draw, Fold, Raise, Wager
from engine.computers.maths.discards import same_ranks
from engine.events import Called, Checked, Move, Raised


def wager_of(move: Move) -> Wager:
    match move:
        case Raised(to=to):
            return Raise(to)
        case Called():
            return Call()
        case Checked():
            return Check()
    return Fold()


def is_same(one: Action, other: Action) -> bool:
    """Suits mean nothing, so throwing either card of a pair is the same move."""
    if isinstance(one, Draw) and isinstance(other, Draw):
        return same_ranks(one.discards, other.discards)
    return one == other


def is_same_kind(one: Action, other: Action) -> bool:
    """The same move, but for the size of a raise."""
    return is_same(one, other) or (isinstance(one, Raise) and isinstance(other, Raise))
