"""A worker, a row or the database stands still, and closes nothing."""

import asyncio
import json
import time

import psutil
import pytest

from tables.guards.refusals import Why
from tables.live.hub import RECONNECT
from tables.wording.refusals import explain
from tests.cluster.conftest import is_well
from tests.cluster.pages import eventually, in_step, play_on
from tests.cluster.services import frozen
from tests.site import Site
from tests.tunnel import Tunnel

ALMOST_OUT = "waiting_since = now() - interval '73 seconds', due_at = now() + interval '2 seconds'"


def mover_of(pages):
    return next(page for page in pages if page.has_decision)


async def test_a_restart_beside_a_stuck_row_holds_up_only_that_table(cluster, crowd):
    stuck, others = [await crowd.table(turn_seconds=15) for _ in range(2)]

    with cluster.locked(stuck[0].path):
        for site in cluster.sites:
            site.kill()
        cluster.sql("UPDATE tables_pulse SET at = at - interval '1 minute'")
        await asyncio.to_thread(cluster.heal)
        await eventually(lambda: all(map(is_well, cluster.sites)))
        arrival = asyncio.create_task(stuck[0].connect(cluster.west))
        await eventually(cluster.waiting_for_locks)
        await in_step([await page.connect(cluster.west) for page in others])
        await play_on(others)
        assert (await arrival).trouble == explain(Why.TABLE_STALLED)

    await in_step([await page.connect(cluster.east) for page in stuck])
    await play_on(stuck)


async def test_a_turn_in_which_moves_were_refused_does_not_run_out(cluster, crowd):
    pages = await crowd.table(turn_seconds=15)
    mover, path = mover_of(pages), pages[0].path
    call, version = mover.buttons()["call"], mover.version
    cluster.update(path, ALMOST_OUT)

    with cluster.locked(path):
        assert await mover.send(**call) == explain(Why.TABLE_STALLED)
        await eventually(lambda: cluster.column(path, "due_at < now()"))

    await mover.reaches(version + 1)
    assert cluster.column(path, "due_at - changed_at").total_seconds() > 5
    await mover.do(**call)


async def test_a_frozen_worker_soon_loses_its_row_and_goes_on_when_it_thaws(cluster, crowd):
    ann, sam = await crowd.table()
    with cluster.locked(ann.path):
        said = asyncio.create_task(ann.send("say", text="Anybody?"))
        await eventually(cluster.waiting_for_locks)
        (worker := psutil.Process(cluster.east.process.pid)).suspend()
    try:
        answers = [await sam.send("say", text="Hello")]
        while answers[-1] != "done":
            answers.append(await sam.send("say", text="Hello"))
    finally:
        worker.resume()

    assert set(answers) == {explain(Why.TABLE_STALLED), "done"}
    assert len(answers) <= 4
    assert await said != "done"
    await ann.sees("Hello", "chat")
    assert "Anybody?" not in sam.html


async def test_a_turn_does_not_run_out_while_its_page_is_on_a_frozen_worker(cluster, crowd):
    pages = await crowd.table(turn_seconds=15, sites=[cluster.east])
    mover, path = mover_of(pages), pages[0].path
    call, version = mover.buttons()["call"], mover.version

    with frozen(cluster.east):
        cluster.update(path, "waiting_since = now() - interval '75 seconds', due_at = now()")
        await eventually(lambda: cluster.column(path, "version") > version)
        moved = await crowd.visit(path, cluster.west, mover.guest)
        await moved.do(**call)


async def test_a_frozen_database_is_said_to_be_down_everywhere_and_costs_no_turn(cluster, crowd):
    pages = await crowd.table(turn_seconds=15)
    mover, path = mover_of(pages), pages[0].path
    cluster.update(path, ALMOST_OUT)

    with frozen(cluster.postgres):
        page_load = asyncio.to_thread(mover.guest.request, cluster.east, path)
        assert (await page_load).status == 503
        for page in pages:
            await page.until(lambda page=page: page.trouble == explain(Why.DATABASE_DOWN))
        health = mover.guest.request(cluster.west, "/healthz")
        assert (health.status, json.loads(health.text)["database"]) == (503, "down")
        poll = mover.guest.request(cluster.west, f"{path}poll", {})
        assert json.loads(poll.text) == {"trouble": explain(Why.DATABASE_DOWN)}

    await mover.until(lambda: not mover.trouble)
    await mover.do(**mover.buttons()["call"])


@pytest.fixture
def tunnel(cluster):
    with Tunnel(cluster.postgres.port) as tunnel:
        yield tunnel


@pytest.fixture
def third(cluster, tunnel, tmp_path):
    """A worker that reaches the database through the tunnel."""
    url = cluster.database_url.replace(f":{cluster.postgres.port}/", f":{tunnel.port}/")
    with Site(tmp_path, **cluster.variables | {"DATABASE_URL": url}) as site:
        yield site


async def test_a_worker_that_alone_has_lost_the_database_sends_its_pages_on(
    cluster, tunnel, third, crowd
):
    ann, sam = await crowd.table(sites=[cluster.east, third])
    tunnel.go_dark()

    assert await sam.closing_code() == RECONNECT
    assert await (await sam.connect(third)).closing_code() == RECONNECT
    await in_step([ann, await sam.connect(cluster.west)])
    await play_on([ann, sam])


async def test_the_last_worker_to_find_the_database_back_is_given_time(
    cluster, tunnel, third, crowd
):
    _, sam = await crowd.table(sites=[cluster.east, third])
    cluster.postgres.crash()
    tunnel.go_dark()
    await sam.until(lambda: sam.trouble)
    await asyncio.sleep(3)  # The outage itself.

    back_at = time.monotonic()
    await asyncio.to_thread(cluster.postgres.start)

    assert await sam.closing_code() == RECONNECT
    assert time.monotonic() > back_at + 3
