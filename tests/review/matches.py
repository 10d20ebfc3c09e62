"""Matches to review, and ways to read what a page gives away."""

import re
from random import Random

from engine.cards import JOKER, card_name, new_pack
from engine.events import Dealt, Exchanged, Shown
from tables.models import GameRecord
from tables.wording.hands import card_text
from tests.engine.helpers import action_of, random_action, stacked_pack
from tests.tables.party import Party, client_of, text_of

#: Ann is the big blind, and Sam the dealer.
EIGHT_AGAINST_QUEEN = (["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"], "3h 9d")


def record_of(party):
    return GameRecord.objects.get(pk=party.room.table.game_id)


def url_of(party):
    return record_of(party).get_absolute_url()


def read(name, url):
    response = client_of(name).get(url)
    assert response.status_code == 200
    return text_of(response.text)


def play(party, script):
    """Moves as `tests.engine.helpers.play` takes them, through the real transaction."""
    for move in script.split(","):
        hand = party.match.hand
        party.act(action_of(hand, hand.turn, move.split()))


def one_hand(rng, names=("Ann", "Sam")):
    """Ann throws a king, makes an eight and wins 80 at the showdown. The match goes on."""
    rng.rig(packs=[stacked_pack(*EIGHT_AGAINST_QUEEN)])
    party = Party(*names)
    play(party, "raise 20, call, draw Ks, draw Qh, bet 20, call")
    return party


def random_match(seed, *names, **options):
    party, rng = Party(*names, **options), Random(seed)
    party.finish_match(lambda hand: random_action(hand, rng, loose=seed % 2))
    return party


def cards_seen(hand, seat):
    """Worked out apart from the product's own projection."""
    seen = set()
    for event in hand.events:
        if isinstance(event, Shown) or (isinstance(event, Dealt) and event.seat == seat):
            seen.update(event.cards)
        elif isinstance(event, Exchanged) and event.seat == seat:
            seen.update(event.drawn)
    return seen


def cards_in(source):
    """Every card that a page or file names: in words, with a suit sign, by class or by code."""
    found = {
        card
        for card in new_pack(joker=True)
        if card_name(card) in source
        or card_text((card,)) in source
        or (f"card {card[1]} r{card[0]}" if card != JOKER else "card joker") in source
    }
    # Tokens are random letters, and "As" starts sentences.
    if not source.lstrip().startswith("<"):
        for run in re.findall(r"\b(?:[A2-9TJQK][shdc]|Jk)+\b", source):
            found.update(re.findall("..", run))
    return found
