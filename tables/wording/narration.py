"""A hand's events, told in plain sentences."""

from collections.abc import Iterator, Mapping, Sequence

from engine.actions import Actor, SeatNumber
from engine.cards import JOKER, RANKS, Cards, number_name, rank_name, rank_symbol
from engine.events import (
    Awarded,
    Called,
    Checked,
    Dealt,
    Drew,
    Event,
    Exchanged,
    FifthCardDealt,
    Folded,
    ForcedBet,
    HandEnded,
    Move,
    Part,
    Phase,
    Posted,
    Raised,
    Reshuffled,
    Returned,
    Shown,
    Verdict,
)
from engine.ranking import Category, hand_name, joker_rank, value
from engine.view import HandView, view_of
from tables.models.snapshot import Cue, Line

Names = Mapping[SeatNumber, str]

PHASE_NAMES = {
    Phase.BEFORE_DRAW: "Before the draw",
    Phase.DRAW: "The draw",
    Phase.AFTER_DRAW: "After the draw",
    Phase.OVER: "The result",
}
_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_FORCED_BETS = {
    ForcedBet.ANTE: "antes",
    ForcedBet.SMALL_BLIND: "posts the small blind,",
    ForcedBet.BIG_BLIND: "posts the big blind,",
    ForcedBet.KILL: "kills the pot for",
}


def tell(events: Sequence[Event], names: Names, start: int = 0) -> Iterator[tuple[int, Line]]:
    """Each line from event `start` on, with its event's index.

    Private events are told too, so pass only what the reader may know: `engine.events.seen_by`.
    """
    view = view_of(events[: max(start, 1)], None)
    if start == 0:
        dealer = (names[view.button],)
        yield 0, Line("", f"Hand {view.number}. {{}} deals.", Cue.DEAL, others=dealer)
    for index in range(max(start, 1), len(events)):
        event = events[index]
        view.see([event])
        if isinstance(event, Awarded):
            side_pots = any(isinstance(other, Awarded) and other.pot for other in events)
            lines = award_lines(event, view, names, side_pots=side_pots)
        else:
            lines = _lines(event, view, names)
        for line in lines:
            yield index, line


def card_text(cards: Cards) -> str:
    return " ".join(
        "Joker" if card == JOKER else rank_symbol(RANKS[card]) + _SUITS[card[1]] for card in cards
    )


def held(cards: Cards) -> str:
    """A hand's name, and what its joker plays as."""
    if JOKER not in cards:
        return hand_name(cards)
    return f"{hand_name(cards)} (joker as {rank_name(joker_rank(cards))})"


def _in_a_sentence(cards: Cards) -> str:
    takes_article = value(cards).category in (Category.PAIR, Category.FULL_HOUSE)
    return f"a {held(cards)}" if takes_article else held(cards)


def pot_name(number: int, *, side_pots: bool) -> str:
    if not side_pots:
        return "the pot"
    return f"side pot {number}" if number else "the main pot"


def award_lines(award: Awarded, view: HandView, names: Names, *, side_pots: bool) -> Iterator[Line]:
    pot = pot_name(award.pot, side_pots=side_pots)
    if award.part is not Part.WHOLE:
        when = "before" if award.part is Part.BEFORE_DRAW else "after"
        pot = f"what went into {pot} {when} the draw"
    checkers: tuple[str, ...] = ()
    if award.verdict in (Verdict.SEVENS_REFUND, Verdict.SEVENS_PASSED):
        checkers = tuple(names[s] for s in award.eligible if view.seats[s].checked_seven)

    for seat, chips in award.shares:
        takes = f"wins {pot}, {chips:,}"
        if len(award.shares) > 1:
            takes = f"splits {pot} and takes {chips:,}"
        match award.verdict:
            case Verdict.UNCONTESTED:
                text = f"{takes}: everyone else folded."
            case Verdict.SEVENS_REFUND:
                text = f"gets back {chips:,} bet after the draw: {_each(checkers)} checked a seven."
            case Verdict.SEVENS_PASSED:
                hand = _in_a_sentence(view.seats[seat].cards)
                text = f"{takes}, with {hand}: {_each(checkers)} checked a seven."
            case Verdict.LOWEST_HAND if len(award.eligible) == 1:
                text = f"{takes}, which nobody else could win."
            case Verdict.LOWEST_HAND:
                text = f"{takes}, with {_in_a_sentence(view.seats[seat].cards)}."
        yield Line(names[seat], text, Cue.WIN, seat, checkers)


def outcome_line(leaders: Sequence[str], *, stopped: bool) -> Line:
    if stopped:
        return Line("", "The match was stopped, so it has no winner.")
    if not leaders:
        return Line("", "Everyone left, so the match has no winner.")
    verb = "wins" if len(leaders) == 1 else "share"
    return Line("", f"{_each(leaders)} {verb} the match.", others=tuple(leaders))


def outcome_heading(leaders: Sequence[str], *, stopped: bool) -> str:
    """The same, for a review."""
    if stopped:
        return "Stopped, with no winner"
    if not leaders:
        return "Everyone left"
    return f"{_in_a_list(leaders)} {'won' if len(leaders) == 1 else 'shared the win'}"


def _in_a_list(names: Sequence[str]) -> str:
    """Such as "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _each(names: Sequence[str]) -> str:
    return _in_a_list(["{}"] * len(names))


def _lines(event: Event, view: HandView, names: Names) -> Iterator[Line]:
    if isinstance(event, Reshuffled):
        yield Line("", "The stock runs short, and the discards are shuffled in.")
    elif isinstance(event, HandEnded) and event.refunded:
        yield Line("", "The hand is called off, and every bet goes back.")
    elif deed := _deed(event):
        seat, text, cue = deed
        if cue is Cue.CHIPS and view.seats[seat].all_in:
            text += " and is all in"
        if isinstance(event, Move) and event.by is Actor.CLOCK:
            text += " (automatically)"
        yield Line(names[seat], f"{text}.", cue, seat)


def _deed(event: Event) -> tuple[SeatNumber, str, Cue] | None:
    match event:
        case Posted(seat, forced_bet, chips):
            return seat, f"{_FORCED_BETS[forced_bet]} {chips:,}", Cue.CHIPS
        case Folded(seat):
            return seat, "folds", Cue.FOLD
        case Checked(seat):
            return seat, "checks", Cue.CHECK
        case Called(seat, _, chips):
            return seat, f"calls {chips:,}", Cue.CHIPS
        case Raised(seat, _, _, to, is_bet):
            return seat, f"{'bets' if is_bet else 'raises to'} {to:,}", Cue.CHIPS
        case Drew(seat, _, 0):
            return seat, "stands pat", Cue.CHECK
        case Drew(seat, _, count):
            return seat, f"draws {number_name(count)}", Cue.DRAW
        case FifthCardDealt(seat):
            return seat, "gets the fifth card", Cue.DRAW
        case Returned(seat, chips):
            return seat, f"takes back {chips:,} that nobody called", Cue.NOTE
        case Shown(seat, cards):
            return seat, f"shows {_in_a_sentence(cards)}", Cue.SHOW
        case Dealt(seat, cards):
            return seat, f"is dealt {card_text(cards)}", Cue.NOTE
        case Exchanged(seat, thrown, drawn) if thrown:
            return seat, f"throws {card_text(thrown)} and gets {card_text(drawn)}", Cue.NOTE
        case Exchanged(seat, _, drawn) if drawn:
            return seat, f"gets {card_text(drawn)}", Cue.NOTE
    return None
