"""The coach's time, for a page of Learn."""

from collections.abc import Callable
from typing import Any, TypeVar

from tables.guards import limits
from tables.models import Visitor
from tables.review import coaching

_Answer = TypeVar("_Answer")


def ask(visitor: Visitor, question: Callable[..., _Answer], *arguments: Any) -> _Answer:
    limits.DRILLS_A_PERSON.spend(visitor.person)
    limits.DRILLS_AN_ADDRESS.spend(visitor.address)
    return coaching.ask(question, *arguments)
