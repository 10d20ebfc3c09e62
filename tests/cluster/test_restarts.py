"""A small full house comes back. scripts/bench times a large one."""

import pytest

from tests.cluster.pages import Guest, Page
from tests.cluster.restarts import bring_back, kill_when_full
from tests.cluster.tabs import OldTab, Tab
from tests.site import Site

TABLES, SEATS = 20, 3
#: The event loop, the database's, the computers', seven for pages, and some that are ending.
MOST_THREADS = 24


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("restarts"), LOWBALL_BEHIND_PROXY="true") as site:
        yield site


async def seat_a_table(site, number):
    guests = [Guest.new(f"10.0.0.{number}") for _ in range(SEATS)]
    path = guests[0].open_table(site, turn_seconds=15)
    pages = [await Page(path, guest).connect(site) for guest in guests]
    for page in pages[1:]:
        await page.do("sit")
    await pages[0].do("start")
    for page in pages:
        await page.close()
    return [(path, guest) for guest in guests]


async def test_pages_of_this_release_and_the_last_all_come_back_and_nobody_times_out(site):
    seats = [seat for number in range(TABLES) for seat in await seat_a_table(site, number)]
    kinds = iter([Tab, OldTab] * len(seats))
    await kill_when_full(site, seats)
    site.sql(
        "UPDATE tables_table SET due_at = datetime('now'),"
        " waiting_since = datetime('now', '-74 seconds')"
    )

    back = await bring_back(site, seats, lambda *page: next(kinds)(*page))

    assert back.pages == TABLES * SEATS
    assert back.threads <= MOST_THREADS
    assert site.sql("SELECT max(timeouts_in_a_row) FROM tables_seat") == [(0,)]
    assert " ERROR " not in site.log
