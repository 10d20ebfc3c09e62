"""Games in this one process, with a `Screen` in place of each socket."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from statistics import fmean, median

from django.utils import timezone
from msgspec.structs import replace

from engine.hand import timeout_action
from engine.rules import HOUSE, MAX_SEATS
from tables.models import Seat, Table, Visitor
from tables.play import admission, deadlines, lobby, opening, presence, transaction, updates
from tables.play.room import Room
from tables.projection.table import project
from tables.screens.frames import Screen
from tables.screens.news import compose
from tests.engine.helpers import random_action

_ENTRANTS, _HANDS = 120, 200
#: The leaderboard goes by the clock, which is moved on as if a table's hand took 40 seconds.
_BETWEEN_HANDS = timedelta(seconds=40 * MAX_SEATS / _ENTRANTS)
_RULES = replace(HOUSE, starting_chips=10_000)

_pages: defaultdict[int, list[Screen]] = defaultdict(list)


class Game:
    def __init__(self, name: str, format: str, count: int, watchers: int = 0) -> None:
        host, *others = (_visitor(f"{name} {number}") for number in range(count))
        link = opening.open_table(host, "", lobby.Terms(_RULES, 2 * _HANDS, count, 30, format))
        with transaction.locked(link.pk) as room:
            for other in others:
                admission.sit(room, other, other.person)
            lobby.start(room)
        seats = Seat.objects.filter(**{"table__hall" if link.is_hall else "table": link})
        pages = [*seats.values_list("table", "person")]
        self.tables = sorted({table for table, _ in pages})
        for table, person in pages + [(link.pk, f"watcher {n}") for n in range(watchers)]:
            presence.connect(table, _visitor(person))
            _pages[table].append(Screen(person))
        self.name, self.rng = name, Random(1)
        self.moves: list[float] = []
        #: What it takes to deal the next hand: presses of Ready, or a call on the hall.
        self.between: list[float] = []

    def play_hand(self, count: int) -> None:
        table = self.tables[count % len(self.tables)]
        while not (game := Room.read(table).game).hand.is_over:
            hand, is_bold = game.hand, self.rng.random() < 0.3
            action = random_action(hand, self.rng) if is_bold else timeout_action(hand, hand.turn)
            with _timed(self.moves), transaction.locked(table) as room:
                updates.apply(room, game.act(hand.turn, action, self.rng))
        shown = timezone.now() - timedelta(seconds=6)
        Table.objects.filter(pk=table).update(waiting_since=shown, due_at=shown)
        with _timed(self.between):
            for seat in game.awaited:
                with transaction.locked(table) as room:
                    updates.apply(room, room.game.ready(seat, self.rng))
            if not game.awaited:
                transaction.run_hall(deadlines.handle(table).hall)

    @property
    def figures(self) -> tuple[float, float]:
        return median(self.moves), sum(self.moves) / _HANDS + fmean(self.between)


def measure() -> None:
    now = timezone.now()
    timezone.now = lambda: now
    games = (
        Game("match", "match", MAX_SEATS),
        Game("tournament", "tournament", _ENTRANTS),
        Game("watched", "tournament", _ENTRANTS, watchers=_ENTRANTS),
    )
    transaction.table_changed.connect(_publish)
    for count in range(_HANDS):
        now += _BETWEEN_HANDS
        for game in games:
            game.play_hand(count)
    for game in games:
        figures = zip(("a move", "a hand"), game.figures, games[0].figures, strict=True)
        told = (f"{of} {1000 * own:.1f} ms ({own / base:.2f} times)" for of, own, base in figures)
        print(f"{game.name}: {', '.join(told)}")


def _publish(room: Room, **_: object) -> None:
    news = compose(project(room))
    for screen in _pages[news.table]:
        screen.update(news).encode()


def _visitor(name: str) -> Visitor:
    return Visitor(name, name, name)


@contextmanager
def _timed(times: list[float]) -> Iterator[None]:
    began = time.thread_time()
    yield
    times.append(time.thread_time() - began)
