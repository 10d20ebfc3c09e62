"""Redis and PostgreSQL go away, and come back."""

import asyncio
import signal

from tables.guards.refusals import Why
from tables.live.hub import RECONNECT
from tables.live.postgresql.connection import HedgedConnection
from tables.wording.refusals import explain
from tests.cluster.conftest import is_well
from tests.cluster.pages import eventually, in_step, play_on
from tests.tunnel import Tunnel


def is_over(page):
    return "ready" in page.buttons()


async def test_with_redis_down_moves_are_taken_and_screens_catch_up(cluster, crowd):
    ann, sam = await crowd.table()
    cluster.redis.stop()

    await ann.do("say", text="Still here")
    await play_on([ann, sam], until=lambda: is_over(sam))

    await sam.sees("Still here", "chat")
    assert ann.slots["log"] == sam.slots["log"]


async def test_workers_listen_again_when_redis_is_back_to_old_tables_and_new(cluster, crowd):
    before, _ = await crowd.table()
    cluster.redis.stop()
    during, _ = await crowd.table()

    cluster.redis.start()

    await eventually(lambda: cluster.listeners(before.path) == cluster.listeners(during.path) == 2)
    await eventually(lambda: all(map(is_well, cluster.sites)))


async def test_a_redis_that_hangs_stops_neither_moves_nor_newcomers(cluster, crowd):
    pages = await crowd.table()
    cluster.redis.process.send_signal(signal.SIGSTOP)
    try:
        await play_on(pages)
        late, _ = await crowd.table()
    finally:
        cluster.redis.process.send_signal(signal.SIGCONT)

    assert "calls" in pages[0].slots["log"]
    await eventually(lambda: cluster.listeners(late.path) == 2)


async def test_a_worker_starts_without_redis_and_finds_it_later(cluster, crowd):
    cluster.redis.stop()
    await asyncio.to_thread(cluster.east.stop)
    await asyncio.to_thread(cluster.east.start)
    pages = await crowd.table()

    cluster.redis.start()

    await eventually(lambda: cluster.listeners(pages[0].path) == 2)


async def test_with_the_database_down_pages_are_told_and_play_resumes_by_itself(cluster, crowd):
    pages = await crowd.table()
    mover = next(page for page in pages if page.has_decision)
    call = mover.buttons()["call"]

    cluster.postgres.crash()

    for page in pages:
        await page.until(lambda page=page: page.trouble == explain(Why.DATABASE_DOWN))
    assert await mover.send(**call) == explain(Why.DATABASE_DOWN)
    arrival = asyncio.create_task(crowd.visit(mover.path, cluster.east))
    await eventually(lambda: crowd.pages[2:] and crowd.pages[2].trouble)
    assert crowd.pages[2].trouble == explain(Why.DATABASE_DOWN)
    response = await asyncio.to_thread(mover.guest.request, cluster.west, mover.path)
    assert response.status == 503
    assert "cannot reach its database" in response.text
    cluster.expected_errors = ("Service Unavailable",)

    await asyncio.to_thread(cluster.postgres.start)

    for page in pages:
        await page.until(lambda page=page: not page.trouble)
    assert (await arrival).is_open  # On the socket that it waited with.
    await mover.do(**call)
    await in_step(pages)
    await play_on(pages, until=lambda: is_over(mover))
    for site in cluster.sites:
        assert (await asyncio.to_thread(mover.guest.request, site, mover.path)).status == 200


async def test_a_turn_that_would_have_run_out_while_the_database_was_down_does_not(cluster, crowd):
    pages = await crowd.table(turn_seconds=15)
    path = pages[0].path
    # Three of its 75 seconds are left.
    cluster.update(
        path, "waiting_since = now() - interval '72 seconds', due_at = now() + interval '3 seconds'"
    )
    cluster.postgres.crash()
    await asyncio.sleep(3)  # The outage itself.
    await asyncio.to_thread(cluster.postgres.start)

    await pages[0].reaches(pages[0].version + 1)

    assert not any(map(is_over, pages))
    assert cluster.column(path, "due_at - changed_at").total_seconds() > 3


def test_a_connection_begun_in_a_network_outage_is_made_once_that_is_over(cluster, monkeypatch):
    with Tunnel(cluster.postgres.port) as tunnel:
        tunnel.go_dark()
        tried = []

        def back_after_one_try(request, address):
            tunnel.is_dark = not tried
            tried.append(address)
            return True

        monkeypatch.setattr(tunnel, "verify_request", back_after_one_try)
        url = cluster.database_url.replace(f":{cluster.postgres.port}/", f":{tunnel.port}/")
        with HedgedConnection.connect(url, connect_timeout=10) as connection:
            assert connection.execute("SELECT 1").fetchone() == (1,)
        assert len(tried) > 1


async def test_pages_start_afresh_if_the_database_comes_back_without_a_move(cluster, crowd):
    pages = await crowd.table(sites=[cluster.east])
    path = pages[0].path
    earlier = [cluster.column(path, name) for name in ("snapshot", "version")]
    log = pages[0].slots["log"]
    await play_on(pages)

    cluster.update(path, "snapshot = %s, version = %s", *earlier)

    for page in pages:
        assert await page.closing_code() == RECONNECT
    await in_step([await page.connect(cluster.east) for page in pages])
    assert pages[0].slots["log"] == log
    await play_on(pages)


async def test_news_that_is_lost_while_redis_seems_well_is_made_good(cluster, crowd):
    pages = await crowd.table()

    cluster.update(pages[0].path, "paused_by_host = true, version = version + 1")

    for page in pages:
        await page.sees("The host has paused the match.")
