"""How soon a full house is back after a restart, beside sockets that do nothing but wait."""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import psycopg

from benchmarks import seeding
from lowball_site.commands.serve import allow_many_sockets
from tests.cluster.restarts import Return, bring_back, kill_when_full
from tests.cluster.services import Postgres, Redis
from tests.cluster.tabs import OldTab, SocketsAlone, Tab
from tests.site import Site

#: What every running clock has left when the server is killed.
_SECONDS_LEFT = 1


class House(NamedTuple):
    name: str
    tables: int
    workers: int


FULL = [House("SQLite", 250, 1), House("PostgreSQL", 500, 2)]
QUICK = [House("SQLite", 50, 1)]


class Result(NamedTuple):
    ratio: float
    #: Pages that did not come back, and turns that ran out.
    losses: int


def measure(houses: list[House], *, with_old_pages: bool) -> Result:
    """The ratio is that of the house where it is worse."""
    kinds = {"sockets alone": SocketsAlone, "pages": Tab}
    if with_old_pages:
        kinds["pages of 1.0"] = OldTab
    ratios, losses = [], 0
    for house in houses:
        with _serving(house) as (site, sql):
            tables = seeding.seed(site, range(house.tables))
            seats = [(path, guest) for path, guests in tables for guest in guests]
            runs = [(name, kind, seats) for name, kind in kinds.items()]
            asyncio.run(kill_when_full(site, seats))
            found: dict[str, Return] = {}
            for name, kind, pages in [*runs, ("a lone page", Tab, seats[:1])]:
                _prepare(sql)
                found[name] = back = asyncio.run(bring_back(site, pages, kind))
                ((timeouts,),) = sql("SELECT count(*) FROM tables_seat WHERE timeouts_in_a_row > 0")
                losses += timeouts + len(pages) - back.pages
                print(f"Restart on {house.name}, {name}: {back}; {timeouts} timeouts", flush=True)
            ratios.append(found["pages"].seconds / found["sockets alone"].seconds)
    return Result(max(ratios), losses)


@contextmanager
def _serving(house: House) -> Iterator[tuple[Site, Callable[[str], Any]]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        variables = {"LOWBALL_BEHIND_PROXY": "true"}
        if house.workers > 1:
            url = stack.enter_context(Postgres(folder)).fresh_database()
            variables |= {"DATABASE_URL": url, "REDIS_URL": stack.enter_context(Redis(folder)).url}
        site = stack.enter_context(Site(folder, "--workers", str(house.workers), **variables))

        def on_postgres(statement: str) -> Any:
            with psycopg.connect(url, options="-c timezone=UTC") as database:
                cursor = database.execute(statement)
                return cursor.fetchall() if cursor.description else None

        yield site, on_postgres if house.workers > 1 else site.sql


def _prepare(sql: Callable[[str], Any]) -> None:
    """Each run finds one lease for each person, and every clock about to run out."""
    newest = "SELECT max(id) FROM tables_connection GROUP BY person"
    sql(f"DELETE FROM tables_connection WHERE id NOT IN ({newest})")
    due_at = datetime.now(UTC) + timedelta(seconds=_SECONDS_LEFT)
    since = due_at - timedelta(seconds=seeding.TURN_SECONDS)
    sql("UPDATE tables_seat SET time_bank = 0, timeouts_in_a_row = 0")
    sql(
        f"UPDATE tables_table SET waiting_since = '{since:%F %T.%f}',"
        f" due_at = '{due_at:%F %T.%f}' WHERE paused_at IS NULL"
    )


if __name__ == "__main__":
    allow_many_sockets()
    result = measure(FULL, with_old_pages=True)
    print(f"restart_ratio: {result.ratio:.2f}")
    sys.exit(bool(result.losses))
