"""Tables that are well into a match, made through the site's own transaction.

Fresh tables would flatter every figure: their logs are short, and all stand before the first draw.
"""

import multiprocessing
import os
from functools import partial
from itertools import cycle
from multiprocessing.pool import Pool
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from lowball_site import startup
from tests.cluster.pages import Guest
from tests.site import Site

if TYPE_CHECKING:
    from tables.models import Table

SEATS = 6
#: Longer than any table waits while the others are connected or have their turns.
TURN_SECONDS = 300
_NAMES = ("Ann", "Sam", "Zoë", "Priya", "Mateo", "Chidi")
_DEEP_STACK = 10_000


class Seated(NamedTuple):
    path: str
    guests: list[Guest]


def guests_of(table: int) -> list[Guest]:
    address = f"10.0.{table // 256}.{table % 256}"
    return [Guest(f"{table}-{seat}".ljust(43, "_"), address) for seat in range(SEATS)]


def seed(
    site: Site, tables: range, format: str = "match", *, finished: bool = False
) -> list[Seated]:
    """If they are `finished`, the paths are those of their reviews."""
    with _writers(site) as pool:
        paths = pool.map(partial(_seed_table, format=format, finished=finished), tables)
    return [Seated(path, guests_of(number)) for number, path in zip(tables, paths, strict=True)]


def seed_tournament(site: Site, tables: range) -> list[Seated]:
    """Its entrants are the guests of these tables. Their stacks are too deep for any to go out."""
    with _writers(site) as pool:
        return pool.apply(_seed_tournament, [tables])


def seed_ring(site: Site, hands: int) -> str:
    """A finished ring game of table 0's guests. Returns its review's path."""
    with _writers(site) as pool:
        return pool.apply(_seed_ring, [hands])


def _writers(site: Site) -> Pool:
    count = 2 if "DATABASE_URL" in site.variables else 1
    return multiprocessing.get_context("spawn").Pool(count, _set_up, [site.variables])


def _set_up(variables: dict[str, str]) -> None:
    os.environ |= variables
    startup.set_up_django(None)


# The rest runs in a process of its own, and imports what needs Django only once that is set up.


def _open_table(guests: list[Guest], format: str, **rules: int) -> "Table":
    from engine.rules import HOUSE
    from tables.models import Visitor
    from tables.play import admission, lobby, opening, transaction

    host, *others = (Visitor(guest.id, guest.id, guest.address) for guest in guests)
    terms = lobby.Terms(replace(HOUSE, **rules), 20, len(guests), TURN_SECONDS, format)
    names = cycle(_NAMES)
    table = opening.open_table(host, next(names), terms)
    with transaction.locked(table.pk) as room:
        for guest in others:
            admission.sit(room, guest, next(names))
    return table


def _seed_table(number: int, *, format: str, finished: bool) -> str:
    from tables.play import lobby, transaction, updates
    from tables.play.room import LOG_LINES
    from tests.engine.helpers import random_action

    rules = {"starting_chips": _DEEP_STACK} if format == "ring" else {}
    rng, table = Random(number), _open_table(guests_of(number), format, **rules)
    with transaction.locked(table.pk) as room:
        lobby.start(room)
        lines = LOG_LINES + rng.randrange(30)
        while (game := room.running) and (finished or room.snapshot.lines_written < lines):
            if (turn := game.hand.turn) is not None:
                updates.apply(room, game.act(turn, random_action(game.hand, rng), rng))
            elif room.ring:
                updates.apply(room, game.resume(rng))
            else:
                updates.apply(room, game.ready(game.awaited[0], rng))
    return (table.games.get() if finished else table).get_absolute_url()


def _seed_tournament(numbers: range) -> list[Seated]:
    from tables.models import Table
    from tables.play import lobby, transaction

    guests = {guest.id: guest for number in numbers for guest in guests_of(number)}
    hall = _open_table(list(guests.values()), "tournament", starting_chips=_DEEP_STACK)
    with transaction.locked(hall.pk) as room:
        lobby.start(room)
    return [
        Seated(table.get_absolute_url(), [guests[seat.person_id] for seat in table.seats.all()])
        for table in Table.objects.filter(hall=hall)
    ]


def _seed_ring(hands: int) -> str:
    from tables.play import lobby, transaction, updates
    from tests.engine.helpers import random_action

    rng, table = Random(hands), _open_table(guests_of(0), "ring")
    with transaction.locked(table.pk) as room:
        lobby.start(room)
        while ring := room.ring:
            if (turn := ring.hand.turn) is not None:
                updates.apply(room, ring.act(turn, random_action(ring.hand, rng), rng))
            elif busted := [seat for seat in room.seats if ring.needs_chips(seat)]:
                updates.apply(room, ring.top_up(busted[0]))
            else:
                updates.apply(room, ring.resume(rng) if ring.hand.number < hands else ring.finish())
    return table.games.get().get_absolute_url()
