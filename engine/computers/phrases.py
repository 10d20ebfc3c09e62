"""The names of moves, hands and chances, for the coach's sentences and the charts."""

from engine.actions import Draw
from engine.cards import Cards, number_name, rank_name, rank_plural
from engine.computers.maths.discards import keeps_the_best, top_kept
from engine.events import Called, Checked, Move, Raised
from engine.ranking import WHEEL, Category, short_name, value
from engine.view import HandView
from engine.words import Phrase, phrase, phrase_for, phrase_in

FOLD, CHECK, CALL = phrase("Fold"), phrase("Check"), phrase("Call")
BET, RAISE = phrase("Bet"), phrase("Raise")
#: By the number of cards.
DRAWS = (
    phrase("Stand pat"),
    *(phrase_for("a button", "Draw {n}", "Draw {n}", n, n=n) for n in range(1, 6)),
)
#: By the highest card kept, from five.
_AIMS = (
    phrase_in("what a draw is to", "a wheel"),
    phrase_in("what a draw is to", "a six"),
    phrase_in("what a draw is to", "a seven"),
    phrase_in("what a draw is to", "an eight"),
    phrase_in("what a draw is to", "a nine"),
    phrase_in("what a draw is to", "a ten"),
    phrase_in("what a draw is to", "a jack"),
    phrase_in("what a draw is to", "a queen"),
    phrase_in("what a draw is to", "a king"),
)


def wagers(*, owes: bool, has_bet: bool) -> tuple[Phrase, Phrase, Phrase]:
    return FOLD, CALL if owes else CHECK, RAISE if has_bet else BET


def times(*chances: float) -> list[Phrase]:
    """In tens, or in hundreds where tens would hide a difference or be far out."""
    tens = [round(10 * chance) for chance in chances]
    are_near = all(
        abs(ten / 10 - chance) < 0.025 for ten, chance in zip(tens, chances, strict=True)
    )
    scale = 10 if are_near and len(set(tens) - {0, 1, 9, 10}) == len(tens) else 100
    return [_times(round(scale * chance), scale) for chance in chances]


def _times(n: int, scale: int) -> Phrase:
    if n == 0:
        return phrase_in("how often", "less than 1 time in 100")
    if n == scale:
        return phrase_in("how often", "more than 99 times in 100")
    return phrase_for("how often", "{n} time in {all}", "{n} times in {all}", n, n=n, all=scale)


def aim(top: int) -> Phrase:
    return _AIMS[max(top, 5) - 5]


def made(cards: Cards) -> Phrase:
    category, (top, *_) = worth = value(cards)
    match category:
        case Category.NO_PAIR if top == 8:
            return phrase_in("my hand", "an eight-low")
        case Category.NO_PAIR if worth != WHEEL:
            return phrase_in("my hand", "a {rank}-low", rank=rank_name(top))
        case Category.PAIR:
            return phrase_in("my hand", "a pair of {ranks}", ranks=rank_plural(top))
        case Category.FULL_HOUSE:
            return phrase_in("my hand", "a full house")
    return short_name(cards)


def holding(cards: Cards, draw: Draw) -> Phrase:
    n = len(draw.discards)
    top = top_kept(cards, n)
    if not n and top and 5 < top < 10:  # A ten or a jack is often broken, and so is not called pat.
        return phrase_in("my hand", "a pat {rank}", rank=rank_name(top))
    if not n:
        return made(cards)
    if n > 3 or top is None:
        return phrase_in("my hand", "a hand this poor")
    return phrase_for(
        "my hand",
        "a one-card draw to {aim}",
        "a {count}-card draw to {aim}",
        n,
        count=number_name(n),
        aim=aim(top),
    )


def way_of_drawing(cards: Cards, draw: Draw) -> Phrase:
    if not (n := len(draw.discards)):
        return phrase_in("my move", "standing pat on {hand}", hand=made(cards))
    count, top = number_name(n), top_kept(cards, n)
    if not keeps_the_best(cards, draw):
        return phrase_for(
            "my move",
            "drawing one without keeping the best cards",
            "drawing {count} without keeping the best cards",
            n,
            count=count,
        )
    if n > 3 or top is None:
        return phrase_for("my move", "drawing one", "drawing {count}", n, count=count)
    return phrase_for(
        "my move", "drawing one to {aim}", "drawing {count} to {aim}", n, count=count, aim=aim(top)
    )


def rivals(view: HandView) -> Phrase:
    other, *more = (seat for seat in view.still_in if seat is not view.me)
    if len(more) > 1:
        return phrase_in("after “beats”", "all {count} others", count=number_name(len(more) + 1))
    if more:
        return phrase_in("after “beats”", "both other hands")
    if other.drew is not None:
        return _drawn(other.drew, other.last_move) if other.drew else _pat(other.last_move)
    moves = {type(e) for e in view.events if isinstance(e, Move) and e.seat == other.seat}
    if Raised in moves:
        return phrase_in("after “beats”", "the raiser’s hand")
    if Called in moves:
        return phrase_in("after “beats”", "the caller’s hand")
    return phrase_in("after “beats”", "an unraised hand")


def _pat(last_move: Move | None) -> Phrase:
    match last_move:
        case Raised(is_bet=True):
            return phrase_in("after “beats”", "the bettor’s pat hand")
        case Raised():
            return phrase_in("after “beats”", "the raiser’s pat hand")
        case Checked():
            return phrase_in("after “beats”", "a checked pat hand")
    return phrase_in("after “beats”", "a pat hand")


def _drawn(n: int, last_move: Move | None) -> Phrase:
    draw = phrase_for(
        "an opponent’s draw", "one-card draw", "{count}-card draw", n, count=number_name(n)
    )
    match last_move:
        case Raised(is_bet=True):
            return phrase_in("after “beats”", "the bettor’s {draw}", draw=draw)
        case Raised():
            return phrase_in("after “beats”", "the raiser’s {draw}", draw=draw)
        case Checked():
            return phrase_in("after “beats”", "a checked {draw}", draw=draw)
    return phrase_in("after “beats”", "a {draw}", draw=draw)
