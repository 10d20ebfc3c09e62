"""Databases written by earlier code still open, render and play on."""

from pathlib import Path

import pytest
from django.db import connection

from engine.cards import card_name
from engine.phh import referee
from tables.models import GameRecord
from tests.stored import rows
from tests.tables.party import Party, client_of, text_of

FILES = sorted(Path(__file__).parent.glob("*.jsonl"))


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def notes(request, tmp_path, django_db_blocker, settings):
    """Each file goes into a database of its own, since it must start at its old migrations."""
    settings.COMPUTER_PAUSE = 0
    usual = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        connection.close()
        connection.settings_dict["NAME"] = tmp_path / "stored.sqlite3"
        try:
            yield rows.load(request.param.read_text(encoding="utf-8"))
        finally:
            connection.close()
            connection.settings_dict["NAME"] = usual


def test_there_is_a_stored_database():
    assert FILES


def test_a_table_in_every_phase_shows_the_same_cards_and_plays_to_the_end(notes):
    phases = set()
    for stored in notes["tables"].values():
        party = Party.at(stored["token"], "Ann", "Zoë")
        phases.add(party.match and (party.match.ending or party.match.hand.phase))
        page = client_of("Ann").get(party.table.get_absolute_url())
        assert page.status_code == 200
        if party.room.running:
            assert all(card_name(card) in page.text for card in stored["cards"])

        if not party.match:
            party.start()
        if party.table.paused_by_host:
            party.send("Ann", "pause", on=False)
        party.finish_match()
        assert sum(account.chips for account in party.match.ledger.accounts) == 1500
    assert phases == {None, "before_draw", "draw", "after_draw", "over", "stopped", "finished"}


def test_every_stored_hand_is_reviewed_and_exported_and_old_links_still_work(notes):
    laptop = client_of("Ann’s laptop")
    assert "Zoë" in text_of(laptop.get("/matches/").text)
    assert "as Ann saw it" in text_of(client_of("Stranger").get(notes["share"]).text)

    for match in GameRecord.objects.filter(hands__number=1):
        url = match.get_absolute_url()
        assert laptop.get(url).status_code == 200
        for hand in match.hands.all():
            assert "as you saw it" in text_of(laptop.get(f"{url}{hand.number}/?step=99").text)
        stacks = [tuple(dict(hand.events[-1].stacks).values()) for hand in match.hands.all()]
        assert [r.stacks for r in referee(laptop.get(f"{url}export.phhs").text)] == stacks
