import json

import pytest
from django.apps import apps
from django.core import serializers
from django.db import connection
from django.utils import timezone

from engine.rules import PRESETS
from tables.models import Alias, Person, Seat, Table
from tables.screens.frames import Screen
from tests.cluster.pages import Page
from tests.engine.helpers import stacked_pack
from tests.people.browsers import join, lend
from tests.review.matches import read, url_of
from tests.tables.party import Party, client_of, visitor


def everything_stored():
    models = apps.get_app_config("tables").get_models()
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def remove_name(browser):
    assert client_of(browser).post("/matches/remove-name").status_code == 302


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
    watched = Party("Flo", start=False)
    watched.send("Wilhelmina", "say", text="Hello")
    assert all("Wilhelmina" in str(p.log) for p in (played, left, passed_through))
    assert "Wilhelmina asks for a seat." in asked.text("Di")
    assert "Wilhelmina watching Hello" in watched.text("Flo")

    remove_name("Wilhelmina")

    assert "Wilhelmina" not in everything_stored()
    assert played.seat_names == {0: "Ann", 1: "Anonymous"}
    assert "Bo removes Anonymous." in left.log
    assert "Anonymous asks for a seat." in asked.text("Di")


def test_a_name_is_stored_once_for_a_table_however_often_it_is_shown():
    party = Party("Ann", "Wilhelmina")
    party.send("Wilhelmina", "say", text="Good luck")
    party.finish_match()
    party.start()
    assert everything_stored().count("Wilhelmina") == 2  # And once, to offer at the next table.


def test_a_name_goes_from_the_sentence_about_a_checked_seven(rng):
    rules = PRESETS["barge"]
    rng.rig(packs=[stacked_pack(["K Q J 9 8", "5 4 3 2 A"], rules=rules)])
    party = Party("Ann", "Wilhelmina", rules=rules)
    party.finish_hand()

    remove_name("Wilhelmina")

    assert party.log[-1].endswith(": Anonymous checked a seven.")


def test_a_namesake_who_has_left_another_table_keeps_their_name_in_its_log_and_chat():
    here, elsewhere = Party("Ann", start=False), Party("Bo", start=False)
    for party, browser in ((here, "first"), (elsewhere, "second")):
        party.send(browser, "sit", name="Zed")
        party.send(browser, "say", text="Hello")
        party.send(browser, "leave")

    remove_name("first")

    assert "Zed" not in here.text("Ann")
    assert elsewhere.log[1:] == ["Zed takes a seat.", "Zed leaves the table."]
    assert "Zed Hello" in elsewhere.text("Bo")


def test_a_namesake_who_sat_at_the_same_table_earlier_keeps_their_name():
    party = Party("Ann", start=False)
    for browser in ("first", "second"):
        party.send(browser, "sit", name="Zed")
        party.send(browser, "leave")

    remove_name("second")

    assert [line.split()[0] for line in party.log] == ["Ann", "Zed", "Zed", *["Anonymous"] * 2]


def test_two_nameless_seats_can_be_told_apart():
    party = Party("Sam", start=False)
    party.send("Other", "sit", name="Sam")

    remove_name("Sam")
    assert party.log == ["Anonymous takes a seat.", "Sam (2) takes a seat."]

    remove_name("Other")
    assert party.seat_names == {0: "Anonymous", 1: "Anonymous (2)"}


def test_every_name_that_one_person_has_used_goes_from_all_their_devices():
    party = Party("Ann", "Sam", start=False)
    party.send("laptop", "sit", name="Wilhelmina")
    party.send("laptop", "leave")
    party.send("laptop", "sit", name="Sam")
    party.send("laptop", "leave")
    Party("Bo", start=False).send("phone", "sit", name="Xanthe")
    join("phone", "laptop")
    assert "played as Sam, Sam (2), Wilhelmina, Xanthe." in read("phone", "/matches/")

    remove_name("phone")

    assert not any(name in everything_stored() for name in ("Wilhelmina", "Sam (2)", "Xanthe"))
    assert party.log[1:3] == ["Sam takes a seat.", "Anonymous takes a seat."]


@pytest.mark.parametrize("name", ["a", "10", "the", "(.*)", "{who}", "李明"])
def test_a_name_that_is_also_a_word_leaves_the_sentences_whole(name):
    party = Party("Ann", name)
    party.finish_hand()
    before = party.log

    remove_name(name)

    assert [line.replace("Anonymous", name) for line in party.log] == before
    assert sum("Anonymous" in line for line in party.log) >= 5


def test_a_borrower_cannot_remove_the_lenders_name_but_the_lender_can():
    party = Party("Ann", "Wilhelmina")
    lend(party, "Wilhelmina", "friend")

    remove_name("friend")
    assert party.seat("friend").name == "Wilhelmina"

    remove_name("Wilhelmina")
    assert "Wilhelmina" not in everything_stored()


def test_somebody_whose_lost_seat_was_handed_back_can_remove_its_name():
    party = Party("Ann", "Wilhelmina")
    party.send("phone", "reclaim", seat=1)
    party.admit("phone", seat=1)

    remove_name("phone")

    assert "Wilhelmina" not in everything_stored()
    assert "Wilhelmina" not in read("Ann", url_of(party))


def test_a_name_goes_from_a_page_that_is_open_already():
    party = Party("Ann", "Wilhelmina")
    person = visitor("Ann").person
    screen, page = Screen(person), Page(party.url, person)

    def show():
        page.take(json.loads(screen.update(party.news).encode()))

    show()
    assert "Wilhelmina" in page.slots["log"]

    remove_name("Wilhelmina")
    show()
    party.step()
    show()

    assert "Wilhelmina" not in page.html
    assert page.slots["log"].count("<li") == len(party.log)


def test_names_that_nothing_shows_any_longer_are_not_kept():
    party = Party("Ann", start=False)
    for number in range(60):
        party.send("restless", "sit", name=f"Name {number}")
        party.send("restless", "leave")
    assert Alias.objects.count() <= 42
    assert party.log[0] == "Name 20 takes a seat."


def steps_of_the_database(work):
    """SQLite's own count of its work, which the machine's load cannot change."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


@pytest.mark.parametrize("act", [remove_name, lambda name: join(name, f"{name}’s phone")])
def test_erasing_and_joining_take_no_more_work_on_a_site_with_thousands_of_tables(act):
    def cost(name):
        Party(name, "Ann", start=False).send(name, "say", text="Hello")
        return steps_of_the_database(lambda: act(name))

    alone = cost("Wilhelmina")
    people = Person.objects.bulk_create(Person(f"{n:032}", "Xanthe") for n in range(3000))
    when = {"changed_at": timezone.now(), "waiting_since": timezone.now()}
    tables = Table.objects.bulk_create(Table(host=person, **when) for person in people)
    aliases = Alias.objects.bulk_create(Alias(table=table, name="Xanthe") for table in tables)
    links = [Alias.people.through(alias=a, person=a.table.host) for a in aliases]
    Alias.people.through.objects.bulk_create(links)
    Seat.objects.bulk_create(
        Seat(table=alias.table, number=0, alias=alias, person=alias.table.host) for alias in aliases
    )

    assert cost("Xanthe") < 1.2 * alone


def test_a_new_name_between_games_leaves_the_old_one_on_what_was_played():
    party = Party("Ann", "Sam")
    assert "until the game is over" in party.refusal("Sam", "rename", name="Samuel")
    party.finish_match()
    first = party.room.table.game

    party.send("Sam", "rename", name=" ann ")
    assert party.log[-1] == "Sam is now called ann (2)."
    assert "already" in party.refusal("Sam", "rename", name="ann")
    assert party.refusal("Sam", "rename", name="\u200b ") == "Type a name first."
    party.send("Sam", "rename", name="Samuel")
    party.start()

    played = [
        [row.name for row in game.standings.order_by("seat")]
        for game in (first, party.room.table.game)
    ]
    assert played == [["Ann", "Sam"], ["Ann", "Samuel"]]
    client_of("Sam").post("/matches/remove-name")
    assert "Sam" not in party.text("Ann")
