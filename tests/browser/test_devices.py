"""One person at several browsers."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.access import is_accessible
from tests.browser.player import DESK


def private_link(person, kind):
    return person.page.get_by_label(f"Private {kind} link", exact=True).input_value()


def code_on(person):
    return person.page.locator(".code").inner_text()


def test_a_phone_becomes_me_in_mid_hand_plays_and_is_signed_out(site, player, friend, heads_up):
    ann, sam, phone = friend("Ann"), player("Sam", DESK), player()
    url = heads_up(ann, sam)
    ann.say("a taunt")
    sam.press("Mute Ann")
    sam.press("Table menu")
    sam.press("Use on another device")
    link = private_link(sam, "device")
    expect(sam.page.get_by_role("img", name="QR code: Private device link")).to_be_visible()
    requested = []
    phone.page.on("request", lambda request: requested.append(request.url))

    phone.page.goto(link)
    phone.press("Yes, I made this link")
    phone.sees("Now confirm on your other device")
    assert code_on(sam) == code_on(phone)
    is_accessible(sam)
    sam.press("Yes, that is me")

    sam.sees("This is now one of your devices: HeadlessChrome, Linux.")
    phone.sees("This browser is now you")
    assert not any(link.partition("#")[2] in address for address in requested)
    phone.page.get_by_role("link", name="Go to my tables").click()
    phone.page.get_by_role("link", name="Return").click()
    phone.is_connected()
    assert (phone.page.url, phone.cards) == (url, sam.cards)
    expect(phone.page.locator("#chat")).to_have_text("Ann is muted")
    phone.decide("Call 5")
    expect(sam.page.locator("#log")).to_contain_text("Sam calls 5.")

    sam.page.goto(f"{site.url}/devices/")
    sam.page.locator("#devices li", has_text="Last here").get_by_text("Sign out").click()
    sam.press("Yes, sign it out")

    phone.sees("You are watching.")
    assert phone.cards == []
    expect(sam.page.locator("#devices li")).to_have_count(1)


def test_a_browser_with_a_history_is_warned_and_my_devices_shows_it_once_it_has_joined(
    site, player
):
    ann, kit = player("Ann"), player("Kit")
    for person in (ann, kit):
        person.play_computers()
    ann.page.goto(f"{site.url}/devices/")
    ann.press("Use on another device")
    kit.page.goto(private_link(ann, "device"))
    is_accessible(ann)
    is_accessible(kit)

    kit.press("Yes, I made this link")
    kit.sees("These will see every card that you held here")
    is_accessible(kit)
    kit.press("Join the two")
    ann.sees("It brings 1 match of its own")
    is_accessible(kit)
    ann.press("Yes, that is me")

    expect(ann.page.locator("#devices li")).to_have_count(2)
    is_accessible(ann)
    ann.page.goto(site.url)
    expect(ann.page.get_by_role("link", name="Return")).to_have_count(2)


def test_a_refusal_reaches_the_browser_that_waits(site, player):
    ann, thief = player(), player()
    ann.page.goto(f"{site.url}/devices/")
    ann.press("Use on another device")
    thief.page.goto(private_link(ann, "device"))
    thief.press("Yes, I made this link")
    ann.press("Refuse")
    thief.sees("This browser was not added")


def test_a_recovery_link_brings_my_hand_back_after_my_cookies_are_cleared(site, player):
    ann = player("Ann")
    url, cards = ann.play_computers(), ann.cards
    ann.page.goto(f"{site.url}/matches/")
    ann.page.get_by_role("main").get_by_role("link", name="My devices").click()
    ann.press("Make a recovery link")
    link = private_link(ann, "recovery")
    ann.page.context.clear_cookies()

    ann.page.goto(link)
    ann.press("Yes, I made this link")

    ann.sees("You have played as Ann")
    ann.visit(url)
    assert ann.cards == cards


def test_a_removed_name_leaves_an_open_page_with_all_that_it_has_announced(site, player, heads_up):
    ann, sam = player("Ann"), player("Wilhelmina", DESK)
    heads_up(ann, sam)
    sam.say("hello")
    sam.decide("Call 5")
    expect(ann.page.locator("#announcer")).to_contain_text("Wilhelmina calls 5.")

    sam.page.goto(f"{site.url}/matches/")
    sam.page.get_by_text("Remove my name", exact=True).click()
    sam.press("Remove it everywhere")

    ann.sees("Anonymous")
    assert "Wilhelmina" not in ann.page.content()


def test_a_mute_that_release_1_0_kept_in_the_browser_is_carried_to_the_server(ann, sam, heads_up):
    page = sam.guest.request(sam.site, urlsplit(heads_up(ann, sam)).path).text
    stored = {"welcomed": True, "mutedPeople": re.search(r'data-tag="(\w+)', page)[1]}
    ann.page.evaluate("stored => (localStorage.lowball = stored)", json.dumps(stored))
    ann.page.reload()
    ann.is_connected()

    sam.say("a taunt")

    ann.sees("Sam is muted")
    assert "taunt" not in ann.page.content()
    ann.press("Mute Sam")
    ann.sees("a taunt")
    assert ann.page.evaluate("preferences.values.mutedPeople") == ""
