"""Public tables: "Play now", the computers that fill them, and what guards strangers."""

import re

import pytest

from engine.refusals import RefusedError
from tables.guards.refusals import Why
from tables.models import Block, Person, Seat, Table
from tables.operations import expiry, moderation
from tables.people import merging
from tables.play import presence
from tests.tables.party import client_of, fold, text_of, visitor
from tests.tables.strangers import play_now

PEOPLE = ("Ann", "Sam", "Kit", "Lee", "Wes", "Max", "Zed")


def to_the_turn_of(party, name):
    seat = party.seat(name).number
    party.play_until(lambda game: game.hand.turn == seat)


def test_on_an_empty_site_one_press_deals_cards_among_marked_computers():
    client = client_of("Ann")
    page = client.get(client.post("/play-now", {"name": "Ann", "ante": "nonsense"}).url).text

    assert 'class="own' in page
    assert "Public table" in text_of(page)
    assert len(re.findall('<div class=plate><i class="portrait [^"]* robot"', page)) == 3
    assert "Host" not in text_of(page)
    table = Table.objects.get()
    assert (table.turn_seconds, table.rules, table.is_ring) == (30, Table().rules, True)


def test_a_name_that_is_too_long_gets_the_form_back():
    response = client_of("Ann").post("/play-now", {"name": "n" * 21})
    assert (response.status_code, Table.objects.count()) == (400, 0)
    assert "20 characters" in response.text


def test_a_computer_gives_way_between_hands_for_each_person_and_comes_back(time):
    party = play_now("Ann")
    play_now("Sam")
    assert party.seated == ["Ann", "Bo", "Cleo", "Dex", "Sam"]
    party.finish_hand()
    assert party.seated == ["Ann", "Bo", "Cleo", "Sam"]
    assert "Dex, a computer, gives way to a person." in party.log
    stack = party.row("Dex")[2]

    party.send("Sam", "leave")
    assert party.seated == ["Ann", "Bo", "Cleo", "Dex"]
    assert party.row("Dex")[2] == stack


def test_six_strangers_in_one_hand_share_a_table_and_the_seventh_opens_another(time):
    parties = [play_now(name) for name in PEOPLE]
    first = parties[0]
    assert [party.url == first.url for party in parties] == [True] * 6 + [False]
    assert "You are number 3 on the waiting list." in first.text("Max")
    first.finish_hand()
    assert first.seated == list(PEOPLE[:6])


def test_play_now_chooses_the_table_with_the_most_people(time):
    first = play_now("Ann")
    moderation.set_closed(first.table.pk, closed=True)
    second = play_now("Sam")
    play_now("Kit")
    moderation.set_closed(first.table.pk, closed=False)
    assert play_now("Lee").url == second.url != first.url


def test_one_address_has_three_seats_at_a_table_and_its_others_sit_at_another(time):
    parties = [play_now(name, "192.0.2.1") for name in PEOPLE[:5]]
    assert [party.url for party in parties] == [parties[0].url] * 3 + [parties[3].url] * 2
    assert parties[0].url != parties[3].url
    assert parties[0].refusal("Max", "sit").startswith("3 people from your network")
    assert play_now("Max").url == parties[0].url


def test_one_person_holds_one_public_seat(time):
    first = play_now("Ann")
    assert play_now("Ann").url == first.url
    moderation.unlist(first.table.pk)
    second = play_now("Sam")
    assert "another public table" in second.refusal("Ann", "sit")
    assert Seat.objects.filter(person=visitor("Ann").person).count() == 1


def test_somebody_who_sat_elsewhere_drops_off_a_waiting_list(time):
    first = next(iter([play_now(name) for name in PEOPLE[:4]]))
    moderation.unlist(first.table.pk)
    assert play_now("Lee").url != first.url
    first.finish_hand()
    assert ("Lee" in first.seated, first.room.snapshot.waiting_list) == (False, [])


def test_two_browsers_that_become_one_person_keep_one_public_seat(time):
    first = play_now("Ann")
    moderation.unlist(first.table.pk)
    second = play_now("Sam")
    merging.merge(visitor("Sam").person, visitor("Ann").person)
    assert (len(first.room.human_seats), second.room.human_seats) == (1, [])


def test_a_seat_at_a_closed_table_keeps_nobody_from_playing(time):
    first = play_now("Ann")
    moderation.set_closed(first.table.pk, closed=True)
    assert play_now("Ann").url != first.url


def test_nobody_is_the_host_or_becomes_it(time):
    party = play_now("Ann")
    play_now("Sam")
    time.passes(61)
    party.tick()
    for do, fields in (("pause", {"on": True}), ("lock", {"on": True}), ("remove", {"seat": 1})):
        assert party.refusal("Ann", do, **fields) == "Only the host can do that."
    assert party.refusal("Kit", "reclaim", seat=0) == "That cannot be done at a public table."
    assert client_of("Ann").post(f"{party.url}seat-link").status_code == 409
    assert "Hint" not in party.text("Ann").partition("Your turn")[2]


@pytest.mark.parametrize(("how", "seconds"), [("away", 300), ("offline", 120)])
def test_the_absent_are_stood_up_and_the_game_ends_with_the_last_person(time, how, seconds):
    party = play_now("Ann")
    party.send("Ann", "sit_out") if how == "away" else party.disconnect("Ann")
    time.passes(seconds - 1)
    party.tick()
    assert "Ann" in party.seated
    time.passes(1)
    party.tick()
    assert "Ann has been gone too long, and loses the chair." in party.log

    party.finish_match()
    assert not party.match.hand.events[-1].refunded
    assert "Play now" in party.text("Ann")
    assert "closing" in party.refusal("Kit", "sit")
    assert play_now("Ann").url != party.url


def test_a_lone_person_has_the_clock_too(time):
    party = play_now("Ann")
    to_the_turn_of(party, "Ann")
    time.passes(90)
    party.tick()
    assert party.seat("Ann").timeouts_in_a_row == 1


def test_somebody_who_never_connects_is_not_dealt_in(time):
    party = play_now("Ann")
    play_now("Sam", connect=False)
    for _ in range(5):
        party.next_hand()
        assert "Sam" not in party.dealt


@pytest.mark.parametrize(("seconds", "has_company", "stays"), [(21, 1, 0), (19, 1, 1), (21, 0, 1)])
def test_a_staller_is_warned_and_then_loses_the_chair(time, seconds, has_company, stays):
    party = play_now("Ann")
    if has_company:
        play_now("Sam")
    warned = False
    for _ in range(5):
        to_the_turn_of(party, "Ann")
        time.passes(seconds)
        party.step()
        warned |= "Please play faster" in party.text("Ann")

    assert ("Ann" in party.seated, warned) == (stays, not stays)
    if not stays:
        assert party.refusal("Ann", "sit") == "You lost your chair here for slow play."
        assert play_now("Ann").url != party.url


def test_coming_back_after_every_timeout_is_stalling(time):
    party = play_now("Ann")
    play_now("Sam")
    for _ in range(3):
        to_the_turn_of(party, "Ann")
        time.passes(90)
        party.tick()
        if (seat := party.seat("Ann")) and seat.away:
            party.send("Ann", "back")
    assert "Ann has kept the table waiting, and loses the chair." in party.log


def test_leaving_and_sitting_again_does_not_clear_a_stallers_record(time):
    party = play_now("Ann")
    play_now("Sam")
    for _ in range(4):
        to_the_turn_of(party, "Ann")
        time.passes(21)
        party.step(fold)
    party.send("Ann", "sit_out")
    party.send("Ann", "leave")
    party.send("Ann", "sit")
    assert "Please play faster" in party.text("Ann")


def test_chat_has_only_the_phrases_unless_the_operator_allows_more(settings):
    party = play_now("Ann")
    party.send("Ann", "say", text="Nice hand")
    assert "ready-made" in party.refusal("Ann", "say", text="Buy my coins")
    assert "only the players" in party.refusal("Kit", "say", text="Nice hand")
    assert "say-text" not in party.html("Ann")
    settings.PUBLIC_FREE_CHAT = True
    party.send("Ann", "say", text="Hello there")
    assert "say-text" in party.html("Ann")


def test_the_operator_can_turn_public_tables_off(settings, time):
    party = play_now("Ann")
    settings.PUBLIC_TABLES = False

    page = client_of("Sam").get("/").text
    assert "Play now" not in page
    assert party.url not in page
    with pytest.raises(RefusedError) as refusal:
        play_now("Sam")
    assert refusal.value.cause is Why.PUBLIC_TABLES_OFF
    party.finish_match()
    assert (party.match.hand.number, party.room.human_seats) == (1, [])


def test_sitting_down_over_and_over_is_refused(time):
    for _ in range(60):
        play_now("Ann", connect=False)
    assert client_of("Ann").post("/play-now").status_code == 429


@pytest.mark.parametrize("how", ["closes the page", "sits out", "never arrives"])
def test_nobody_is_sent_to_a_table_where_nobody_is_playing(time, how):
    party = play_now("Ann", connect=how != "never arrives")
    if how == "never arrives":
        time.passes(15)
    else:
        time.passes(1)
        party.send("Ann", "sit_out") if how == "sits out" else party.disconnect("Ann")
    other = play_now("Sam")
    assert "Sam" in other.dealt
    assert other.url != party.url


def test_people_who_are_offline_do_not_make_a_table_the_fullest(time):
    first = play_now("Ann")
    for name in ("Sam", "Kit"):
        play_now(name, connect=False)
    moderation.set_closed(first.table.pk, closed=True)
    second = play_now("Lee")
    play_now("Wes")
    moderation.set_closed(first.table.pk, closed=False)
    assert play_now("Max").url == second.url


def test_a_computer_keeps_company_with_a_person_whose_fellows_all_sit_out(time):
    party, *_ = [play_now(name) for name in PEOPLE[:4]]
    party.finish_hand()
    assert party.seated == list(PEOPLE[:4])
    for name in PEOPLE[1:4]:
        party.send(name, "sit_out")
    party.next_hand()
    assert party.dealt == {"Ann", "Bo"}


def test_strangers_do_not_wait_out_the_time_bank_of_somebody_who_is_offline(time):
    party = play_now("Ann")
    play_now("Sam")
    to_the_turn_of(party, "Ann")
    party.disconnect("Ann")
    time.passes(30)
    party.tick()
    assert party.seat("Ann").timeouts_in_a_row == 1


def test_coming_back_for_a_moment_does_not_hold_a_chair_but_playing_does(time):
    party = play_now("Ann")
    for plays in (True, True, False):
        party.finish_hand()
        party.send("Ann", "sit_out")
        time.passes(280)
        party.send("Ann", "back")
        if plays:
            party.next_hand()
    party.send("Ann", "sit_out")
    time.passes(20)
    party.tick()
    assert "Ann" not in party.seated


def test_a_waiter_who_never_arrives_drops_off_the_list(time):
    party, *_ = [play_now(name) for name in PEOPLE[:3]]
    play_now("Lee", connect=False)
    time.passes(15)
    party.step()
    assert party.room.snapshot.waiting_list == []


def test_play_now_while_leaving_is_staying(time):
    party = play_now("Ann")
    party.send("Ann", "leave")
    assert play_now("Ann").url == party.url
    party.next_hand()
    assert "Ann" in party.dealt


def test_a_public_table_whose_game_has_expired_seats_nobody(settings, time):
    party = play_now("Ann")
    party.finish_hand()
    party.send("Ann", "leave")
    settings.RETENTION_DAYS = 1
    time.passes(2 * 24 * 3600)
    list(expiry.batches())
    assert party.match is None
    assert "closing" in party.refusal("Ann", "sit")


def test_two_browsers_at_one_table_can_become_one_person_once_one_has_left(time):
    party = play_now("Ann")
    play_now("Sam")
    party.play_until(lambda game: "Sam" in party.dealt and game.hand.is_over)
    old, new = visitor("Sam").person, visitor("Ann").person
    with pytest.raises(RefusedError) as refusal:
        merging.require_apart(old, new)
    assert refusal.value.cause is Why.AT_ONE_TABLE
    party.send("Sam", "leave")
    merging.merge(old, new)
    party.next_hand()
    assert [seat.name for seat in party.room.human_seats] == ["Ann"]


def test_somebody_blocked_on_their_turn_loses_the_chair_at_once(time):
    party = play_now("Ann")
    play_now("Sam")
    party.play_until(lambda game: "Sam" in party.dealt)
    to_the_turn_of(party, "Sam")
    seat = party.seat("Sam").number

    presence.turn_out(Block.objects.create(person=visitor("Sam").person))

    assert (party.match.hand.turn != seat, "Sam" in party.seated) == (True, False)
    page = client_of("Sam").post("/play-now")
    assert (page.status_code, "Go to the home page" in page.text) == (403, False)
    party.next_hand()
    assert "Sam" not in party.dealt


@pytest.mark.parametrize("pair", [("Sam", "phone"), ("phone", "Sam")])
def test_a_block_that_comes_with_another_browser_frees_the_chair_too(
    pair, django_capture_on_commit_callbacks
):
    party = play_now("Ann")
    play_now("Sam")
    Block.objects.create(person=Person.objects.create(pk=visitor("phone").person).pk)

    with django_capture_on_commit_callbacks(execute=True):
        merging.merge(*(visitor(name).person for name in pair))

    assert ("Ann" in party.seated, "Sam" in party.seated) == (True, False)
