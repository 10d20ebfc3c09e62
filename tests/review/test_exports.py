import csv
import io
import json
import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from engine.events import Event, seen_by
from engine.rules import PRESETS
from lowball_site.cli import main
from tests.phh.manual import stacks_in_pokerkit
from tests.review.matches import (
    cards_in,
    cards_seen,
    one_hand,
    play,
    random_match,
    record_of,
    url_of,
)
from tests.tables.party import Party, client_of

SEATS = {"Ann": 0, "Sam": 1, "Kit": 2, "Watcher": None}
MANUAL = (Path(__file__).parents[2] / "docs" / "hand-histories.md").read_text(encoding="utf-8")


def final_stacks(hand):
    return [chips for _, chips in hand.events[-1].stacks]


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_a_players_and_a_watchers_exports_replay_and_hold_only_the_cards_seen(
    seed, preset, rng, tmp_path, capsys
):
    rng.rig(seed)
    party = random_match(seed, "Ann", "Sam", "Kit", rules=PRESETS[preset])
    url, hands = url_of(party), list(record_of(party).hands.all())
    file = tmp_path / "match.phhs"

    for name in (list(SEATS)[seed % 3], "Watcher"):
        client, seat = client_of(name), SEATS[name]
        file.write_bytes(client.get(f"{url}export.phhs").content)
        assert main(["replay", str(file)]) == 0
        printed = capsys.readouterr().out.splitlines()
        assert printed == [f"{file}: {' '.join(map(str, final_stacks(h)))}" for h in hands]

        for hand in hands:
            seen = cards_seen(hand, seat)
            for tail in ("steps", "export.txt", "export.json", "export.csv", "export.phh"):
                source = client.get(f"{url}{hand.number}/{tail}").text
                assert party.table.token not in source
                assert cards_in(source) <= seen
                assert cards_in(source) == seen or tail in ("export.csv", "export.txt")
        seen = set().union(*(cards_seen(hand, seat) for hand in hands))
        for tail in ("", "export.txt", "export.json", "export.csv", "export.phhs"):
            source = client.get(url + tail).text
            assert party.table.token not in source
            assert cards_in(source) <= seen


def test_when_an_all_in_is_not_called_neither_sees_the_others_cards_anywhere():
    party = Party("Ann", "Sam", rules=PRESETS["no-limit"])
    dealt = {name: set(party.match.hand.player(SEATS[name]).cards) for name in ("Ann", "Sam")}
    play(party, "raise 500, fold")
    party.stop()

    tails = ["", "coach", "export.phhs", "1/?step=9", "1/steps", "1/coach", "1/export.phh"]
    tails += [f"{hand}export.{kind}" for hand in ("", "1/") for kind in ("txt", "json", "csv")]
    for name, own in dealt.items():
        sources = [client_of(name).get(url_of(party) + tail).text for tail in tails]
        assert set().union(*map(cards_in, sources)) == own


def test_house_game_exports_load_in_pokerkit_to_the_same_stacks():
    party = random_match(0, "Ann", "Sam")
    for hand in record_of(party).hands.all():
        for name in ("Ann", "Sam", "Watcher"):
            text = client_of(name).get(f"{url_of(party)}{hand.number}/export.phh").text
            assert stacks_in_pokerkit(text) == final_stacks(hand)


def test_the_text_and_the_csv_are_as_the_manual_shows_them(rng, time):
    time.now = time.now.replace(2026, 3, 14, 20, 5, 0)
    url = url_of(one_hand(rng))

    text = client_of("Ann").get(f"{url}1/export.txt")
    table = client_of("Ann").get(f"{url}export.csv").content.decode("utf-8-sig")

    assert f"```text\n{text.text}```" in MANUAL
    assert f"```csv\n{table}```".replace("\r", "") in MANUAL
    filename = "lowball-2026-03-14-2005-hand-1.txt"
    assert text["Content-Disposition"] == f'attachment; filename="{filename}"'


def test_the_json_holds_the_projected_events_and_the_manual_names_every_field(rng):
    party = one_hand(rng)

    document = client_of("Sam").get(f"{url_of(party)}export.json").json()

    (hand,) = document["hands"]
    assert (document["format"], hand["number"], hand["viewer"]) == (1, 1, 1)
    assert hand["players"][0] == {"seat": 0, "name": "Ann", "computer": None}
    stored = record_of(party).hands.get().events
    assert msgspec.convert(hand["events"], list[Event]) == seen_by(1, stored)
    for event in msgspec.inspect.type_info(Event).types:
        (row,) = re.findall(rf"^\| `{event.tag}` .*", MANUAL.split("### JSON")[1], re.MULTILINE)
        assert all(f"`{field.name}`" in row for field in event.fields)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("<b>Al</b>", "Al: folds", "Zoë", "李明", "🙂", 'A "B", C;=1')),
        *((name, f"'{name}") for name in ("=1+1", "+Al", "-Al", "@Al", "＝1+1", "007", "1/2")),
    ],
)
def test_a_name_stays_text_in_every_page_and_export(rng, name, cell):
    url, client = url_of(one_hand(rng, (name, "Sam"))), client_of("Sam")

    raw = client.get(f"{url}export.csv").content
    assert raw.startswith(b"\xef\xbb\xbf")
    assert next(csv.DictReader(io.StringIO(raw.decode("utf-8-sig"))))["player"] == cell
    assert client.get(f"{url}export.json").json()["hands"][0]["players"][0]["name"] == name
    assert tomllib.loads(client.get(f"{url}1/export.phh").text)["players"][0] == name
    told = name if name.isalpha() else json.dumps(name, ensure_ascii=False)
    assert f"\n  {told} calls 10.\n" in client.get(f"{url}export.txt").text
    for page in (url, f"{url}1/?step=9", f"{url}1/steps", "/matches/"):
        assert "<b>Al" not in client.get(page).text


def test_phh_gives_the_time_of_the_deal_and_the_other_formats_that_of_the_end(time):
    time.now = time.now.replace(2026, 3, 14, 23, 50, 0)
    party = Party("Ann", "Sam", clock=0)
    for _ in range(2):
        time.passes(400)
        play(party, "fold")
        time.passes(80)
        party.next_hand()
    client, url = client_of("Ann"), url_of(party)

    hands = tomllib.loads(client.get(f"{url}export.phhs").text).values()

    assert [(h["day"], str(h["time"])) for h in hands] == [(14, "23:50:00"), (14, "23:58:00")]
    last = client.get(f"{url}export.json").json()["hands"][-1]
    assert last["played_at"] == "2026-03-15T00:04:40Z"


def test_an_unknown_format_names_the_known_ones(rng):
    response = client_of("Ann").get(f"{url_of(one_hand(rng))}export.phh")

    assert response.status_code == 404
    assert "txt, json, csv, phhs" in response.text
