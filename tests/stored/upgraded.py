"""What must hold for 1.0.backup.gz once it is upgraded, on whatever database the variables name.

Release 1.0 wrote that backup, and with it 1.0.backup.json: its logs, its links, and the digests of
its own exports. `python -m tests.stored.upgraded` runs every check, in the order that they stand.
"""

import hashlib
import json
import os
import re
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "lowball_site.settings"
django.setup()

from engine.actions import Draw  # noqa: E402 (models need the apps loaded)
from engine.cards import card_name  # noqa: E402
from tables.models import Device, Person  # noqa: E402
from tests.people.browsers import are_one, follow  # noqa: E402
from tests.refusing import refused  # noqa: E402
from tests.review.matches import read, url_of  # noqa: E402
from tests.tables.party import Party, client_of  # noqa: E402

NOTES = json.loads(Path(__file__).with_name("1.0.backup.json").read_text(encoding="utf-8"))
SIDE_CARDS = re.compile(rb"(pair of \w+|two pair, \w+ and \w+), (?:\w+-){4}\w+")


def table(name, *people):
    return Party.at(NOTES["tables"][name]["token"], *people)


def check_every_log_reads_as_it_did():
    for name, stored in NOTES["tables"].items():
        assert table(name).log == stored["log"], name


def check_every_export_is_the_same_to_the_byte_but_for_a_pairs_side_cards():
    for browser, files in NOTES["exports"].items():
        for url, digest in files.items():
            content = client_of(browser).get(url).content
            if url.endswith(".txt"):
                content = SIDE_CARDS.sub(rb"\1", content)
            assert hashlib.sha256(content).hexdigest()[:16] == digest, (browser, url)


def check_totals_chat_shares_and_blocks():
    for browser, totals in NOTES["totals"].items():
        assert totals in read(browser, "/matches/"), browser
    assert "Ann On my phone Someone watching Well played" in table("moved").text("Zoë")
    assert "as Ann saw it" in read("Stranger", NOTES["share"])
    assert "You folded automatically." in table("timed out").text(NOTES["timed out"])
    with refused("blocked"):
        table("draw", "Troll")


def check_each_guest_is_a_person_apart_and_a_reader_of_a_history_gains_nothing():
    assert Device.objects.count() == Person.objects.count() > 10
    assert not any(are_one("Ann", other) for other in ("Ann’s phone", "Ann’s laptop"))
    assert table("draw").seat("Ann’s laptop") is None
    assert "Sign out" not in read("Ann’s laptop", "/devices/")
    assert "for hands 4–6, and somebody else" in read("Ann’s phone", url_of(table("moved")))


def check_a_hand_in_mid_draw_goes_on_from_the_same_stock():
    party = table("draw", "Ann", "Zoë")
    for name, cards in NOTES["cards"].items():
        assert all(card_name(card) in party.html(name) for card in cards)
    assert "Kit asks for a seat. Admit" in party.text("Ann")
    assert "The host removed you" in party.text("Lee")
    assert party.turn == NOTES["to draw"]
    seat = party.match.hand.turn

    party.act(Draw(party.match.hand.player(seat).cards[:3]))

    assert set(NOTES["stock"][:3]) < set(party.match.hand.player(seat).cards)


def check_unused_links_work_and_the_match_is_played_out():
    party = table("draw", "Ann", "Zoë", "Friend")
    assert follow("Friend", "/seat/", NOTES["seat link"]).url == party.url
    assert follow("Coach", "/history/", NOTES["history link"]).status_code == 302
    party.finish_match()
    assert sum(row.net for row in party.match.standings()) == 0
    assert "as you saw it" in read("Coach", f"{url_of(party)}1/")


def check_erasure_reaches_old_lines_at_that_persons_tables_and_no_others():
    client_of("Zed").post("/matches/remove-name")

    for name in ("first Zed", "renamed"):
        assert "Ze" not in table(name).text("Wes"), name
    assert table("first Zed").log[-2:] == ["Passer takes a seat.", "Passer leaves the table."]
    for name in ("second Zed", "only in the log"):
        assert table(name).log == NOTES["tables"][name]["log"]
    assert "Zed Hello" in table("second Zed").text("Wes")


def check_the_browser_that_a_seat_moved_to_can_still_remove_its_name():
    client_of("Ann’s phone").post("/matches/remove-name")
    party = table("moved")
    assert "Ann" not in party.text("Wes") + read("Wes", url_of(party))


if __name__ == "__main__":
    for name, check in list(globals().items()):
        if name.startswith("check_"):
            check()
            print(name)
