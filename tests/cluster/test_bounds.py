"""One server, against bodies without end, readers that do not read, and a machine that fails it."""

import re
import resource
import signal
import socket
import sqlite3
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import pytest
from django.db import OperationalError

from tables.live import alerts, database
from tests.cluster.pages import Guest, Page, play_on
from tests.site import HURRIED, Site, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("bounds")) as site:
        yield site


def connect(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=20)


def response_on(connection):
    (response := HTTPResponse(connection)).begin()
    return response


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 20000000\r\n\r\nname=",
        b"Transfer-Encoding: chunked\r\n\r\n" + b"8000\r\n%b\r\n" % bytes(0x8000) * 3,
    ],
    ids=["with a length", "in chunks"],
)
def test_too_large_a_form_is_refused_before_it_has_arrived(site, start):
    with connect(site) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n" + start)
        response = response_on(connection)

        assert response.status == 413
        assert "A form can be 64 KB at most" in response.read().decode()


def test_a_browser_that_sends_all_of_it_first_gets_the_reason_and_none_is_kept(site):
    memory = psutil.Process(site.process.pid).memory_info
    assert Guest.new().request(site, "/").status == 200
    before = memory().rss

    response = Guest.new().request(site, "/", {"name": "x" * 20_000_000})

    assert (response.status, "A form can be 64 KB at most" in response.text) == (413, True)
    assert memory().rss - before < 10_000_000


def test_a_large_response_is_written_only_as_fast_as_it_is_read(site):
    address = re.search(r"/static/\w+/", Guest.new().request(site, "/").text)[0]
    site.stop()
    with (site.data_dir / address.strip("/") / "large.bin").open("wb") as large:
        large.truncate(size := 60_000_000)

    with connect(site.start()) as connection:
        memory = psutil.Process(site.process.pid).memory_info
        Guest.new().request(site, "/")
        before = memory().rss
        connection.sendall(f"GET {address}large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        response = response_on(connection)
        for _ in range(30):  # Time in which it could have run ahead.
            Guest.new().request(site, "/")

        assert memory().rss - before < size / 5
        assert len(response.read()) == size


def test_running_out_of_files_is_logged_once_and_passes(site):
    server = psutil.Process(site.process.pid)
    allowed = server.rlimit(resource.RLIMIT_NOFILE)
    server.rlimit(resource.RLIMIT_NOFILE, (server.num_fds() + 5, allowed[1]))
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(connect(site))
        wait_until(lambda: "too many open files" in site.log)
    server.rlimit(resource.RLIMIT_NOFILE, allowed)

    assert Guest.new().request(site, "/").status == 200
    assert site.log.count("Visitors are turned away") == 1


async def test_a_full_disk_is_logged_by_its_cause_without_the_row(caplog, monkeypatch):
    def write():
        full = sqlite3.connect(":memory:")
        full.executescript("CREATE TABLE hand (cards); PRAGMA max_page_count = 2")
        try:
            full.execute("INSERT INTO hand VALUES (?)", ["Ks 8h " * 10_000])
        except sqlite3.OperationalError as error:
            raise OperationalError("Ks 8h") from error

    monkeypatch.setattr(alerts, "_logged", {})
    for _ in range(2):
        with pytest.raises(OperationalError):
            await database.Database().run(write)

    assert caplog.messages == ["A query failed: SQLITE_FULL"]


async def test_a_computer_moves_though_the_machines_clock_steps_back_in_its_turn(tmp_path):
    with Site(tmp_path, command=HURRIED, LOWBALL_COMPUTER_PAUSE="1") as site:
        guest = Guest.new()
        page = await Page(guest.open_table(site, **{"with": "computers"}), guest).connect(site)
        while page.has_decision:
            await play_on([page])

        site.process.send_signal(signal.SIGUSR1)

        log = page.slots["log"]
        await page.until(lambda: page.slots["log"] != log)
        assert "The machine's clock has gone back" in site.log
        await page.close()
