"""What a socket will not take, and the limits that all workers keep together."""

import asyncio
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tables.guards import limits
from tables.live.consumers import is_own_origin
from tables.live.hub import RECONNECT, REFUSED, RELOAD
from tests.cluster.pages import Guest, eventually, in_step, open_socket, play_on
from tests.site import HURRIED

COMMAND = HURRIED
NOT_UNDERSTOOD = "That message was not understood. Nothing has changed."


def hold_sockets(cluster, path, address, count):
    """The leases that a third worker would have for this many watchers."""
    cluster.sql(
        "INSERT INTO tables_connection"
        " (table_id, person, device, address, polling, worker, language, expires_at)"
        " SELECT %s, md5(random()::text), md5(random()::text), %s, false, '', 'en-gb',"
        " now() + interval '1 hour' FROM generate_series(1, %s)",
        *(cluster.column(path, "id"), address, count),
    )


async def refusal_of(page, code=REFUSED):
    assert await page.closing_code() == code
    assert not page.slots
    return page.trouble


def open_tables(guest, site, count):
    return [guest.request(site, "/", {}).status for _ in range(count)]


@pytest.mark.parametrize(
    "origin", [None, "null", "https://elsewhere.test", "http://127.0.0.1:1", "http://["]
)
async def test_a_foreign_or_missing_origin_is_refused(cluster, crowd, origin):
    (host,) = await crowd.table(1, start=False)

    with pytest.raises(InvalidStatus, match=r"40[03]"):
        await open_socket(cluster.east, host.path, host.guest, origin=origin)


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("https://poker.test", "poker.test", True),
        ("https://poker.test", "site:8000", True),
        ("http://poker.test", "poker.test", False),
        ("https://poker.test.elsewhere.test", "poker.test", False),
    ],
)
def test_a_public_address_is_an_origin_only_with_its_own_scheme(settings, origin, host, is_own):
    settings.SITE_URL = "https://poker.test"

    assert is_own_origin(origin, host) is is_own


async def test_an_unknown_table_is_gone_and_an_unknown_path_is_refused(cluster, crowd):
    page = await crowd.visit("/t/nosuchtable/", cluster.east)
    assert await page.closing_code() == RELOAD

    with pytest.raises(InvalidStatus, match="403"):
        await open_socket(cluster.east, "/elsewhere/", crowd.guest())


async def test_a_table_that_is_deleted_closes_its_sockets(cluster, crowd):
    (host,) = await crowd.table(1, start=False)

    cluster.sql(
        "WITH seats AS (DELETE FROM tables_seat WHERE table_id = %s),"
        " aliases AS (DELETE FROM tables_alias WHERE table_id = %s RETURNING id),"
        " bearers AS (DELETE FROM tables_alias_people WHERE alias_id IN (TABLE aliases)),"
        " leases AS (DELETE FROM tables_connection WHERE table_id = %s)"
        " DELETE FROM tables_table WHERE id = %s",
        *[cluster.column(host.path, "id")] * 4,
    )

    if await host.closing_code() != RELOAD:  # Its lease was missed first, so it comes back to ask.
        await host.connect(cluster.west)
    assert await host.closing_code() == RELOAD


async def test_malformed_and_binary_messages_are_refused_and_change_nothing(cluster, crowd):
    pages = await crowd.table()
    version = pages[0].version
    text = ["", "call", "[]", "null", "{", '{"do": "deal"}', '{"do": "call"}', "[" * 4000]
    wrong = ['{"do": "say", "text": "\\ud800"}', '{"do": "reclaim", "seat": 1e99}']

    for message in (*text, *wrong, b"\xff\x00", b""):
        assert await pages[0].send_raw(message) == NOT_UNDERSTOOD

    assert cluster.column(pages[0].path, "version") == version
    await play_on(pages)


async def test_a_long_message_is_told_the_limit_and_a_huge_one_ends_the_socket(cluster, crowd):
    ann, sam = await crowd.table()

    assert await ann.send("say", text="x" * 5000) == "A message can be 4,096 bytes at most."
    assert await ann.send("say", text="x" * 100_000) is None

    await sam.sees("Offline")
    assert "xxx" not in sam.html


async def test_a_guests_sockets_are_counted_across_workers_even_without_redis(cluster, crowd):
    (host,) = await crowd.table(1, start=False)
    cluster.redis.stop()
    for number in range(1, limits.SOCKETS_A_PERSON):
        tab = await crowd.visit(host.path, cluster.sites[number % 2], host.guest)
        assert tab.is_open

    for site in cluster.sites:
        assert "Close some tabs" in await refusal_of(await crowd.visit(host.path, site, host.guest))

    await tab.close()
    leases = "SELECT count(*) FROM tables_connection WHERE person = %s"
    await eventually(lambda: cluster.sql(leases, host.guest.id) < [(limits.SOCKETS_A_PERSON,)])
    assert (await crowd.visit(host.path, cluster.east, host.guest)).is_open


async def test_a_full_address_keeps_out_its_watchers_but_not_its_seated_people(cluster, crowd):
    _, sam = await crowd.table()
    elsewhere = await asyncio.to_thread(crowd.guest().open_table, cluster.east)
    hold_sockets(cluster, elsewhere, crowd.address, limits.SOCKETS_AN_ADDRESS - 3)

    assert (await crowd.visit(sam.path, cluster.east)).is_open
    assert "from your network" in await refusal_of(await crowd.visit(sam.path, cluster.west))
    assert (await crowd.visit(sam.path, cluster.west, sam.guest)).cards == sam.cards
    assert (await crowd.visit(sam.path, cluster.west, Guest.new("192.0.2.7"))).is_open


async def test_a_table_full_of_watchers_still_lets_its_seated_people_in(cluster, crowd):
    _, sam = await crowd.table()
    await sam.close()
    hold_sockets(cluster, sam.path, "192.0.2.8", limits.WATCHING_SOCKETS_A_TABLE - 1)

    assert (await crowd.visit(sam.path, cluster.east)).is_open
    assert "all the watchers" in await refusal_of(await crowd.visit(sam.path, cluster.west))
    assert len((await sam.connect(cluster.west)).cards) == 5


def test_a_rate_is_shared_through_redis_and_falls_back_to_each_worker(cluster):
    guest, allowed = Guest.new("192.0.2.9"), limits.TABLES_A_PERSON.allowance.amount
    for site in cluster.sites:  # Neither is then still avoiding Redis after an earlier outage.
        site.kill()
    cluster.heal()
    assert open_tables(guest, cluster.east, allowed - 1) == [302] * (allowed - 1)
    assert open_tables(guest, cluster.west, 2) == [302, 429]

    cluster.redis.stop()

    assert open_tables(guest, cluster.west, allowed + 1) == [302] * allowed + [429]


async def test_a_flood_is_refused_and_dropped_while_another_table_plays(cluster, crowd):
    (flooder,) = await crowd.table(1, start=False)
    others = await crowd.table(sites=[cluster.east])
    version = flooder.version

    flood = asyncio.gather(*(flooder.send("withdraw") for _ in range(2000)))
    await play_on(others, until=lambda: "ready" in others[0].buttons())

    assert await flooder.closing_code() == REFUSED
    answers = await flood
    assert answers.count(None) > 1500
    assert cluster.column(flooder.path, "version") - version < 3 * limits.MESSAGE_BURST


async def test_a_flood_of_small_messages_is_told_to_slow_down(crowd):
    (flooder,) = await crowd.table(1, start=False)

    answers = await asyncio.gather(*(flooder.send_raw("?") for _ in range(1000)))

    assert set(answers[: limits.MESSAGE_BURST]) == {NOT_UNDERSTOOD}
    assert "Too many messages. Slow down a little." in answers
    assert await flooder.closing_code() == REFUSED


async def test_a_flood_of_pings_that_no_consumer_sees_is_dropped_too(crowd):
    (flooder,) = await crowd.table(1, start=False)

    with suppress(ConnectionClosed):
        for _ in range(2000):
            await flooder.socket.pong()

    assert await flooder.closing_code() == REFUSED


async def test_a_socket_that_never_reads_is_dropped_while_its_table_plays_on(cluster, crowd):
    pages = await crowd.table()
    deaf = await crowd.visit(pages[0].path, cluster.east)
    deaf.socket.transport.pause_reading()
    await in_step(pages)
    leases = "SELECT count(*) FROM tables_connection WHERE person = %s"

    await play_on(pages, until=lambda: "ready" in pages[0].buttons())
    await eventually(lambda: cluster.sql(leases, deaf.guest.id) == [(0,)])

    assert all(page.is_open for page in pages)


async def test_a_socket_that_is_closing_does_not_fail_another_persons_move(cluster, crowd):
    pages = await crowd.table(sites=[cluster.east])
    slow = await crowd.visit(pages[0].path, cluster.east)
    slow.socket.transport.pause_reading()
    with suppress(ConnectionClosed):
        for _ in range(300):
            await slow.socket.pong()
    leases = "SELECT count(*) FROM tables_connection WHERE person = %s"

    # The server says goodbye and waits for an answer, which this socket never gives.
    while cluster.sql(leases, slow.guest.id) != [(0,)]:
        await pages[0].do("pause", on="paused" not in pages[0].slots["status"])
        await asyncio.sleep(0.1)

    assert all(page.is_open for page in pages)


async def test_a_table_saved_by_a_later_release_says_so_and_plays_on_when_it_can(cluster, crowd):
    host, _ = await crowd.table()
    table = cluster.column(host.path, "id")
    cluster.expected_errors = ("failed to update who is present",)
    cluster.update(host.path, "snapshot = replace(snapshot, %s, %s)", '"format":2', '"format":3')

    assert await host.send("sit_out") is None
    assert "saved by a later release" in host.trouble
    watcher = await crowd.visit(host.path, cluster.west)
    assert "saved by a later release" in await refusal_of(watcher, RECONNECT)
    cluster.sql("INSERT INTO tables_stall (table_id, since) VALUES (%s, now())", table)
    logged = cluster.log.count("holds format 3")
    await eventually(lambda: cluster.log.count("holds format 3") > logged)
    assert cluster.sql("SELECT count(*) FROM tables_stall WHERE table_id = %s", table) == [(1,)]
    assert "Table.snapshot holds format 3, and this release reads format 2" in cluster.log

    cluster.update(host.path, "snapshot = replace(snapshot, %s, %s)", '"format":3', '"format":2')
    await (await crowd.visit(host.path, cluster.east, host.guest)).do("sit_out")


async def test_a_screen_may_be_far_longer_than_any_message_that_a_page_may_send(cluster, crowd):
    (host,) = await crowd.table(1, start=False, format="tournament")
    await host.do("add_computers", seat=1, count=119, level="casual")

    again = await crowd.visit(host.path, cluster.west, host.guest)

    assert "With 120 entrants" in again.html
    assert again.bytes_received > 8 * limits.MESSAGE_BYTES
