"""People in a tournament, whose pages follow them from table to table as real ones do."""

import re
from collections import Counter
from datetime import timedelta

from msgspec.structs import replace

from engine import hand as hands
from engine.actions import Call, Check, Draw, Raise
from engine.formats.tournament.field import MOST_ENTRANTS
from engine.formats.tournament.table_game import Chair
from engine.rules import PRESETS
from tables.models import Seat, Table
from tables.play import deadlines, presence, transaction
from tests.engine.helpers import offered, stacked_pack
from tests.tables.party import Party, client_of, fold, tick, visitor

NO_LIMIT = replace(PRESETS["no-limit"], starting_chips=1000)
NAMES = [f"{first}{last}" for last in "aeiouy" for first in "ABCDEFGHIJKLMNPQRSTV"]
WHEEL = "5 4 3 2 A"
#: Each is worse than the one before.
LOSERS = ("9 8 7 6 5", "T 9 8 7 6", "J T 9 8 7", "Q J T 9 8", "K Q J T 6")


class Hall(Party):
    """The first name is the host. `send` goes by each person's own page, wherever that is."""

    def __init__(self, time, count, *, rules=NO_LIMIT, start=True, **terms):
        self.time, self.pages = time, {}
        self.everybody = NAMES[:count]
        terms |= {"format": "tournament", "size": MOST_ENTRANTS}
        super().__init__(*self.everybody, rules=rules, start=start, **terms)

    @classmethod
    def returning(cls, time, token, count):
        """These people come back to a tournament that is there already."""
        hall = cls.at(token)
        hall.time, hall.pages, hall.everybody, hall.host = time, {}, NAMES[:count], NAMES[0]
        for name in hall.everybody:
            hall.connect(name)
        return hall

    @property
    def tournament(self):
        return self.room.snapshot.hall_state.tournament

    @property
    def tables(self):
        """By number."""
        rows = Table.objects.filter(hall=self.table).exclude(game=None).order_by("pk")
        return {row.snapshot.floor_state.bulletin.number: self._party_at(row) for row in rows}

    @property
    def sizes(self):
        return [len(table.room.seats) for table in self.tables.values()]

    @property
    def places(self):
        return {self.seat_names[row.seat]: row.place for row in self.tournament.standings()}

    def page(self, name):
        return self._party_at(Table.objects.get(pk=self.pages[name][0]))

    def table_of(self, name):
        seat = Seat.objects.get(table__hall=self.table, person=visitor(name).person, left=False)
        return self._party_at(seat.table)

    def connect(self, name, url=None):
        """Open the link, and go wherever it leads."""
        self.names[visitor(name).person] = name
        response = client_of(name).get(url or self.url, follow=True)
        token = re.search(r'data-socket="/t/(\w+)/socket', response.text)[1]
        if name in self.pages:
            self.disconnect(name)
        table = Table.id_of(token)
        self.pages[name] = table, presence.connect(table, visitor(name))[0], _belongs(response.text)

    def disconnect(self, name):
        presence.disconnect(*self.pages.pop(name)[:2])

    def send(self, sender, do, /, **fields):
        table = Table.objects.get(pk=self.pages[sender][0]) if sender in self.pages else self.table
        return self._party_at(table).send(sender, do, **fields)

    def start(self):
        super().start()
        self.settle()

    def settle(self):
        """Tickers do all that is due, and pages follow their people."""
        while True:
            while due := deadlines.due():
                tick(due[0])
            moved = [
                name
                for name, (_, _, was) in self.pages.items()
                if _belongs(self.page(name).html(name)) != was
            ]
            if not moved:
                return
            for name in moved:
                self.connect(name)

    def wait(self, seconds):
        self.time.passes(seconds)
        self.settle()

    def idle(self, seconds):
        """The level's clock runs, and no turn's does."""
        with transaction.locked(self.table.pk) as room:
            room.snapshot.hall_state.level_began -= timedelta(seconds=seconds)
            room.table.due_at = room.now
        self.settle()

    def finish_hands(self, *numbers, choose=fold):
        for number in numbers or self.tables:
            self.tables[number].finish_hand(choose)

    def rig(self, number, stacks=(), held=()):
        """Change the hand just dealt there: stacks and cards, from the dealer's left."""
        with transaction.locked(self.table.pk) as hall:
            tournament, table = hall.tournament, self.tables[number]
            hand = table.match.hand
            seats = [seat for seat, _ in hand.events[0].stacks]
            chips = dict(hand.events[0].stacks) | dict(zip(seats, stacks, strict=False))
            accounts = [
                replace(a, chips=chips[a.seat], taken=a.taken + chips[a.seat] - a.chips)
                if a.seat in chips
                else a
                for a in tournament.ledger.accounts
            ]
            ledger = replace(tournament.ledger, accounts=tuple(accounts))
            hall.snapshot.hall_state.tournament = replace(tournament, ledger=ledger)
            hall.table.due_at = hall.now
        with transaction.locked(table.table.pk) as room:
            held = [*held, *[""] * (len(seats) - len(held))]
            room.snapshot.game = _dealt_again(room.game, chips, held)
            room.table.due_at = room.now
        self.settle()
        return [self.seat_names[seat] for seat in seats]

    def knock_out(self, number, *stacks):
        """Those from the dealer's left have these stacks, and lose them to the dealer."""
        size = len(self.tables[number].match.hand.players)
        held = [*LOSERS[: len(stacks)], *[""] * (size - 1 - len(stacks)), WHEEL]
        *others, dealer = self.rig(number, stacks, held)
        table, losers = self.tables[number], others[: len(stacks)]

        def choose(hand):
            if not (options := offered(hand)):
                return Draw()
            name = self.seat_names[hand.turn]
            if name != dealer and name not in losers:
                return fold(hand)
            wanted = [Raise(options.most)] * (name == dealer) + [Call(), Check()]
            return next(wager for wager in wanted if not options.against(wager))

        table.finish_hand(choose)
        return (*losers, dealer)

    def require_sound(self):
        """The tables' own rows agree with the engine."""
        tournament = self.tournament
        seats = Seat.objects.filter(table__hall=self.table)
        chairs = Counter(seats.filter(left=False).values_list("number", flat=True))
        assert chairs == Counter([] if tournament.ending else tournament.still_in)
        for number, table in self.tables.items():
            assert set(table.room.seats) == set(tournament.seating[number].seats)
            assert bool(table.match) == bool(tournament.seating[number].dealt)
            for seat, chips in table.match.hand.events[0].stacks if table.match else ():
                assert chips == tournament.ledger[seat].chips

    def _party_at(self, table):
        party = Party.__new__(Party)
        party.table, party.url, party.names = table, table.get_absolute_url(), self.names
        party.host = self.host
        return party


def _belongs(html):
    return re.findall(r'data-belongs="([^"]*)"', html)


def _dealt_again(game, chips, held):

    rules = game.hand.rules
    pack = stacked_pack(held, rules=rules)
    hand = hands.deal(rules, tuple(chips.items()), pack, number=game.hand.number)
    chairs = [Chair(e.seat, e.chair, game.ledger[e.seat].chips) for e in game.entrants]
    return game.dealing(hand, chairs).game
