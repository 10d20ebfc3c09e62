"""A ring game in the engine, played step by step."""

import pytest
from msgspec.structs import replace

from engine.actions import Call, Raise
from engine.events import ForcedBet, Posted
from engine.formats.ring import Ring
from engine.refusals import RefusedError
from engine.rules import HOUSE, PRESETS
from tests.engine.helpers import events_of, offered, stacked_pack
from tests.rigging import RiggedRandom

A, B, C, D, E, F, G = range(7)
NO_LIMIT = replace(PRESETS["no-limit"], joker=False)
KILL = PRESETS["california"]
WHEEL, KING = "5 4 3 2 A", "K Q J T 9"


class Evening:
    """A has the first button, and the others sit in order after A."""

    def __init__(self, count, rules=HOUSE, held=(), **terms):
        """`held` is the first hand's cards, from the dealer's left."""
        pack = stacked_pack([*held, *[""] * (count - len(held))], rules=rules)
        self.rng, self.events = RiggedRandom().rig(packs=[pack]), []
        self.take(Ring.start(rules, [*range(1, count), A], self.rng, **terms))

    def take(self, update):
        self.game = update.game
        self.events += update.events

    def do(self, step, *arguments, **options):
        takes_rng = step in ("act", "leave", "ready", "resume", "time_out")
        self.take(getattr(self.game, step)(*arguments, *[self.rng] * takes_rng, **options))

    def refusal(self, step, *arguments, **options):
        with pytest.raises(RefusedError) as refusal:
            self.do(step, *arguments, **options)
        return refusal.value.cause

    def play(self, *actions):
        for action in actions:
            self.do("act", self.game.hand.turn, action)

    def finish_hand(self):
        while not self.game.hand.is_over:
            self.do("time_out", self.game.hand.turn)

    def all_in(self):
        self.play(Raise(offered(self.game.hand).most), Call())
        self.finish_hand()

    def next_hand(self, *held):
        self.finish_hand()
        self.rng.packs = [stacked_pack(held, rules=self.game.rules)] if held else []
        self.do("resume")

    def posted(self, kind):
        return [each.seat for each in events_of(self.game.hand, Posted) if each.forced_bet is kind]

    @property
    def positions(self):
        """The button, the small blind and the last big blind."""
        small, big = self.posted(ForcedBet.SMALL_BLIND), self.posted(ForcedBet.BIG_BLIND)
        return self.game.hand.button, *small, big[-1]

    @property
    def dealt(self):
        return {player.seat for player in self.game.hand.players}

    def row(self, seat):
        account = self.game.ledger[seat]
        return account.hands, account.taken, account.chips, account.net

    def with_chips(self, stacks):
        self.game = replace(self.game, ledger=self.game.ledger.settle(tuple(stacks.items())))
