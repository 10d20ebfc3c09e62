"""From what a computer would like to do, to a wager that the table offers."""

from itertools import takewhile

from engine import sevens
from engine.actions import Call, Check, Fold, Options, Raise, Wager
from engine.events import PhaseBegan, Raised
from engine.view import HandView


def offered(view: HandView) -> Options:
    if view.options is None or view.turn != view.viewer:
        raise ValueError("It is not this seat's turn to bet.")
    return view.options


def raises_in_round(view: HandView) -> int:
    """An opening bet counts, and a blind does not."""
    this_round = takewhile(lambda event: not isinstance(event, PhaseBegan), reversed(view.events))
    return sum(isinstance(event, Raised) for event in this_round)


def pot_at_stake(view: HandView) -> int:
    """Chips that the viewer cannot match are not among them."""
    return view.pot_up_to(view.me.put_in + view.me.stack)


def pot_odds(view: HandView) -> float:
    """How often a call must win."""
    price = offered(view).price
    return price / (pot_at_stake(view) + price)


def give_up(view: HandView) -> Wager:
    return Fold() if offered(view).no_check else Check()


def stay_in(view: HandView) -> Wager:
    """Check or call. Where the rules demand an opening raise, make the least one."""
    options = offered(view)
    if not options.no_check:
        return Check()
    return Raise(options.least) if options.no_call else Call()


def press(view: HandView, share: float) -> Wager:
    """Bet or raise this share of the pot, as nearly as the table allows."""
    options = offered(view)
    if options.no_raise:
        return stay_in(view)
    wanted = view.bet + round(share * (view.pot + options.price))
    return Raise(min(max(wanted, options.least), options.most))


def must_bet_a_seven(view: HandView) -> bool:
    """Whether a check now would fall under the sevens rule, with a bet to be had."""
    options = offered(view)
    can_choose = not options.no_check and not options.no_raise
    return can_choose and sevens.applies_to_check(view.rules, view.phase, view.me.cards)
