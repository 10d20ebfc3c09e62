import pytest

from tables.guards import limits
from tables.models import Message
from tests.people.browsers import join, lend
from tests.tables.party import Party


def mute(party, reader, text, *, on=True):
    party.send(reader, "mute", message=Message.objects.get(text=text).pk, on=on)


@pytest.fixture
def party():
    """Ann has muted Sam."""
    party = Party("Ann", "Sam", "Kit", start=False)
    party.send("Sam", "say", text="first insult")
    mute(party, "Ann", "first insult")
    return party


def test_a_muted_persons_words_are_not_sent_to_me_and_nobody_else_can_tell(party):
    party.send("Kit", "say", text="good luck")
    assert "insult" not in party.html("Ann")
    assert "Sam is muted Kit good luck" in party.text("Ann")
    assert party.html("Wes").count('aria-pressed="false"') == 2
    assert "first insult" in party.text("Kit")

    mute(party, "Ann", "first insult", on=False)
    assert "first insult" in party.text("Ann")


@pytest.mark.parametrize("order", [1, -1])
def test_a_mute_follows_both_people_to_their_other_devices_and_tables(party, order):
    join(*["Ann’s phone", "Ann"][::order])
    join(*["Sam’s phone", "Sam"][::order])
    elsewhere = Party("Sam’s phone", start=False)
    elsewhere.send("Sam’s phone", "say", text="second insult")
    assert "insult" not in party.html("Ann’s phone") + elsewhere.html("Ann’s phone")


def test_a_mute_follows_a_lent_seat_but_leaves_the_borrower_when_the_loan_ends(party):
    lend(party, "Sam", "friend")
    party.send("friend", "say", text="second insult")
    party.send("Sam", "take_back")
    party.send("friend", "say", text="in my own name")

    assert "insult" not in party.html("Ann")
    assert "in my own name" in party.text("Ann")


def test_muting_a_borrower_holds_when_the_seat_goes_back(party):
    lend(party, "Kit", "phone")
    party.send("phone", "say", text="second insult")
    mute(party, "Ann", "second insult")
    party.send("Kit", "take_back")
    party.send("Kit", "say", text="third insult")
    assert "insult" not in party.html("Ann")


def test_a_mute_follows_a_seat_that_is_handed_back(party):
    party.send("new", "reclaim", seat=1)
    party.admit("new", seat=1)
    party.send("new", "say", text="second insult")
    assert "insult" not in party.html("Ann")


def test_a_watcher_can_mute_too(party):
    party.connect("Wes")
    mute(party, "Wes", "first insult")
    assert "insult" not in party.html("Wes")


def test_a_mute_needs_somebody_elses_message_at_this_table(party, monkeypatch):
    message = Message.objects.get().pk
    assert "your own" in party.refusal("Sam", "mute", message=message, on=True)
    assert "deleted" in Party("Lee", start=False).refusal("Lee", "mute", message=message, on=True)
    monkeypatch.setattr(limits, "MUTES_A_PERSON", 1)
    party.send("Kit", "say", text="good luck")
    kits = Message.objects.latest("pk").pk
    assert "1 people at most" in party.refusal("Ann", "mute", message=kits, on=True)
