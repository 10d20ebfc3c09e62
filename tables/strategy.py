"""The shipped strategies. The engine reads no files, so they are loaded and saved here."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from threadpoolctl import threadpool_limits

from engine.computers.batch.state import STAGES, Stage
from engine.computers.book import Book
from engine.computers.learned.menu import slots
from engine.computers.learned.network import Network
from engine.computers.learned.policy import Networks
from engine.computers.maths.deck import Array, deck_for
from engine.computers.maths.solution import Policy
from engine.computers.strategies import Kind, Strategies

_FOLDER = Path(__file__).parent / "data"


class UnreadableError(Exception):
    pass


def solution_file(*, joker: bool) -> Path:
    return _FOLDER / ("joker.npz" if joker else "house.npz")


def networks_file(kind: Kind) -> Path:
    return _FOLDER / f"{kind}.npz"


@cache
def load() -> Strategies:
    # The matrices are small. More threads would only spin, and take cores from the tables.
    threadpool_limits(1)
    return Strategies(
        solved={
            joker: Book(read_solution(solution_file(joker=joker), joker=joker), joker=joker)
            for joker in (False, True)
        },
        learned={
            kind: read_networks(networks_file(kind), limit=kind is Kind.LIMIT) for kind in Kind
        },
    )


@cache
def edition() -> str:
    """It changes whenever one of the shipped files does."""
    files = (path.read_bytes() for path in sorted(_FOLDER.glob("*.npz")))
    return hashlib.sha256(b"".join(files)).hexdigest()[:12]


def read_solution(path: Path, *, joker: bool) -> Policy:
    with _opened(path) as arrays:
        policy = Policy(*(arrays[name] for name in Policy._fields))
    if policy.early.shape[-1] != len(deck_for(joker).hands):
        raise UnreadableError(f"{path} is for the game {'without' if joker else 'with'} the joker.")
    return policy


def save_solution(policy: Policy, path: Path) -> None:
    _save(policy._asdict(), path)


def read_networks(path: Path, *, limit: bool) -> Networks:
    with _opened(path) as arrays:

        def tower(prefix: str) -> list[Array]:
            return [arrays[name] for name in sorted(arrays) if name.startswith(prefix)]

        networks = {
            stage: Network(
                tower(f"{stage.name}.table"), tower(f"{stage.name}.cards"), arrays[stage.name]
            )
            for stage in STAGES
        }
    if len(networks[Stage.BEFORE_DRAW].head) != 2 * slots(Stage.BEFORE_DRAW, limit=limit):
        raise UnreadableError(f"{path} is for {'big-bet' if limit else 'limit'} games.")
    return networks


def save_networks(networks: Networks, path: Path) -> None:
    arrays = {stage.name: network.head for stage, network in networks.items()}
    for stage, network in networks.items():
        for name, tower in (("table", network.table), ("cards", network.cards)):
            arrays |= {f"{stage.name}.{name}{depth}": layer for depth, layer in enumerate(tower)}
    _save(arrays, path)


def can_save(path: Path) -> bool:
    return not path.is_dir() and os.access(path.parent, os.W_OK)


@contextmanager
def _opened(path: Path) -> Iterator[Mapping[str, Array]]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            yield arrays
    except (OSError, BadZipFile, KeyError) as error:
        raise UnreadableError(f"{path} is not a strategy file: {error}") from error


def _save(arrays: Mapping[str, Any], path: Path) -> None:
    """The old file stays whole until the new one is."""
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, **arrays)
    partial.replace(path)
