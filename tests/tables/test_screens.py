import re

import pytest
from msgspec.structs import replace

from engine.actions import Raise
from engine.rules import PRESETS, MinOpen, Rules, Sevens
from tables.models.events import GameOver
from tables.projection.table import project
from tables.screens.frames import Screen
from tables.screens.news import compose
from tables.wording.log import tell
from tests.engine.helpers import stacked_pack
from tests.tables.party import Party, client_of, text_of, visitor


def buttons(party, name):
    row = re.search(r'<div class="buttons" data-decision.*?</div>', party.html(name))
    return re.findall(r"<button[^>]*>(.*?)</button>", row[0])


def test_buttons_carry_their_prices_and_the_cap_is_explained(rng):
    rng.rig(packs=[stacked_pack([""] * 3)])
    party = Party("Ann", "Sam", "Kit")
    assert buttons(party, "Kit") == ["Fold", "Call 10", "Raise to 20"]
    assert 'aria-description="costs' not in party.html("Kit")  # Kit has nothing in yet.
    party.act(Raise(20))
    assert 'aria-description="costs 25">Raise to 30' in party.html("Ann")
    party.act(Raise(30))
    party.act(Raise(40))

    assert buttons(party, "Kit") == ["Fold", "Call 20"]
    assert "Capped: four bets with three seats in." in party.text("Kit")

    party.play_until(lambda match: match.hand.phase == "after_draw")
    assert buttons(party, "Ann") == ["Check", "Bet 20"]


def test_a_missing_call_and_a_missing_check_raise_are_explained():
    party = Party("Ann", "Sam", rules=Rules(min_open=MinOpen.DOUBLE, check_raise=False))
    assert buttons(party, party.turn) == ["Fold", "Raise to 20"]
    assert "Open for 20 or fold." in party.text(party.turn)

    party.play_until(lambda match: match.hand.phase == "after_draw")
    party.send(party.turn, "check")
    party.act(Raise(20))
    assert "No check-raise at this table." in party.text(party.turn)


def test_no_call_is_offered_ahead_where_the_pot_must_be_opened(rng):
    rng.rig(packs=[stacked_pack([""] * 3)])
    party = Party("Ann", "Sam", "Kit", rules=Rules(min_open=MinOpen.DOUBLE))
    assert "Call 5" not in party.text("Ann")
    party.act(Raise(20))
    assert "Check/fold Call 10" in party.text("Sam")


def test_pot_limit_sizes_stop_at_the_pot():
    party = Party("Ann", "Sam", "Kit", rules=PRESETS["pot-limit"])
    html = party.html(party.turn)
    sizes = re.findall(r'data-to="(\d+)">([^<]+)', html)
    assert sizes == [("20", "Min"), ("22", "Half pot"), ("35", "Pot")]
    assert 'disabled aria-description="over the limit">All in' in html


def test_the_showdown_says_who_took_each_pot_and_why(rng):
    rules = replace(PRESETS["no-limit"], joker=False)
    held = ["6 4 3 2 A", "8 6 4 3 A", "3 3 6 5 A"]
    rng.rig(packs=[stacked_pack([""] * 3), stacked_pack([*held[1:], held[0]])])
    party = Party("Ann", "Sam", "Kit", rules=rules)
    party.send("Kit", "fold")
    party.send("Ann", "fold")
    party.next_hand()
    party.act(Raise(495))
    party.act(Raise(505))
    party.send("Kit", "call")
    assert "Main 1,485 · Side 10" in party.text("Wes")

    party.finish_hand()

    text = party.text("Wes")
    assert "Ann wins the main pot, 1,485, with six-low, 6-4-3-2-A." in text
    assert "Sam wins side pot 1, 10, with eight-low, 8-6-4-3-A." in text
    assert "Kit shows a pair of threes, 3-3-6-5-A." in text


@pytest.mark.parametrize(
    ("sevens", "sentence"),
    [
        (Sevens.REFUND, "Sam gets back 20 bet after the draw: Ann checked a seven."),
        (Sevens.SEPARATE_POT, "Sam wins what went into the pot after the draw, 40, with eight-low"),
        (Sevens.FORFEIT, "Sam wins the pot, 60, with eight-low, 8-7-6-5-4: Ann checked a seven."),
    ],
)
def test_the_showdown_explains_what_the_sevens_rule_moved(rng, sevens, sentence):
    rng.rig(packs=[stacked_pack(["6 4 3 2 A", "8 7 6 5 4"])])
    party = Party("Ann", "Sam", rules=Rules(sevens=sevens))
    party.play_until(lambda match: match.hand.phase == "after_draw")
    party.send("Ann", "check")
    party.act(Raise(20))
    party.send("Ann", "call")
    assert sentence in party.text("Wes")


@pytest.mark.parametrize(
    "name", ["<b>Al</b>", "Al: folds", "=1+1", "{0}{", "Zoë", "李明", "🙂", '"><i a="']
)
def test_a_name_stays_text_everywhere(name):
    party = Party("Ann", start=False, rules=PRESETS["california"])
    party.send("other", "sit", name=f" {name} ")
    party.connect("other")
    party.send("other", "say", text=name)
    pages = [party.html("Ann")]
    party.start()
    party.send("late", "sit", name=name)
    pages += [client_of("Ann").get(url).text for url in (party.url, "/")]
    party.finish_match()
    pages += [party.html("Ann"), client_of("other").get("/").text]

    assert all(name in text_of(page) for page in pages[:-1])
    assert not any("<b>Al" in page or '"><i a=' in page for page in pages)


def test_a_page_is_sent_only_what_changed_and_each_line_of_the_log_once():
    party = Party("Ann", "Sam", "Kit")
    party.connect("Wes")
    screen = Screen(visitor("Wes").person)
    whole = screen.update(party.news)
    name = party.turn
    party.send(name, "call")
    party.send(party.turn, "fold")

    frame = screen.update(party.news)

    assert whole.build
    assert not frame.build
    assert 'id="menu-items"' not in frame.content
    assert frame.content.count("data-line") == 2
    assert screen.update(party.news).content is None


def test_everyone_sees_who_is_connected_and_a_second_tab_changes_nothing():
    party = Party("Ann", "Sam")
    party.connect("Wes")
    first_tab = party.leases["Sam"]
    party.connect("Sam")
    party.disconnect("Sam")
    assert "Offline" not in party.text("Ann")
    assert "1 watching" in party.text("Ann")

    party.leases["Sam"] = first_tab
    party.disconnect("Sam")
    assert "Offline" in party.text("Ann")


def test_a_page_that_is_loading_does_not_show_its_own_person_as_gone():
    party = Party("Ann", computers=["regular"])
    party.disconnect("Ann")
    page = text_of(client_of("Ann").get(party.url).text)
    assert "Offline" not in page
    assert "Paused until" not in page


@pytest.mark.parametrize(("clock", "is_offered"), [(0, True), (30, False)])
def test_the_host_is_offered_a_stand_in_for_a_dropout_whom_no_clock_will_move(
    rng, clock, is_offered
):
    rng.rig(packs=[stacked_pack(["K Q J 9 8", "5 4 3 2 A"])])
    party = Party("Ann", "Sam", clock=clock)
    assert "Sam is offline." not in party.text("Ann")
    party.disconnect("Sam")
    assert ("Sam is offline. Let a computer play" in party.text("Ann")) == is_offered


def test_a_watcher_is_told_once_that_they_are_watching_and_why():
    party = Party("Ann", "Sam", "Kit", size=3)
    party.send("Ann", "remove", seat=2)
    party.finish_hand()
    assert party.text("Wes").count("You are watching.") == 1
    assert "You are watching. A match is on." in party.text("Wes")
    assert "The host removed you. You can ask for a seat when" in party.text("Kit")


def test_three_winners_are_listed_with_commas():
    line = tell(GameOver(None, (1, 2, 3), stopped=False), {1: "Ann", 2: "Bo", 3: "Cy"})
    assert str(line) == "Ann, Bo and Cy share the match."


def test_a_page_that_missed_more_lines_than_a_move_carries_skips_none_of_them():
    party = Party("Ann", "Sam", "Kit")
    party.connect("Wes")
    screen = Screen(visitor("Wes").person)
    screen.update(party.news)
    shown = len(party.log)
    party.next_hand()

    latest = compose(project(party.send(party.turn, "call")))

    assert len(latest.log.entries) < len(party.log) - shown
    assert "data-line" not in screen.update(latest).content
    assert screen.update(party.news).content.count("data-line") == len(party.log) - shown
