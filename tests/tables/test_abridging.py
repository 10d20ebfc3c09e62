"""News between two workers' hubs, which carries only what changed."""

from random import Random

import msgspec
import pytest
from asgiref.sync import async_to_sync
from django.utils import translation

from tables.live.hub import Audience, Hub
from tables.play import transaction
from tables.projection.table import project
from tables.screens.news import News, compose
from tests.engine.helpers import random_action
from tests.tables.party import Party

pytestmark = pytest.mark.django_db(transaction=True)


class Workers:
    """They take turns at random to commit, and the other is sent what Redis would carry."""

    def __init__(self, party):
        self.party, self.rng, self.sizes = party, Random(1), []
        self.hubs = [Hub(None, None) for _ in range(2)]
        for hub in self.hubs:
            hub.audiences[party.table.pk] = Audience()
            async_to_sync(hub.deliver)(party.news)
        self.is_lost, self.latest = False, None

    @property
    def audiences(self):
        return [hub.audiences[self.party.table.pk] for hub in self.hubs]

    def publish(self, room, **_):
        self.latest = compose(project(room))
        sender, other = self.hubs
        sent = msgspec.msgpack.encode(sender.for_others(self.latest))
        self.sizes.append(len(sent) / len(msgspec.msgpack.encode(self.latest)))
        async_to_sync(sender.deliver)(self.latest)
        if not self.is_lost:
            async_to_sync(other.receive)(msgspec.msgpack.decode(sent, type=News))


@pytest.fixture
def workers():
    found = Workers(Party("Ann", "Sam", "Kit", "Max"))
    transaction.table_changed.connect(found.publish)
    yield found
    transaction.table_changed.disconnect(found.publish)


def test_both_workers_have_every_screen_whole_as_people_and_languages_come_and_go(workers):
    party, rng = workers.party, workers.rng
    while not party.match.ending:
        rng.shuffle(workers.hubs)
        if rng.random() < 0.1:
            name = rng.choice(["Sam", "Wes"])
            if name in party.leases:
                party.disconnect(name)
            with translation.override(rng.choice(["de", "en-gb"])):
                party.connect(name)
        else:
            party.step(lambda hand: random_action(hand, rng))
        assert [each.screens for each in workers.audiences] == [workers.latest.screens] * 2
    assert sorted(workers.sizes)[len(workers.sizes) // 2] < 0.25


@pytest.mark.parametrize("fault", ["a lost version", "other fragments"])
def test_news_that_does_not_fit_what_a_worker_has_is_left_for_the_repair(workers, fault):
    workers.is_lost = fault == "a lost version"
    workers.party.step()
    other = workers.audiences[1]
    if fault == "other fragments":
        other.screens["en-gb"].public["terms"] += "from another release"
    workers.is_lost, shown = False, other.version

    workers.party.step()

    assert (other.version, other.missed) == (shown, workers.latest.version)
