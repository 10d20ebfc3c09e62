"""Strangers who arrive at once, on different workers, and the home page's feed."""

import asyncio
import json

import pytest

from tests.cluster.pages import Guest, eventually


@pytest.fixture(autouse=True)
def _no_public_tables_yet(cluster):
    cluster.sql("UPDATE tables_table SET listed = false")


async def press_together(cluster, guests):
    presses = (
        asyncio.to_thread(guest.play_now, cluster.sites[number % 2])
        for number, guest in enumerate(guests)
    )
    return await asyncio.gather(*presses)


async def test_strangers_who_press_play_now_at_one_instant_end_up_together(cluster):
    for attempt in range(8):
        cluster.sql("UPDATE tables_table SET listed = false")
        guests = [Guest.new(f"203.0.{attempt}.{number}") for number in range(2 + attempt % 3)]
        assert len(set(await press_together(cluster, guests))) == 1


async def test_one_person_who_presses_on_both_workers_gets_one_seat(cluster):
    guest = Guest.new("203.0.113.200")
    assert len(set(await press_together(cluster, [guest] * 2))) == 1
    assert cluster.sql("SELECT count(*) FROM tables_seat WHERE person_id = %s", guest.id) == [(1,)]


async def test_the_feed_tells_everybody_alike_of_a_table_on_another_worker(cluster, crowd):
    guest = crowd.guest()
    path = await asyncio.to_thread(guest.play_now, cluster.east)
    await crowd.visit(path, cluster.east, guest)

    def ask():
        return Guest.new().request(cluster.west, "/open-tables")

    await eventually(lambda: path in json.loads(ask().text)["html"])
    assert "Set-Cookie" not in ask().headers
