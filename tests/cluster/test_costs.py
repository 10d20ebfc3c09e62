"""What one move may cost in queries and bytes, however large the table or long the match."""

import json
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.rules import PRESETS
from tables.play import commands, dispatch
from tables.projection.table import project
from tables.screens.frames import Screen
from tables.screens.news import compose
from tests.cluster.pages import Page
from tests.tables.party import Party, visitor

pytestmark = pytest.mark.django_db

NAMES = [letter * 20 for letter in "ABCDEF"]


def costs(people, watchers, length, rules):
    """The queries, and the most bytes to any page, for each move but the match's last."""
    party = Party(*NAMES[:people], length=length, rules=rules)
    for number in range(watchers):
        party.connect(f"Watcher {number}")
    screens = [(Screen(guest), Page(party.url, guest)) for guest in party.names]
    rng = Random(0)

    def show(news):
        frames = [screen.update(news).encode() for screen, _ in screens]
        for frame, (_, page) in zip(frames, screens, strict=True):
            page.take(json.loads(frame))
        return max(len(frame.encode()) for frame in frames)

    show(party.news)
    while True:
        page = next(page for _, page in screens if page.has_decision)
        command = commands.decode(json.dumps(page.random_move(rng)).encode())
        sender = visitor(party.names[page.guest])
        with CaptureQueriesContext(connection) as queries:
            news = compose(project(room := dispatch.submit(party.table.pk, sender, command)))
        if room.game.ending:
            return
        # Here savepoints stand for BEGIN and COMMIT.
        yield sum("SAVEPOINT" not in query["sql"] for query in queries), show(news)


@pytest.mark.parametrize(
    ("people", "watchers", "length", "preset"),
    [(2, 0, 6, "house"), (6, 20, 6, "house"), (6, 0, 20, "house"), (6, 0, 6, "no-limit")],
)
def test_a_move_takes_five_queries_and_8_kb_at_most(people, watchers, length, preset):
    queries, sizes = zip(*costs(people, watchers, length, PRESETS[preset]), strict=True)

    print(f"Queries: {min(queries)} to {max(queries)}; most bytes: {max(sizes):,}")
    assert len(queries) > 2 * length
    assert max(queries) <= 5
    assert max(sizes) <= 8000
