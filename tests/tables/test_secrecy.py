"""What one guest is sent must not depend on cards that they cannot see."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.events import Dealt, Exchanged, Shown
from engine.ranking import top_down
from engine.rules import PRESETS
from tables.projection.table import project
from tables.screens.frames import Screen
from tables.screens.news import compose
from tests.engine.helpers import random_action, random_rules, stacked_pack
from tests.review.matches import cards_in
from tests.tables.party import Party, client_of, visitor

NAMES = ("Ann", "Sam", "Kit", "Lee")


def with_other_hidden_cards(hand, viewer, rng):
    """The same hand, with every card that this seat has not seen swapped for another."""
    seen = set()
    for event in hand.events:
        if isinstance(event, Shown) or (isinstance(event, Dealt) and event.seat == viewer):
            seen.update(event.cards)
        elif isinstance(event, Exchanged) and event.seat == viewer:
            seen.update(event.drawn)
    everything = {*hand.stock, *hand.muck, *(c for p in hand.players for c in p.cards)}
    hidden = sorted(everything - seen)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return top_down([swap.get(card, card) for card in cards])

    def event_swapped(event):
        if isinstance(event, Exchanged):
            return replace(event, thrown=swapped(event.thrown), drawn=swapped(event.drawn))
        return replace(event, cards=swapped(event.cards)) if isinstance(event, Dealt) else event

    return replace(
        hand,
        players=tuple(replace(p, cards=swapped(p.cards)) for p in hand.players),
        stock=tuple(swap.get(card, card) for card in hand.stock),
        muck=tuple(swap.get(card, card) for card in hand.muck),
        events=tuple(map(event_swapped, hand.events)),
    )


def frame(room, name):
    return Screen(visitor(name).person).update(compose(project(room))).content


@pytest.mark.parametrize("seed", range(8))
def test_other_hidden_cards_leave_every_byte_the_same(seed, time):
    rng = Random(seed)
    party = Party(*NAMES, rules=PRESETS["california"] if seed == 0 else random_rules(rng))
    party.connect("Wes")
    differed_for_the_holder = False
    while not party.match.ending and party.match.hand.number < 3:
        for viewer, name in (*enumerate(NAMES), (None, "Wes")):
            room, other = party.room, party.room
            hand = with_other_hidden_cards(room.game.hand, viewer, rng)
            other.snapshot.game = replace(room.game, hand=hand)
            assert frame(other, name) == frame(room, name)
        differed_for_the_holder |= frame(other, "Ann") != frame(room, "Ann")
        party.step(lambda hand: random_action(hand, rng))
    assert differed_for_the_holder


def test_two_tables_with_different_packs_look_the_same_to_a_watcher_until_the_showdown(rng, time):
    """This also covers what is stored on the way, such as the log."""
    rules = PRESETS["california"]
    packs = (["7 5 4 3 A", "K K Q Q J"], ["K Q J T T", "Jk 9 8 2 2"])
    screens = []
    for held in packs:
        rng.rig(packs=[stacked_pack(held, rules=rules)])
        party = Party("Ann", "Sam", rules=rules)
        seen = []
        while not party.match.hand.is_over:
            page = party.html("Wes") + client_of("Wes").get(party.url).text.partition("<main")[2]
            seen.append(page.partition('class="qr"')[0].replace(party.table.token, ""))
            party.step()
        screens.append(seen)
    assert len(screens[0]) == 6
    assert screens[0] == screens[1]


def test_only_the_seat_about_to_check_a_seven_is_warned(rng):
    rules = PRESETS["california"]
    rng.rig(packs=[stacked_pack(["7 5 4 3 A", "8 7 6 5 4"], rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    party.play_until(lambda match: match.hand.phase == "after_draw")

    assert "You hold a seven or better." in party.text("Ann")
    assert "A check by the clock counts." in party.text("Ann")
    party.send("Ann", "check")
    assert "seven or better" not in party.text("Sam")


def test_an_uncontested_pot_shows_no_cards(rng):
    rng.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"])])
    party = Party("Ann", "Sam")
    party.send("Sam", "fold")
    assert "King of spades" in party.html("Ann")
    assert "King of spades" not in party.html("Sam")
    assert not cards_in(party.html("Wes"))


def test_no_page_holds_a_guest_id():
    party = Party("Ann", "Sam")
    party.send("Sam", "say", text="hello")
    party.send("Wes", "reclaim", seat=1)
    page = client_of("Ann").get(party.url).text
    assert not any(visitor(name).person in page for name in ("Ann", "Sam", "Wes"))
