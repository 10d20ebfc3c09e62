"""Tables that are well into a match, made through the site's own transaction.

Fresh tables would flatter every figure: their logs are short, and all stand before the first draw.
"""

import multiprocessing
import os
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from lowball_site import startup
from tests.cluster.pages import Guest
from tests.site import Site

if TYPE_CHECKING:
    from tables.models import Table

SEATS = 6
TURN_SECONDS = 60
_NAMES = ("Ann", "Sam", "Zoë", "Priya", "Mateo", "Chidi")


def guests_of(table: int) -> list[Guest]:
    address = f"10.0.{table // 256}.{table % 256}"
    return [Guest(f"{table}-{seat}".ljust(43, "_"), address) for seat in range(SEATS)]


def seed(site: Site, tables: range, *, finished: bool = False) -> list[str]:
    """Returns their paths, or if they are `finished`, those of their reviews."""
    writers = 2 if "DATABASE_URL" in site.variables else 1
    with multiprocessing.get_context("spawn").Pool(writers, _set_up, [site.variables]) as pool:
        return pool.map(partial(_seed_table, finished=finished), tables)


def seed_ring(site: Site, hands: int) -> str:
    """A finished ring game of table 0's guests. Returns its review's path."""
    with multiprocessing.get_context("spawn").Pool(1, _set_up, [site.variables]) as pool:
        return pool.apply(_seed_ring, [hands])


def _set_up(variables: dict[str, str]) -> None:
    os.environ |= variables
    startup.set_up_django(None)


# The rest runs in a process of its own, and imports what needs Django only once that is set up.


def _open_table(number: int, format: str) -> "Table":
    from engine.rules import HOUSE
    from tables.models import Visitor
    from tables.play import admission, lobby, opening, transaction

    host, *others = (Visitor(guest.id, guest.id, guest.address) for guest in guests_of(number))
    table = opening.open_table(host, _NAMES[0], lobby.Terms(HOUSE, 20, SEATS, TURN_SECONDS, format))
    with transaction.locked(table.pk) as room:
        for guest, name in zip(others, _NAMES[1:], strict=True):
            admission.sit(room, guest, name)
    return table


def _seed_table(number: int, *, finished: bool) -> str:
    from tables.play import lobby, progress, transaction
    from tables.play.room import LOG_LINES
    from tests.engine.helpers import random_action

    rng, table = Random(number), _open_table(number, "match")
    with transaction.locked(table.pk) as room:
        lobby.start(room)
        lines = LOG_LINES + rng.randrange(30)
        while (match := room.running) and (finished or room.snapshot.lines_written < lines):
            seat = match.awaited[0]
            if match.hand.is_over:
                progress.apply(room, match.ready(seat, rng))
            else:
                progress.apply(room, match.act(seat, random_action(match.hand, rng), rng))
    return (table.games.get() if finished else table).get_absolute_url()


def _seed_ring(hands: int) -> str:
    from tables.play import lobby, progress, transaction
    from tests.engine.helpers import random_action

    rng, table = Random(hands), _open_table(0, "ring")
    with transaction.locked(table.pk) as room:
        lobby.start(room)
        while ring := room.ring:
            if (turn := ring.hand.turn) is not None:
                progress.apply(room, ring.act(turn, random_action(ring.hand, rng), rng))
            elif busted := [seat for seat in room.seats if ring.needs_chips(seat)]:
                progress.apply(room, ring.top_up(busted[0]))
            else:
                progress.apply(
                    room, ring.resume(rng) if ring.hand.number < hands else ring.finish()
                )
    return table.games.get().get_absolute_url()
