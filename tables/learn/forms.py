"""The choices of drill, of chart, and of a hand to look up. Each may be left out."""

from collections import Counter
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from engine.cards import HAND_SIZE, JOKER, RANK_LETTERS, SUIT_NAMES, Cards, rank_symbol
from engine.ranking import top_down
from engine.rules import MAX_SEATS, MIN_SEATS, PRESETS
from tables.web.forms import choice_field
from tables.wording.habits import SITUATIONS
from tables.wording.rules import PRESET_WORDS

_PRESETS = {key: title for key, (title, _about) in PRESET_WORDS.items()}
_SEATS = {seats: seats for seats in range(MIN_SEATS, MAX_SEATS + 1)}
_RANKS = {letter: rank_symbol(rank) for rank, letter in enumerate(RANK_LETTERS, 1)}
_EXAMPLE = "K742A"


class _Choices(forms.Form):
    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    @property
    def problem(self) -> str:
        return " ".join(str(message) for messages in self.errors.values() for message in messages)


class DrillForm(_Choices):
    kind = choice_field(
        _("Kind"), {"": _("Any")} | {k.value: name for k, name in SITUATIONS.items()}
    )
    rules = choice_field(_("Rules"), _PRESETS)
    seats = choice_field(_("Seats"), {"": _("Any")} | _SEATS, int)

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}


class TableForm(_Choices):
    rules = choice_field(_("Rules"), _PRESETS, left_out="house")
    seats = choice_field(_("Seats"), _SEATS, int, left_out=MIN_SEATS)


class HandForm(TableForm):
    """Suits mean nothing, so a hand is picked by its ranks."""

    def __init__(self, data: Any) -> None:
        self.names = [f"card{place}" for place in range(1, HAND_SIZE + 1)]
        super().__init__(
            dict(zip(self.names, _EXAMPLE, strict=True)) | data.dict(), auto_id="hand_%s"
        )
        for place, name in enumerate(self.names, 1):
            label = _("Card %(number)d") % {"number": place}
            self.fields[name] = choice_field(label, _RANKS | {JOKER: _("Joker")})

    def clean(self) -> None:
        if self.errors:
            return
        counts = Counter(self.cleaned_data[name] for name in self.names)
        if None in counts:
            raise ValidationError(_("Pick all five cards."))
        if counts[JOKER] and not PRESETS[self.cleaned_data["rules"]].joker:
            raise ValidationError(_("These rules have no joker."))
        if counts[JOKER] > 1:
            raise ValidationError(_("The pack has only one joker."))
        if max(counts.values()) > len(SUIT_NAMES):
            raise ValidationError(_("The pack has only four cards of each rank."))

    @property
    def cards(self) -> Cards:
        ranks = sorted(self.cleaned_data[name] for name in self.names)
        suits = zip(ranks, [*SUIT_NAMES] * 2, strict=False)
        return top_down([rank if rank == JOKER else rank + suit for rank, suit in suits])
