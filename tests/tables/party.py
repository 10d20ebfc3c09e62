"""People at a table, driven through the real transaction with no server."""

import json
import re
from html import unescape

import pytest
from django.test import Client

from engine.actions import Call, Check, Draw, Fold, Raise
from engine.computers.players.choice import choose
from engine.hand import timeout_action
from engine.refusals import RefusedError
from engine.rules import HOUSE
from tables import strategy
from tables.guards.tokens import digest
from tables.models import Table
from tables.people import visitors
from tables.play import commands, deadlines, dispatch, naming, opening, presence, room, transaction
from tables.play.clock import RESULT
from tables.play.lobby import Terms
from tables.play.room import Room
from tables.projection.table import project, project_for
from tables.screens.frames import Screen
from tables.screens.news import compose
from tables.wording.log import tell
from tables.wording.refusals import explain
from tests.engine.helpers import offered


def secret_of(name):
    return name.encode().hex().ljust(43, "-")[:43]


def browser_of(name, address="192.0.2.1"):
    """The same name is the same browser."""
    return visitors.Browser(digest(secret_of(name)), visitors.network_of(address))


def visitor(name, address="192.0.2.1"):
    return visitors.identify(browser_of(name, address))


def client_of(name):
    client = Client()
    client.cookies[visitors.COOKIE] = secret_of(name)
    return client


def text_of(html):
    html = re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL)
    html = re.sub(r"</(bdi|span)>(?=[.,:’])", "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def tick(table):
    """What a ticker does for one table."""
    match deadlines.handle(table):
        case deadlines.NeedsHall(hall):
            transaction.run_hall(hall)
        case deadlines.ComputerTurn() as turn:
            action = choose(turn.level, turn.view, room.rng, strategy.load())
            deadlines.play_computer(table, turn, action)


class Party:
    """The first name is the host. Everybody is connected, and seated in this order."""

    def __init__(
        self, *names, rules=HOUSE, length=6, size=6, clock=30, computers=(), start=True, **more
    ):
        self.host = names[0]
        terms = Terms(rules, length, size, clock, **more)
        self.table = opening.open_table(visitor(self.host), self.host, terms)
        self.url = self.table.get_absolute_url()
        self.names = {}
        self.leases = {}
        for name in names:
            self.connect(name)
        for name in names[1:]:
            self.send(name, "sit", name=name)
        for level in computers:
            seat = self.room.table.next_seat
            self.send(self.host, "add_computer", seat=seat)
            self.send(self.host, "set_level", seat=seat, level=level)
        if start:
            self.start()

    @classmethod
    def at(cls, token, *names):
        """These people come back to a table that is there already."""
        party = cls.__new__(cls)
        party.table = Table.objects.get(token=token)
        party.host, party.url = names and names[0], party.table.get_absolute_url()
        party.names, party.leases = {}, {}
        for name in names:
            party.connect(name)
        return party

    @property
    def room(self):
        return Room.of(Table.objects.get(pk=self.table.pk))

    @property
    def match(self):
        return self.room.game

    @property
    def log(self):
        here = self.room
        names = naming.names(here, here.snapshot.log)
        return [str(tell(entry, names)) for entry in here.snapshot.log]

    @property
    def turn(self):
        """The name of the person to act."""
        here = self.room
        return self.names[here.seats[here.game.hand.turn].person_id]

    @property
    def seat_names(self):
        return {number: seat.name for number, seat in self.room.seats.items()}

    def seat(self, name):
        return self.room.seat_of(visitor(name).person)

    def connect(self, name):
        self.names[visitor(name).person] = name
        self.leases[name], _ = presence.connect(self.table.pk, visitor(name))

    def disconnect(self, name):
        presence.disconnect(self.table.pk, self.leases.pop(name))

    def send(self, sender, do, /, **fields):
        """A message as a page sends it. A move answers the present decision unless it names one."""
        message = json.dumps({"do": do, "decision": self.room.decision_id} | fields).encode()
        return dispatch.submit(self.table.pk, visitor(sender), commands.decode(message))

    def refusal(self, sender, do, /, **fields):
        """Why this message is refused, having made sure that it changed nothing."""
        before = self.room.table
        with pytest.raises(RefusedError) as refusal:
            self.send(sender, do, **fields)
        after = self.room.table
        assert (after.version, after.snapshot) == (before.version, before.snapshot)
        return explain(refusal.value)

    def admit(self, name, seat=None):
        """The host approves a watcher's request."""
        self.send(
            self.host, "answer", asker=self.room.tag(visitor(name).person), seat=seat, yes=True
        )

    def stop(self):
        self.send(self.host, "stop", game=self.room.table.game_id)

    def start(self):
        self.send(self.host, "start", after=self.room.table.game_id or 0)

    def act(self, action):
        """An engine action, by the person whose turn it is."""
        match action:
            case Fold() | Check() | Call():
                self.send(self.turn, type(action).__name__.lower())
            case Raise(to):
                self.send(self.turn, "raise", amount=str(to))
            case Draw(discards):
                self.send(self.turn, "draw", cards=list(discards))

    def tick(self):
        """What a ticker would do now. Returns whether the table was due."""
        was_due = self.table.pk in deadlines.due()
        tick(self.table.pk)
        return was_due

    def step(self, choose_action=None):
        """One decision, by a person or else by the ticker. People check, call and stand pat."""
        here = self.room
        hand = here.game.hand
        people = [here.seats[n] for n in here.game.awaited if here.seats[n].is_attended]
        if here.ring and hand.is_over and not people:
            Table.objects.filter(pk=self.table.pk).update(
                waiting_since=here.now - RESULT, due_at=here.now
            )
            self.tick()
        elif not people:
            assert self.tick(), "nothing is due; set COMPUTER_PAUSE to 0"
        elif hand.is_over:
            self.send(self.names[people[0].person_id], "ready")
        else:
            self.act((choose_action or passive)(hand))

    def play_until(self, done, choose_action=None):
        while not done(self.match):
            self.step(choose_action)

    def finish_hand(self, choose_action=None):
        self.play_until(lambda match: match.hand.is_over, choose_action)

    def next_hand(self):
        number = self.match.hand.number
        self.play_until(lambda match: match.hand.number > number)

    def finish_match(self, choose_action=None):
        self.play_until(lambda match: match.ending, choose_action)

    @property
    def news(self):
        return compose(project(self.room, whole=True))

    def html(self, name, room=None):
        """Every byte of the whole screen that this person is sent."""
        viewer = visitor(name)
        return Screen(viewer.person).update(compose(project_for(room or self.room, viewer))).content

    def text(self, name):
        return text_of(self.html(name))


class RingParty(Party):
    def __init__(self, *names, **terms):
        super().__init__(*names, format="ring", **terms)

    @property
    def dealt(self):
        return {self.seat_names[player.seat] for player in self.match.hand.players}

    @property
    def seated(self):
        return [seat.name for seat in self.room.seated]

    def row(self, name):
        """Hands, chips taken, chips now and net."""
        (account,) = (a for a in self.match.ledger.accounts if self.seat_names[a.seat] == name)
        return account.hands, account.taken, account.chips, account.net

    def arrive(self, name):
        self.connect(name)
        self.send(name, "sit", name=name)

    def top_up(self, name):
        self.send(name, "top_up", after=self.match.ledger[self.seat(name).number].top_ups)

    def finish(self):
        self.send(self.host, "finish", game=self.room.table.game_id)


def fold(hand):
    return timeout_action(hand, hand.turn)


def passive(hand):
    options = offered(hand)
    if options is None:
        return Draw()
    return next(w for w in (Check(), Call(), Raise(options.least)) if not options.against(w))
