"""One person's cards and buttons."""

from msgspec import Struct

from engine import sevens
from engine.actions import Options, explain
from engine.cards import Cards
from engine.events import Phase, Private
from engine.match import Match, Status
from engine.rules import MinOpen
from engine.view import HandView, SeatView, view_of
from tables.models import Seat
from tables.play import clock
from tables.play.room import Room
from tables.wording.rules import sevens_rule


class Holding(Struct, frozen=True):
    #: In every checkbox's id, so that no mark outlives its hand.
    hand: str
    cards: Cards
    drawn: Cards = ()
    can_mark: bool = False
    folded: bool = False


class Size(Struct, frozen=True):
    name: str
    #: None where the pot limit stands below it.
    to: int | None


class Wagering(Struct, frozen=True):
    decision: str
    #: Ties a button to the pre-action that it answers.
    round: str
    options: Options
    bet: int
    stack: int
    is_opening: bool
    #: Why each missing button is missing.
    reasons: tuple[str, ...]
    sizes: tuple[Size, ...]
    sevens_warning: str


class Drawing(Struct, frozen=True):
    decision: str


class Readying(Struct, frozen=True):
    decision: str


class PreActions(Struct, frozen=True):
    """They live in the page alone, so nobody else can learn of them."""

    round: str
    price: int


class Away(Struct, frozen=True):
    stand_in: bool


class Newcomer(Struct, frozen=True):
    #: None where there is no kill.
    kill: int | None
    wants_kill: bool


class Idle(Struct, frozen=True):
    text: str = ""


Choice = Wagering | Drawing | Readying | PreActions | Away | Newcomer | Idle


class Controls(Struct, frozen=True):
    choice: Choice
    is_turn: bool
    done_by_clock: str
    timed_out: bool
    may_start_clock: bool
    #: Only where no other person has had a seat.
    hint_url: str

    @property
    def kind(self) -> str:
        return type(self.choice).__name__.lower()


def holding(room: Room, match: Match, view: HandView, seat: Seat) -> Holding | None:
    if not room.holds_cards(seat):
        return None
    began, *events = match.hand.events
    own = [event for event in events if isinstance(event, Private) and event.seat == seat.number]
    mine, public = view_of([began, *own], seat.number), view.seats[seat.number]
    can_mark = public.drew is None and not public.folded and view.phase is not Phase.OVER
    return Holding(_hand_key(room, view), mine.me.cards, mine.drawn, can_mark, public.folded)


def controls(
    room: Room, match: Match, view: HandView, seat: Seat, held: Holding | None
) -> Controls:
    choice = Idle() if match.ending else _choice(room, match, view, seat, held)
    is_turn = isinstance(choice, Wagering | Drawing)
    return Controls(
        choice,
        is_turn,
        done_by_clock="" if match.ending else seat.done_by_clock,
        timed_out=seat.timeouts_in_a_row > 0,
        may_start_clock=clock.is_idle(room),
        hint_url=f"{room.table.get_absolute_url()}hint" if is_turn and room.is_solo else "",
    )


def _choice(room: Room, match: Match, view: HandView, seat: Seat, held: Holding | None) -> Choice:
    entrant = match.entrant(seat.number)
    if entrant is None or entrant.status is Status.OUT:
        return Idle("You are out of this match, and watching.")
    if entrant.status is Status.WAITING:
        kill = match.rules.kill if match.rules.allows_kill else None
        return Newcomer(kill, entrant.wants_kill) if match.rules.has_blinds else _NEXT_HAND
    if not seat.is_attended:
        return Away(seat.stand_in)
    if room.table.paused_by_host:
        return Idle()
    if view.phase is Phase.OVER:
        return Idle() if entrant.ready else Readying(room.decision)
    if not held:
        return _NEXT_HAND

    me = view.seats[seat.number]
    round = f"{held.hand}-{view.phase}"
    if view.turn == seat.number:
        if view.options:
            return _wagering(room, view, me, view.options, round, held.cards)
        return Drawing(room.decision)
    if me.folded or me.all_in or view.phase is Phase.DRAW:
        return Idle("Mark the cards that you will throw away." if held.can_mark else "")
    unopened = view.phase is Phase.BEFORE_DRAW and match.hand.round.opener is None
    can_call = not (unopened and view.rules.min_open is MinOpen.DOUBLE)
    return PreActions(round, min(view.bet - me.bet, me.stack) if can_call else 0)


_NEXT_HAND = Idle("You play from the next hand.")


def _wagering(
    room: Room, view: HandView, me: SeatView, options: Options, round: str, cards: Cards
) -> Wagering:
    against = (options.no_check, options.no_call, options.no_raise)
    reasons = [explain(r, options, view.rules, len(view.still_in)) for r in against if r]
    warning = ""
    if not options.no_check and sevens.applies_to_check(view.rules, view.phase, cards):
        warning = f"You hold a seven or better. {sevens_rule(view.rules)}"
        if clock.has_clock(room):
            warning += " A check by the clock counts."
    return Wagering(
        decision=room.decision,
        round=round,
        options=options,
        bet=me.bet,
        stack=me.stack,
        is_opening=view.bet == 0,
        reasons=tuple(dict.fromkeys(reasons)),
        sizes=_sizes(view, me, options) if options.most > options.least else (),
        sevens_warning=warning,
    )


def _sizes(view: HandView, me: SeatView, options: Options) -> tuple[Size, ...]:
    def within(to: int) -> int:
        return min(max(to, options.least), options.most)

    pot_after_calling = view.pot + options.price
    all_in = me.bet + me.stack
    return (
        Size("Min", options.least),
        Size("Half pot", within(view.bet + pot_after_calling // 2)),
        Size("Pot", within(view.bet + pot_after_calling)),
        Size("All in", all_in if all_in == options.most else None),
    )


def _hand_key(room: Room, view: HandView) -> str:
    return f"{room.table.match_id}-{view.number}"
