"""What the home page says of the site just now: how many people play, and where to join them."""

from itertools import islice
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, TextField
from django.db.models.functions import Cast
from django.template.loader import render_to_string
from django.utils import timezone, translation

from tables.guards.refusals import StoredFormatError
from tables.models import Connection, Seat, Table

MOST_LISTED = 12


class Listing(NamedTuple):
    playing: int
    tables: list[Table]


def listing(*, but_for: str = "") -> Listing:
    """`but_for` leaves out the tables where that person sits."""
    return Listing(_people_playing(), _open_tables(but_for))


def as_html(found: Listing, language: str) -> str:
    with translation.override(language):
        return render_to_string("parts/open_tables.html", {"listing": found})


def _people_playing() -> int:
    """Those who are here, in a seat, at a game that is on. No computer or watcher counts."""
    at_a_game = Q(table__game__ending="", table__closed=False, expires_at__gt=timezone.now())
    return Connection.of_players().filter(at_a_game).values("person").distinct().count()


def _open_tables(but_for: str) -> list[Table]:
    """Listed tables where somebody is in a seat, and a stranger could get one. Fullest first."""
    seated = Q(seats__left=False)
    here, at_its_tables = (
        Connection.of_players().filter(**{path: OuterRef("pk")})
        for path in ("table", "table__hall")
    )
    tables = (
        Table.objects.filter(listed=True, locked=False, closed=False, hall=None)
        .filter(Exists(here) | Exists(at_its_tables))
        .exclude(pk__in=Seat.objects.filter(person=but_for, left=False).values("table"))
        .alias(taken=Count("seats", filter=seated), people=Count("seats__person", filter=seated))
        .filter(Q(taken__lt=F("size")) | Q(host=None, people__lt=F("size")))
        .defer("snapshot")
        .annotate(stored=Cast("snapshot", TextField()))
        .prefetch_related("seats__alias")
    )
    if not settings.PUBLIC_TABLES:
        tables = tables.exclude(host=None)
    fullest = tables.order_by("-people", "-pk")[: 4 * MOST_LISTED]
    joinable = (table for table in fullest if _takes_newcomers(table, table.stored))
    return list(islice(joinable, MOST_LISTED))


def _takes_newcomers(table: Table, stored: str) -> bool:
    """Each snapshot is read apart, so that one from a later release hides only its own table."""
    try:
        table.snapshot = Table._meta.get_field("snapshot").to_python(stored)
    except StoredFormatError:
        return False
    game = table.snapshot.running or table.snapshot.tournament
    return not (game and game.why_no_entry())
