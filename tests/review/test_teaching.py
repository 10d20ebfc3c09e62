import re

import psutil
import pytest
from django.template import engines

from engine.rules import PRESETS
from tables.review import coaching
from tests.engine.helpers import stacked_pack
from tests.review.matches import cards_in, one_hand, play, random_match, read, url_of
from tests.tables.party import Party, client_of, text_of, visitor


@pytest.fixture(autouse=True)
def _fresh_coach_with_time_enough(monkeypatch):
    coaching._reviews.clear()
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 60)


def throw_a_wheel(rng, other="9s 8s 7d 6d 2h", stock="Ks Kh Qd Qc Js"):
    rng.rig(packs=[stacked_pack(["5h 4s 3d 2c As", other], stock)])
    party = Party("Ann", "Sam")
    play(party, "raise 20, raise 30, call, draw 5, pat, check, bet 20, fold")
    party.stop()
    return url_of(party)


def solo_at_the_draw(rng):
    rng.rig(packs=[stacked_pack(["Ks 7h 4d 3c As", "8 6 4 3 2"])])
    party = Party("Ann", computers=["regular"])
    party.play_until(lambda match: match.hand.phase == "draw")
    return party


def test_throwing_a_wheel_away_is_the_worst_decision_and_links_to_its_step(rng):
    url = throw_a_wheel(rng)

    page = client_of("Ann").get(f"{url}coach").text

    assert re.search(
        r"Worst decision · Hand 1 5 4 3 2 A Cost .*? You: Draw 5 .* Stand pat", text_of(page)
    )
    assert re.search(r'href="(.*?)"', page)[1] == f"{url}1/?step=3"
    assert "Ann to draw" in read("Ann", f"{url}1/?step=3")
    figures = re.search(
        r"Result (\S+) Your play (\S+) Your cards (\S+) The rest (\S+)", text_of(page)
    ).groups()
    result, skill, luck, others = (int(figure.replace("−", "-")) for figure in figures)
    assert (result, skill + luck + others) == (-30, -30)
    assert skill < -20


def test_the_replayers_coach_has_a_note_for_each_of_my_decisions(rng):
    page = client_of("Ann").get(f"{throw_a_wheel(rng)}1/coach").text

    assert re.findall(r'data-faced="(\d+)"', page) == ["1", "3", "5", "7"]
    assert "7 or better 100% Eight 0%" in text_of(page)


def test_cards_that_i_could_not_see_change_no_word_of_the_coach(rng):
    urls = [throw_a_wheel(rng), throw_a_wheel(rng, other="Kd Kc Th Td 9c")]

    for tail in ("coach", "1/coach"):
        assert read("Ann", urls[0] + tail) == read("Ann", urls[1] + tail)


def test_the_coach_waits_for_the_end_of_a_match_against_a_person(rng):
    party = one_hand(rng)
    url = url_of(party)
    for tail in ("coach", "1/coach"):
        assert read("Ann", url + tail).endswith("the coach opens when it is over.")
    party.stop()

    assert "Your play" in read("Ann", f"{url}coach")
    assert "only of hands in which you held cards" in read("Kit", f"{url}coach")


def test_a_newcomer_who_waits_to_be_dealt_in_shuts_the_coach_and_the_hints():
    party = Party("Ann", computers=["regular"], rules=PRESETS["california"])
    party.next_hand()
    assert "Your play" in read("Ann", f"{url_of(party)}coach")

    party.send("Kit", "sit", name="Kit")
    party.send("Ann", "answer", asker=party.room.tag(visitor("Kit").person), yes=True)

    assert "opens when it is over" in read("Ann", f"{url_of(party)}coach")
    assert read("Ann", f"{party.url}hint") == "Hints are for a match against computers alone."


def test_the_pages_do_no_coaching_and_the_coach_works_a_slice_at_a_time(monkeypatch):
    url = url_of(random_match(0, "Ann", "Sam"))
    read("Ann", url)
    read("Ann", f"{url}1/")
    assert len(coaching._reviews) == 0
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 0)

    answers = [read("Ann", f"{url}coach") for _ in range(7)]

    assert answers[:5] == [f"The coach has looked at {n} of 6 hands…" for n in range(1, 6)]
    assert "over 6 hands" in answers[5]
    assert answers[6] == answers[5]
    assert len(coaching._reviews) == 6


def test_a_busy_coach_asks_the_page_to_come_again(rng, monkeypatch):
    url = throw_a_wheel(rng)
    monkeypatch.setattr(coaching, "_QUEUE_SECONDS", 0)

    with coaching._thinking:
        assert f'hx-get="{url}coach"' in client_of("Ann").get(f"{url}coach").text


def test_a_busy_coach_says_so_in_place_of_a_hint(rng, monkeypatch):
    party = solo_at_the_draw(rng)
    monkeypatch.setattr(coaching, "_QUEUE_SECONDS", 0)

    with coaching._thinking:
        assert read("Ann", f"{party.url}hint") == "The coach is busy. Ask again in a moment."


def test_the_coach_thinks_at_a_low_priority_in_a_process_that_is_replaced_if_it_dies(rng):
    url = f"{solo_at_the_draw(rng).url}hint"
    first = read("Ann", url)
    process = coaching._analyst.process
    assert psutil.Process(process.pid).nice() > psutil.Process().nice()

    process.kill()
    process.wait()

    assert read("Ann", url) == first
    coaching._analyst.process.stdin.close()
    assert coaching._analyst.process.wait(60) == 0


@pytest.mark.parametrize(("seed", "preset"), [(2, "california"), (6, "no-limit")])
def test_the_coach_reads_a_wild_match(rng, seed, preset):
    rng.rig(seed)
    url = url_of(random_match(seed, "Ann", "Sam", "Kit", rules=PRESETS[preset]))

    assert "The coach finds " in read("Ann", f"{url}coach")
    assert "What each move is worth" in read("Ann", f"{url}1/coach")


def test_a_hint_gives_experts_move_and_the_exact_odds(rng):
    page = client_of("Ann").get(f"{solo_at_the_draw(rng).url}hint").text

    assert "What Expert would do Draw 1" in text_of(page)
    # Twelve of the 47 unseen cards are a two, a five or a six, and twelve pair the hand.
    assert "7 or better 25.5% Eight 8.5% Nine 8.5% 10 to K 31.9% Pair+ 25.5%" in text_of(page)
    assert cards_in(page) == {"Ks", "7h", "4d", "3c", "As"}


def test_nobody_gets_a_hint_but_the_holder_of_the_cards_on_their_turn(rng):
    party = solo_at_the_draw(rng)
    url, nothing = f"{party.url}hint", "There is a hint only when it is your turn."
    assert read("Kit", url) == nothing

    party.send("Ann", "pause", on=True)
    party.send("Max", "reclaim", seat=0)
    party.send("Ann", "answer", asker=party.room.tag(visitor("Max").person), seat=0, yes=True)

    assert party.match.hand.turn == 0
    assert [read(name, url) for name in ("Ann", "Max")] == [nothing, nothing]
    waiting = Party("Ann", start=False)
    assert read("Ann", f"{waiting.url}hint") == nothing


def test_there_is_no_hint_on_a_computers_turn(rng):
    party = solo_at_the_draw(rng)
    play(party, "draw 1")

    assert read("Ann", f"{party.url}hint") == "There is a hint only when it is your turn."


def test_only_a_small_cost_is_given_to_a_tenth_of_a_chip():
    cost = engines["jinja2"].get_template("review/advice.html").template.module.cost
    assert [cost(chips) for chips in (0.96, 2.34, 535_253.4)] == [
        "Cost 1 chip",
        "Cost 2.3 chips",
        "Cost 535,253 chips",
    ]
