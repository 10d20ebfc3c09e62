"""One person's cards and buttons."""

from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import Struct

from engine import sevens
from engine.actions import Options, Reason
from engine.cards import Cards
from engine.events import Phase
from engine.formats.entrants import Entrant, Status
from engine.ranking import Category, value
from engine.rules import MinOpen
from engine.view import HandView, SeatView
from tables.projection.game import GameView
from tables.projection.ring import RingSeat, RingView, TopUp
from tables.projection.roster import Roster
from tables.projection.viewers import OwnSeat
from tables.wording.refusals import explain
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
    #: Why checking or calling is barred, and why raising is. Only the first counts chips alone.
    no_staying: str
    no_raising: str
    sizes: tuple[Size, ...]
    sevens_warning: str


class Drawing(Struct, frozen=True):
    decision: str
    #: Standing pat would keep a pair, or worse.
    is_paired: bool


class Readying(Struct, frozen=True):
    decision: str
    #: The next hand comes anyway.
    is_optional: bool = False


class PreActions(Struct, frozen=True):
    """They live in the page alone, so nobody else can learn of them."""

    round: str
    price: int


class Away(Struct, frozen=True):
    stand_in: bool
    is_dealt_in: bool = True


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
    done_by_clock: str = ""
    timed_out: bool = False
    may_start_clock: bool = False
    #: Only where no other person has had a seat.
    hint_url: str = ""
    #: The decision at which their cards can be shown.
    reveal: str = ""
    #: These two are for a ring game.
    top_up: TopUp | None = None
    is_slow: bool = False

    @property
    def kind(self) -> str:
        return type(self.choice).__name__.lower()


def holding(game: GameView, seat: OwnSeat) -> Holding | None:
    if not seat.cards:
        return None
    me = game.hand.seats[seat.number]
    can_mark = me.drew is None and not me.folded and game.hand.phase is not Phase.OVER
    return Holding(game.hand_key, seat.cards.cards, seat.cards.drawn, can_mark, me.folded)


def controls(game: GameView, roster: Roster, seat: OwnSeat, held: Holding | None) -> Controls:
    choice = Idle() if game.final else _choice(game, seat, held, paused=roster.paused_by_host)
    is_turn = isinstance(choice, Wagering | Drawing)
    ring_seat, is_free = seat.ring_seat, game.hand.phase is Phase.OVER or not held
    is_short = ring_seat and (ring_seat.is_short or ring_seat.needs_chips)
    offer = ring_seat.top_up if ring_seat and is_short and is_free else None
    return Controls(
        choice,
        is_turn,
        done_by_clock="" if game.final else seat.done_by_clock,
        timed_out=seat.timed_out,
        may_start_clock=game.is_idle,
        hint_url=reverse("hint", args=[roster.table_token]) if is_turn and game.is_solo else "",
        reveal=game.decision if seat.can_reveal else "",
        top_up=offer if offer and not offer.is_asked_for else None,
        is_slow=bool(ring_seat and ring_seat.is_slow),
    )


def _choice(game: GameView, seat: OwnSeat, held: Holding | None, *, paused: bool) -> Choice:
    view, entrant = game.hand, seat.entrant
    if game.is_tournament and entrant and entrant.status is Status.OUT:
        return Idle(_("You are out of chips."))
    if entrant is None or entrant.status is Status.OUT:
        return Idle(_("You are out of this match, and watching."))
    if game.ring and seat.ring_seat and (view.phase is Phase.OVER or not held):
        return _between_hands(game, game.ring, seat, seat.ring_seat, entrant, paused=paused)
    if game.is_tournament and seat.is_attended and (view.phase is Phase.OVER or not held):
        return Idle("" if held else _("You play from the next hand."))
    if game.is_tournament and not seat.is_attended:
        return Away(seat.stand_in)
    if entrant.status is Status.WAITING and not held and view.rules.has_blinds:
        return Newcomer(view.rules.kill if view.rules.allows_kill else None, entrant.wants_kill)
    if entrant.status is Status.WAITING and not held:
        return Idle(_("You play from the next hand."))
    if not seat.is_attended:
        return Away(seat.stand_in, is_dealt_in=not game.ring)
    if paused:
        return Idle()
    if view.phase is Phase.OVER:
        return Idle() if entrant.ready else Readying(game.decision)
    if not held:
        return Idle(_("You play from the next hand."))

    me = view.seats[seat.number]
    if view.turn == seat.number:
        return turn(view, held, game.decision, has_clock=game.has_clock)
    if me.folded or me.all_in or view.phase is Phase.DRAW:
        return Idle(_("Mark the cards that you will throw away.") if held.can_mark else "")
    must_open = view.rules.min_open is MinOpen.DOUBLE and view.phase is Phase.BEFORE_DRAW
    can_call = not must_open or view.is_opened
    return PreActions(_round(view, held), min(view.bet - me.bet, me.stack) if can_call else 0)


def _between_hands(
    game: GameView,
    ring: RingView,
    seat: OwnSeat,
    ring_seat: RingSeat,
    entrant: Entrant,
    *,
    paused: bool,
) -> Choice:
    """At a ring game, for a seat that has no hand to play just now."""
    rules = game.hand.rules
    if ring.is_last_hand and entrant.status is Status.WAITING:
        return Idle()
    if ring_seat.needs_chips and not ring.is_last_hand:
        if ring_seat.top_up:
            return Idle(_("You are out of chips."))
        return Idle(_("You are out of chips, and this table allows you no more."))
    if not seat.is_attended:
        return Away(seat.stand_in, is_dealt_in=False)
    if paused or ring.is_waiting:
        return Idle()
    if entrant.owes_blind:
        return Newcomer(rules.kill if rules.allows_kill else None, entrant.wants_kill)
    if entrant.status is Status.WAITING and rules.has_blinds:
        return Idle(_("You play from the next hand, or once the button has passed you."))
    if entrant.status is Status.WAITING or game.hand.phase is not Phase.OVER:
        return Idle(_("You play from the next hand."))
    is_awaited = not (entrant.ready or ring_seat.needs_chips)
    return Readying(game.decision, is_optional=True) if is_awaited else Idle()


def turn(view: HandView, held: Holding, decision: str, *, has_clock: bool) -> Wagering | Drawing:
    """The choices of the seat to act, which holds these cards."""
    if not (options := view.options):
        return Drawing(decision, value(held.cards).category is not Category.NO_PAIR)
    assert view.turn is not None
    me = view.seats[view.turn]

    def told(*barred: Reason | None) -> str:
        causes = dict.fromkeys(filter(None, barred))
        return " ".join(explain(options.refusal(c, view.rules, len(view.still_in))) for c in causes)

    warning: list[str] = []
    if not options.no_check and sevens.applies_to_check(view.rules, view.phase, held.cards):
        warning = [_("You hold a seven or better."), sevens_rule(view.rules)]
        if has_clock:
            warning.append(_("A check by the clock counts."))
    return Wagering(
        decision=decision,
        round=_round(view, held),
        options=options,
        bet=me.bet,
        stack=me.stack,
        is_opening=view.bet == 0,
        no_staying=told(options.no_check, options.no_call),
        no_raising=told(options.no_raise, options.no_usual_raise),
        sizes=_sizes(view, me, options) if options.most > options.least else (),
        sevens_warning=" ".join(warning),
    )


def _round(view: HandView, held: Holding) -> str:
    return f"{held.hand}-{view.phase}"


def _sizes(view: HandView, me: SeatView, options: Options) -> tuple[Size, ...]:
    def within(to: int) -> int:
        return min(max(to, options.least), options.most)

    pot_after_calling = view.pot + options.price
    all_in = me.bet + me.stack
    return (
        Size(_("Min"), options.least),
        Size(_("Half pot"), within(view.bet + pot_after_calling // 2)),
        Size(_("Pot"), within(view.bet + pot_after_calling)),
        Size(_("All in"), all_in if all_in == options.most else None),
    )
