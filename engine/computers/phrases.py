"""The words that the coach's reasons are made of."""

from engine.actions import Draw
from engine.cards import Cards, number_name, rank_name
from engine.computers.maths.discards import drawing, same_ranks, top_kept
from engine.events import Called, Checked, Move, Raised
from engine.ranking import WHEEL, Category, short_name, value
from engine.view import HandView


def finished(sentence: str) -> str:
    return f"{sentence[0].upper()}{sentence[1:]}."


def times(*chances: float) -> list[str]:
    """In tens, or in hundreds where tens would hide a difference or be far out."""
    tens = [round(10 * chance) for chance in chances]
    are_near = all(
        abs(ten / 10 - chance) < 0.025 for ten, chance in zip(tens, chances, strict=True)
    )
    scale = 10 if are_near and len(set(tens) - {0, 1, 9, 10}) == len(tens) else 100
    phrases = []
    for chance in chances:
        count = round(scale * chance)
        if count == 0:
            phrases.append("less than 1 time in 100")
        elif count == scale:
            phrases.append("more than 99 times in 100")
        else:
            phrases.append(f"{count} time{'s' * (count > 1)} in {scale}")
    return phrases


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'ae' else 'a'} {noun}"


def made(cards: Cards) -> str:
    category, _ = worth = value(cards)
    name = short_name(cards)
    countable = category in (Category.NO_PAIR, Category.PAIR, Category.FULL_HOUSE)
    return with_article(name) if countable and worth != WHEEL else name


def holding(cards: Cards, draw: Draw) -> str:
    count = len(draw.discards)
    top = top_kept(cards, count)
    if not count:
        # A ten or a jack is often broken, and so is not called pat.
        return f"a pat {rank_name(top)}" if top and 5 < top < 10 else made(cards)
    if count > 3:
        return "a hand this poor"
    return f"a {number_name(count)}-card draw{_aim(cards, draw)}"


def way_of_drawing(cards: Cards, draw: Draw) -> str:
    count = len(draw.discards)
    if not count:
        return f"standing pat on {made(cards)}"
    if not same_ranks(draw.discards, drawing(cards, count).discards):
        return f"drawing {number_name(count)} without keeping the best cards"
    return f"drawing {number_name(count)}{_aim(cards, draw)}"


def _aim(cards: Cards, draw: Draw) -> str:
    top = top_kept(cards, len(draw.discards))
    if top is None or len(draw.discards) > 3:
        return ""
    return " to a wheel" if top <= 5 else f" to {with_article(rank_name(top))}"


def rivals(view: HandView) -> str:
    others = [seat for seat in view.still_in if seat is not view.me]
    if len(others) > 1:
        return "both other hands" if len(others) == 2 else f"all {number_name(len(others))} others"
    (other,) = others
    if other.drew is None:
        moves = {type(e) for e in view.events if isinstance(e, Move) and e.seat == other.seat}
        if Raised in moves:
            return "the raiser’s hand"
        return "the caller’s hand" if Called in moves else "an unraised hand"
    kind = f"{number_name(other.drew)}-card draw" if other.drew else "pat hand"
    match other.last_move:
        case Raised(is_bet=is_bet):
            return f"the {'bettor' if is_bet else 'raiser'}’s {kind}"
        case Checked():
            return f"a checked {kind}"
    return f"a {kind}"
