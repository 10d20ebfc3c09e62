"""The template environment. Jinja's macros let one piece of markup serve pages and fragments."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

import jinja2
import segno
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from markupsafe import Markup

from engine import cards, ranking
from engine.computers import phrases, playbook
from engine.rules import MAX_SEATS
from tables import languages
from tables.models import Message, Table
from tables.models.looks import Colour, Face
from tables.models.seats import LEVEL_CHOICES, LEVEL_NAMES
from tables.models.tables import LINK_NAME_LENGTH
from tables.play.chat import PHRASES, REACTIONS
from tables.screens.piles import piles
from tables.wording import habits, hands, rules, tournaments
from tables.wording.refusals import explain
from tables.wording.sentences import Name, said, signed, unbroken


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = jinja2.Environment(extensions=["jinja2.ext.i18n"], **options)
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals |= {
        "static": static,
        "url": lru_cache(maxsize=512)(lambda name, *args: reverse(name, args=args)),
        "absolute": absolute,
        "remembered": remembered,
        "BUILD": settings.BUILD,
        "LEVELS": LEVEL_CHOICES,
        "PRESET_WORDS": rules.PRESET_WORDS,
        "SITUATIONS": habits.SITUATIONS,
        "Table": Table,
        "CHAT_LENGTH": Message.MAX_LENGTH,
        "PHRASES": PHRASES,
        "REACTIONS": REACTIONS,
        "FACES": Face.choices,
        "COLOURS": Colour.choices,
        "MAX_SEATS": MAX_SEATS,
        "JOKER": cards.JOKER,
        "first_levels": tournaments.first_levels,
        "length_of": tournaments.length_of,
        "LINK_NAME_LENGTH": LINK_NAME_LENGTH,
        "rank_in": ranking.rank_in,
        "spoken": hands.spoken,
        "opens": playbook.opens,
        "DRAWS": phrases.DRAWS,
        "language": languages.active,
        "languages": languages,
        "LANGUAGE_COOKIE": settings.LANGUAGE_COOKIE_NAME,
    }
    env.filters |= {
        "chips": languages.grouped,
        "rounded": languages.rounded,
        "figure": languages.figure,
        "percent": languages.percent,
        "day": languages.day,
        "said": said,
        "level_name": lambda level: LEVEL_NAMES.get(level, ""),
        "signed": signed,
        "piles": piles,
        "rank_symbol": cards.rank_symbol,
        "hand_name": hands.held,
        "term": hands.term_for,
        "rules_title": rules.title,
        "by_rules": rules.by_title,
        # What a plural goes by. A fraction counts as several.
        "in_number": lambda chips: 2 if chips < 10 and round(chips, 1) % 1 else round(chips),
        "describe": rules.describe,
        "top_up_rule": rules.top_ups,
        "habit_name": habits.name,
        "blinds": tournaments.blinds,
        "place": tournaments.place,
        "qr": qr,
        "unbroken": unbroken,
        "as_read": lambda name: str(Name(name)),
        "isolated": lambda name: Markup(Name(name)),
        "explain": explain,
    }
    # Five figures of chips need a tighter layout on a phone.
    env.tests["long"] = lambda chips: abs(chips) >= 10_000
    return env


def absolute(request: Any, path: str) -> str:
    """An address to send to somebody else."""
    return settings.SITE_URL + path if settings.SITE_URL else str(request.build_absolute_uri(path))


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a small macro that tables call again and again with the same few values."""

    @lru_cache(maxsize=512, typed=True)  # Text must not pass for the `Markup` that it equals.
    def in_language(_language: str, /, *values: Hashable, **named: Hashable) -> Markup:
        return macro(*values, **named)

    return lambda *values, **named: in_language(languages.active(), *values, **named)


@lru_cache(maxsize=64)
def qr(address: str) -> Markup:
    code = segno.make(address, error="m")
    return Markup(code.svg_inline(omitsize=True, dark="#111", light="#fff", border=3))
