"""Any evening at a ring game, held to a record that is kept from the hands' own events."""

from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine import blinds
from engine.formats import events
from engine.formats.ring import ANY_TOP_UPS, Ring
from engine.refusals import RefusedError
from engine.rules import MAX_SEATS
from tests.engine.helpers import random_action, random_rules
from tests.properties import examples

people = st.integers(0, 7)


class Evening(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 10**6))
    def start(self, seed):
        self.rng = rng = Random(seed)
        self.rules, count = random_rules(rng), rng.randint(2, MAX_SEATS)
        terms = {
            "chairs": rng.randint(count, MAX_SEATS),
            "most_top_ups": rng.choice((0, 1, ANY_TOP_UPS, ANY_TOP_UPS)),
        }
        self.taken, self.chips, self.hands = Counter(), Counter(), Counter()
        #: Each seat's chair when it last had cards, and the big blinds that have passed it since.
        self.chairs, self.passed = {}, Counter()
        self.last_blind = self.blind_chair = None
        self.game = None
        self.take(Ring.start(self.rules, range(count), rng, **terms))

    def take(self, update):
        before, self.game = self.game, update.game
        for event in update.events:
            match event:
                case events.ChipsTaken(seat, chips):
                    self.taken[seat] += chips
                    self.chips[seat] += chips
                    assert self.chips[seat] == self.rules.starting_chips
                case events.HandDealt(hand):
                    self.check_deal(hand, before)
                case events.HandFinished(hand):
                    self.chips = Counter({**self.chips, **dict(hand.stacks)})

    def check_deal(self, hand, before):
        stacks = dict(hand.events[0].stacks)
        entrants = [self.game.entrant(seat) for seat in stacks]
        chairs = {entrant.seat: entrant.chair for entrant in entrants}
        assert stacks == {seat: self.chips[seat] for seat in stacks}
        assert min(stacks.values()) >= self.rules.big_blind
        assert not any(entrant.is_sitting_out for entrant in entrants)
        assert hand.killer is None or len(stacks) > 2, "the referee would refuse this kill"
        order = list(chairs.values())
        first = order.index(min(order))
        assert order[first:] + order[:first] == sorted(set(order))

        blind = blinds.last_blind(self.rules, list(stacks))
        assert blind != self.last_blind, "the big blind was doubled"
        if before and self.rules.has_blinds:
            self.check_no_dodging(before, chairs, blind, hand.killer)
        self.hands.update(stacks.keys())
        self.chairs |= chairs
        self.last_blind, self.blind_chair = blind, chairs[blind]

    def check_no_dodging(self, before, chairs, blind, killer):
        """Only when there would be no game otherwise is a missed big blind forgiven."""
        chair = self.blind_chair
        while True:
            chair = (chair + 1) % MAX_SEATS
            self.passed.update(seat for seat, own in self.chairs.items() if own == chair)
            if chair == chairs[blind]:
                break
        moved = {seat for seat in chairs if self.chairs.get(seat, chairs[seat]) != chairs[seat]}
        free = {seat for seat in chairs if self.passed[seat] or seat in moved} - {blind, killer}
        if free:
            others = {e.seat for e in before.able if e.status == "playing"} - {blind}
            assert not others, f"{free} dodged the big blind"
        for seat in chairs:
            del self.passed[seat]

    def attempt(self, step):
        with suppress(RefusedError):
            self.take(step())

    @rule(seat=people)
    def sit(self, seat):
        self.attempt(lambda: self.game.enter(seat))

    @rule(seat=people, removed=st.booleans())
    def leave(self, seat, removed):
        self.attempt(lambda: self.game.leave(seat, self.rng, removed=removed))

    @rule(seat=people, wanted=st.booleans())
    def sit_out(self, seat, wanted):
        self.attempt(lambda: self.game.sit_out(seat, wanted=wanted))

    @rule(seat=people)
    def kill(self, seat):
        self.attempt(lambda: self.game.offer_kill(seat, wanted=True))

    @rule(seat=people)
    def top_up(self, seat):
        self.attempt(lambda: self.game.top_up(seat))

    @rule(seat=people)
    def ready(self, seat):
        self.attempt(lambda: self.game.ready(seat, self.rng))

    @rule(way=st.sampled_from(["leaves", "sits out"]))
    def step_round_the_big_blind(self, way):
        """Chance alone would seldom time it so well."""
        self.finish_hand()
        trial = self.game.resume(self.rng).game.hand
        seat = blinds.last_blind(self.rules, [player.seat for player in trial.players])
        self.leave(seat, removed=False) if way == "leaves" else self.sit_out(seat, wanted=True)
        self.next_hand()
        self.sit(seat) if way == "leaves" else self.sit_out(seat, wanted=False)
        self.next_hand()

    @rule(seat=people)
    def change_chairs(self, seat):
        """Others take free chairs, its own among them, and one then makes room for it."""
        self.finish_hand()
        if (entrant := self.game.entrant(seat)) in self.game.seated:
            self.leave(seat, removed=False)
            for other in range(8, 8 + MAX_SEATS):
                self.sit(other)
            elsewhere = [each.seat for each in self.game.seated if each.chair != entrant.chair]
            self.leave(self.rng.choice(elsewhere or [seat]), removed=False)
            self.sit(seat)
            self.next_hand()

    @rule()
    def finish_hand(self):
        while not (hand := self.game.hand).is_over:
            self.take(self.game.act(hand.turn, random_action(hand, self.rng), self.rng))

    @rule()
    def next_hand(self):
        self.finish_hand()
        number, able = self.game.hand.number, self.game.able
        self.take(self.game.resume(self.rng))
        assert self.game.hand.number == number + (len(able) >= 2), "play stuck"

    @invariant()
    def the_ledger_balances(self):
        rows = {row.seat: row for row in self.game.standings()}
        assert sum(row.net for row in rows.values()) == 0
        assert rows.keys() == self.hands.keys()
        for seat, row in rows.items():
            assert (row.chips, row.net) == (self.chips[seat], self.chips[seat] - self.taken[seat])
            assert self.game.ledger[seat].hands == self.hands[seat]
            assert self.game.ledger[seat].top_ups <= self.game.most_top_ups

    @invariant()
    def no_chair_has_two_in_it(self):
        chairs = [entrant.chair for entrant in self.game.seated]
        assert len(set(chairs)) == len(chairs)
        assert set(chairs) <= set(range(self.game.chairs))

    def teardown(self):
        """Whoever can play gets cards within one round of the table."""
        if not hasattr(self, "game"):
            return
        self.finish_hand()
        waiting, before = {entrant.seat for entrant in self.game.able}, self.hands.copy()
        for _ in range(MAX_SEATS):
            self.next_hand()
        if self.game.can_go_on:
            assert all(self.hands[seat] > before[seat] for seat in waiting), "a seat was forgotten"


TestEvening = Evening.TestCase
TestEvening.settings = settings(examples(60), stateful_step_count=50)
