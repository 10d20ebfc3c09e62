"""The computers' cards, in the replayer."""

from engine.events import Dealt, Exchanged
from tables.models import HandRecord, Share
from tests.review.matches import cards_in, cards_seen, read, url_of
from tests.tables.party import Party, client_of


def one_hand(party):
    """Its address, and the cards that Ann never saw."""
    party.finish_hand()
    hand = HandRecord.objects.get()
    held = {card for e in hand.events if isinstance(e, Dealt) for card in e.cards}
    held |= {card for e in hand.events if isinstance(e, Exchanged) for card in e.drawn}
    hidden = held - cards_seen(hand, party.seat("Ann").number)
    assert hidden
    return f"{url_of(party)}1/", hidden


def shown(name, url, query="?cards"):
    return cards_in("".join(client_of(name).get(url + tail + query).text for tail in ("", "steps")))


def test_they_turn_over_for_me_once_the_game_has_ended():
    party = Party("Ann", computers=["regular"] * 3)
    url, hidden = one_hand(party)
    assert not shown("Ann", url) & hidden
    assert "Turn the computers" not in read("Ann", url)

    party.stop()

    assert "Turn the computers’ cards over" in read("Ann", url)
    assert shown("Ann", url) >= hidden
    assert not shown("Ann", url, query="") & hidden
    assert not shown("Kit", url) & hidden
    client_of("Ann").post(f"{url}share")
    assert not shown("Ann", Share.objects.get().get_absolute_url()) & hidden


def test_none_turns_over_where_a_computer_played_a_persons_seat():
    party = Party("Ann", "Sam", computers=["regular"] * 2)
    party.disconnect("Sam")
    party.send("Ann", "stand_in", seat=party.seat("Sam").number)
    url, hidden = one_hand(party)
    party.stop()

    assert "A computer played this" in read("Ann", url)
    assert "Turn the computers" not in read("Ann", url)
    assert not shown("Ann", url) & hidden
