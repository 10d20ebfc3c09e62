"""The review of a tournament, its coach, and what the operator can do to one."""

import json
import re
from datetime import timedelta

import pytest

from engine.phh import referee
from tables.models import Report, Table
from tables.operations import expiry, moderation
from tables.review import coaching, finishers
from tables.review.perspectives import players_of
from tests.review.matches import cards_in, read
from tests.tables.party import Party, client_of, visitor
from tests.tournaments.hall import Hall


@pytest.fixture
def played(time):
    """Table 2 is broken after hand 2, and its winner goes on to play hand 3 at level 2."""
    hall = Hall(time, 7)
    hall.loser, hall.mover = hall.knock_out(2, 100)
    hall.wait(6)
    hall.idle(360)
    hall.finish_hands()
    hall.wait(3)
    hall.finish_hands()
    hall.stop()
    hall.game = hall.room.table.game
    return hall


def listed(name, url):
    rows = client_of(name).get(url).text.partition('<ol class="rows">')[2].partition("</ol>")[0]
    return [int(number) for number in re.findall(r"<b>Hand (\d+)", rows)]


def test_the_review_follows_a_player_from_table_to_table_and_opens_any_other_hand(played):
    url, mover = played.game.get_absolute_url(), played.mover

    assert listed(mover, url) == [3, 2]
    assert listed(mover, f"{url}?show=every") == listed("Wes", url) == [3, 2, 1]
    assert f'id="later" href="{url}3/"' in client_of(mover).get(f"{url}2/").text
    assert 'id="earlier"' not in client_of(mover).get(f"{url}2/").text
    assert cards_in(client_of(mover).get(f"{url}1/?step=1").text) == set()
    page = read(mover, url)
    assert re.search(rf"1 {mover} You 1 1,\d\d\d", page)
    assert f"7 {played.loser} 0 0" in page
    assert "Biggest pots These cover only" in page
    assert "Biggest pots These cover only" not in read("Wes", url)


def test_exports_carry_each_hands_own_stakes(played):
    get, url = client_of(played.mover).get, played.game.get_absolute_url()

    hands = json.loads(get(f"{url}export.json").text)["hands"]
    assert [(h["number"], h["events"][0]["rules"]["big_blind"]) for h in hands] == [
        (2, 10),
        (3, 20),
    ]
    assert len(list(referee(get(f"{url}export.phhs").text))) == 2


def test_the_chart_is_of_real_stacks_through_a_re_entry(time):
    hall = Hall(time, 3, takes_re_entries=True)
    loser, _ = hall.knock_out(1, 1000)
    hall.wait(6)
    hall.send(loser, "re_enter")
    for _ in range(2):
        hall.finish_hands()
        hall.wait(3)
    game = hall.room.table.game

    chart = finishers.chart(game, finishers.in_order(game, players_of(game)), set())

    for hand in game.hands.all():
        for seat, chips in hand.events[-1].stacks:
            assert chart.tracks[seat].chips[hand.number] == chips
    assert {track.chips[0] for track in chart.tracks.values()} == {1000}
    assert "Places so far" in read(loser, game.get_absolute_url())


def test_hints_and_the_coach_shut_once_another_person_has_entered_at_any_table(time, monkeypatch):
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 60)
    hall = Hall(time, 1, start=False)
    hall.send("Aa", "add_computers", seat=1, count=6, level="casual")
    hall.start()
    while not hall.room.table.game.outcomes.filter(holder=visitor("Aa").person).exists():
        hall.table_of("Aa").finish_hand()
        hall.wait(6)
    hint, coach = (
        f"{hall.table_of('Aa').url}hint",
        f"{hall.room.table.game.get_absolute_url()}coach",
    )
    assert "counts chips, not places" in read("Aa", hint)
    assert "counts chips, not places" in read("Aa", coach)

    hall.connect("Wes")
    hall.send("Wes", "sit", name="Wes")
    hall.send("Wes", "leave")

    assert read("Aa", hint) == "Hints are for a match against computers alone."
    assert read("Aa", coach).startswith("Another person has entered this tournament")
    hall.stop()
    assert "counts chips, not places" in read("Aa", coach)


def test_my_matches_tells_games_with_people_from_practice(played):
    Party(played.mover, computers=["casual"]).stop()

    lists = {show: read(played.mover, f"/matches/?show={show}") for show in ("people", "practice")}
    assert "1st of 7 Tournament" in lists["people"]
    assert "Matches over 1 Won 0 Net chips 0" in lists["people"]
    assert "· Practice" not in lists["people"]
    assert "· Practice" in lists["practice"]
    assert "Tournament" not in lists["practice"]


def test_a_report_at_a_table_outlasts_it_and_closing_one_table_closes_all(time):
    hall = Hall(time, 7)
    _, rude = hall.knock_out(2, 100)
    old = hall.tables[2]
    old.send(rude, "say", text="Rude words")
    client_of("Wes").post(f"{old.url}report", {"about": old.seat(rude).alias_id, "reason": "chat"})
    hall.wait(6)
    report = Report.objects.get()
    assert (report.alias.name, report.table.messages.get().text) == (rude, "Rude words")

    assert old.refusal(rude, "say", text="More") == "The host has turned the chat off."
    time.passes(timedelta(days=8).total_seconds())
    list(expiry.batches())

    moderation.set_closed(Report.objects.get().table_id, closed=True)
    assert [client_of(rude).get(p.url).status_code for p in (hall, hall.tables[1])] == [410, 410]
    hall.time.passes(3600)
    moderation.set_closed(hall.tables[1].table.pk, closed=False)
    assert hall.tournament.level == 1
    hall.finish_hands()


def test_the_admin_deletes_a_running_tournament_only_whole(time, admin_client):
    hall = Hall(time, 7)
    for table, left in ((hall.tables[1].table, 3), (hall.table, 0)):
        admin_client.post(f"/admin/tables/table/{table.pk}/delete/", {"post": "yes"})
        assert Table.objects.count() == left


def test_expiry_takes_a_broken_table_and_leaves_a_paused_tournament_whole(time):
    hall = Hall(time, 7)
    hall.knock_out(2, 100)
    hall.wait(6)
    for name in hall.everybody:
        hall.disconnect(name)
    hall.settle()
    time.passes(timedelta(days=31).total_seconds())

    list(expiry.batches())

    assert (Table.objects.count(), hall.sizes) == (2, [6])
    assert hall.room.table.game.hands.count() == 1
