"""Opening a table, and setting its terms."""

from itertools import cycle, islice
from typing import Any, Self
from urllib.parse import urlencode

import msgspec
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.forms.renderers import Jinja2
from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.computers.levels import Level
from engine.formats.tournament import field as tournament
from engine.refusals import RefusedError
from engine.rules import HOUSE, MAX_SEATS, MIN_SEATS, PRESETS, Rules
from tables.guards import amounts, parsing
from tables.guards.refusals import Why
from tables.models import Table
from tables.models.looks import Colour, Face, Look
from tables.models.seats import LEVEL_CHOICES
from tables.play.lobby import Terms
from tables.wording.refusals import explain
from tables.wording.rules import PRESET_WORDS, preset_of

CUSTOM = "custom"
SWITCHES = Rules.__struct_fields__
#: The terms beside the rules.
_SETTINGS = Terms._fields[1:]
#: How many computers one click can enter in a tournament.
_RIVALS = (5, 8, 11, 17, 29, 59, 119)
_YES, _NO = _("Yes"), _("No")


class NameField(forms.Field):
    def to_python(self, value: Any) -> str:
        try:
            return parsing.name(value or "")
        except RefusedError as refusal:
            raise ValidationError(explain(refusal)) from refusal


class ChipsField(forms.Field):
    def __init__(self, label: Any) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        super().__init__(label=label, required=False, widget=widget)

    def to_python(self, value: Any) -> int | None:
        if not (value or "").strip():
            return None
        try:
            return amounts.require_chips(value)
        except RefusedError as refusal:
            pattern = _("{field}: {cause}")
            raise ValidationError(
                pattern.format(field=self.label, cause=explain(refusal))
            ) from refusal


def choice_field(
    label: Any, choices: Any, coerce: Any = str, left_out: Any = None
) -> forms.TypedChoiceField:
    message = format_lazy(_("“{label}” has no such choice."), label=label)
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=coerce,
        required=False,
        empty_value=left_out,
        error_messages={"invalid_choice": message},
    )


def _yes_or_no(label: Any, yes: Any = _YES, no: Any = _NO) -> forms.TypedChoiceField:
    return choice_field(label, {"true": yes, "false": no}, lambda posted: posted == "true")


def _numbers(first: int, last: int) -> list[tuple[int, int]]:
    return [(number, number) for number in range(first, last + 1)]


def switch_values(rules: Rules) -> dict[str, str]:
    """The rules as this form's fields hold them."""
    return {name: str(value).lower() for name, value in msgspec.to_builtins(rules).items()}


def _rules_as_fields(rules: Rules) -> dict[str, str]:
    return switch_values(rules) | {"preset": preset_of(rules) or CUSTOM}


def _settings_as_fields(terms: Terms) -> dict[str, Any]:
    settings = {name: getattr(terms, name) for name in _SETTINGS}
    switches = {name: str(on).lower() for name, on in settings.items() if isinstance(on, bool)}
    return settings | switches | {"size": min(terms.size, MAX_SEATS)}


class TermsForm(forms.Form):
    """A switch that is posted overrides the preset; one that is not follows it."""

    #: Django's own engine takes longer over these fields than the rest of the home page does.
    default_renderer = Jinja2()

    format = choice_field(_("Format"), Table.Format.choices)
    top_ups = choice_field(_("Top-ups"), Table.TopUps.choices, int)
    level_minutes = choice_field(_("Levels"), Table.LevelMinutes.choices, int)
    takes_late_entries = _yes_or_no(_("Late entries"))
    takes_re_entries = _yes_or_no(_("Re-entry"))
    length = choice_field(_("Hands"), Table.Length.choices, int)
    size = choice_field(_("Seats"), _numbers(MIN_SEATS, MAX_SEATS), int)
    turn_seconds = choice_field(_("Clock"), Table.Clock.choices, int)
    preset = choice_field(
        _("Rules"),
        {key: title for key, (title, _about) in PRESET_WORDS.items()} | {CUSTOM: _("Custom")},
    )

    betting = choice_field(
        pgettext_lazy("limit or no-limit", "Betting"),
        {"limit": _("Limit"), "pot_limit": _("Pot-limit"), "no_limit": _("No-limit")},
    )
    joker = _yes_or_no(_("Joker"))
    sevens = choice_field(
        _("Sevens rule"),
        {
            "off": _("Off"),
            "refund": _("Refund"),
            "separate_pot": _("Separate pot"),
            "forfeit": _("Forfeit"),
        },
    )
    forced_bets = choice_field(
        _("Forced bets"),
        {"blinds": _("Two blinds"), "three_blinds": _("Three blinds"), "antes": _("Antes alone")},
    )
    ante = ChipsField(_("Ante"))
    min_open = choice_field(
        pgettext_lazy("a rule: how a pot may be entered", "Opening"),
        {"call": _("May call"), "double": _("Raise or fold")},
    )
    double_after_draw = _yes_or_no(_("After the draw"), _("Bets double"), _("Same bets"))
    check_raise = _yes_or_no(_("Check-raise"))
    cap = choice_field(_("Cap"), {4: _("Four bets"), 5: _("Five bets")}, int)
    draw_five = choice_field(
        _("Drawing five"), {"at_once": _("All at once"), "four_then_one": _("Four, then one")}
    )
    late_entry = _yes_or_no(_("Late entry"))
    big_blind = ChipsField(_("Big blind"))
    starting_chips = ChipsField(_("Starting chips"))

    def __init__(self, data: Any = None, *, table: Table | None = None, **initial: Any) -> None:
        table = table or Table()
        initial |= _rules_as_fields(table.rules)
        initial |= _settings_as_fields(Terms(*(getattr(table, name) for name in Terms._fields)))
        super().__init__(data, initial=initial, label_suffix="")

    @property
    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in SWITCHES]

    @property
    def presets(self) -> dict[str, Any]:
        """For the page's script, which keeps the preset and the switches in step."""
        return {
            key: {"about": str(PRESET_WORDS[key][1]), "switches": switch_values(rules)}
            for key, rules in PRESETS.items()
        }

    @property
    def usual_chips(self) -> dict[str, int]:
        """By format."""
        usual = dict.fromkeys(Table.Format.values, HOUSE.starting_chips)
        return usual | {Table.Format.TOURNAMENT: tournament.STARTING_CHIPS}

    @property
    def is_tournament(self) -> bool:
        return bool(self.chosen("format") == Table.Format.TOURNAMENT)

    def chosen(self, name: str) -> Any:
        value = self.cleaned_data.get(name)
        return self.fields[name].clean(self.initial[name]) if value is None else value

    def clean(self) -> None:
        if self.errors:
            return
        posted = {n: self.cleaned_data[n] for n in SWITCHES if self.cleaned_data[n] is not None}
        preset = msgspec.to_builtins(PRESETS.get(self.chosen("preset"), HOUSE))
        chips = {"starting_chips": tournament.STARTING_CHIPS} if self.is_tournament else {}
        self.rules = msgspec.convert(preset | chips | posted, Rules)
        conflicts = tournament.conflicts if self.is_tournament else Rules.conflicts
        for name, cause in conflicts(self.rules):
            self.add_error(name, explain(cause))
        if self.is_tournament and not self.chosen("turn_seconds"):
            self.add_error("turn_seconds", explain(Why.NEEDS_CLOCK))

    @property
    def terms(self) -> Terms:
        terms = Terms(self.rules, *map(self.chosen, _SETTINGS))
        return terms._replace(size=tournament.MOST_ENTRANTS) if self.is_tournament else terms


class NameForm(forms.Form):
    name = NameField(label=_("Your name"), required=False)
    face = choice_field(_("Face"), Face.choices, int)
    colour = choice_field(_("Colour"), Colour.choices, int)

    @property
    def look(self) -> Look | None:
        face, colour = self.cleaned_data.get("face"), self.cleaned_data.get("colour")
        return Look(face, colour) if face and colour else None


class OpeningForm(TermsForm, NameForm):
    computers = choice_field(_("Computers"), _numbers(1, MAX_SEATS - 1), int)
    rivals = choice_field(_("Rivals"), [(count, count) for count in _RIVALS], int)
    level = choice_field(
        pgettext_lazy("of a computer", "Level"), [*LEVEL_CHOICES, ("mixed", _("A mix"))]
    )
    listed = forms.BooleanField(
        label=_("List it publicly, for strangers to join"),
        required=False,
        widget=forms.CheckboxInput({"autocomplete": "off"}),
    )

    def __init__(self, data: Any = None, *, name: str = "") -> None:
        super().__init__(data, name=name, computers=3, rivals=8, level=Level.REGULAR.value)

    @classmethod
    def prefilled(cls, query: Any, *, name: str) -> Self:
        """With the choices that a link names, such as `?computers=1&level=expert`."""
        form, asked = cls(name=name), cls(query)
        with translation.override(settings.LANGUAGE_CODE):  # A link means one thing to everybody.
            is_valid = asked.is_valid()
        if is_valid:
            chosen = {choice: asked.chosen(choice) for choice in ("computers", "rivals", "level")}
            chosen |= _settings_as_fields(asked.terms)
            form.initial = {"name": name, **chosen, **_rules_as_fields(asked.rules)}
        return form

    @property
    def to_remember(self) -> str:
        """A query string for `prefilled`. A table is listed only if that is asked for each time."""
        names = [name for name in self.fields if name not in (*NameForm.base_fields, "listed")]
        # As cleaned, since an amount's digits read the same in every language.
        chosen = ((name, self.cleaned_data[name]) for name in names)
        return urlencode({name: str(value).lower() for name, value in chosen if value is not None})

    @property
    def levels(self) -> tuple[Level, ...]:
        level = self.chosen("level")
        count = self.chosen("rivals" if self.is_tournament else "computers")
        return tuple(islice(cycle(Level if level == "mixed" else [Level(level)]), count))
