"""Prometheus metrics. They are read from the database, so any worker gives the whole site's."""

from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min, Model, Q
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tables.live.database import UNREACHABLE
from tables.models import Block, Connection, GameRecord, HandRecord, Report, Table


class SiteCollector(Collector):
    def __init__(self, *, redis_is_up: bool) -> None:
        self.redis_is_up = redis_is_up

    def collect(self) -> Iterator[Metric]:
        try:
            figures = [*_present(), *_totals(), *_lateness()]
        except UNREACHABLE:
            figures = []
        yield _gauge("database_up", "Whether the database answers.", bool(figures))
        if settings.REDIS_URL:
            yield _gauge("redis_up", "Whether this worker reaches Redis.", self.redis_is_up)
        yield from figures


def _present() -> Iterator[Metric]:
    now = timezone.now()
    playing = Q(table__game__isnull=False, table__game__ending="", table__paused_at=None)
    live = Connection.objects.filter(expires_at__gt=now).aggregate(
        sockets=Count("pk", filter=Q(polling=False)),
        polls=Count("pk", filter=Q(polling=True)),
        people=Count("person", distinct=True),
        tables=Count("table", distinct=True),
        matches=Count("table", distinct=True, filter=playing),
    )
    yield _gauge("sockets", "Pages connected by a socket.", live["sockets"])
    yield _gauge("polling_pages", "Pages that poll, for want of a socket.", live["polls"])
    yield _gauge("guests_present", "Players and watchers at a table.", live["people"])
    yield _gauge("tables_occupied", "Tables with somebody at them.", live["tables"])
    yield _gauge("matches_in_play", "Occupied tables where a match runs.", live["matches"])
    blocks = Block.objects.exclude(until__lte=now)
    yield _gauge("blocks", "Blocks in force.", blocks.count())
    reports = Report.objects.filter(is_open=True)
    yield _gauge("reports_open", "Reports that wait for the operator.", reports.count())


def _totals() -> Iterator[Metric]:
    for name, model in (
        ("tables_opened", Table),
        ("matches_started", GameRecord),
        ("hands_played", HandRecord),
    ):
        words = name.replace("_", " ").capitalize()
        yield CounterMetricFamily(f"lowball_{name}", f"{words}.", _last_id(model))


def _last_id(model: type[Model]) -> int:
    """The last id given out. It costs a move nothing to keep, and no deletion lowers it."""
    if connection.vendor == "sqlite":
        query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
    with connection.cursor() as cursor:
        cursor.execute(query, [model._meta.db_table])
        return cursor.fetchone()[0] or 0


def _lateness() -> Iterator[Metric]:
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now).aggregate(count=Count("pk"), since=Min("due_at"))
    yield _gauge("tables_due", "Tables that wait for a ticker.", due["count"])
    late = (now - (due["since"] or now)).total_seconds()
    yield _gauge("deadline_lag_seconds", "How long the first of them has waited.", late)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"lowball_{name}", meaning, value)
