"""Databases written by earlier code still open, render and play on."""

import tomllib
from datetime import datetime
from pathlib import Path

import pytest
from django.db import connection

from engine.cards import card_name
from engine.phh import referee
from tables.learn.mistakes import Mistakes
from tables.models import GameRecord
from tests.site import ROOT
from tests.stored import rows
from tests.tables.party import Party, RingParty, client_of, text_of, visitor
from tests.tournaments.hall import Hall

FILES = sorted(Path(__file__).parent.glob("*.jsonl"))


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def notes(request, tmp_path, django_db_blocker, settings, time):
    """Each file goes into a database of its own, since it must start at its old migrations."""
    settings.COMPUTER_PAUSE = 0
    usual = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        connection.close()
        connection.settings_dict["NAME"] = tmp_path / "stored.sqlite3"
        try:
            notes = rows.load(request.param.read_text(encoding="utf-8"))
            if "now" in notes:  # Or a ring game would have lapsed.
                time.now = datetime.fromisoformat(notes["now"])
            yield notes
        finally:
            connection.close()
            connection.settings_dict["NAME"] = usual


def test_this_release_has_a_stored_database():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["version"].rpartition(".")[0] in [path.stem for path in FILES]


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

    for match in GameRecord.objects.filter(hands__number=1, format="match"):
        url = match.get_absolute_url()
        assert laptop.get(url).status_code == 200
        for hand in match.hands.all():
            assert "as you saw it" in text_of(laptop.get(f"{url}{hand.number}/?step=99").text)
        stacks = [tuple(dict(hand.events[-1].stacks).values()) for hand in match.hands.all()]
        assert [r.stacks for r in referee(laptop.get(f"{url}export.phhs").text)] == stacks


@pytest.mark.parametrize("notes", FILES[1:], indirect=True, ids=lambda path: path.stem)
def test_the_other_formats_play_on_and_are_reviewed_and_mistakes_still_wait(notes, time):
    assert Mistakes(visitor("Ann").person).score().pending == notes["mistakes"] > 1
    tokens = notes["formats"]

    ring = RingParty.at(tokens["ring"], "Ann", "Zoë", "Kit")
    ring.finish_hand()
    ring.send("Zoë", "leave")
    assert ring.seated == ["Ann", "Bo", "Kit"]
    public = RingParty.at(tokens["public"], "Lee")
    public.next_hand()
    hall = Hall.returning(time, tokens["tournament"], 8)
    hall.finish_hands()
    hall.wait(6)
    hall.require_sound()
    assert (len(hall.tournament.still_in), hall.tournament.hands_dealt) == (7, 5)

    for party in (ring, public, hall):
        url = party.room.table.game.get_absolute_url()
        assert "Replay from the start" in client_of(party.host).get(url).text
        rulings = list(referee(client_of(party.host).get(f"{url}export.phhs").text))
        assert rulings
        assert not any(ruling.error for ruling in rulings)
