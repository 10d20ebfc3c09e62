"""Choosing a language, and what it changes."""

import pytest
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext

from engine.refusals import RefusedError
from engine.rules import PRESETS
from tables import languages
from tables.guards import amounts
from tables.guards.refusals import Why
from tables.models import Person
from tables.play import presence
from tables.projection.table import project
from tables.screens import fragments
from tables.screens.frames import Screen
from tables.screens.news import compose
from tables.wording import tournaments
from tests.review.matches import one_hand, url_of
from tests.tables.party import Party, client_of, text_of, visitor

pytestmark = pytest.mark.django_db


def reconnect(party, name, language):
    party.disconnect(name)
    with translation.override(language):
        party.connect(name)
        return Screen(visitor(name).person)


@pytest.mark.parametrize(
    ("browser", "cookie", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.5", "", "de"),
        ("pt-PT", "", "pt-br"),
        ("tlh,es-419;q=0.8", "", "es"),
        ("en-US,de;q=0.5", "", "en-gb"),
        ("tlh", "", "en-gb"),
        ("de", "ja", "ja"),
        ("de", "../nonsense", "de"),
    ],
)
def test_the_language_is_the_one_chosen_or_else_the_browsers(browser, cookie, language):
    client = Client(headers={"Accept-Language": browser})
    client.cookies["lowball_language"] = cookie
    answer = client.get("/rules/")
    assert (answer.status_code, answer["Content-Language"]) == (200, language)
    assert f'<html lang="{language}">' in answer.text


def test_the_admin_and_files_for_programs_are_the_same_in_every_language(rng):
    url, client = url_of(one_hand(rng)), client_of("Ann")

    def read(path, language):
        return client.get(path, headers={"Accept-Language": language}).content

    for file in ("export.csv", "export.json", "export.phhs", "preview.png"):
        assert read(url + file, "de") == read(url + file, "en")
    assert read(f"{url}export.txt", "de") != read(f"{url}export.txt", "en")
    assert b'value="Log in"' in read("/admin/login/", "de")


def test_what_a_catalogue_lacks_is_in_english(settings, tmp_path):
    settings.LOCALE_PATHS = [tmp_path]
    page = Client(headers={"Accept-Language": "de"}).get("/?starting_chips=2000")
    assert "The worst hand wins." in page.text
    assert page["Content-Language"] == "de"


@pytest.mark.parametrize(
    ("language", "typed", "read"),
    [
        ("en-gb", "1,000", 1000),
        ("ja", "１，０００", 1000),
        ("de", "1.000", 1000),
        ("pt-br", "1.000.000,00", 1_000_000),
        ("es", "1 000", 1000),
        ("en-gb", "1.000", Why.AMBIGUOUS_AMOUNT),
        ("de", "1,000", Why.AMBIGUOUS_AMOUNT),
        ("es", "25,500", Why.AMBIGUOUS_AMOUNT),
        ("de", "1,5", Why.NOT_AN_AMOUNT),
        ("de", "20.00", Why.NOT_AN_AMOUNT),
    ],
)
def test_an_amount_is_read_as_its_reader_means_it(language, typed, read):
    with translation.override(language):
        try:
            found = amounts.require_chips(typed)
        except RefusedError as refusal:
            found = refusal.cause
    assert found == read


def test_stakes_typed_in_one_language_are_remembered_in_another():
    client = client_of("Ann")
    stakes = {"big_blind": "1.000", "starting_chips": "50.000", "joker": "true", "remember": ""}
    client.post("/", stakes, headers={"Accept-Language": "de"})
    assert "big_blind=1000&starting_chips=50000" in Person.objects.get().choices
    assert 'value="50000"' in client.get("/").text
    assert 'value="2000"' in client.get("/?starting_chips=2,000&language=de").text


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en-gb", ["1,234,567", "2.5", "50%", "1 Mar 2027"]),
        ("de", ["1.234.567", "2,5", "50\xa0%", "1. März 2027"]),
        ("ja", ["1,234,567", "2.5", "50%", "2027年3月1日"]),
    ],
)
def test_figures_and_dates_follow_the_language(language, written, time):
    day = time.now.replace(2027, 3, 1)
    with translation.override(language):
        figures = [languages.grouped(1_234_567), languages.rounded(2.5, 2), languages.percent(50)]
        assert [*figures, languages.day(day)] == written


def test_english_places_have_their_endings():
    places = [tournaments.place(n) for n in (1, 2, 3, 4, 11, 12, 21, 103, 113)]
    assert " ".join(places) == "1st 2nd 3rd 4th 11th 12th 21st 103rd 113th"


def test_each_person_gets_a_move_and_a_phrase_in_their_own_language():
    party = Party("Ann", "Sam", "Kit", rules=PRESETS["no-limit"])
    spoken = {"Ann": "de", "Sam": "ja", "Kit": "en-gb"}
    screens = {name: reconnect(party, name, language) for name, language in spoken.items()}
    folder = party.turn
    party.send(folder, "fold")
    news = compose(project(party.send("Ann", "say", text="Nice hand")))

    texts = {name: text_of(screen.update(news).content) for name, screen in screens.items()}

    for name, language in spoken.items():
        with translation.override(language):
            told = text_of(gettext("{who} folds.").format(who=f"<bdi>{folder}</bdi>"))
            assert told in texts[name]
            assert f"Ann {gettext('Nice hand')}" in texts[name]
    assert len({screen.sent["centre"] for screen in screens.values()}) == 3


def test_a_move_is_rendered_once_for_each_language_present(monkeypatch):
    party, rendered, render = Party("Ann", "Sam", "Kit", "Max"), [], fragments.render

    def counted(macro, *values):
        rendered.append((macro, languages.active()))
        return render(macro, *values)

    def centres_rendered_by_a_call():
        rendered.clear()
        news = compose(project(party.send(party.turn, "call")))
        hands = [who for screens in news.screens.values() for who in screens.private if who]
        assert sorted(hands) == sorted(party.names)
        return [language for macro, language in rendered if macro == "felt.centre"]

    monkeypatch.setattr(fragments, "render", counted)
    for name in ("Ann", "Sam", "Kit", "Max"):
        reconnect(party, name, "de")
    assert centres_rendered_by_a_call() == ["de"]
    for name in ("Ann", "Sam"):
        reconnect(party, name, "es")
    assert centres_rendered_by_a_call() == ["de", "es"]


def test_two_tabs_may_differ_and_a_socket_that_the_news_lacks_is_shut_out():
    party, ann = Party("Ann", "Sam"), visitor("Ann")
    with translation.override("de"):
        lease, _ = presence.connect(party.table.pk, ann)
    assert all(party.news.screen(ann.person, language)["cards"] for language in ("de", "en-gb"))
    assert party.news.shuts_out(visitor("Sam").person, visitor("Sam").device, "de")

    presence.disconnect(party.table.pk, lease)

    assert party.news.shuts_out(ann.person, ann.device, "de")
    assert not party.news.shuts_out(ann.person, ann.device, "en-gb")


def test_a_name_that_the_site_gave_is_stored_in_english_and_read_in_any_language():
    party = Party("Ann", start=False)
    party.connect("Uta")
    with translation.override("de"):
        party.send("Uta", "sit", name="")
        assert f">{gettext('Player')}</bdi>" in party.html("Ann")
    assert party.seat("Uta").name == "Player"
