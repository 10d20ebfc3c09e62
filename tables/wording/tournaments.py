"""What is said of a tournament: its levels, its moves and its places."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.formats.tournament import levels
from engine.rules import MIN_SEATS, Rules
from tables import languages
from tables.models.events import Finished, GameOver, LevelBegan, Moved
from tables.wording.sentences import Name, Sentence, listing, sentence

_LISTED = 10
#: In minutes.
_ROUNDED = 5


def place(number: int) -> str:
    patterns = {
        "one": pgettext("a finishing place", "{n}st"),
        "two": pgettext("a finishing place", "{n}nd"),
        "few": pgettext("a finishing place", "{n}rd"),
    }
    form = languages.locale(languages.active()).ordinal_form(number)
    return patterns.get(form, pgettext("a finishing place", "{n}th")).format(n=number)


def blinds(rules: Rules) -> str:
    return f"{languages.grouped(rules.small_blind)}/{languages.grouped(rules.big_blind)}"


def first_levels(rules: Rules) -> list[Rules]:
    return list(dict.fromkeys(levels.rules_at(rules, level) for level in range(1, _LISTED + 1)))


def length_of(rules: Rules, level_minutes: int, entrants: int) -> str:
    entrants = max(entrants, MIN_SEATS)
    minutes = _ROUNDED * max(
        1, round(levels.usual_minutes(rules, level_minutes, entrants) / _ROUNDED)
    )
    pattern = _("With {entrants} entrants it takes roughly {minutes} minutes.")
    return pattern.format(entrants=entrants, minutes=minutes)


def tell(
    entry: LevelBegan | Moved | Finished | GameOver, who: Name, others: Sequence[Name]
) -> Sentence:
    match entry:
        case LevelBegan(level=level, small_blind=small, big_blind=big):
            pattern = _("Level {level}: blinds of {small} and {big}, from the next deal.")
            return sentence(pattern, level=level, small=small, big=big)
        case Moved(origin=origin, is_break=True):
            return sentence(_("{who} comes from table {n}, which has closed."), who=who, n=origin)
        case Moved(origin=origin):
            return sentence(_("{who} comes from table {n}, to even the tables."), who=who, n=origin)
        case Finished() if others:
            pattern = _("{who} finishes {place}, knocked out by {others}.")
            return sentence(pattern, who=who, place=place(entry.place), others=listing(others))
        case Finished():
            return sentence(_("{who} finishes {place}."), who=who, place=place(entry.place))
        case GameOver(stopped=True):
            return sentence(_("The tournament was stopped, so it has no winner."))
        case GameOver():
            return sentence(_("{winner} wins the tournament."), winner=others[0])
