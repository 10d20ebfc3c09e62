"""A site that shares its Redis with another, and one that reaches PostgreSQL through PgBouncer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from tables.guards import limits
from tables.guards.refusals import Why
from tables.wording.refusals import explain
from tests.cluster.pages import Guest, Page, in_step, play_on
from tests.cluster.services import PgBouncer, Redis, shared_postgres
from tests.operations import commands
from tests.site import Site


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@contextmanager
def started_together(sites):
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        yield list(threads.map(stack.enter_context, sites))


async def test_two_sites_on_one_redis_share_neither_news_nor_counts(tmp_path, redis):
    guest, allowed = Guest.new(), limits.TABLES_A_PERSON.allowance.amount
    with started_together([Site(tmp_path / name, REDIS_URL=redis.url) for name in "ab"]) as sites:
        ours, theirs = [await Page(guest.open_table(s), guest).connect(s) for s in sites]
        assert [site.sql("SELECT id FROM tables_table") for site in sites] == [[(1,)]] * 2
        groups = redis.command("PUBSUB CHANNELS", "*.table.1")
        assert [count for _, count in redis.command("PUBSUB NUMSUB", *groups)] == [1, 1]

        for _ in range(3):
            await ours.do("say", text="Only here")
        for _ in range(allowed - 1):
            guest.open_table(sites[0])
        await theirs.do("say", text="Only there")

        assert "Only there" in theirs.html
        assert "Only here" not in theirs.html
        assert [guest.request(site, "/", {}).status for site in sites] == [429, 302]


async def test_through_pgbouncer_servers_start_play_time_out_locks_and_back_up(tmp_path, redis):
    postgres = shared_postgres().start()
    direct = postgres.fresh_database()
    with PgBouncer(tmp_path, postgres) as bouncer:
        url = bouncer.url_of(direct.rpartition("/")[2])
        sites = [Site(tmp_path / name, DATABASE_URL=url, REDIS_URL=redis.url) for name in "ab"]
        with started_together(sites):
            guests = [Guest.new(), Guest.new()]
            path = guests[0].open_table(sites[0])
            ann, sam = pages = [
                await Page(path, guest).connect(site)
                for guest, site in zip(guests, sites, strict=True)
            ]
            await sam.do("sit")
            await ann.do("start")
            await in_step(pages)
            await play_on(pages, until=lambda: "ready" in ann.buttons())

            with psycopg.connect(direct) as holder:
                holder.execute("SELECT 1 FROM tables_table FOR UPDATE")
                assert await ann.send("say", text="Hello") == explain(Why.TABLE_STALLED)
                advisory = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
                assert holder.execute(advisory).fetchone() == (0,)

            await asyncio.to_thread(sites[0].stop)
            await asyncio.to_thread(sites[0].start)
            await in_step([await ann.connect(sites[0]), sam])
            await play_on(pages)
            backup = commands.lowball("backup", "-", "--data-dir", tmp_path / "a", DATABASE_URL=url)

    assert backup.returncode == 0, backup.stderr
    assert not any(" ERROR " in site.log for site in sites)
