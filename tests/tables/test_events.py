"""Commits yield typed events and are published once, and words are made from them at the edge."""

import json
from itertools import chain
from string import Formatter

import pytest
from django.db import connection
from django.db.transaction import atomic, set_rollback
from django.utils import translation
from msgspec import Struct
from msgspec.structs import replace

from engine.actions import Reason
from engine.events import Called, Private
from engine.formats.game import Game
from engine.refusals import Conflict, GameRefusal, HandRefusal
from engine.state import Hand
from tables.guards.refusals import Why
from tables.models.events import Acted, Change, Note, Noted
from tables.play import transaction
from tables.projection.table import project
from tables.wording import log, refusals
from tests.review.matches import read, url_of
from tests.tables.party import Party, visitor


@pytest.fixture
def commits(django_capture_on_commit_callbacks):
    """`commits(work)` gives the events of each commit that is published while it runs."""

    def published(work):
        rooms = []

        def receive(room, **_):
            rooms.append(room)

        transaction.table_changed.connect(receive)
        with django_capture_on_commit_callbacks(execute=True):
            work()
            assert rooms == [], "published before the commit"
        return [room.events for room in rooms]

    return published


def test_a_command_is_published_once_with_what_happened_and_to_whom(commits):
    party = Party("Ann", "Sam", start=False)
    party.connect("Kit")
    (events,) = commits(lambda: party.send("Kit", "sit", name="Kit"))
    assert events == [Noted(party.seat("Kit").alias_id, Note.SAT)]

    party.start()
    mover = party.seat(party.turn)
    (events,) = commits(lambda: party.send(party.turn, "call"))
    assert events == [Acted(mover.alias_id, Called(mover.number, "person", 10))]


def test_a_refusal_and_a_change_that_is_rolled_back_publish_nothing(commits):
    party = Party("Ann", "Sam")

    def change_and_fail():
        with atomic():
            party.send("Ann", "lock", on=True)
            set_rollback(True)

    assert commits(lambda: party.refusal("Sam", "lock", on=True)) == []
    assert commits(change_and_fail) == []


def test_connections_clocks_and_computers_publish_by_the_same_path(commits, time):
    party = Party("Ann", "Sam", computers=["regular"])
    assert commits(lambda: party.connect("Wes")) == [[Change.CONNECTED]]
    actors = set()
    while len(actors) < 2:
        time.passes(100)
        (events,) = commits(party.tick)
        actors.update(e.deed.by for e in events if isinstance(e, Acted) and hasattr(e.deed, "by"))
        party.send("Ann", "back") if party.seat("Ann").away else None
    assert actors == {"clock", "computer"}


def test_the_stored_log_holds_no_name_and_no_sentence():
    party = Party("Wilhelmina", "Xanthe")
    party.finish_match()
    with connection.cursor() as cursor:
        cursor.execute("SELECT snapshot FROM tables_table")
        stored = json.dumps(json.loads(cursor.fetchone()[0])["value"], separators=",:")
    assert len(party.log) > 50
    assert not any(text in stored for text in ("Wilhelmina", "Xanthe", " "))


def test_the_same_stored_log_and_refusal_are_told_in_the_language_of_the_moment(monkeypatch):
    party = Party("Ann", "Sam")
    party.finish_match()
    english = party.log

    monkeypatch.setattr(translation._trans, "gettext", lambda text: f"«{text}»")
    monkeypatch.setattr(translation._trans, "ngettext", lambda _, text, n: f"«{text}»")

    assert len(party.log) == len(english)
    assert all(line[0] + line[-1] == "«»" for line in party.log)
    assert party.refusal("Sam", "lock", on=True) == "«Only the host can do that.»"


def test_every_cause_and_every_note_has_a_whole_sentence():
    assert set(refusals.SENTENCES) == set(chain(HandRefusal, Reason, GameRefusal, Conflict, Why))
    assert set(log.NOTES) == set(Note)
    for pattern in (*refusals.SENTENCES.values(), *log.NOTES.values()):
        assert pattern.endswith("."), pattern
    assert {name for p in log.NOTES.values() for _, name, *_ in Formatter().parse(p)} == {
        "who",
        "whom",
        None,
    }


def everything_in(value):
    yield value
    if isinstance(value, dict):
        parts = value.values()
    elif isinstance(value, Struct) or hasattr(value, "__dataclass_fields__"):
        parts = [
            getattr(value, name) for name in getattr(value, "__struct_fields__", value.__slots__)
        ]
    else:
        parts = value if isinstance(value, list | tuple | set) else ()
    for part in parts:
        yield from everything_in(part)


def test_what_screens_are_given_holds_no_hand_and_each_persons_cards_only_in_their_own_part():
    party = Party("Ann", "Sam", "Kit")
    party.play_until(lambda match: match.hand.phase == "after_draw")
    view, hand = project(party.room, whole=True), party.match.hand
    hidden = {*hand.stock, *(card for player in hand.players for card in player.cards)}

    def cards_in(value):
        return {part for part in everything_in(value) if isinstance(part, str)} & hidden

    assert not any(isinstance(part, Hand | Game | Private) for part in everything_in(view))
    assert not any(hasattr(part, "_meta") for part in everything_in(view))
    assert cards_in(replace(view, viewers={})) == set()
    for number, name in enumerate(("Ann", "Sam", "Kit")):
        assert cards_in(view.viewers[visitor(name).person]) == set(hand.player(number).cards)


def test_a_hand_is_shown_and_exported_at_its_own_stakes_whatever_the_games_were(monkeypatch):
    party = Party("Ann", "Sam")
    usual = type(party.match)._next_deal

    def dearer(match):
        return usual(match)._replace(rules=replace(match.rules, big_blind=40))

    monkeypatch.setattr(type(party.match), "_next_deal", dearer)
    party.next_hand()

    assert party.match.rules.big_blind == 10
    assert "Call 20 Raise to 80" in party.text(party.turn)
    party.finish_hand()
    hands = json.loads(read("Ann", f"{url_of(party)}export.json"))["hands"]
    assert [hand["events"][0]["rules"]["big_blind"] for hand in hands] == [10, 40]
