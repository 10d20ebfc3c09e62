"""The shipped strategies. The engine reads no files, so they are loaded and saved here."""

from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from engine.computers.maths.deck import deck_for
from engine.computers.maths.ratings import ratings_for
from engine.computers.maths.strategies import Costs, Policy, Solution, Strategies


class UnreadableError(Exception):
    pass


def shipped(*, joker: bool) -> Path:
    return Path(__file__).parent / "data" / ("joker.npz" if joker else "house.npz")


@cache
def load() -> Strategies:
    """The house game, without the joker and with it."""
    # Built now, so that no computer's first decision waits for them.
    ratings_for(False)
    ratings_for(True)
    return {joker: read(shipped(joker=joker), joker=joker) for joker in (False, True)}


def read(path: Path, *, joker: bool) -> Solution:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            policy = Policy(*(arrays[name] for name in Policy._fields))
            costs = Costs(*(arrays[name] for name in Costs._fields))
    except (OSError, BadZipFile, KeyError) as error:
        raise UnreadableError(f"{path} is not a strategy file: {error}") from error
    if policy.early.shape[-1] != len(deck_for(joker).hands):
        raise UnreadableError(f"{path} is for the game {'without' if joker else 'with'} the joker.")
    return Solution(policy, costs)


def save(solution: Solution, path: Path) -> None:
    """The old file stays whole until the new one is."""
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, **solution.policy._asdict(), **solution.costs._asdict())
    partial.replace(path)
