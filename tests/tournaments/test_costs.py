"""What a move and a hand cost, in queries and in news."""

import msgspec
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Connection, Table
from tables.play import commands, deadlines, dispatch, presence, transaction
from tables.projection.table import project
from tables.screens.news import compose
from tests.tables.party import Party, tick, visitor
from tests.tournaments.hall import NAMES, NO_LIMIT, Hall


def queries_of_each_fold(table):
    counts = []
    while not table.match.hand.is_over:
        who, fold = visitor(table.turn), commands.Fold(table.room.decision_id)
        with CaptureQueriesContext(connection) as queries:
            compose(project(dispatch.submit(table.table.pk, who, fold)))
        counts.append(len(queries))
    return counts


def test_a_move_takes_the_queries_that_it_does_in_a_match(time):
    in_a_match = queries_of_each_fold(Party(*NAMES[:6], rules=NO_LIMIT))
    assert queries_of_each_fold(Hall(time, 12).tables[1]) == in_a_match


def test_a_hand_wakes_no_other_table_and_the_leaderboard_goes_out_on_its_own_time(time):
    hall = Hall(time, 18)
    hall.finish_hands()
    time.passes(3)
    first, *others = hall.tables.values()
    tick(first.table.pk)
    shown = hall.room.table.version

    for _ in range(3):
        first.finish_hand()
        time.passes(0.5)
        Table.objects.filter(pk=first.table.pk).update(
            due_at=time.now, waiting_since=time.now.replace(year=2000)
        )
        versions = [table.room.table.version for table in others]
        tick(first.table.pk)
        assert [table.room.table.version for table in others] == versions
    assert (hall.tournament.hands_dealt, hall.room.table.version) == (9, shown)

    hall.wait(1.5)
    assert hall.room.table.version == shown + 1


def test_a_full_halls_news_is_not_a_screen_for_each_person(time):
    hall = Hall(time, 40, start=False)

    news = hall.news.screens["en-gb"]

    own = [len(msgspec.msgpack.encode(news.private[visitor(name).person])) for name in NAMES[1:40]]
    assert max(own) < 100
    assert "You are in" in hall.text(NAMES[39])
    assert "You are in" not in hall.text("Wes")


def test_a_crowd_at_the_hall_is_sent_the_leaderboard_less_often(time):
    hall = Hall(time, 2)
    for name in NAMES[2:42]:
        presence.connect(hall.table.pk, visitor(name))
    shown = hall.room.table.version

    hall.finish_hands()
    hall.wait(9)
    assert (hall.tournament.hands_dealt, hall.room.table.version) == (2, shown)
    hall.wait(1)
    assert hall.room.table.version == shown + 1


def test_computers_use_the_budget_of_a_page_anywhere_in_their_tournament(time):
    Party("Wes", start=False)
    Connection.objects.update(address="198.51.100.1")
    hall = Hall(time, 1, start=False)
    hall.send("Aa", "add_computers", seat=1, count=17, level="casual")
    hall.send("Aa", "start")
    hall.connect("Aa")
    time.passes(1)
    transaction.run_hall(hall.table.pk)

    turns = [deadlines.handle(table) for table in deadlines.due()]

    found = [turn.addresses for turn in turns if isinstance(turn, deadlines.ComputerTurn)]
    assert len(found) >= 2
    assert found == [[visitor("Aa").address]] * len(found)
