"""Joining and signing out, across workers and on PostgreSQL's own locks."""

import asyncio
import re

from tables.live.hub import RECONNECT, RELOAD
from tests.cluster.pages import in_step, play_on


async def post(site, browser, path, **form):
    return await asyncio.to_thread(browser.request, site, path, form)


async def recovery_secret(site, browser):
    return re.search(
        r"/recover/#(\w+)", (await post(site, browser, "/devices/recovery-link")).text
    )[1]


async def second_device(cluster, crowd, page, site):
    browser, secret = crowd.guest(), await recovery_secret(cluster.east, page.guest)
    assert (await post(site, browser, "/recover/", secret=secret)).status == 302
    return await crowd.visit(page.path, site, browser)


async def test_signing_out_on_one_worker_closes_its_socket_on_another(cluster, crowd):
    ann, sam = await crowd.table()
    phone = await second_device(cluster, crowd, ann, cluster.west)
    assert phone.cards == ann.cards != []

    await post(cluster.east, ann.guest, "/devices/sign-out", device=phone.guest.id)

    assert await phone.closing_code() in (RELOAD, RECONNECT)
    assert (await crowd.visit(ann.path, cluster.west, phone.guest)).cards == []
    await in_step([ann, sam])
    await play_on([ann, sam])


async def test_with_redis_down_a_device_that_is_signed_out_still_gets_no_more_cards(cluster, crowd):
    ann, _ = await crowd.table()
    phone = await second_device(cluster, crowd, ann, cluster.west)
    version = phone.version
    cluster.redis.stop()

    await post(cluster.east, ann.guest, "/devices/sign-out", device=phone.guest.id)

    assert await phone.send("sit_out") != "done"
    await phone.closing_code()
    assert phone.version == version
    assert ann.is_open


async def test_a_socket_that_opens_as_its_device_is_signed_out_never_keeps_the_seat(cluster, crowd):
    ann, _ = await crowd.table()
    leases = "SELECT count(*) FROM tables_connection WHERE person = %s AND device = %s"
    for _ in range(8):
        browser = (await second_device(cluster, crowd, ann, cluster.west)).guest
        await asyncio.gather(
            post(cluster.east, ann.guest, "/devices/sign-out", device=browser.id),
            *(crowd.visit(ann.path, site, browser) for site in cluster.sites * 2),
        )
        assert cluster.sql(leases, ann.guest.id, browser.id) == [(0,)]


async def test_two_people_who_join_each_other_at_the_same_instant_end_as_one(cluster, crowd):
    for _ in range(5):
        browsers = [crowd.guest(), crowd.guest()]
        for browser in browsers:
            await asyncio.to_thread(browser.open_table, cluster.east)
        secrets = [await recovery_secret(cluster.east, browser) for browser in browsers]

        answers = await asyncio.gather(
            *(
                post(site, browser, "/recover/", secret=secret, understood="yes")
                for site, browser, secret in zip(
                    cluster.sites, browsers, secrets[::-1], strict=True
                )
            )
        )

        assert {answer.status for answer in answers} <= {200, 302, 409}
        people = """SELECT DISTINCT person.id, merged_into_id FROM tables_device device
            JOIN tables_person person ON person.id = person_id WHERE device.id = ANY(%s)"""
        ((person, merged_into),) = cluster.sql(people, [browser.id for browser in browsers])
        assert merged_into is None
        assert cluster.sql("SELECT count(*) FROM tables_seat WHERE person_id = %s", person) == [
            (2,)
        ]
