"""Names and amounts, as people type and paste them."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.refusals import RefusedError
from tables.guards import amounts, parsing
from tables.models import Alias, Person
from tables.models.seats import ALIAS_LENGTH
from tests.properties import examples
from tests.refusing import refused
from tests.tables.party import Party, visitor

BLANKS = ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\ufe0f", "\u034f", "\u17b4", "\u0301"]
UNSEEN = "\ufe0f\u200d\u200c\u200b\u00ad\u034f\u2060\u202e\u180b\U000e0100\U000e0061\x00"
AWKWARD = st.sampled_from([*BLANKS, *UNSEEN, *" \t\n\xa0\x1c\ud800\u0316¨ßİﬁ()2,.0²ᄀ가"])
NUMERALS = st.sampled_from(["0", "1", "59", "000", *",. '"]) | st.characters(categories=["N"])
TEXT = st.lists(st.characters(codec=None) | AWKWARD, max_size=24).map("".join)


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "李明",
        "葛\U000e0100城",
        "김민준",
        "علی\u200cرضا",
        "שרה!",
        "ශ්\u200dරී",
        "അവന്\u200d",
        "ᠮᠣᠩᠭ\u180bᠣᠯ",
        "👩\u200d👩\u200d👧\u200d👦",
        "❤\ufe0f\u200d🔥",
        "1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "⠁⠇",
    ],
)
def test_a_real_name_is_kept_as_it_is(name):
    assert parsing.name(name) == name


@pytest.mark.parametrize("blank", BLANKS)
def test_text_that_draws_as_nothing_is_nothing(blank):
    assert parsing.name(blank) == parsing.one_line(f" {blank} {blank}") == ""


@pytest.mark.parametrize(
    "alike",
    ["Nina\ufe0f", "Ni\u034fna", "Nina\u3164", "\u2800Nina", "\u200d Nina", "ＮＩＮＡ", "𝖭𝗂𝗇𝖺"],
)
def test_names_that_draw_alike_are_told_apart_whichever_came_first(alike):
    assert parsing.told_apart(parsing.name(alike), ["Nina"]).endswith(" (2)")
    assert parsing.told_apart("Nina", [alike]) == "Nina (2)"


@pytest.mark.parametrize(
    ("name", "alike"),
    [("Nina", "Nin\u0430"), ("Nina", "\u039dina"), ("Al", "AI"), ("Zoë", "Z\u043e\u0451")],
)
def test_names_with_letters_that_look_alike_are_told_apart(name, alike):
    assert parsing.told_apart(alike, [name]) == f"{alike} (2)"
    assert parsing.told_apart(name, [alike]) == f"{name} (2)"


def test_names_that_draw_differently_get_no_number():
    for name in ("Zoe", "Zoé", "李朋", "Нина"):
        assert parsing.told_apart(name, ["Zoë", "李明", "Nina"]) == name


def test_nobody_sits_with_a_blank_name_not_even_one_that_was_stored_earlier(db):
    party = Party("Nina", start=False)
    Person.remember(visitor("old").person, "\u3164")

    for browser, name in (("new", "\u3164"), ("old", ""), ("twin", "Nina\ufe0f")):
        party.send(browser, "sit", name=name)

    assert list(party.seat_names.values()) == ["Nina", "Player", "Player (2)", "Nina\ufe0f (2)"]


def test_a_seat_that_was_stored_with_a_blank_name_plays_on(db):
    party = Party("Nina", "Sam")
    Alias.objects.filter(name="Sam").update(name="\u3164")

    party.finish_hand()

    assert "\u3164 calls 5." in party.log


def test_very_long_text_is_refused_before_it_is_normalised(monkeypatch):
    monkeypatch.delattr(parsing, "unicodedata")
    marks = "1" + "\u0301" * 9000 + "\u0316" * 9000

    assert amounts.chips(marks) is None
    with refused("20 characters"):
        parsing.name(marks)


@examples(300)
@given(TEXT)
def test_any_text_is_too_long_or_a_name_that_can_be_stored_and_typed_again(text):
    try:
        name = parsing.name(text)
    except RefusedError:
        assert len(parsing.one_line(text)) > parsing.NAME_LENGTH
        return
    assert parsing.name(name.encode().decode()) == name
    assert not {unicodedata.category(letter) for letter in name} & {"Cc", "Zl", "Zp"}
    assert not name or any(unicodedata.category(letter)[0] not in "MZ" for letter in name)
    assert parsing.one_line(unicodedata.normalize("NFD", text)) == name

    seated = []
    for _ in range(3):
        seated.append(parsing.told_apart(name, seated))
    assert len(set(seated)) == 3
    assert all(0 < len(alias) <= ALIAS_LENGTH for alias in seated)


@examples(200)
@given(TEXT, st.sampled_from(UNSEEN), st.integers(0, 24))
def test_an_unseen_character_never_makes_a_new_name(text, unseen, place):
    name = parsing.one_line(text)
    twin = name[:place] + unseen + name[place:]

    assert not name or parsing.told_apart(name, [twin]) == f"{name} (2)"


@pytest.mark.parametrize("text", ["10²", "①②", "1 000,000", "0,500", "1.000", "1,5", "-5", "1e3"])
def test_an_amount_that_could_be_misread_is_not_read(text):
    assert amounts.chips(text) is None


@examples(200)
@given(
    st.integers(0, 999_999_999),
    st.sampled_from(["", ",", " ", "'", "’", "\xa0", "\u202f", "，", "\u066c"]),
    st.sampled_from("0０٠۰०"),
    st.sampled_from(["{}", " {}\n", "{}.00", "\u200e{}\u200f", "\ufeff{}"]),
)
def test_an_amount_reads_the_same_however_it_is_written(chips, separator, zero, frame):
    digits = {ord(str(digit)): ord(zero) + digit for digit in range(10)}
    written = f"{chips:,}".replace(",", separator).translate(digits)

    assert amounts.chips(frame.format(written)) == chips


@examples(300)
@given(st.lists(NUMERALS | AWKWARD, max_size=12).map("".join))
def test_any_text_is_no_amount_or_the_number_that_its_digits_spell(text):
    if (chips := amounts.chips(text)) is not None:
        whole = unicodedata.normalize("NFKC", text).partition(".")[0]
        assert chips == int("".join(filter(str.isdecimal, whole))) < 10**9
        assert all(letter.isdecimal() for letter in text if letter.isnumeric())
