"""Starting `lowball serve`, and what it refuses to start with."""

import socket
import zlib
from concurrent.futures import ThreadPoolExecutor
from random import Random
from subprocess import Popen

import psutil
import psycopg
import pytest
from msgspec import msgpack
from redis import Redis as Client

from tests.cluster.pages import Guest, Page, eventually
from tests.cluster.services import Redis, shared_postgres
from tests.cluster.tabs import Network, Tab, Tabs
from tests.operations import commands
from tests.site import HURRIED, Site, wait_until


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One data folder, so that its static files are compressed once."""
    return tmp_path_factory.mktemp("serve")


@pytest.fixture(scope="module")
def postgres():
    return shared_postgres().start()


@pytest.fixture(scope="module")
def redis(folder):
    with Redis(folder) as redis:
        yield redis


@pytest.fixture
def two_workers(folder, postgres, redis):
    with Site(folder, "--workers", "2", DATABASE_URL=postgres.url, REDIS_URL=redis.url) as site:
        wait_until(lambda: len(workers_of(site)) == 2)
        yield site


def workers_of(site):
    return psutil.Process(site.process.pid).children()


def peers_of(worker):
    return {held.raddr.port for held in worker.net_connections() if held.raddr}


def holders_of(pages, site):
    ports = {page.socket.local_address[1] for page in pages}
    return [worker for worker in workers_of(site) if ports & peers_of(worker)]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def refusal(folder, *arguments, **variables):
    ended = commands.lowball("serve", "--data-dir", folder, "--port", "0", *arguments, **variables)
    assert ended.stdout == b""
    return commands.refusal(ended)


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_several_workers_need_redis(folder):
    assert "more than one worker needs Redis" in refusal(folder, "--workers", "2")


@pytest.mark.parametrize("count", ["0", "65"])
def test_the_number_of_workers_has_limits(folder, count):
    assert "from 1 to 64" in refusal(folder, "--workers", count)


def test_a_second_server_on_one_data_folder_needs_redis_for_both(folder, redis):
    with Site(folder):
        assert "another server is using" in refusal(folder)
        assert "REDIS_URL set for both" in refusal(folder, REDIS_URL=redis.url)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("REDIS_URL", "127.0.0.1:6379"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/lowball"),
        ("DATABASE_URL", "ann:hunter2"),
    ],
)
def test_an_address_of_the_wrong_shape_is_named_but_not_repeated(folder, variable, value):
    message = refusal(folder, **{variable: value})

    assert f"{variable} must look like" in message
    assert value not in message


def test_a_database_that_cannot_be_used_is_reported_with_its_cause(folder, postgres):
    assert '"missing" does not exist' in refusal(folder, DATABASE_URL=postgres.url_of("missing"))


def test_servers_that_start_together_on_an_empty_database_migrate_it_once(
    tmp_path, postgres, redis
):
    url = postgres.fresh_database()
    sites = [Site(tmp_path / name, DATABASE_URL=url, REDIS_URL=redis.url) for name in "ab"]
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"

    with ThreadPoolExecutor() as threads:
        # Held here until both wait for it, so that they really do start at one instant.
        with psycopg.connect(url, autocommit=True) as gate:
            gate.execute("SELECT pg_advisory_lock(%s)", [int.from_bytes(b"lowball")])
            starts = [threads.submit(site.start) for site in sites]
            wait_until(lambda: gate.execute(waiting).fetchone() == (2,), 120)
        try:
            pages = [Guest.new().request(start.result(), "/") for start in starts]
        finally:
            list(threads.map(Site.stop, sites))

    assert [page.status for page in pages] == [200] * 2
    with psycopg.connect(url) as database:
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    assert len(applied) == len(set(applied)) > 0


async def test_workers_share_one_port_and_one_that_dies_is_replaced(two_workers, folder, redis):
    site, port = two_workers, str(two_workers.port)
    assert "cannot listen" in refusal(folder, "--port", port, "--workers", "2", REDIS_URL=redis.url)
    first, second = workers_of(site)

    first.kill()

    await eventually(lambda: len(set(workers_of(site)) - {first}) == 2)
    guests = [Guest.new() for _ in range(24)]
    pages = [await Page(guest.open_table(site), guest).connect(site) for guest in guests]
    assert all(page.is_open for page in pages)
    assert set(holders_of(pages, site)) == set(workers_of(site))
    assert second in workers_of(site)
    assert f"Worker {first.pid} ended" in site.log
    for page in pages:
        await page.close()


async def test_a_tables_sockets_meet_on_one_worker_and_on_another_while_that_is_frozen(
    two_workers, redis
):
    site, guest = two_workers, Guest.new()
    for _ in range(20):  # So that both have started.
        guest.request(site, "/healthz")
    path = guest.open_table(site)
    pages = [await Page(path, guest).connect(site) for _ in range(12)]
    await eventually(lambda: len(holders_of(pages, site)) == 1)
    (own,) = holders_of(pages, site)
    (other,) = set(workers_of(site)) - {own}
    (group,) = redis.command("PUBSUB CHANNELS", "*.table.*")
    with Client.from_url(redis.url) as client, client.pubsub() as listener:
        listener.subscribe(group)
        await pages[0].do("say", text="Hello")
        version_of_hello = pages[0].version

        own.suspend()
        try:
            async with Tabs() as tabs:  # The kernel gives half of them to the frozen worker.
                tabs += [
                    Tab(path, Guest.new(), Network(lambda: site), Random(n)) for n in range(12)
                ]
                for tab in tabs:
                    tab.open_socket()
                await eventually(lambda: any(tab.is_on_socket for tab in tabs))
                tab = next(tab for tab in tabs if tab.is_on_socket)
                assert tab.line.socket.local_address[1] in peers_of(other)
        finally:
            own.resume()
        news = [listener.get_message(timeout=10) for _ in range(2)][1]

    # No news crossed Redis until the table was on two workers.
    sent = msgpack.decode(zlib.decompress(msgpack.decode(news["data"])["news"]))
    assert sent["version"] > version_of_hello


def test_a_frozen_worker_is_replaced(folder, redis):
    with Site(folder, "--workers", "2", command=HURRIED, REDIS_URL=redis.url) as site:
        wait_until(lambda: len(workers_of(site)) == 2)
        for _ in range(20):  # So that both have started.
            Guest.new().request(site, "/healthz")
        first, second = workers_of(site)

        first.suspend()

        wait_until(lambda: len(set(workers_of(site)) - {first}) == 2)
        assert has_ended(first)
        assert second in workers_of(site)
        assert f"Worker {first.pid} is frozen" in site.log


@pytest.mark.parametrize("end", [Popen.terminate, Popen.kill])
def test_workers_end_with_their_supervisor(two_workers, end):
    workers = workers_of(two_workers)
    Guest.new().request(two_workers, "/healthz")

    end(two_workers.process)

    wait_until(lambda: all(map(has_ended, workers)))
    assert "did not stop" not in two_workers.log


@pytest.mark.skipif(not has_ipv6(), reason="This machine has no IPv6 loopback.")
async def test_pages_and_sockets_work_over_ipv6(folder, redis):
    with Site(folder, "--host", "::1", "--workers", "2", REDIS_URL=redis.url) as site:
        guest = Guest.new()
        page = await Page(guest.open_table(site), guest).connect(site)

        assert site.url.startswith("http://[::1]:")
        await page.do("say", text="Hello")
        await page.close()
