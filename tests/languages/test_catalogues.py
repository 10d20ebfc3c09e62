"""What a translator's work must keep to. Nothing here asks that a catalogue be complete."""

from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages.catalog import Message
from babel.messages.mofile import write_mo

from tests.languages.catalogues import CATALOGUES, faults, read

every_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


@every_catalogue
def test_no_translation_breaks_a_placeholder_or_the_markup(path):
    messages = [message for message in read(path) if message.id and not message.fuzzy]
    assert [(message.id, fault) for message in messages for fault in faults(message)] == []


@every_catalogue
def test_the_compiled_catalogue_is_that_of_its_source(path):
    compiled = BytesIO()
    write_mo(compiled, read(path))
    fresh, kept = (
        {key: text for key, text in GNUTranslations(BytesIO(data))._catalog.items() if key}
        for data in (compiled.getvalue(), path.with_suffix(".mo").read_bytes())
    )
    assert kept == fresh, "Run scripts/translations."


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("{who} folds.", "{wer} passt.", "{wer} is not offered"),
        ("{who} folds.", "{who passt.", "it has a stray {"),
        ("Hand %(number)d", "Hand", "%(number)d is missing"),
        ("Hand %(number)d", "Hand %(number)d, 5 %", "it has a stray %"),
        ("Pot <b>%(chips)s</b>", "Pot <b>%(chips)s", "its tags differ from the original's"),
        ("Close", 'Zu" onclick="', 'it has a stray "'),
        (("{who} has {n}", "{who} have {n}"), ("eins", "{who}: {n}"), "{who} is missing"),
        (("a hand", "hands"), ("mano", "manos", ""), "one of its plural forms is empty"),
    ],
)
def test_the_check_finds_a_broken_translation(source, translation, fault):
    assert fault in list(faults(Message(source, translation)))
