import json

import pytest
from django.core import serializers

from engine.rules import PRESETS
from tables.models import Guest, Message, Seat, Standing, Table
from tables.play import seat_links, transaction
from tables.review.names import remove_name
from tables.screens.frames import Screen
from tables.screens.news import compose
from tests.cluster.pages import Page
from tests.engine.helpers import stacked_pack
from tests.tables.party import Party, visitor


def everything_stored():
    models = (Guest, Message, Seat, Standing, Table)
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def test_a_name_goes_from_every_place_where_it_was_stored(rng):
    rules = PRESETS["california"]
    rng.rig(packs=[stacked_pack(["K Q J 9 8", "5 4 3 2 A"], rules=rules)])
    played = Party("Ann", "Wilhelmina", rules=rules)
    played.send("Wilhelmina", "say", text="Good luck")
    played.finish_match()
    left = Party("Bo", "Wilhelmina", start=False)
    left.send("Bo", "remove", seat=1)
    passed_through = Party("Cy", "Wilhelmina", start=False)
    passed_through.send("Wilhelmina", "leave")
    passed_through.disconnect("Wilhelmina")
    asked = Party("Di", "Ed", rules=rules)
    asked.send("Wilhelmina", "sit", name="Wilhelmina")
    assert all("Wilhelmina" in str(p.log) for p in (played, left, passed_through, asked))

    remove_name(visitor("Wilhelmina").guest)

    assert "Wilhelmina" not in everything_stored()
    assert played.room.names == {0: "Ann", 1: "Anonymous"}
    assert "Bo removes Anonymous." in left.log


def test_a_name_goes_from_the_sentence_about_a_checked_seven(rng):
    rules = PRESETS["barge"]
    rng.rig(packs=[stacked_pack(["K Q J 9 8", "5 4 3 2 A"], rules=rules)])
    party = Party("Ann", "Wilhelmina", rules=rules)
    party.finish_hand()

    remove_name(visitor("Wilhelmina").guest)

    assert party.log[-1].endswith(": Anonymous checked a seven.")


def test_a_namesake_keeps_their_name_and_two_nameless_seats_can_be_told_apart():
    elsewhere = Party("Bo", start=False)
    elsewhere.send("Third", "sit", name="Sam")
    party = Party("Sam", start=False)
    party.send("Other", "sit", name="Sam")

    remove_name(visitor("Sam").guest)
    assert party.log == ["Anonymous takes a seat.", "Sam (2) takes a seat."]

    remove_name(visitor("Other").guest)
    assert party.room.names == {0: "Anonymous", 1: "Anonymous (2)"}
    assert "Sam takes a seat." in elsewhere.log


@pytest.mark.parametrize("name", ["a", "10", "the", "(.*)", "李明"])
def test_a_name_that_is_also_a_word_leaves_the_sentences_whole(name):
    party = Party("Ann", name)
    party.finish_hand()
    before = [line.text for line in party.room.snapshot.log if line.who]

    remove_name(visitor(name).guest)

    log = party.room.snapshot.log
    assert [line.text for line in log if line.who] == before
    assert {line.who for line in log} == {"", "Ann", "Anonymous"}
    assert party.log[2] in ("Hand 1. Ann deals.", "Hand 1. Anonymous deals.")


def test_a_name_goes_from_a_seat_that_has_moved_to_another_browser():
    party = Party("Ann", "Wilhelmina")
    with transaction.changing(party.table.pk) as room:
        secret = seat_links.make(room, visitor("Wilhelmina").guest)
        seat_links.follow(room, visitor("Phone").guest, secret)

    remove_name(visitor("Phone").guest)

    assert "Wilhelmina" not in everything_stored()


def test_a_name_goes_from_a_page_that_is_open_already():
    party = Party("Ann", "Wilhelmina")
    guest = visitor("Ann").guest
    screen, page = Screen(guest), Page(party.url, guest)

    def show():
        page.take(json.loads(screen.update(compose(party.room)).encode()))

    show()
    assert "Wilhelmina" in page.slots["log"]

    remove_name(visitor("Wilhelmina").guest)
    show()
    party.step()
    show()

    assert "Wilhelmina" not in page.html
    assert page.slots["log"].count("<li") == len(party.log)
