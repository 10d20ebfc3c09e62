"""Several servers behind Caddy: stand-ins that show where requests go, and then two real ones."""

import asyncio
import json
import os
import shlex
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import psycopg
import pytest

from tests.cluster.audit import Move, read_records, recorded_moves
from tests.cluster.cluster import token_of
from tests.cluster.pages import Guest, eventually, in_step
from tests.cluster.services import Redis, free_port
from tests.cluster.tabs import Network, Tab, Tabs
from tests.operations.commands import fetch, recipe
from tests.operations.stack import Proxy, compose_config
from tests.site import RIGGED, ROOT, Site, wait_until

TABLES = [f"/t/{Random(number).randbytes(10).hex()}/" for number in range(30)]


@pytest.fixture(scope="module")
def service():
    return compose_config()["services"]["proxy"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", "one-server web:8000"),
        (" a:1,\r", "one-server a:1"),
        ("a:1,b:2", "several-servers a:1 b:2"),
        ("a:1 ,\t[fd00::1]:2  c:3\n", "several-servers a:1 [fd00::1]:2 c:3"),
    ],
)
def test_the_list_is_read_as_people_type_it(tmp_path, monkeypatch, typed, read):
    (tmp_path / "caddy").write_text('#!/bin/sh\nprintf %s "$SERVERS $LOWBALL_UPSTREAM"\n')
    (tmp_path / "caddy").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("LOWBALL_UPSTREAM", typed)

    assert subprocess.check_output(["sh", ROOT / "deploy/proxy.sh"], text=True) == read


class StandIn(ThreadingHTTPServer):
    """It answers with its port and what it was sent. A `status` of None is no answer at all."""

    def __init__(self):
        super().__init__(("127.0.0.1", free_port()), _Echo)
        self.port, self.status, self.forms = self.server_port, 200, []
        self.thawed = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.thawed.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Caddy hangs up on a check that is late."""


class _Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        if form := self.rfile.read(int(self.headers["Content-Length"] or 0)).decode():
            self.server.forms.append(form)
        if not (status := self.server.status):
            self.server.thawed.wait()
        elif form != "hang up":
            self.send_response_only(status)
            self.end_headers()
            self.wfile.write(json.dumps({"port": self.server.port, **self.headers}).encode())

    def do_POST(self):
        self.do_GET()


@pytest.fixture
def stand_ins():
    with StandIn() as first, StandIn() as second, StandIn() as third:
        yield first, second, third


@pytest.fixture
def proxy(service, stand_ins, tmp_path_factory):
    listed = ",".join(f"127.0.0.1:{server.port}" for server in stand_ins)
    proxy = Proxy(tmp_path_factory.mktemp("proxy"))
    with proxy.configure(service, None, LOWBALL_UPSTREAM=listed, CADDY_RETRY_FOR="0s"):
        yield proxy


def server_of(proxy, path, *request, **headers):
    return json.loads(fetch(proxy.http_port, path, *request, **headers).text)["port"]


def homes(proxy):
    return {table: server_of(proxy, table) for table in TABLES}


def has_failed_check(proxy, server):
    lines = proxy.log_file.read_text().splitlines()
    failures = ("request failed", "out of tolerances")
    return any(f':{server.port}"' in line and why in line for line in lines for why in failures)


def test_only_its_token_chooses_a_tables_server_and_other_requests_go_to_any(proxy, stand_ins):
    before = homes(proxy)
    forged = {"Lowball_Table": "mine"}

    assert len(set(before.values())) > 1
    for table, home in before.items():
        assert server_of(proxy, f"{table}socket?language=de") == home
        assert server_of(proxy, f"{table}send", "POST", "{}", **forged) == home
        assert server_of(proxy, table, Connection="close, lowball-TABLE") == home
    others = Counter(server_of(proxy, "/rules/", **forged) for _ in range(150))
    assert min(others[server.port] for server in stand_ins) > 15


@pytest.mark.parametrize("status", [503, None], ids=["cut off", "frozen"])
def test_only_a_lost_servers_tables_move_and_they_come_back(proxy, stand_ins, status):
    before = homes(proxy)
    lost = next(server for server in stand_ins if server.port in before.values())

    lost.status = status
    wait_until(lambda: has_failed_check(proxy, lost))
    during = homes(proxy)
    lost.status = 200

    assert {table for table in TABLES if during[table] != before[table]} == {
        table for table in TABLES if before[table] == lost.port
    }
    wait_until(lambda: homes(proxy) == before)


def test_a_form_is_never_sent_twice_and_a_huge_one_not_at_all(proxy, stand_ins):
    start = "x" * 300_000  # Caddy may read this much before it answers.
    assert fetch(proxy.http_port, "/", "POST", start, Content_Length="5000000").status == 413
    page = fetch(proxy.http_port, TABLES[0], "POST", "hang up")

    assert (page.status, "Go back" in page.text) == (502, True)
    assert [form for server in stand_ins for form in server.forms] == ["hang up"]


def test_with_no_healthy_server_visitors_get_the_sites_message_or_else_the_proxys(proxy, stand_ins):
    for server in stand_ins:
        server.status = 503
    wait_until(lambda: all(has_failed_check(proxy, server) for server in stand_ins))
    forged = {"Host": "cellar.test", "X_Forwarded_For": "203.0.113.9", "X_Forwarded_Proto": "https"}

    def get_and_post():
        with ThreadPoolExecutor() as threads:
            requests = [("GET", None), ("POST", "a form")]
            return list(threads.map(lambda r: fetch(proxy.http_port, "/", *r, **forged), requests))

    told = {"Host": "cellar.test", "X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "http"}
    for page in get_and_post():
        assert page.status == 503
        assert json.loads(page.text).items() >= told.items()
    assert [form for server in stand_ins for form in server.forms] == ["a form"]

    for server in stand_ins:
        server.kill()
    for page, advice in zip(get_and_post(), ("by itself", "Go back"), strict=True):
        assert (page.status, advice in page.text) == (502, True)


class Servers(ExitStack):
    """The hosting page's recipe, with loopback for its private network."""

    HOSTS = ("127.0.0.11", "127.0.0.12")

    def up(self, folder, service, postgres):
        self.proxy, port = Proxy(folder / "proxy"), free_port()
        self.url = f"http://127.0.0.1:{self.proxy.http_port}/"
        self.database_url = postgres.migrated_database()
        text = recipe("Several servers", "ini").replace("10.0.0.", "127.0.0.")
        settings = dict(line.split("=") for line in text.replace(":8000", f":{port}").splitlines())
        own = {
            "LOWBALL_URL": self.url,
            "LOWBALL_SECRET_KEY": "k" * 64,
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.enter_context(Redis(folder)).url,
        }
        assert own.keys() <= settings.keys()
        settings |= own
        file = folder / "lowball.env"
        file.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))

        command = recipe("Several servers").partition("lowball serve ")[2].splitlines()[0]
        self.sites = []
        for host in self.HOSTS:
            arguments = shlex.split(command.replace("10.0.0.11", host))
            site = Site(folder / host, *arguments, command=RIGGED, LOWBALL_ENV_FILE=file)
            site.port = port
            site.rig(seed=1)
            self.sites.append(site)
        self.callback(lambda: [site.kill() for site in self.sites if site.process])
        with ThreadPoolExecutor() as threads:
            list(threads.map(self.start, self.sites))
        upstream = settings["LOWBALL_UPSTREAM"]
        self.enter_context(self.proxy.configure(service, None, LOWBALL_UPSTREAM=upstream))
        return self

    def start(self, site):
        """`Site` would take the public address that the server prints for its own."""
        port = site.port
        site.start()
        site.port, site.url = port, f"http://{site.data_dir.name}:{port}/"
        wait_until(lambda: Guest.new().request(site, "/healthz").status == 200, 60)

    def sql(self, statement, *values):
        with psycopg.connect(self.database_url) as database:
            return database.execute(statement, values).fetchall()

    def workers(self, pages):
        """Those that hold these pages' newest sockets. A dead worker's leases linger."""
        newest = (
            "SELECT DISTINCT ON (person) worker FROM tables_connection c"
            " JOIN tables_table t ON t.id = table_id"
            " WHERE token = %s AND NOT polling ORDER BY person, c.id DESC"
        )
        return {worker for (worker,) in self.sql(newest, token_of(pages[0].path))}

    async def open_table(self, tabs, rng):
        guests = Guest.new(), Guest.new()
        path = await asyncio.to_thread(guests[0].open_table, self)
        network = Network(lambda: self)
        pages = [await tabs.open(Tab(path, guest, network, rng)) for guest in guests]
        await pages[1].do("sit")
        await pages[0].do("start")
        await in_step(pages)
        return pages

    async def open_tables_on_both(self, tabs, rng):
        """One table for each worker. Tokens are secrets, so no seed says how many that takes."""
        tables = {}
        for _ in range(25):
            pages = await self.open_table(tabs, rng)
            (worker,) = self.workers(pages)
            tables.setdefault(worker, pages)
            if len(tables) == 2:
                return tables
        raise AssertionError("every table went to one server")


async def play(pages, rng, acknowledged, *, to_the_end=True):
    """One move, or on to a hand's end, where it is stored. Nobody folds, so that the hand lasts."""
    while True:
        await eventually(lambda: any(page.has_decision for page in pages))
        page = next(page for page in pages if page.has_decision)
        while (move := page.random_move(rng))["do"] == "fold":
            pass
        version = page.version
        while not (answer := await page.send(**move)):  # Its socket closed first.
            await page.until(lambda page=page: page.is_on_socket)
        for other in pages:
            await other.reaches(version + 1)
        await in_step(pages)
        if answer == "done" and move["do"] != "ready":
            cards = tuple(sorted(move.get("cards", ())))
            acknowledged.append(Move(move["decision"], page.guest.id, move["do"], cards))
        if not to_the_end or all("ready" in page.buttons() for page in pages):
            return


async def test_play_goes_on_when_one_of_two_servers_is_killed_in_mid_hand(
    service, postgres, tmp_path_factory
):
    rng, acknowledged = Random(1), []
    with Servers() as servers:
        await asyncio.to_thread(servers.up, tmp_path_factory.mktemp("two"), service, postgres)
        async with Tabs() as tabs:
            tables = await servers.open_tables_on_both(tabs, Random(2))
            for pages in tables.values():
                await play(pages, rng, acknowledged, to_the_end=False)
            sockets = {page: page.line for page in tabs}

            servers.sites[0].kill()
            for pages in tables.values():
                await play(pages, rng, acknowledged)
            await eventually(lambda: all(page.is_on_socket for page in tabs))

            (survivor,) = set().union(*map(servers.workers, tables.values()))
            assert all(page.line is sockets[page] for page in tables.pop(survivor))
            (moved,) = tables.values()
            assert all(page.line is not sockets[page] for page in moved)

            await asyncio.to_thread(servers.start, servers.sites[0])
            async with asyncio.timeout(30):
                while survivor in servers.workers(moved):
                    lines = [page.line for page in moved]
                    for page, line in zip(moved, lines, strict=True):
                        page.cut()
                        await page.until(lambda p=page, old=line: p.is_on_socket and p.line != old)
            assert len(servers.workers(moved)) == 1
            await play(moved, rng, acknowledged)

        recorded = {move for record in read_records(servers) for move in recorded_moves(record)}
        assert len(acknowledged) > 10
        assert set(acknowledged) <= recorded
        assert " ERROR " not in "".join(site.log for site in servers.sites)
