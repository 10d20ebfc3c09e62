"""Reports, from a table's menu to the operator's queue."""

import re
from html import unescape

import pytest

from tables.models import Message, Report
from tables.operations import expiry, metrics
from tests.tables.party import Party, RingParty, client_of, text_of, visitor

pytestmark = pytest.mark.django_db

QUEUE = "/admin/tables/report/"


@pytest.fixture
def party():
    party = Party("Ann", "<b>Rude</b>", computers=["casual"])
    party.send("<b>Rude</b>", "say", text="<i>You fool</i>")
    party.send("Ann", "say", text="Oh dear")
    return party


def choices(party, name):
    html = client_of(name).get(f"{party.url}report").text.partition("</select>")[0]
    return {text_of(label): value for value, label in re.findall(r'value="(\w+)">(.*?)<', html)}


def report(party, name="Ann", whom="<b>Rude</b>", **fields):
    form = {"about": choices(party, name)[whom], "reason": "chat"} | fields
    return text_of(client_of(name).post(f"{party.url}report", form).text)


def press(admin_client, label):
    (path,) = re.findall(rf'formaction="([^"]*)"[^>]*>{label}<', admin_client.get(QUEUE).text)
    assert admin_client.get(path).status_code == 405
    return admin_client.post(path, follow=True).text


def open_reports():
    found = metrics.SiteCollector(redis_is_up=True).collect()
    return next(each.samples[0].value for each in found if each.name == "lowball_reports_open")


def test_anybody_can_report_any_other_person_even_one_who_left_or_the_table(party):
    party.send("<b>Rude</b>", "leave")
    assert list(choices(party, "Ann")) == ["<b>Rude</b>", "The whole table"]
    version = party.room.table.version
    assert report(party, "Kit").startswith("Thank you.")
    assert (open_reports(), party.room.table.version) == (1, version)


def test_a_report_about_nobody_here_keeps_what_was_typed(party):
    elsewhere = Party("Max", start=False).seat("Max").alias_id
    form = {"about": elsewhere, "reason": "name", "note": "Look at this"}
    page = client_of("Ann").post(f"{party.url}report", form).text
    assert "Choose a person, or the whole table." in page
    assert ('value="Look at this"' in page, Report.objects.count()) == (True, 0)


def test_a_repeat_counts_once_and_a_flood_is_refused(party):
    answers = [report(party, note=str(number // 2)) for number in range(22)]
    assert Report.objects.count() == 10
    assert answers[19].startswith("Thank you.")
    assert "You have made 10 reports in an hour." in answers[20]


def test_the_queue_shows_the_name_and_chat_as_text_with_remedies_beside_them(party, admin_client):
    report(party, note="<script>x</script>")
    page = admin_client.get(QUEUE).text
    for text in ("<b>Rude</b>", "<i>You fool</i>", "<script>x</script>"):
        assert (text in page, text in text_of(page)) == (False, True)
    assert "Oh dear" not in page
    assert f"block/add/?person={visitor('<b>Rude</b>').person}" in page

    press(admin_client, "Delete chat")
    assert list(Message.objects.values_list("text", flat=True)) == ["Oh dear"]
    assert "Rude" not in press(admin_client, "Remove name")
    assert party.seat_names[1] == "Anonymous"
    assert "Anonymous" not in press(admin_client, "Done")
    assert "Anonymous" in admin_client.get(f"{QUEUE}?state=done").text
    assert open_reports() == 0


def test_a_reported_table_can_be_unlisted_or_closed_from_the_queue(party, admin_client):
    report(party, whom="The whole table", reason="other")
    assert "Oh dear" in admin_client.get(QUEUE).text
    press(admin_client, "Unlist table")
    press(admin_client, "Close table")
    assert (party.room.table.barred_from_list, party.room.table.closed) == (True, True)


def test_only_the_operator_applies_a_remedy(party, client):
    report(party)
    response = client.post(f"{QUEUE}{Report.objects.get().pk}/remedy/delete-chat/")
    assert (response.url.startswith("/admin/login/"), Message.objects.count()) == (True, 2)


def test_reports_expire_with_the_chat(time, party):
    report(party)
    for days, left in ((29, 1), (2, 0)):
        time.passes(days * 24 * 3600)
        list(expiry.batches())
        assert (Report.objects.count(), Message.objects.count()) == (left, 2 * left)


def test_only_the_host_is_offered_the_name_of_somebody_who_asks_for_a_seat():
    party = RingParty("Ann", "Sam")
    party.send("Ann", "require_approval", on=True)
    party.arrive("Kit")
    assert ["Kit" in choices(party, name) for name in ("Ann", "Sam")] == [True, False]


def test_the_block_form_names_the_person_and_the_queue_then_shows_the_block(party, admin_client):
    report(party)
    form = unescape(re.search(r'href="([^"]+)">Block person', admin_client.get(QUEUE).text)[1])

    page = admin_client.get(form).text
    assert ("<b>Rude</b>" in page, "This is <b>Rude</b>" in text_of(page)) == (False, True)
    block = {"person": visitor("<b>Rude</b>").person, "hours": 0}

    queue = text_of(admin_client.post(form, block, follow=True).text)
    assert ("Blocked" in queue, "Block person" in queue) == (True, False)
