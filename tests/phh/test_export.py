import re
import tomllib
from collections import defaultdict
from datetime import datetime, time, timedelta, timezone
from random import Random

import pytest
from msgspec.structs import replace

from engine import hand as dealer
from engine import showdown
from engine.cards import new_pack
from engine.events import Awarded, Dealt, Exchanged, FifthCardDealt, Reshuffled, Shown, seen_by
from engine.formats.tournament.levels import rules_at
from engine.phh import Record, Ruling, referee, write_hand, write_hands
from engine.rules import HOUSE, PRESETS, Betting, ForcedBets, Rules
from engine.view import view_of
from tests.engine.helpers import deal, events_of, finished_hands, play, play_out, stacks
from tests.phh.manual import EXAMPLE, blocks, pokerkit_names, stacks_in_pokerkit

ANYONE = defaultdict(lambda: "Sam")


def export(hand, viewer=None, names=ANYONE, played_at=None):
    return write_hand(Record(seen_by(viewer, hand.events), names, played_at))


def sides(hand):
    return [None, *(player.seat for player in hand.players)]


@pytest.fixture(scope="module")
def exports():
    hands = [
        *(h for rules in PRESETS.values() for s in range(4) for h in finished_hands(s, rules)),
        *(hand for seed in range(1000, 1050) for hand in finished_hands(seed)),
    ]
    return [(hand, viewer, export(hand, viewer)) for hand in hands for viewer in sides(hand)]


def test_the_exported_hands_reach_the_rare_cases(exports):
    hands = [hand for hand, viewer, _ in exports if viewer is None]
    assert any(events_of(hand, Reshuffled) and events_of(hand, FifthCardDealt) for hand in hands)
    assert any(hand.killer is not None for hand in hands)
    assert any(hand.events[-1].refunded for hand in hands)


def test_every_hand_from_every_side_replays_to_the_stored_stacks(exports):
    for hand, _, text in exports:
        assert list(referee(text)) == [Ruling(tuple(stacks(hand)))], text


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_with_short_blinds_and_antes_replays_at_its_own_stakes(preset):
    rng, rules = Random(1), rules_at(replace(PRESETS[preset], ante=2), level=6)
    for _ in range(25):
        chips = rng.choices((1, 16, 17, 25, 95, 1000), k=rng.randint(2, 6))
        pack = new_pack(joker=rules.joker)
        hand = dealer.deal(rules, tuple(enumerate(chips)), rng.sample(pack, len(pack)))
        hand = play_out(hand, rng)
        assert sum(stacks(hand)) == sum(chips)
        for viewer in (None, 0):
            assert list(referee(export(hand, viewer))) == [Ruling(tuple(stacks(hand)))]


def test_a_hand_with_every_card_named_replays_too(exports):
    for hand in (hand for hand, viewer, _ in exports if viewer is None):
        text = write_hand(Record(hand.events, ANYONE))
        assert "??" not in text
        assert list(referee(text)) == [Ruling(tuple(stacks(hand)))], text


def test_an_export_holds_just_the_cards_that_its_viewer_saw(exports):
    for hand, viewer, text in exports:
        saw = {card for event in events_of(hand, Shown) for card in event.cards}
        saw.update(*(e.cards for e in events_of(hand, Dealt) if e.seat == viewer))
        saw.update(*(e.drawn for e in events_of(hand, Exchanged) if e.seat == viewer))
        assert set(re.findall(r"[A2-9TJQK][shdc]|Jk", text)) == saw


def pokerkit_can_follow(hand):
    view = view_of(hand.events, None)
    return not (
        view.refunded
        or any(seat.put_in == seat.starting_stack for seat in view.seats.values())
        or any(award.chips % len(award.shares) for award in events_of(hand, Awarded))
    )


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize(
    ("rules", "matches"),
    [
        (HOUSE, 8),
        (Rules(forced_bets=ForcedBets.THREE_BLINDS, ante=1), 2),
        (Rules(betting=Betting.POT_LIMIT, starting_chips=100_000), 2),
        (Rules(betting=Betting.NO_LIMIT), 6),
    ],
)
def test_exports_load_in_pokerkit_to_the_same_stacks(rules, matches):
    hands = [hand for seed in range(matches) for hand in finished_hands(seed, rules)]
    followed = list(filter(pokerkit_can_follow, hands))
    assert followed
    for hand in followed:
        for viewer in sides(hand):
            assert stacks_in_pokerkit(export(hand, viewer)) == stacks(hand), export(hand, viewer)


def test_a_match_is_one_file_that_both_readers_take():
    hands = finished_hands(2, HOUSE)
    text = write_hands(Record(seen_by(None, hand.events), ANYONE) for hand in hands)
    assert [list(ruling.stacks) for ruling in referee(text)] == list(map(stacks, hands))
    histories = pokerkit_names()["HandHistory"].loads_all(text)
    assert [history.hand for history in histories] == [1, 2, 3, 4, 5, 6]


def test_the_manuals_example_is_a_real_export(capsys):
    hand = deal(500, 500, 500, held=["", "Qs Js 5s 3d 2c", "Kh 6s 4d 3c Ah"], stock="9d 7h 8c")
    hand = play(hand, "raise 20, fold, call, draw 2, draw 1, check, bet 20, call")
    names = {1: "Cy", 2: "Bo", 3: "Ann"}
    assert export(hand, 3, names) == EXAMPLE
    exec(blocks("python")[2], {"seat": 3, "events": hand.events, "names": names, "played_at": None})
    assert capsys.readouterr().out == "(495, 460, 545) None\n"


@pytest.mark.parametrize(
    "name",
    ['"Al" \\', "Al'''", "a\nb\r\n[2]", "Zoë 李明 🙂", "=1+1", " Al: folds ", "\x00\x7f", ""],
)
def test_a_name_stays_text(name):
    text = export(play(deal(500, 500), "fold"), names={1: name, 2: "Bo"})
    assert tomllib.loads(text)["players"] == [name, "Bo"]


def test_the_time_is_written_in_utc():
    moment = datetime(2025, 1, 1, 1, 2, 3, 4, tzinfo=timezone(timedelta(hours=2)))
    fields = tomllib.loads(export(deal(500, 500), played_at=moment))
    written = [fields[name] for name in ("year", "month", "day", "time", "time_zone")]
    assert written == [2024, 12, 31, time(23, 2, 3), "UTC"]


def test_heads_up_the_small_blind_is_listed_first_and_p2_posts_it():
    text = export(play(deal(500, 500), "fold"))
    assert "blinds_or_straddles = [5, 10]\n" in text
    assert "finishing_stacks = [505, 495]\n" in text


def test_switches_and_the_kill_have_fields_of_their_own():
    rules = replace(PRESETS["pagat"], late_entry=True)
    lines = export(deal(500, 500, 500, 500, rules=rules, killer=3)).splitlines()
    assert "blinds_or_straddles = [10, 10, 0, 5]" in lines
    assert lines[-2:] == [
        '_rules = {joker = true, sevens = "separate_pot", forced_bets = "three_blinds", '
        "late_entry = true}",
        "_kill = 3",
    ]


def test_a_hand_stopped_in_the_draw_keeps_its_cards_and_returns_the_chips():
    hand = deal(500, 400, held=["Kh 4 3 2 A"], stock="9d")
    text = export(showdown.refund(play(hand, "raise 20, call, draw 1")), 1)
    assert tomllib.loads(text)["actions"][-2:] == ["p1 sd Kh", "d dh p1 9d"]
    assert list(referee(text)) == [Ruling((500, 400))]


@pytest.mark.parametrize("preset", ["pagat", "california", "barge"])
def test_a_checked_seven_is_ruled_on_from_cards_named_only_at_the_showdown(preset):
    hand = deal(500, 500, rules=PRESETS[preset], held=["K 4 3 2 A", "9 8 7 6 5"], stock="Jk")
    hand = play(hand, "call, check, draw 1, pat, check, bet 20, call")
    assert stacks(hand) != [530, 470]
    assert list(referee(export(hand))) == [Ruling(tuple(stacks(hand)))]
