import pytest
from msgspec.structs import replace

from engine.rules import PRESETS
from tables.models import Table
from tables.web.forms import OpeningForm, TermsForm
from tables.wording.rules import title


def shown(form, *names):
    return [form[name].value() for name in names]


def test_other_stakes_keep_a_presets_name_in_the_form_as_at_the_table():
    rules = replace(PRESETS["california"], big_blind=20, starting_chips=900)
    form = TermsForm(table=Table(rules=rules))
    assert title(rules) == "California"
    assert shown(form, "preset", "big_blind") == ["california", "20"]


def test_a_link_can_make_the_home_pages_choices():
    form = OpeningForm.prefilled({"computers": "1", "level": "expert", "joker": "true"}, name="Ann")
    assert not form.is_bound
    assert shown(form, "name", "computers", "level") == ["Ann", 1, "expert"]
    assert shown(form, "preset", "joker") == ["custom", "true"]


@pytest.mark.parametrize("query", [{}, {"level": "genius"}, {"name": "Sam"}])
def test_any_other_link_leaves_them_as_usual(query):
    assert OpeningForm.prefilled(query, name="Ann").initial == OpeningForm(name="Ann").initial
