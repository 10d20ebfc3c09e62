"""What holds in every state of random matches under random rules."""

from itertools import islice, pairwise
from random import Random

import msgspec
import pytest

from engine import hand as hands
from engine.actions import Call, Check, Draw, Fold, Raise
from engine.cards import RANKS, new_pack
from engine.events import Awarded, Phase, Posted, Reshuffled, Shown, seen_by
from engine.formats.match import Match
from engine.refusals import RefusedError
from engine.view import view_of
from tests.engine.helpers import events_of, offered, random_action, random_match, random_rules

MATCHES = 150
MOST_STEPS = 2_000


@pytest.fixture(scope="module")
def runs():
    return [list(islice(random_match(seed), MOST_STEPS)) for seed in range(MATCHES)]


@pytest.fixture(scope="module")
def states(runs):
    return [match for run in runs for match in run]


@pytest.fixture(scope="module")
def ended(states):
    return list({id(match.hand): match.hand for match in states if match.hand.is_over}.values())


def test_the_matches_reach_the_rare_cases(runs, ended):
    awards = [award for hand in ended for award in events_of(hand, Awarded)]
    assert {run[-1].ending for run in runs} == {"finished", "stopped"}
    assert {e.status for run in runs for e in run[-1].entrants} == {"playing", "out", "left"}
    assert any(award.pot >= 2 for award in awards)
    assert any(events_of(hand, Reshuffled) for hand in ended)
    assert any(hand.killer is not None for hand in ended)
    assert not any(any(hand.rules.conflicts()) for hand in ended)


def test_every_match_ends_and_until_then_waits_for_someone(runs):
    for *playing, last in runs:
        assert last.ending
        assert last.hand.is_over
        assert last.hand.number <= last.length
        assert all(match.awaited for match in playing)


def test_chips_are_conserved(states):
    for match in states:
        hand = match.hand
        assert all(player.stack >= 0 for player in hand.players)
        began = hand.events[0].stacks
        assert sum(dict(hand.stacks).values()) + hand.pot == sum(dict(began).values())
        total = sum(account.chips for account in match.ledger.accounts)
        assert total == match.rules.starting_chips * len(match.entrants)


def test_cards_are_conserved(states):
    for match in states:
        hand = match.hand
        held = [card for player in hand.players for card in player.cards]
        assert sorted([*held, *hand.stock, *hand.muck]) == sorted(new_pack(joker=hand.rules.joker))
        for player in hand.players:
            assert not set(player.cards) & set(player.discards)
            assert len(player.cards) == 5 or hand.phase is Phase.DRAW or match.ending == "stopped"


def test_no_seat_wins_more_from_an_opponent_than_it_put_in(ended):
    for hand in ended:
        seats = view_of(hand.events, None).seats.values()
        for seat in seats:
            assert seat.won <= sum(min(seat.put_in, other.put_in) for other in seats)


def test_only_seats_with_a_big_blind_are_dealt_in_and_each_posts_something_real(ended):
    for hand in ended:
        assert 2 <= len(hand.players) <= 6
        assert all(chips >= hand.rules.big_blind for _, chips in hand.events[0].stacks)
        assert all(event.chips > 0 for event in events_of(hand, Posted))


def accepts(hand, seat, action):
    try:
        hands.act(hand, seat, action, Random(0).shuffle)
    except RefusedError:
        return False
    return True


def test_every_offered_action_is_accepted_and_every_other_refused(states):
    for hand in (match.hand for match in states[::2] if not match.hand.is_over):
        offer, seat = offered(hand), hand.turn
        if offer is None:
            held = hand.player(seat).cards
            legal = {Draw(), Draw(held[1:3]), Draw(held)}
            tried = {Check(), Draw(hand.stock[:1] or ("Zz",)), Draw(held[:1] * 2)}
        else:
            ends = {Raise(offer.least), Raise(offer.most)}
            legal = {
                wager for wager in (Fold(), Check(), Call(), *ends) if not offer.against(wager)
            }
            beyond = (offer.least - 1, offer.most + 1, hand.round.bet, 0)
            tried = {Fold(), Check(), Call(), Draw(), *map(Raise, beyond)}
        assert legal
        assert {action for action in legal | tried if accepts(hand, seat, action)} == legal
        other = hand.clockwise_after(seat)[0].seat
        assert not any(accepts(hand, other, action) for action in legal)


def test_the_view_agrees_with_the_state(states):
    for number, hand in enumerate(match.hand for match in states):
        viewer = [None, *(player.seat for player in hand.players)][number % (len(hand.players) + 1)]
        view = view_of(hand.events, viewer)
        assert (view.phase, view.turn, view.button) == (hand.phase, hand.turn, hand.button)
        shown = {event.seat for event in events_of(hand, Shown)}
        for player, seen in zip(hand.players, view.seats.values(), strict=True):
            assert (seen.stack, seen.bet, seen.folded) == (player.stack, player.bet, player.folded)
            assert seen.all_in == (player in hand.still_in and not player.stack)
            assert seen.cards == (player.cards if player.seat in {viewer, *shown} else ())
        if not hand.is_over:
            assert (view.pot, view.options) == (hand.pot, offered(hand))
            assert view.bet == (0 if hand.phase is Phase.DRAW else hand.round.bet)
            in_front = sum(player.bet for player in hand.players)
            assert sum(pot.chips for pot in view.pots) + in_front == hand.pot


def test_a_hands_events_only_grow(runs):
    for run in runs:
        for before, after in pairwise(match.hand for match in run):
            if before.number == after.number:
                assert after.events[: len(before.events)] == before.events


def test_snapshots_round_trip_through_json(states):
    for match in states[::3]:
        assert msgspec.json.decode(msgspec.json.encode(match), type=Match) == match


def twin_hands(seed):
    """One hand played twice alike, but with every card changed that the viewer does not see."""
    rng = Random(seed)
    rules = random_rules(rng)
    stacks = tuple(
        (seat, rules.big_blind * rng.randint(1, 20)) for seat in range(rng.randint(2, 6))
    )
    viewer = rng.choice([None, *dict(stacks)])
    pack = new_pack(joker=rules.joker)
    rng.shuffle(pack)
    hand, moves, reshuffles = hands.deal(rules, stacks, pack), [], []

    def shuffle_and_note(stock):
        rng.shuffle(stock)
        reshuffles.append(list(stock))

    while not hand.is_over:
        moves.append(random_action(hand, rng, loose=seed % 2))
        hand = hands.act(hand, hand.turn, moves[-1], shuffle_and_note)

    seen = {card for event in events_of(hand, Shown) for card in event.cards}
    if viewer is not None:
        seen |= {*hand.player(viewer).cards, *hand.player(viewer).discards}
    hidden = [card for card in pack if card not in seen]
    swaps = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

    def swapped(cards):
        return tuple(swaps.get(card, card) for card in cards)

    def shuffle_alike(stock):
        stock[:] = swapped(reshuffles.pop(0))

    twin = hands.deal(rules, stacks, swapped(pack))
    for move in moves:
        alike = Draw(swapped(move.discards)) if isinstance(move, Draw) else move
        twin = hands.act(twin, twin.turn, alike, shuffle_alike)
    return viewer, hand, twin


def test_changing_hidden_cards_changes_nothing_that_others_see():
    changed = 0
    for seed in range(400):
        viewer, hand, twin = twin_hands(seed)
        changed += hand.events != twin.events
        encode = msgspec.json.encode
        assert encode(seen_by(viewer, hand.events)) == encode(seen_by(viewer, twin.events))
        assert view_of(hand.events, viewer) == view_of(twin.events, viewer)
    assert changed > 350


def test_a_watcher_sees_no_card_before_the_showdown(ended):
    for hand in ended:
        public = [event for event in seen_by(None, hand.events) if not isinstance(event, Shown)]
        assert not RANKS.keys() & set(msgspec.json.encode(public).decode().split('"'))
