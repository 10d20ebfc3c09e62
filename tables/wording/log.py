"""The entries of a table's log, told as lines. Names are looked up here, at the last moment."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from engine.actions import SeatNumber
from engine.events import Checked, Drew, FifthCardDealt, Folded, Returned, Revealed, Shown
from tables.models.events import (
    Acted,
    AliasId,
    ChatSet,
    ClockSet,
    Deed,
    Finished,
    GameOver,
    HandStarted,
    LevelBegan,
    LevelSet,
    LogEntry,
    Moved,
    Note,
    Noted,
    OldLine,
    RingTermsSet,
    TermsSet,
    ToppedUp,
    TopUpsSet,
    TournamentTermsSet,
    Won,
)
from tables.models.seats import LEVEL_NAMES
from tables.wording import hands, rules, tournaments
from tables.wording.sentences import Name, Sentence, listing, sentence

Names: TypeAlias = Mapping[AliasId, str]


class Cue(StrEnum):
    """What a line is about, for the page's motion and sound."""

    NOTE = "note"
    ARRIVAL = "arrival"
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
    Note.NEEDS_CHIPS: gettext_noop("{who} cannot post a big blind, and sits out."),
    Note.SAT: gettext_noop("{who} takes a seat."),
    Note.LEFT: gettext_noop("{who} leaves the table."),
    Note.RENAMED: gettext_noop("{who} is now called {whom}."),
    Note.SAT_OUT: gettext_noop("{who} sits out."),
    Note.CAME_BACK: gettext_noop("{who} is back."),
    Note.WENT_AWAY: gettext_noop("{who} ran out of time twice, and is away."),
    Note.LENT_SEAT: gettext_noop("{who} lends their seat."),
    Note.GOT_SEAT_BACK: gettext_noop("{who} has their seat back."),
    Note.COMPUTER_SAT: gettext_noop("{who}, a computer, takes a seat."),
    Note.GAVE_WAY: gettext_noop("{who}, a computer, gives way to a person."),
    Note.GAVE_UP_CHAIR: gettext_noop("{who} has been out for ten minutes, and gives up the chair."),
    Note.STOOD_UP_ABSENT: gettext_noop("{who} has been gone too long, and loses the chair."),
    Note.STOOD_UP_SLOW: gettext_noop("{who} has kept the table waiting, and loses the chair."),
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
    Note.STARTED_RING: gettext_noop("{who} starts a ring game."),
    Note.CALLED_LAST_HAND: gettext_noop("{who} makes this the last hand."),
    Note.FINISHED_RING: gettext_noop("{who} finishes the game."),
    Note.RING_LAPSED: gettext_noop("No hand has been dealt for 12 hours."),
    Note.PAUSED_RING: gettext_noop("{who} pauses the game."),
    Note.RESUMED_RING: gettext_noop("{who} resumes the game."),
    Note.RING_RESUMED_BY_VOTE: gettext_noop("The players’ vote resumes the game."),
    Note.REQUIRED_APPROVAL: gettext_noop("{who} will approve each newcomer."),
    Note.DROPPED_APPROVAL: gettext_noop("{who} lets anybody with the link sit."),
    Note.ENTERED: gettext_noop("{who} enters."),
    Note.RE_ENTERED: gettext_noop("{who} re-enters."),
    Note.WITHDREW: gettext_noop("{who} leaves the tournament."),
    Note.LOST_LAST_CHIP: gettext_noop("{who} has no chips, and is out."),
    Note.MOVED_AWAY: gettext_noop("{who} is moved to another table."),
    Note.ADDED_COMPUTERS: gettext_noop("{who} adds computers."),
    Note.REMOVED_FROM_TOURNAMENT: gettext_noop(
        "{who} removes {whom}, and a computer plays out the stack."
    ),
    Note.SET_START: gettext_noop("{who} sets the time of the start."),
    Note.DROPPED_START: gettext_noop("{who} will start the tournament by hand."),
    Note.MISSED_START: gettext_noop(
        "The tournament could not start on time, so it waits for the host."
    ),
    Note.STARTED_ON_TIME: gettext_noop("It is time, and the tournament starts."),
    Note.STARTED_TOURNAMENT: gettext_noop("{who} starts the tournament."),
    Note.STOPPED_TOURNAMENT: gettext_noop("{who} stops the tournament."),
    Note.PAUSED_TOURNAMENT: gettext_noop("{who} pauses the tournament."),
    Note.RESUMED_TOURNAMENT: gettext_noop("{who} resumes the tournament."),
    Note.TOURNAMENT_RESUMED_BY_VOTE: gettext_noop("The players’ vote resumes the tournament."),
    Note.NAMED_LINK: gettext_noop("{who} changes the name of this link."),
    Note.BEGAN_SEASON: gettext_noop("{who} starts a new season."),
    Note.BECAME_HOST: gettext_noop("{who} is now the host."),
    Note.BECAME_ACTING_HOST: gettext_noop("{who} has the host’s controls while the host is gone."),
    Note.HOST_RETURNED: gettext_noop("{who} is back as the host."),
    Note.UNLISTED_BY_OPERATOR: gettext_noop("The site’s operator has unlisted the table."),
    Note.LISTING_ALLOWED: gettext_noop("The site’s operator allows the table to be listed again."),
}
_CHAT_SETTINGS = {
    "seated": gettext_noop("{who} sets the chat: players only during play."),
    "everyone": gettext_noop("{who} sets the chat: watchers too."),
    "off": gettext_noop("{who} sets the chat: off."),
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
        case ToppedUp(chips=chips):
            return Line(sentence(_("{who} tops up with {chips}."), who=who, chips=chips))
        case LevelBegan() | Moved() | Finished() | GameOver(is_tournament=True):
            return Line(tournaments.tell(entry, who, others))
        case GameOver(is_ring=True):
            alone = _("The game is over, with {leaders} on top.")
            level = _("The game is over, with {leaders} level on top.")
            pattern = level if len(others) > 1 else alone
            return Line(sentence(pattern, leaders=listing(others)))
        case GameOver(stopped=stopped):
            return Line(_outcome(others, stopped=stopped))
        case Noted(what=what):
            told = sentence(_(NOTES[what]), who=who, whom=others[0] if others else "")
            return Line(told, Cue.ARRIVAL if what in (Note.SAT, Note.ENTERED) else Cue.NOTE)
        case OldLine():
            return _old_line(entry, who, others)
        case _:
            return Line(_setting(entry, who, others))


def name_of(alias: AliasId, names: Names) -> Name:
    return Name(names.get(alias) or _("Someone"))


def _outcome(leaders: Sequence[Name], *, stopped: bool) -> Sentence:
    if stopped:
        return sentence(_("The match was stopped, so it has no winner."))
    if not leaders:
        return sentence(_("Everyone left, so the match has no winner."))
    pattern = (
        _("{leaders} share the match.") if len(leaders) > 1 else _("{leaders} wins the match.")
    )
    return sentence(pattern, leaders=listing(leaders))


def _setting(
    entry: TermsSet | RingTermsSet | TournamentTermsSet | TopUpsSet | ClockSet | ChatSet | LevelSet,
    who: Name,
    others: Sequence[Name],
) -> Sentence:
    match entry:
        case TermsSet(length=length):
            pattern = ngettext(
                "{who} sets the game: {title} rules, {length} hand.",
                "{who} sets the game: {title} rules, {length} hands.",
                length,
            )
            return sentence(pattern, who=who, title=rules.title(entry.rules), length=length)
        case RingTermsSet():
            pattern = _("{who} sets the game: a ring game, by {title} rules.")
            return sentence(pattern, who=who, title=rules.title(entry.rules))
        case TournamentTermsSet():
            pattern = _("{who} sets the game: a tournament, by {title} rules.")
            return sentence(pattern, who=who, title=rules.title(entry.rules))
        case TopUpsSet(most=most):
            return sentence(_("{who} sets the top-ups. {rule}"), who=who, rule=rules.top_ups(most))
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
            return sentence(pattern, who=who, whom=others[0], level=str(LEVEL_NAMES[level]))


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
        case Shown() | Revealed():
            return Cue.SHOW
        case Returned():
            return Cue.NOTE
    return Cue.CHIPS
