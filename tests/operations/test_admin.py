import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test import Client

from engine.cards import card_name
from tables.models import Block, Connection, GameRecord, HandRecord, Message, Person, Share, Table
from tables.models.events import Change, Evicted
from tables.play import loans, transaction
from tests.operations.commands import PASSWORD
from tests.people.browsers import join
from tests.refusing import refused
from tests.tables.party import Party, client_of, secret_of, text_of, visitor

pytestmark = pytest.mark.django_db(transaction=True)

TABLES, PEOPLE, MESSAGES, BLOCKS = (
    f"/admin/tables/{kind}/" for kind in ("table", "person", "message", "block")
)


@pytest.fixture(autouse=True)
def _quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def announced():
    rooms = []

    def announce(room, **_):
        assert not connection.in_atomic_block, "announced before the commit"
        rooms.append(room)

    transaction.table_changed.connect(announce)
    yield rooms
    transaction.table_changed.disconnect(announce)


def act(client, page, action, *rows, **more):
    data = {"action": action, "_selected_action": [getattr(row, "pk", row) for row in rows]}
    response = client.post(page, data | more, follow=True)
    assert response.status_code == 200
    return text_of(response.text)


def log_in(name, password, address="192.0.2.1"):
    data = {"username": name, "password": password}
    return Client().post("/admin/login/", data, REMOTE_ADDR=address)


def test_no_account_exists_and_only_the_operator_gets_past_the_login(client):
    assert not User.objects.exists()
    clerk = Client()
    clerk.force_login(User.objects.create_user("clerk", is_staff=True))
    for page in ("/admin/", TABLES, PEOPLE, MESSAGES, f"{BLOCKS}add/"):
        assert client.get(page).url.startswith("/admin/login/")
        assert clerk.post(page).url.startswith("/admin/login/")


def test_an_address_gets_ten_tries_at_the_login():
    User.objects.create_superuser("op", password=PASSWORD)
    assert {log_in("op", "wrong").status_code for _ in range(10)} == {200}

    refused = log_in("op", PASSWORD)

    assert refused.status_code == 429
    assert "10 times in 15 minutes" in refused.text
    assert log_in("op", PASSWORD, "192.0.2.2").url == "/admin/"


def test_an_account_gets_a_hundred_tries_from_all_addresses_however_it_is_spelt():
    for number in range(100):
        assert log_in([" op", "ｏp"][number % 2], "wrong", f"192.0.2.{number}").status_code == 200
    assert log_in("op", "wrong", "192.0.2.200").status_code == 429


def test_no_page_of_the_admin_holds_a_card_a_token_or_anything_inline(admin_client):
    party = Party("Ann", "<b>Sam")
    party.next_hand()
    party.send("Ann", "say", text="<script>hello")
    with transaction.locked(party.table.pk) as room:
        loans.make_link(room, visitor("Ann"))
    Block.objects.create(person=visitor("Kit").person)
    hidden = [party.table.token, GameRecord.objects.get().token, party.seat("Ann").link_digest]
    hidden += [secret_of("Ann"), "Snapshot", "Dealt", '"format"', "<b>Sam", "<script>hello"]
    cards = [card for player in party.match.hand.players for card in player.cards]
    # Quoted on both sides, since a random token can end in a card's two letters.
    hidden += [form for card in cards for form in (card_name(card), f";{card}&", f'"{card}"')]

    # No link leads to the last three.
    unseen = {"/admin/", f"{PEOPLE}{visitor('Ann').person}/change/"}
    unseen |= {f"{MESSAGES}{Message.objects.get().pk}/change/"}
    unseen |= {f"/admin/tables/connection/{party.leases['Ann']}/change/"}
    seen = set()
    while unseen:
        seen.add(address := unseen.pop())
        page = admin_client.get(address)
        assert page.status_code == 200, address
        assert [word for word in hidden if word in page.text] == [], address
        assert not re.search(r"<style|<script>| style=| on\w+=", page.text), address
        links = map(unescape, re.findall(r'href="(/admin/[^"]*)"', page.text))
        unseen |= {link for link in links if "_changelist_filters" not in link} - seen

    assert {f"{TABLES}{party.table.pk}/{page}/" for page in ("change", "delete")} <= seen


def test_the_admin_does_not_lead_to_a_private_table(admin_client):
    table = Party("Ann", "Sam").table
    kind = ContentType.objects.get_for_model(Table)
    assert admin_client.get(f"/admin/r/{kind.pk}/{table.pk}/").status_code == 404


@pytest.mark.parametrize("lookup", ["snapshot__contains", "token__startswith", "rules__contains"])
def test_the_address_cannot_filter_on_a_hidden_column(admin_client, lookup):
    assert admin_client.get(TABLES, {lookup: "a"}).status_code == 400


def test_a_table_is_found_by_whatever_a_complaint_would_quote(admin_client):
    party, _ = Party("Ann", "Sam"), Party("Kit", "Lee")
    number, review = party.table.pk, GameRecord.objects.get(table=party.table).get_absolute_url()

    def found(term):
        return list(admin_client.get(TABLES, {"q": term}).context["cl"].result_list)

    links = [f" <https://example.com{party.url}?from=chat>. ", party.url.upper(), review]
    for term in [*links, "sAM", str(number), f"Table {number}"]:
        assert found(term) == [party.table], term
    assert found("9" * 30) == found("%") == []


def test_a_closed_table_stops_and_plays_on_when_it_is_reopened(admin_client, announced):
    party = Party("Ann", "Sam")

    assert f"Closed: {party.table}." in act(admin_client, TABLES, "close", party.table)

    assert announced[-1].table.closed
    assert party.room.table.due_at is None
    assert client_of("Ann").get(party.url).status_code == 410
    with refused("closed"):
        party.step()
    act(admin_client, TABLES, "reopen", party.table)
    party.finish_match()


def test_an_unlisted_table_leaves_the_home_page(admin_client, client):
    party = Party("Ann", start=False)
    party.send("Ann", "set_listed", on=True)
    assert party.url in client.get("/").text

    act(admin_client, TABLES, "unlist", party.table)

    assert party.url not in client.get("/").text
    assert party.log[-1] == "The site’s operator has unlisted the table."


def test_the_host_cannot_list_a_table_again_until_the_operator_allows_it(admin_client):
    party = Party("Ann", start=False)

    act(admin_client, TABLES, "unlist", party.table)

    assert "operator has barred" in party.refusal("Ann", "set_listed", on=True)
    assert "List publicly" not in party.text("Ann")
    act(admin_client, TABLES, "allow_listing", party.table)
    party.send("Ann", "set_listed", on=True)


def test_close_on_a_tables_own_page_closes_it(admin_client):
    party = Party("Ann", "Sam")

    def press(label):
        page = admin_client.get(f"{TABLES}{party.table.pk}/change/").text
        assert ">Close<" not in page
        address, row, action = re.search(
            rf'action="({TABLES}[^"]*)".*?_selected_action" value="(\d+)".*?value="(\w+)">{label}',
            page,
            re.DOTALL,
        ).groups()
        return act(admin_client, address, action, row)

    assert f"Closed: {party.table}." in press("Close this table")
    assert party.room.table.closed
    press("Reopen this table")
    press("Unlist it")
    assert (party.room.table.closed, party.room.table.barred_from_list) == (False, True)


@pytest.mark.parametrize(("whom", "span"), [("person", "For good"), ("address", "A day")])
def test_a_block_link_offers_a_person_for_good_and_an_address_for_a_day(admin_client, whom, span):
    assert f" selected>{span}<" in admin_client.get(f"{BLOCKS}add/", {whom: "x"}).text


def test_deleting_a_message_quotes_it_in_the_question_but_not_in_the_history(admin_client):
    Party("Ann", "Sam").send("Sam", "say", text="<b>rude")
    message = Message.objects.get()
    single = f"{MESSAGES}{message.pk}/delete/"

    assert "Sam: <b>rude" in act(admin_client, MESSAGES, "delete_selected", message)
    assert "Sam: <b>rude" in text_of(admin_client.get(single).text)
    admin_client.post(single, {"post": "yes"})
    assert "rude" not in LogEntry.objects.get().object_repr


@pytest.mark.parametrize("id", ["9" * 19, "9" * 32 + "0", "-1", "\x00", "１"])
def test_an_id_that_no_row_could_have_is_refused_on_every_page(admin_client, id):
    for page in (TABLES, PEOPLE, MESSAGES, BLOCKS, "/admin/tables/connection/"):
        for owner in ("table", "person"):
            assert admin_client.get(page, {owner: id}).status_code == 400
        selected = {"action": "delete_selected", "_selected_action": id}
        assert admin_client.post(page, selected).status_code == 400
        assert admin_client.get(f"{page}{id}/change/").url == "/admin/"


def test_deleting_a_table_asks_first_and_works_even_if_its_snapshot_is_broken(admin_client):
    party, other, third = Party("Ann", "Sam"), Party("Kit", "Lee"), Party("Max", "Ned")
    party.finish_match()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tables_table SET snapshot = 'broken'")

    assert "Hands: 6" in act(admin_client, TABLES, "delete_selected", party.table)
    assert Table.objects.count() == 3
    act(admin_client, TABLES, "delete_selected", party.table, post="yes")
    admin_client.post(f"{TABLES}{third.table.pk}/delete/", {"post": "yes"})

    assert list(Table.objects.values_list("pk", flat=True)) == [other.table.pk]
    assert not HandRecord.objects.exists()


def test_no_form_can_save_a_table(admin_client):
    party = Party("Ann", "Sam")
    assert admin_client.post(f"{TABLES}{party.table.pk}/change/", {"listed": 1}).status_code == 403


def test_removed_messages_leave_every_screen(admin_client, announced):
    party = Party("Ann", "Sam")
    for text in ("rude", "polite", "ruder"):
        party.send("Sam", "say", text=text)
    rude, polite, ruder = Message.objects.order_by("pk")

    act(admin_client, MESSAGES, "delete_selected", rude, post="yes")
    admin_client.post(f"{MESSAGES}{ruder.pk}/delete/", {"post": "yes"})

    assert list(Message.objects.all()) == [polite]
    assert [Change.CHAT in room.events for room in announced[-2:]] == [True, True]


def test_a_removed_name_is_gone_from_the_table_and_from_the_admins_own_history(admin_client):
    party = Party("Ann", "Rudeword")
    assert "Rudeword" in admin_client.get(PEOPLE, {"q": "rude"}).text

    act(admin_client, PEOPLE, "remove_names", visitor("Rudeword").person)

    assert "Rudeword" not in party.text("Ann")
    assert "Rudeword" not in LogEntry.objects.get().object_repr


def test_a_blocked_person_is_turned_out_until_the_block_is_lifted(admin_client, announced):
    party, sam = Party("Ann", "Sam"), visitor("Sam").person

    admin_client.post(f"{BLOCKS}add/", {"person": sam, "hours": 0})

    assert list(announced[-1].snapshot.present) == [visitor("Ann").person]
    assert Evicted(visitor("Sam").device) in announced[-1].events
    with refused("blocked"):
        party.connect("Sam")
    act(admin_client, BLOCKS, "delete_selected", Block.objects.get(until=None), post="yes")
    party.connect("Sam")


def test_an_address_is_blocked_for_a_time(admin_client, time):
    party = Party("Ann", "Sam")

    admin_client.post(f"{BLOCKS}add/", {"address": " 192.0.2.1 ", "hours": 1})

    assert Block.objects.get().until == time.now + timedelta(hours=1)
    assert not Connection.objects.exists()
    with refused("blocked"):
        party.connect("Kit")
    time.passes(3601)
    party.connect("Kit")


@pytest.mark.parametrize("typed", ["2001:DB8:0:1::7", "[2001:db8:0:1::7]", "2001:db8:0:1::/64"])
def test_an_ipv6_address_is_blocked_as_the_network_that_its_visitors_have(admin_client, typed):
    admin_client.post(f"{BLOCKS}add/", {"address": typed, "hours": 24})
    assert Block.objects.get().address == "2001:db8:0:1::/64"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Give a person or an address."),
        ({"person": "Sam"}, "That is not a person’s id."),
        ({"address": "192.0.2.0/24"}, "Give one address"),
        ({"address": "192.0.2.1", "hours": 0}, "Addresses change hands"),
    ],
)
def test_a_block_that_would_not_do_what_was_meant_is_refused(admin_client, fields, reason):
    assert reason in admin_client.post(f"{BLOCKS}add/", {"hours": 24} | fields).text
    assert not Block.objects.exists()


def test_a_name_that_is_no_longer_in_use_is_found_by_itself_and_by_any_link(admin_client):
    party = Party("Ann", "Rudeword")
    party.finish_hand()
    review = GameRecord.objects.get().get_absolute_url()
    client_of("Ann").post(f"{review}1/share")
    party.send("Rudeword", "leave")
    party.send("Ann", "return_to_lobby")
    Party("Kit", start=False).send("Rudeword", "sit", name="Angel")

    join("Rudeword", "Rudeword’s phone")

    def found(page, term):
        return set(admin_client.get(page, {"q": term}).context["cl"].result_list)

    rude = Person.objects.get(name="Angel")
    assert found(PEOPLE, "rudew") == {rude}
    assert "Angel, Rudeword" in text_of(admin_client.get(PEOPLE, {"q": "rudew"}).text)
    for term in ("rudew", party.url, f"{review}1/?step=2", Share.objects.get().get_absolute_url()):
        assert found(TABLES, term) == {party.table}, term
        assert found(PEOPLE, term) <= {rude, party.table.host}, term
        assert rude in found(PEOPLE, term), term

    act(admin_client, PEOPLE, "remove_names", rude)
    assert "Rudeword" not in client_of("Ann").get(review).text


def test_clearing_a_log_takes_the_names_that_stood_only_there(admin_client):
    party = Party("Ann", "Rudeword", start=False)
    party.send("Rudeword", "leave")
    act(admin_client, TABLES, "clear_log", party.table)
    assert (party.log, [alias.name for alias in party.table.aliases.all()]) == ([], ["Ann"])
