"""My devices, and signing one out."""

import pytest

from tables.models import Connection, Device, Person, Share
from tables.play import commands, dispatch
from tests.people.browsers import (
    are_one,
    device_link,
    follow,
    history_link,
    join,
    lend,
    recovery_link,
    seat_link,
    sign_out,
)
from tests.refusing import refused
from tests.review.matches import one_hand, read, url_of
from tests.tables.party import Party, client_of, text_of, visitor

SAFARI = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)


def test_looking_around_makes_no_row():
    party = Party("Ann", "Sam")
    for page in ("/", "/devices/", "/matches/", "/join/", "/join/status", party.url):
        read("Wes", page)
    party.connect("Wes")
    assert (Person.objects.count(), Device.objects.count()) == (2, 2)


@pytest.mark.parametrize(
    ("header", "label"), [(SAFARI, "Mobile Safari, iOS"), ("<b>" * 3000, "An unknown browser")]
)
def test_each_device_is_listed_by_its_browser_and_system_and_nothing_more_is_kept(header, label):
    join("phone", "Ann")
    client_of("phone").get("/", headers={"User-Agent": header})

    page = text_of(client_of("Ann").get("/devices/").text)

    assert f"{label} Last here" in page
    assert "This browser Sign out" in page
    assert not any(part in str(list(Device.objects.values())) for part in ("17_5", "<b>"))


@pytest.mark.parametrize(("stays", "goes"), [("Ann", "phone"), ("phone", "Ann")])
def test_a_device_that_is_signed_out_is_a_stranger_even_if_it_was_the_first(rng, stays, goes):
    party = one_hand(rng)
    join("phone", "Ann")

    sign_out(stays, goes)

    assert party.seat(goes) is None
    assert "as a watcher saw it" in read(goes, f"{url_of(party)}1/")
    assert "Play a match" in read(goes, "/matches/")
    assert party.seat(stays).name == "Ann"
    assert "as you saw it" in read(stays, f"{url_of(party)}1/")


def test_from_the_commit_on_its_sockets_can_neither_act_nor_be_sent_a_card():
    party = Party("Ann", "Sam")
    mover = party.turn
    join("phone", mover)
    party.connect("phone")
    socket, own = visitor("phone"), visitor(mover)

    sign_out(mover, "phone")

    # A later commit's news, as if that of the signing out had been lost.
    assert party.news.shuts_out(socket.person, socket.device, "en-gb")
    assert not party.news.shuts_out(own.person, own.device, "en-gb")
    assert not Connection.objects.filter(device=socket.device).exists()
    call = commands.Call(party.room.decision_id)
    with refused("lost its connection"):
        dispatch.submit(party.table.pk, socket, call, by_socket=True)
    dispatch.submit(party.table.pk, own, call, by_socket=True)


@pytest.mark.parametrize(("maker", "status"), [("phone", 409), ("Ann", 302)])
def test_every_link_that_it_made_dies_and_no_other(rng, maker, status):
    party = one_hand(rng)
    join("phone", "Ann")
    made = {
        "/seat/": seat_link(party, maker),
        "/history/": history_link(maker),
        "/join/": device_link(maker),
        "/recover/": recovery_link(maker),
    }
    client_of(maker).post(f"{url_of(party)}1/share")
    shared = Share.objects.get().get_absolute_url()

    sign_out("Ann", "phone")

    assert client_of("Wes").get(shared).status_code == (404 if maker == "phone" else 200)
    for path, secret in made.items():
        assert follow(f"by {path}", path, secret).status_code == status, path


def test_the_page_warns_before_the_recovery_link_goes_with_its_device():
    join("phone", "Ann")
    assert "It made your recovery link" not in read("Ann", "/devices/")
    recovery_link("phone")
    assert read("Ann", "/devices/").count("It made your recovery link") == 1


def test_nobody_signs_out_their_only_device_or_somebody_elses():
    Party("Ann", "Sam")
    assert "only device" in sign_out("Ann", "Ann").text
    join("phone", "Ann")
    assert "not signed in as you" in sign_out("Sam", "phone").text
    assert are_one("Ann", "phone")

    sign_out("phone", "phone")
    assert not are_one("Ann", "phone")


def test_what_a_stolen_device_gave_away_comes_back_when_it_is_signed_out(rng):
    party = one_hand(rng)
    join("phone", "Ann")
    follow("coach", "/history/", history_link("Ann"))
    follow("thief", "/history/", history_link("phone"))
    join("thief", "thief’s laptop")
    follow("accomplice", "/history/", history_link("thief"))
    lend(party, "phone", "borrower")

    sign_out("Ann", "phone")

    for name, who in {"thief": "a watcher", "accomplice": "a watcher", "coach": "you"}.items():
        assert f"as {who} saw it" in read(name, f"{url_of(party)}1/")
    assert (party.seat("borrower"), party.seat("Ann").number) == (None, 0)
