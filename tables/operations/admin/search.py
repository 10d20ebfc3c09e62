"""Finding things by the links that a complaint would quote."""

import re

from django.db.models import Q, QuerySet

from tables.guards.tokens import TOKEN_LENGTH
from tables.models import GameRecord, Share, Table

_TOKEN = re.compile(rf"\b[a-z0-9]{{{TOKEN_LENGTH}}}\b")


def linked_games(text: str) -> QuerySet[GameRecord]:
    """By a review's link, or a shared hand's."""
    shares = Share.objects.filter(token__in=_tokens(text))
    return GameRecord.objects.filter(
        Q(token__in=_tokens(text)) | Q(pk__in=shares.values("hand__game"))
    )


def linked_tables(text: str) -> QuerySet[Table]:
    """By a table's own link."""
    return Table.objects.filter(token__in=_tokens(text))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())
