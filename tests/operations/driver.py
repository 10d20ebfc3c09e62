"""Jobs that run in a process of their own, on whatever database its variables name."""

import secrets
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import chain

from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connections
from django.utils import timezone
from msgspec.structs import replace

from engine.rules import HOUSE
from tables.learn import progress, questions
from tables.learn.mistakes import Mistakes
from tables.models import (
    Alias,
    Block,
    Device,
    GameRecord,
    HandRecord,
    Message,
    Person,
    Seat,
    Share,
    Table,
)
from tables.operations import expiry, metrics
from tables.play import deadlines, presence, room, transaction
from tests.rigging import RiggedRandom
from tests.tables.party import Party, tick, visitor

_ENTRANTS = ("Ann", "Sam", "Kit", "Lee", "Max", "Ned", "Ola")


def main(*jobs):
    room.rng = RiggedRandom().rig()
    if jobs[0] in ("fill", "play", "start_tournament"):
        call_command("migrate", verbosity=0)
    for job in jobs:
        globals()[job]()


def fill():
    """A finished match, with rows of many kinds around it."""
    Block.objects.create(address="203.0.113.9", until=timezone.now() + timedelta(days=1))
    party = Party("Zoë 🂡", 'O\'Neil "%s" \\')
    party.send(party.host, "say", text="=1+1; DROP TABLE")
    party.finish_match()
    Share.objects.create(hand=HandRecord.objects.first(), seat=0, made_by=Device.objects.first())
    person = visitor(party.host).person
    progress.catch_up([person])
    Mistakes(person).answer(questions.seeded("house-2-1", person), is_right=False)
    User.objects.create_superuser("op")
    SessionStore().create()


def play():
    """Play until a line of input, and three hands more. Print the hands on record after each."""
    # More than a pipe holds, in a table that a backup writes before those of the match.
    Block.objects.bulk_create(Block(reason=secrets.token_hex(100)) for _ in range(3000))
    party = Party("Ann", "Sam", length=30_000, rules=replace(HOUSE, starting_chips=100_000))
    listener = threading.Thread(target=sys.stdin.readline)
    listener.start()
    for _ in chain(iter(listener.is_alive, False), range(3)):
        party.next_hand()
        print(HandRecord.objects.count(), flush=True)


def resume():
    """Check that the latest table agrees with its history, play on, and print the hands found."""
    party = Party.__new__(Party)
    party.table = Table.objects.latest("pk")
    party.names = {visitor(name).person: name for name in ("Ann", "Sam")}
    found, hand = HandRecord.objects.count(), party.match.hand
    assert found == hand.number - (not hand.is_over), (found, hand.number)
    party.next_hand()
    party.next_hand()
    assert HandRecord.objects.count() == hand.number + 1
    Party("Kit", "Lee")
    print(found)


def start_tournament():
    """Seven people, each connected at their table."""
    hall = Party(*_ENTRANTS, format="tournament", size=120)
    for name, table in _tournament_seats():
        hall.disconnect(name)
        presence.connect(table, visitor(name))
    _tick_all()


def resume_tournament():
    """Print how many tables are paused after the outage, and again once their pages are back."""
    paused = Table.objects.exclude(hall=None).exclude(paused_at=None)
    transaction.run_hall(Table.objects.get(hall=None).pk)
    _tick_all()
    print(paused.count())
    for name, table in _tournament_seats():
        presence.connect(table, visitor(name))
    _tick_all()
    print(paused.count())


def _tournament_seats():
    seats = Seat.objects.exclude(table__hall=None).order_by("number")
    return list(seats.values_list("alias__name", "table"))


def _tick_all():
    while due := deadlines.due():
        tick(due[0])


def rows():
    """Every row of every app, through today's models. Django numbers its own rows by chance."""
    for model in apps.get_models(include_auto_created=True):
        if model not in (Permission, ContentType):
            for row in sorted(map(repr, model.objects.values())):
                print(model._meta.label, row)


def count_and_delete():
    """Print the counters before and after every table is deleted."""
    for _ in range(2):
        figures = metrics.SiteCollector(redis_is_up=False).collect()
        print([figure.samples[0].value for figure in figures if figure.type == "counter"])
        Table.objects.all().delete()


def expire_twice_at_once():
    long_ago = timezone.now() - timedelta(days=400)
    Table.objects.update(changed_at=long_ago)
    GameRecord.objects.update(ended_at=long_ago)
    host = Person.objects.first()
    tables = Table.objects.bulk_create(
        Table(host=host, changed_at=long_ago, waiting_since=long_ago) for _ in range(450)
    )
    aliases = Alias.objects.bulk_create(Alias(table=table) for table in tables)
    Message.objects.bulk_create(
        Message(table=alias.table, person=host, alias=alias, sent_at=long_ago) for alias in aliases
    )

    def expire(_):
        with closing(connections["default"]):
            list(expiry.batches())

    with ThreadPoolExecutor(2) as workers:
        list(workers.map(expire, range(2)))
    list(expiry.batches())
    print(Table.objects.count(), GameRecord.objects.count(), HandRecord.objects.count())
