"""Faces and colours, reactions, and what the home page remembers."""

import re

import pytest
from limits import parse

from tables.guards import limits
from tables.models import Alias, Message, Person, Table
from tables.models.looks import Look
from tables.people import erasure, merging
from tables.review.previews.drawing import TONES
from tests.review.matches import url_of
from tests.site import ROOT
from tests.tables.party import Party, client_of, visitor
from tests.tournaments.hall import Hall

OWL = {"face": 2, "colour": 6}
AS_OWL = "portrait f2 c6"


def portraits_of(name, html):
    """The classes of each portrait that stands just before this name."""
    return set(re.findall(rf'<i class="(portrait[^"]*)"></i>(?:\s|<[^i][^>]*>)*{name}<', html))


def test_a_face_chosen_at_home_is_the_same_at_the_table_in_chat_in_standings_and_in_the_chart():
    client_of("Ann").post("/", {"name": "Ann", "with": "friends", **OWL})
    party = Party("Sam", "Ann")
    party.send("Ann", "say", text="hello")
    in_play = party.html("Sam")
    party.finish_match()
    review = client_of("Kit").get(url_of(party)).text

    assert in_play.count(AS_OWL) == 3  # Her seat, her message and the menu.
    for html in (in_play, party.html("Sam"), review):
        assert portraits_of("Ann", html) == {AS_OWL}
    assert re.search(r'<g class="track track-\d c6', review)


def test_a_change_at_the_table_shows_at_once_and_goes_to_the_next_table():
    party = Party("Ann", "Sam")
    party.send("Ann", "say", text="hello")

    party.send("Ann", "set_look", **OWL)

    assert portraits_of("Ann", party.html("Sam")) == {AS_OWL}
    assert Party("Kit", "Ann").seat("Ann").look == Look(**OWL)
    assert "not understood" in party.refusal("Ann", "set_look", face=13, colour=1)
    assert "no seat" in party.refusal("Kit", "set_look", **OWL)


def test_a_change_at_a_tournaments_table_reaches_its_hall(time):
    hall = Hall(time, 7)
    hall.send(hall.host, "set_look", **OWL)
    aliases = Alias.objects.filter(people=visitor(hall.host).person)
    assert [alias.look for alias in aliases] == [Look(**OWL)] * 2


def test_changes_have_a_limit(monkeypatch):
    limit = limits.LOOKS_A_PERSON._replace(allowance=parse("1/hour"))
    monkeypatch.setattr(limits, "LOOKS_A_PERSON", limit)
    party = Party("Ann", "Sam")
    party.send("Ann", "set_look", **OWL)
    assert "changed your name or face" in party.refusal("Ann", "set_look", face=1, colour=1)


def test_those_who_chose_nothing_get_different_colours_and_computers_are_robots():
    party = Party("Ann", "Sam", "Kit", computers=["casual", "regular", "expert"])

    assert len({seat.colour for seat in party.room.seated}) == 6
    for seat in party.room.seated:
        (classes,) = portraits_of(seat.name, party.html("Ann"))
        assert ("robot" in classes) == bool(seat.level) == (seat.look.picture(seat.level) > 12)
    assert len({seat.look.robot for seat in party.room.seated if seat.level}) == 3


def test_erasure_takes_the_face_and_a_second_browser_brings_it():
    party = Party("Ann", "Sam")
    party.send("Ann", "set_look", **OWL)
    Party("Desk", start=False)
    merging.merge(visitor("Ann").person, visitor("Desk").person)
    assert Person.look_of(visitor("Desk").person) == Look(**OWL)

    erasure.erase(visitor("Desk").person)

    assert portraits_of("Anonymous", party.html("Sam")) == {"portrait f0 c0"}
    assert not Person.objects.filter(face__gt=0).exists()

    party.send("Ann", "set_look", **OWL)
    erasure.erase(visitor("Desk").person)
    assert portraits_of("Anonymous", party.html("Sam")) == {"portrait f0 c0"}


def test_the_previews_have_the_pages_colours():
    sheet = (ROOT / "static/css/portraits.css").read_text()
    assert tuple(re.findall(r"--tone: (#\w+)", sheet)) == TONES


def test_a_reaction_names_its_seat_and_is_kept_from_whoever_muted_its_speaker():
    party = Party("Ann", "Sam", "Kit")
    party.send("Sam", "say", text="hello")
    party.send("Kit", "mute", message=Message.objects.get().pk, on=True)

    party.send("Sam", "say", text="😂")

    said = rf'data-seat="{party.seat("Sam").number}"[^>]*>((?!</li>).)*class="smiley f20"'
    assert re.search(said, party.html("Ann"))
    assert not re.search(said, party.html("Kit"))


def test_reactions_count_as_chat():
    party = Party("Ann", "Sam")
    for _ in range(limits.CHAT_MESSAGES):
        party.send("Sam", "say", text="🙂")
    assert "lot of messages" in party.refusal("Sam", "say", text="😢")
    assert "React" in party.text("Ann")

    party.send("Ann", "set_chat", chat="off")

    assert "React" not in party.text("Ann")
    assert "chat off" in party.refusal("Ann", "say", text="🙂")


def selected(client, query=""):
    html = client.get(f"/{query}").text
    chosen = re.findall(
        r'<select name="(\w+)"(?:(?!</select>).)*?value="([\w-]+)" selected', html, re.S
    )
    return dict(chosen), "checked" in re.search(r'<input[^>]*name="listed"[^>]*>', html)[0]


@pytest.mark.parametrize("way", ["friends", "computers"])
def test_choices_are_remembered_but_for_listing_a_table(way):
    ann, choices = client_of("Ann"), {"format": "ring", "preset": "barge", "level": "expert"}

    ann.post("/", {"with": way, "remember": "", "listed": "on", "big_blind": "50", **choices})

    chosen, is_listed = selected(ann, "?utm_source=a")
    assert (chosen.items() >= choices.items(), is_listed) == (True, False)
    assert 'name="big_blind" value="50"' in ann.get("/").text
    assert Table.objects.get().listed == (way == "friends")
    assert selected(ann, "?computers=1")[0]["preset"] == "house"
    assert selected(client_of("Sam"))[0]["format"] == "match"


def test_a_lessons_game_leaves_my_choices_alone():
    ann = client_of("Ann")
    ann.post("/", {"with": "computers", "level": "casual", "computers": 1})
    assert selected(ann)[0]["level"] == "regular"
