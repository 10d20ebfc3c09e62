import re

import pytest

from engine.events import Move
from engine.rules import PRESETS, Rules
from engine.view import view_of
from tables.models import Alias, StandingRecord
from tables.review.perspectives import Perspective, players_of
from tables.review.steps import Replay
from tables.review.views.replayer import STEPS_A_FETCH
from tests.engine.helpers import finished_hands, stacked_pack
from tests.review.matches import cards_in, one_hand, play, read, record_of, url_of
from tests.tables.party import Party, client_of, text_of, visitor


def now(name, url):
    page = client_of(name).get(url).text
    return text_of(re.search(r'id="now"[^>]*>(.*?)</div>', page, re.DOTALL)[1])


def test_each_step_tells_its_move_with_the_pot_and_the_price(rng):
    url = f"{url_of(one_hand(rng))}1/"

    assert [now("Kit", f"{url}?step={step}") for step in range(8)] == [
        "The cards are dealt. Pot 15 · Sam needs 5 to call, at 3 to 1",
        "Sam raises to 20. Pot 30 · Ann needs 10 to call, at 3 to 1",
        "Ann calls 10. Pot 40 · Ann to draw",
        "Ann draws one. Pot 40 · Sam to draw",
        "Sam draws one. Pot 40 · Ann to act, with nothing to call",
        "Ann bets 20. Pot 60 · Sam needs 20 to call, at 3 to 1",
        "Sam calls 20. Pot 80",
        "Ann shows eight-low, 8-6-4-3-A. Sam shows jack-low, J-9-5-3-2."
        " Ann wins the pot, 80, with eight-low, 8-6-4-3-A. Pot 80",
    ]


def test_an_opponents_cards_are_in_no_page_before_the_showdown_step(rng):
    url = f"{url_of(one_hand(rng))}1/"
    own = {"Ks", "8h", "6d", "4c", "As", "3h"}

    for step in range(7):
        page = client_of("Ann").get(f"{url}?step={step}").text
        assert cards_in(page) == own
        assert "jack-low" not in page.lower()
        assert cards_in(client_of("Kit").get(f"{url}?step={step}").text) == set()
    shown = {"Jh", "9d", "5d", "3c", "2s"}
    assert cards_in(client_of("Ann").get(f"{url}?step=7").text) == own | shown


def test_my_dealt_thrown_and_drawn_cards_are_there_also_when_i_folded(rng):
    rng.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"], "Kd")])
    party = Party("Ann", "Sam")
    play(party, "call, check, draw Ks, pat, check, bet 20, fold")

    page = read("Ann", f"{url_of(party)}1/?step=99")

    assert "Ann is dealt K♠ 8♥ 6♦ 4♣ A♠." in page
    assert "Ann throws K♠ and gets K♦." in page
    assert "king-low, K-8-6-4-A, folded" in page


def test_a_drawn_joker_shows_the_rank_that_it_has_in_the_whole_hand(rng):
    rules = PRESETS["california"]
    rng.rig(packs=[stacked_pack(["K 7 3 2 A", ""], "Jk", rules=rules)])
    party = Party("Ann", "Sam", rules=rules)
    play(party, "call, check, draw 1, pat, bet 20, fold")

    page = client_of("Ann").get(f"{url_of(party)}1/?step=3").text

    assert set(re.findall(r"Joker, playing as (\w+)", page)) == {"four"}


@pytest.mark.parametrize("seed", range(12))
def test_a_step_number_is_the_same_moment_for_every_viewer(seed):
    players = {seat: StandingRecord(seat=seat, alias=Alias(name=f"P{seat}")) for seat in range(100)}
    for hand in finished_hands(seed):
        tables = []
        for seat in (None, *view_of(hand.events, None).seats):
            events = tuple(view_of(hand.events, seat).events)
            replay = Replay(Perspective(seat, events, players, None))
            positions = replay.positions(range(replay.last + 1))
            tables.append([(f.centre, f.price, [s.stack for s in f.plates]) for f in positions])
        assert all(table == tables[0] for table in tables)
        assert len(tables[0]) == 2 + sum(isinstance(event, Move) for event in hand.events)


@pytest.mark.parametrize(("asked", "shown"), [("", 0), ("x", 0), ("-1", 0), ("3 ", 3), ("99", 7)])
def test_a_damaged_step_number_still_opens_the_hand(rng, asked, shown):
    assert f"{shown}/7" in read("Ann", f"{url_of(one_hand(rng))}1/?step={asked}")


def test_timeouts_and_computers_moves_are_marked(rng, time):
    rng.rig(packs=[stacked_pack(["K Q J 9 8", "5 4 3 2 A", "K K Q Q J"])])
    party = Party("Ann", "Sam", computers=["regular"])
    party.disconnect("Sam")
    party.send("Ann", "stand_in", seat=1)
    party.tick()
    time.passes(100)
    party.tick()

    page = client_of("Kit").get(f"{url_of(party)}1/").text
    assert "Ann folds (automatically)." in text_of(page)
    assert re.search(r"Bo</bdi> folds\. <span[^>]*A computer’s move", page)

    party.next_hand()
    party.finish_hand()
    assert re.search(r"Sam [\w ]+\. A computer played this", read("Kit", f"{url_of(party)}2/"))


def test_a_very_long_hand_comes_in_runs_of_steps_and_the_coach_passes_it_over():
    party = Party("Ann", "Sam", rules=Rules(starting_chips=5000))
    play(party, ", ".join(f"raise {to}" for to in range(20, 900, 10)) + ", fold")
    party.stop()
    url = f"{url_of(party)}1/"

    runs = [client_of("Ann").get(f"{url}steps?step={n}").text for n in (0, STEPS_A_FETCH)]

    assert re.findall(r'data-step="(\d+)"', "".join(runs)) == [str(n) for n in range(91)]
    assert "passes over a hand with more than 40 decisions" in read("Ann", f"{url}coach")


def test_cards_belong_to_whoever_held_them_and_not_to_the_seat(rng):
    party = one_hand(rng)
    party.send("Max", "reclaim", seat=1)
    party.send("Ann", "answer", asker=party.room.tag(visitor("Max").person), seat=1, yes=True)
    party.connect("Max")
    party.next_hand()
    party.finish_hand()
    url = url_of(party)

    assert "as you saw it" in read("Sam", f"{url}1/")
    assert "as you saw it" in read("Max", f"{url}2/")
    for name, number in (("Max", 1), ("Sam", 2)):
        assert cards_in(client_of(name).get(f"{url}{number}/").text) == set()


def test_the_hand_in_play_cannot_be_reviewed(rng):
    party = one_hand(rng)
    party.next_hand()

    for tail in ("", "steps", "coach", "export.json"):
        response = client_of("Ann").get(f"{url_of(party)}2/{tail}")
        assert response.status_code == 404
        assert "no finished hand 2" in response.text


def share(name, party, **fields):
    response = client_of(name).post(f"{url_of(party)}1/share", fields, follow=True)
    found = re.search(r'id="share-link" value="http://testserver(/h/\w+/)', response.text)
    return found and found[1]


def test_a_share_link_shows_one_hand_with_my_cards_until_i_revoke_it(rng):
    party = one_hand(rng)
    link = share("Ann", party)
    assert share("Ann", party) == link

    page = client_of("Sam").get(link).text
    assert cards_in(page) == {"Ks", "8h", "6d", "4c", "As", "3h"}
    assert "as Ann saw it" in text_of(page)
    assert record_of(party).token not in page
    assert "Revoke" not in page
    assert "p1 sd Ks" in client_of("Kit").get(f"{link}export.phh").text

    share("Sam", party, revoke="")
    assert client_of("Kit").get(link).status_code == 200
    assert share("Ann", party, revoke="") is None
    for tail in ("", "steps", "export.txt"):
        assert client_of("Kit").get(link + tail).status_code == 404
    assert share("Ann", party) != link


def test_a_watcher_has_no_cards_to_share(rng):
    assert client_of("Kit").post(f"{url_of(one_hand(rng))}1/share").status_code == 409


def test_the_price_counts_only_what_a_short_stack_can_win(rng):
    party = Party("Ann", "Sam", rules=PRESETS["no-limit"])
    play(party, "raise 300, raise 500, fold")
    party.next_hand()
    play(party, "raise 800, fold")
    hand = record_of(party).hands.get(number=2)

    (position,) = Replay(Perspective.of(hand, None, players_of(hand.game))).positions(range(1, 2))

    assert (position.price.to_call, position.price.to_win) == (190, 210)
