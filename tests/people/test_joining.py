"""Use on another device, and the recovery link."""

import re

import pytest
from django.test import Client

from engine.rules import PRESETS
from tables.models import Block, Device, PrivateLink
from tables.operations import expiry
from tables.people import joining, links
from tests.people.browsers import (
    accept,
    are_one,
    device_link,
    follow,
    history_link,
    join,
    lend,
    recovery_link,
    sign_out,
)
from tests.refusing import refused
from tests.review.matches import one_hand, read, url_of
from tests.tables.party import Party, client_of, text_of, visitor

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


def code_on(name, path):
    return re.search(r'class="code">(\d{4})<', client_of(name).get(path).text)[1]


def test_nothing_is_shared_until_both_browsers_have_confirmed_and_they_show_one_number(rng):
    party = one_hand(rng)
    secret = device_link("Ann")
    assert secret not in str(list(PrivateLink.objects.values()))
    assert client_of("Ann").get("/devices/request").status_code == 204
    assert client_of("phone").get(f"/join/?secret={secret}").status_code == 200
    assert not Device.objects.filter(pk=visitor("phone").device).exists()

    assert follow("phone", "/join/", f" {secret}\n", understood=False).url == "/join/status"

    assert code_on("phone", "/join/status") == code_on("Ann", "/devices/request")
    assert not are_one("Ann", "phone")
    assert party.seat("phone") is None

    accept("Ann")

    assert "This browser is now you" in read("phone", "/join/status")
    assert party.seat("phone") == party.seat("Ann")
    assert party.room.is_host(visitor("phone").person)


def test_a_second_device_sees_the_cards_in_hand_and_either_can_move():
    party = Party("Ann", "Sam")
    mover = party.turn
    join("phone", mover)
    party.connect("phone")

    assert party.html("phone") == party.html(mover)
    party.send("phone", "call")
    assert party.log[-1] == f"{mover} calls 5."


def test_after_moving_to_my_phone_in_mid_match_both_devices_review_one_whole_history():
    party = Party("Ann", "Sam")
    party.play_until(lambda match: match.hand.number == 4)
    join("phone", "Ann")
    party.disconnect("Ann")
    party.connect("phone")
    party.finish_match()
    url = url_of(party)

    for page in (url, f"{url}coach", f"{url}export.txt", "/matches/"):
        assert read("phone", page) == read("Ann", page)
    net = next(row.net for row in party.match.standings() if row.seat == 0)
    signed = f"{net:+}".replace("-", "−") if net else "0"
    assert f"Result {signed} " in read("phone", f"{url}coach")
    assert "over 6 hands" in read("phone", f"{url}coach")
    assert "somebody else" not in read("phone", url)


def test_a_device_link_works_once_and_can_be_replaced_revoked_or_left_to_lapse(time):
    replaced, used = device_link("Ann"), device_link("Ann")
    assert "is you already" in follow("Ann", "/join/", used).text
    assert [follow("phone", "/join/", s).status_code for s in (replaced, used, used, "")] == [
        409,
        302,
        409,
        409,
    ]

    revoked = device_link("Ann")
    assert "was not added" in read("phone", "/join/status")
    client_of("Ann").post("/devices/answer")
    assert follow("phone", "/join/", revoked).status_code == 409

    old = device_link("Ann")
    time.passes(links.JOIN_TIME.seconds)
    assert "too old" in follow("phone", "/join/", old).text
    time.passes(1)
    list(expiry.batches())
    assert not PrivateLink.objects.exists()


def test_a_request_that_is_refused_or_lapses_changes_nothing(time):
    follow("thief", "/join/", device_link("Ann"))
    client_of("Ann").post("/devices/answer")
    assert "was not added" in read("thief", "/join/status")

    follow("phone", "/join/", device_link("Ann"))
    number = re.search(r'name="accept" value="(\d+)"', client_of("Ann").get("/devices/").text)[1]
    for browser, request in (("phone", number), ("Ann", "0"), ("Ann", "x")):
        assert client_of(browser).post("/devices/answer", {"accept": request}).status_code == 409
    time.passes(links.JOIN_TIME.seconds)
    assert client_of("Ann").post("/devices/answer", {"accept": number}).status_code == 409
    assert len({visitor(name).person for name in ("Ann", "phone", "thief")}) == 3


def test_no_link_passes_for_one_of_another_kind(rng):
    one_hand(rng)
    made = {"/join/": device_link, "/recover/": recovery_link, "/history/": history_link}
    for path, make in made.items():
        secret = make("Ann")
        assert {follow("Kit", other, secret).status_code for other in made.keys() - {path}} == {409}


@pytest.mark.parametrize(("path", "make"), [("/join/", device_link), ("/recover/", recovery_link)])
def test_a_browser_with_a_history_is_told_who_would_see_it_before_anything_happens(path, make):
    Party("Ann", "Sam").stop()
    Party("Kit", "Lee").stop()
    client_of("Ann").get("/", headers={"User-Agent": FIREFOX})
    recovery_link("Ann")
    follow("coach", "/history/", history_link("Ann"))
    secret = make("Ann")

    warning = text_of(follow("Kit", path, secret, understood=False).text)

    assert "a history of its own, as Kit. It has 1 match. The link belongs to Ann." in warning
    assert "will see every card that you held here" in warning
    assert "Firefox Mobile, Android Whoever has their recovery link" in warning
    assert "1 more browser was given their history" in warning
    assert not are_one("Ann", "Kit")
    assert follow("Kit", path, secret).status_code == 302


def test_two_histories_become_one_and_those_who_were_given_either_gain_no_old_hand():
    first, second = Party("Ann", "Sam"), Party("Kit", "Lee")
    for party in (first, second):
        party.finish_match()
    follow("Ann’s coach", "/history/", history_link("Ann"))
    follow("Kit’s coach", "/history/", history_link("Kit"))
    join("tablet", "Kit")

    follow("Kit", "/join/", device_link("Ann"))
    asked = read("Ann", "/devices/request")
    accept("Ann")

    assert "It brings 1 match of its own into your history. It brings 1 more device" in asked
    assert are_one("Ann", "Kit", "tablet")
    hands = [f"{url_of(party)}1/" for party in (first, second)]
    for reader, holds in {"tablet": [1, 1], "Ann’s coach": [1, 0], "Kit’s coach": [0, 1]}.items():
        assert ["as you saw it" in read(reader, hand) for hand in hands] == holds
    assert "Matches over 2" in read("Ann", "/matches/")
    assert second.room.is_host(visitor("Ann").person)
    client_of("Ann").post("/matches/revoke")
    assert "as a watcher saw it" in read("Kit’s coach", hands[1])


def test_a_browser_that_joins_in_the_middle_of_its_own_hand_plays_on():
    party = Party("Kit", "Lee")
    cards = party.html("Kit").count('name="cards"')
    Party("Ann", start=False)

    join("Kit", "Ann")
    party.connect("Kit")

    assert party.html("Ann").count('name="cards"') == cards == 5
    party.finish_match()
    assert "automatically" not in str(party.log)
    assert "over 6 hands" in read("Ann", f"{url_of(party)}coach")


def test_a_browser_that_had_my_history_can_become_me_and_is_then_no_longer_a_reader(rng):
    one_hand(rng)
    follow("laptop", "/history/", history_link("Ann"))
    join("laptop", "Ann")
    assert "other browser has" not in read("Ann", "/matches/")
    assert read("laptop", "/matches/").count("In play") == 1


@pytest.mark.parametrize("how", ["seated", "left", "lent"])
def test_a_join_is_refused_while_both_are_in_one_running_game(how):
    party = Party("Ann", "Sam", "Kit")
    if how == "left":
        party.send("Sam", "leave")
    elif how == "lent":
        lend(party, "Sam", "friend")

    for path, secret in (("/join/", device_link("Ann")), ("/recover/", recovery_link("Ann"))):
        for understood in (False, True):
            answer = follow("Sam", path, secret, understood=understood)
            assert "in one game that is still being played" in answer.text
    assert not are_one("Ann", "Sam")

    party.stop()
    join("Sam", "Ann")


def test_a_game_that_starts_between_the_two_confirmations_stops_the_join():
    party = Party("Ann", "Sam", start=False)
    elsewhere = Party("Sam", start=False)
    follow("Sam", "/join/", device_link("Ann"))
    party.start()

    assert "still being played" in accept("Ann").text

    assert not are_one("Ann", "Sam")
    assert elsewhere.seat("Sam")


def test_somebody_who_waits_to_be_dealt_in_is_in_the_game_but_a_watcher_is_not():
    party = Party("Ann", "Sam", rules=PRESETS["california"])
    for name in ("Kit", "Wes"):
        party.connect(name)
        party.send(name, "sit", name=name)
    party.admit("Kit")

    assert follow("Kit", "/join/", device_link("Ann")).status_code == 409
    join("Wes", "Ann")
    assert party.room.snapshot.requests == []


def test_two_seats_in_one_waiting_room_become_one():
    party = Party("Ann", "Sam", "Kit", start=False)
    join("Ann", "Sam")
    assert party.seat_names == {1: "Sam", 2: "Kit"}
    assert party.room.is_host(visitor("Sam").person)


def test_a_borrower_who_becomes_the_lender_owns_the_seat():
    party = Party("Ann", "Sam")
    lend(party, "Sam", "phone")
    join("phone", "Sam")
    assert (party.seat("Sam").number, party.seat("Sam").lender_id) == (1, None)
    assert party.html("Sam").count('name="cards"') == 5


@pytest.mark.parametrize("blocked", ["Sam", "phone"])
def test_a_block_on_either_browser_holds_on_both(blocked, django_capture_on_commit_callbacks):
    party = Party("Ann", "Sam")
    follow("phone", "/join/", device_link("Sam"))
    Block.objects.create(person=visitor(blocked).person)
    with django_capture_on_commit_callbacks(execute=True):
        sam = visitor("Sam")  # If blocked, only a request that was under way could do this.
        joining.accept(sam, joining.request_to(sam.person).pk)
    for name in ("Sam", "phone"):
        with refused("blocked"):
            party.connect(name)
    assert blocked == "Sam" or not party.room.is_connected(party.seat("Sam"))


def test_a_removal_by_the_host_follows_the_person():
    party = Party("Ann", "Sam", start=False)
    party.send("Ann", "remove", seat=1)
    join("Sam", "phone")
    party.send("phone", "sit")
    assert party.seat("phone") is None


def test_a_recovery_link_brings_everything_back_again_and_again_until_it_is_replaced(rng, time):
    party = one_hand(rng)
    secret = recovery_link("Ann")
    assert secret not in str(list(PrivateLink.objects.values()))
    client_of("new").get(f"/recover/?secret={secret}")
    assert not are_one("Ann", "new")
    time.passes(3650 * 24 * 60 * 60)
    list(expiry.batches())

    for browser in ("new", "newer"):
        assert follow(browser, "/recover/", secret, understood=False).url == "/matches/"
        assert "Ann throws K♠" in read(browser, f"{url_of(party)}1/")
        assert party.seat(browser).name == "Ann"

    second = recovery_link("newer")
    assert "replaced or revoked" in follow("thief", "/recover/", secret).text
    client_of("new").post("/devices/recovery-link/revoke")
    assert follow("thief", "/recover/", second).status_code == 409


def test_a_request_dies_if_the_browser_that_asked_is_signed_out_meanwhile():
    join("tablet", "Kit")
    follow("tablet", "/join/", device_link("Ann"))
    sign_out("Kit", "tablet")
    assert "no longer open" in read("Ann", "/devices/request")


@pytest.mark.parametrize(
    "path",
    [
        "/join/",
        "/recover/",
        *(f"/devices/{p}" for p in ("link", "answer", "sign-out", "recovery-link")),
    ],
)
def test_another_site_cannot_post_any_of_these_forms(path):
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403


def test_a_former_borrower_cannot_join_an_opponent_by_way_of_a_third_browser():
    party = Party("Ann", "Sam")
    lend(party, "Sam", "friend")
    party.send("friend", "leave")
    party.disconnect("friend")
    join("friend", "blank")
    assert "still being played" in follow("blank", "/join/", device_link("Ann")).text


def test_a_reader_sees_and_can_remove_only_the_names_of_the_history_that_they_were_given():
    parties = {name: Party(name, "Sam") for name in ("Ann", "Nightowl")}
    for name in parties:
        follow(f"{name}’s coach", "/history/", history_link(name))
    join("Nightowl", "Ann")
    assert "played as Ann." in read("Ann’s coach", "/matches/")

    client_of("Nightowl’s coach").post("/matches/remove-name")

    assert [party.seat("Ann").name for party in parties.values()] == ["Ann", "Anonymous"]


def test_two_who_played_each_other_and_then_joined_count_that_match_once():
    Party("Ann", "Sam").finish_match()
    join("Sam", "Ann")
    assert "Matches over 1 " in read("Ann", "/matches/")
