"""The entries of a table's log, told as lines. Names are looked up here, at the last moment."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from engine.actions import SeatNumber
from engine.computers.levels import Level
from engine.events import Checked, Drew, FifthCardDealt, Folded, Returned, Shown
from tables.models.events import (
    Acted,
    AliasId,
    ChatSet,
    ClockSet,
    Deed,
    GameOver,
    HandStarted,
    LevelSet,
    LogEntry,
    Note,
    Noted,
    OldLine,
    TermsSet,
    Won,
)
from tables.wording import hands, rules
from tables.wording.sentences import Name, Sentence, listing, sentence

Names: TypeAlias = Mapping[AliasId, str]


class Cue(StrEnum):
    """What a line is about, for the page's motion and sound."""

    NOTE = "note"
    DEAL = "deal"
    CHIPS = "chips"
    CHECK = "check"
    FOLD = "fold"
    DRAW = "draw"
    SHOW = "show"
    WIN = "win"


class Line(NamedTuple):
    sentence: Sentence
    cue: Cue = Cue.NOTE
    seat: SeatNumber | None = None

    def __str__(self) -> str:
        return str(self.sentence)


NOTES = {
    Note.RESHUFFLED: gettext_noop("The stock runs short, and the discards are shuffled in."),
    Note.HAND_CALLED_OFF: gettext_noop("The hand is called off, and every bet goes back."),
    Note.BUSTED: gettext_noop("{who} cannot post a big blind, and is out."),
    Note.SAT: gettext_noop("{who} takes a seat."),
    Note.LEFT: gettext_noop("{who} leaves the table."),
    Note.SAT_OUT: gettext_noop("{who} sits out."),
    Note.CAME_BACK: gettext_noop("{who} is back."),
    Note.WENT_AWAY: gettext_noop("{who} ran out of time twice, and is away."),
    Note.LENT_SEAT: gettext_noop("{who} lends their seat."),
    Note.GOT_SEAT_BACK: gettext_noop("{who} has their seat back."),
    Note.ADMITTED: gettext_noop("{who} admits {whom}."),
    Note.HANDED_SEAT_OVER: gettext_noop("{who} hands {whom}’s seat to the watcher who asked."),
    Note.REMOVED: gettext_noop("{who} removes {whom}."),
    Note.REMOVED_AFTER_HAND: gettext_noop("{who} removes {whom}, who may finish this hand."),
    Note.ADDED_COMPUTER: gettext_noop("{who} adds a computer, {whom}."),
    Note.LET_COMPUTER_PLAY: gettext_noop("{who} lets a computer play for {whom}."),
    Note.STARTED: gettext_noop("{who} starts a match."),
    Note.STOPPED: gettext_noop("{who} stops the match."),
    Note.SKIPPED: gettext_noop("{who} skips to the result."),
    Note.REOPENED_LOBBY: gettext_noop("{who} takes the table back to the waiting room."),
    Note.PAUSED: gettext_noop("{who} pauses the match."),
    Note.RESUMED: gettext_noop("{who} resumes the match."),
    Note.VOTED_TO_RESUME: gettext_noop("{who} votes to resume."),
    Note.RESUMED_BY_VOTE: gettext_noop("The players’ vote resumes the match."),
    Note.LOCKED: gettext_noop("{who} locks the table."),
    Note.UNLOCKED: gettext_noop("{who} unlocks the table."),
    Note.LISTED: gettext_noop("{who} lists the table publicly."),
    Note.UNLISTED: gettext_noop("{who} unlists the table."),
    Note.SET_FAST_PACE: gettext_noop("{who} sets a fast pace."),
    Note.SET_USUAL_PACE: gettext_noop("{who} sets the usual pace."),
    Note.BECAME_HOST: gettext_noop("{who} is now the host."),
    Note.BECAME_ACTING_HOST: gettext_noop("{who} has the host’s controls while the host is gone."),
    Note.HOST_RETURNED: gettext_noop("{who} is back as the host."),
    Note.UNLISTED_BY_OPERATOR: gettext_noop("The site’s operator has unlisted the table."),
    Note.LISTING_ALLOWED: gettext_noop("The site’s operator allows the table to be listed again."),
}
_CHAT_SETTINGS = {
    "seated": gettext_noop("{who} sets the chat: players only during a match."),
    "everyone": gettext_noop("{who} sets the chat: watchers too."),
    "off": gettext_noop("{who} sets the chat: off."),
}
_LEVELS = {
    Level.CASUAL: gettext_noop("Casual"),
    Level.REGULAR: gettext_noop("Regular"),
    Level.EXPERT: gettext_noop("Expert"),
}


def tell(entry: LogEntry, names: Names) -> Line:
    who = Name(_("The host")) if entry.who is None else name_of(entry.who, names)
    others = [name_of(other, names) for other in entry.others]
    match entry:
        case Acted():
            return Line(hands.deed(entry, who), _cue(entry.deed), entry.deed.seat)
        case Won():
            return Line(hands.win(entry, who, others), Cue.WIN, entry.seat)
        case HandStarted(number=number):
            return Line(sentence(_("Hand {n}. {who} deals."), n=number, who=who), Cue.DEAL)
        case GameOver(stopped=stopped):
            return Line(_outcome(others, stopped=stopped))
        case Noted(what=what):
            return Line(sentence(_(NOTES[what]), who=who, whom=others[0] if others else ""))
        case OldLine():
            return _old_line(entry, who, others)
        case _:
            return Line(_setting(entry, who, others))


def name_of(alias: AliasId, names: Names) -> Name:
    return Name(names.get(alias) or _("Someone"))


def outcome_heading(leaders: Sequence[str], *, stopped: bool) -> Sentence:
    """A review's, where the log has a line."""
    if stopped:
        return sentence(_("Stopped, with no winner"))
    if not leaders:
        return sentence(_("Everyone left"))
    pattern = ngettext("{leaders} won", "{leaders} shared the win", len(leaders))
    return sentence(pattern, leaders=listing([Name(leader) for leader in leaders]))


def _outcome(leaders: Sequence[Name], *, stopped: bool) -> Sentence:
    if stopped:
        return sentence(_("The match was stopped, so it has no winner."))
    if not leaders:
        return sentence(_("Everyone left, so the match has no winner."))
    pattern = ngettext("{leaders} wins the match.", "{leaders} share the match.", len(leaders))
    return sentence(pattern, leaders=listing(leaders))


def _setting(
    entry: TermsSet | ClockSet | ChatSet | LevelSet, who: Name, others: Sequence[Name]
) -> Sentence:
    match entry:
        case TermsSet(length=length):
            pattern = ngettext(
                "{who} sets the game: {title} rules, {length} hand.",
                "{who} sets the game: {title} rules, {length} hands.",
                length,
            )
            return sentence(pattern, who=who, title=rules.title(entry.rules), length=length)
        case ClockSet(seconds=0):
            return sentence(_("{who} turns the clock off."), who=who)
        case ClockSet(seconds=seconds):
            pattern = ngettext(
                "{who} sets a clock of {n} second.", "{who} sets a clock of {n} seconds.", seconds
            )
            return sentence(pattern, who=who, n=seconds)
        case ChatSet(chat=chat):
            return sentence(_(_CHAT_SETTINGS[chat]), who=who)
        case LevelSet(level=level):
            pattern = _("{who} sets {whom} to {level}.")
            return sentence(pattern, who=who, whom=others[0], level=_(_LEVELS[level]))


def _old_line(line: OldLine, who: Name, others: Sequence[Name]) -> Line:
    parts = {f"other{place}": other for place, other in enumerate(others)}
    pattern = line.phrase.format(*(f"{{{key}}}" for key in parts))
    if line.who is not None:
        pattern = f"{{who}} {pattern}"
    return Line(sentence(pattern, who=who, **parts), Cue(line.cue), line.seat)


def _cue(deed: Deed) -> Cue:
    match deed:
        case Folded():
            return Cue.FOLD
        case Checked() | Drew(count=0):
            return Cue.CHECK
        case Drew() | FifthCardDealt():
            return Cue.DRAW
        case Shown():
            return Cue.SHOW
        case Returned():
            return Cue.NOTE
    return Cue.CHIPS
