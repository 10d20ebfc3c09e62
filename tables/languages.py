"""Which language somebody reads, and how it writes figures and dates."""

from datetime import date
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from babel import Locale, dates, numbers
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import get_language, get_language_from_request

#: Names the language in what a page asks for, so that another tab's choice cannot change it.
PARAMETER = "language"


class Marks(NamedTuple):
    thousands: str
    decimal: str


def of_request(request: HttpRequest) -> str:
    named = request.GET.get(PARAMETER, "")
    return named if named in dict(settings.LANGUAGES) else get_language_from_request(request)


def of_scope(scope: dict[str, Any]) -> str:
    """For a socket, or a request that does not reach Django."""
    return of_request(ASGIRequest({"method": "GET", **scope}, BytesIO()))


def active() -> str:
    return get_language() or settings.LANGUAGE_CODE


def choices() -> list[tuple[str, str]]:
    """Each with its name for itself."""
    return [(code, own_name(code)) for code, _name in settings.LANGUAGES]


def own_name(code: str) -> str:
    return capfirst(locale(code).language_name or code)


@cache
def locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def marks() -> Marks:
    return _marks(active())


def figure(number: float, places: int = 0) -> str:
    thousands, decimal = marks()
    return f"{float(number):,.{places}f}".translate({ord(","): thousands, ord("."): decimal})


def grouped(count: int) -> str:
    return str(count) if -1000 < count < 1000 else figure(count)


def rounded(number: float, places: int) -> str:
    """To so many places at most."""
    return figure(number, len(f"{number:.{places}f}".partition(".")[2].rstrip("0")))


def percent(hundredths: float, places: int = 0) -> str:
    pattern = locale(active()).percent_formats[None]
    return f"{pattern.prefix[0]}{figure(hundredths, places)}{pattern.suffix[0]}"


def day(moment: date, skeleton: str = "yMMMd") -> str:
    return dates.format_skeleton(skeleton, moment, locale=locale(active()))


@cache
def _marks(code: str) -> Marks:
    return Marks(numbers.get_group_symbol(locale(code)), numbers.get_decimal_symbol(locale(code)))
