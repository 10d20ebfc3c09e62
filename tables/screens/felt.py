"""The seats and the pot, as both the live table and the replayer draw them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext
from msgspec import Struct

from engine.actions import SeatNumber
from engine.cards import HAND_SIZE, Cards
from engine.events import Called, Checked, ForcedBet, Phase, Raised
from engine.formats.entrants import Status
from engine.ranking import Category, short_name, value
from engine.view import HandView, SeatView
from tables.models.looks import Look
from tables.projection.game import GameView
from tables.projection.roster import Absence
from tables.wording.hands import PHASE_NAMES, term_for
from tables.wording.sentences import said

_BLINDS = {
    ForcedBet.SMALL_BLIND: gettext_noop("Small blind"),
    ForcedBet.BIG_BLIND: gettext_noop("Big blind"),
    ForcedBet.KILL: gettext_noop("Kill"),
}
# Short, since the cards lie just above.
_CATEGORIES = {
    Category.PAIR: gettext_noop("One pair"),
    Category.THREE_OF_A_KIND: gettext_noop("Trips"),
    Category.FOUR_OF_A_KIND: gettext_noop("Quads"),
}


class Sitter(Struct, frozen=True):
    """Who is in a seat, apart from the hand."""

    number: SeatNumber
    name: str
    #: A computer's level.
    level: str
    look: Look
    absence: Absence | None = None
    #: These two are shown for a seat that was not dealt in.
    chips: int = 0
    is_out: bool = False


class Plate(Struct, frozen=True, kw_only=True):
    """All that the felt shows of one seat."""

    sitter: Sitter
    stack: int
    bet: int = 0
    #: Its last move, or its hand at the showdown.
    caption: str = ""
    #: Which of the glossary's terms explains the caption.
    term: str = ""
    drew: int | None = None
    in_hand: bool = False
    #: Face up. A seat that is in the hand without these shows card backs.
    cards: Cards = ()
    has_button: bool = False
    has_turn: bool = False
    won: int = 0


class Centre(Struct, frozen=True):
    pot: int
    #: Main pot first; empty unless there is a side pot.
    pots: tuple[int, ...]
    phase: str
    term: str
    #: The chips that no longer lie before their seats.
    gathered: int
    #: Cards that have been folded or thrown.
    discards: int


def sitters(game: GameView) -> list[Sitter]:
    return [
        Sitter(who.number, who.name, who.level, who.look, who.absence, chips, status is Status.OUT)
        for who, status, chips in game.occupants
    ]


def plates(view: HandView, sitters: Sequence[Sitter]) -> list[Plate]:
    return [
        _plate(view, view.seats[sitter.number], sitter)
        if sitter.number in view.seats
        else Plate(
            sitter=sitter, stack=sitter.chips, caption=_("Out") if sitter.is_out else _("Waiting")
        )
        for sitter in sitters
    ]


def centre(view: HandView) -> Centre:
    pots = view.pots if any(seat.all_in for seat in view.seats.values()) or view.awards else []
    if view.phase is not Phase.OVER:
        phase, term = str(PHASE_NAMES[view.phase]), "draw"
    elif view.refunded:
        phase, term = _("Called off"), ""
    else:
        phase, term = (
            (_("Showdown"), "showdown") if len(view.still_in) > 1 else (_("Hand over"), "")
        )
    seats = view.seats.values()
    return Centre(
        view.pot,
        tuple(pot.chips for pot in pots) if len(pots) > 1 else (),
        phase,
        term,
        gathered=view.pot - sum(seat.bet for seat in seats),
        discards=sum((seat.drew or 0) + HAND_SIZE * seat.folded for seat in seats),
    )


def _plate(view: HandView, seat: SeatView, sitter: Sitter) -> Plate:
    caption, term = _caption(view, seat)
    return Plate(
        sitter=sitter,
        stack=seat.stack,
        bet=seat.bet,
        caption=caption,
        term=term,
        drew=None if seat.folded else seat.drew,
        in_hand=view.dealt and not seat.folded,
        cards=seat.cards,
        has_button=seat.seat == view.button,
        has_turn=seat.seat == view.turn,
        won=seat.won,
    )


def _caption(view: HandView, seat: SeatView) -> tuple[str, str]:
    """And its term."""
    if seat.folded and not seat.revealed:
        return _("Folded"), "fold"
    if seat.shown or seat.revealed:
        name = _CATEGORIES.get(value(seat.cards).category)
        return _(name) if name else said(short_name(seat.cards).capitalised()), term_for(seat.cards)
    if seat.all_in:
        return _("All in"), "all_in"
    match seat.last_move:
        case Checked():
            return pgettext("a seat’s last move", "Checked"), "check"
        case Called():
            return pgettext("a seat’s last move", "Called"), "call"
        case Raised(is_bet=True):
            return pgettext("a seat’s last move", "Bet"), "bet"
        case Raised():
            return pgettext("a seat’s last move", "Raised"), "raise"
        case None if seat.blind and view.phase is Phase.BEFORE_DRAW:
            return _(_BLINDS[seat.blind]), "kill" if seat.blind is ForcedBet.KILL else "blind"
    return "", ""
