"""One sentence on why Expert makes a move, built from the figures behind it."""

from engine.actions import Action, Call, Check, Draw, Raise
from engine.cards import Cards, number_name, rank_name
from engine.computers.maths.deck import counts_of, deck_for
from engine.computers.maths.discards import drawing, same_ranks, top_kept
from engine.computers.maths.odds import endings
from engine.computers.maths.ratings import ratings_for
from engine.computers.players.expert import Judgement
from engine.computers.players.ranges import spot_of
from engine.computers.players.wagers import must_bet_a_seven, offered_raise
from engine.events import Checked, Phase, Raised
from engine.ranking import WHEEL, Category, short_name, value
from engine.view import HandView


def for_draw(view: HandView, judgement: Judgement, best: Draw, other: Draw) -> str:
    win = judgement.chances_of_winning()
    first, second = (float(endings(view, draw.discards) @ win) for draw in (best, other))
    cards = view.me.cards
    times, other_times = _times(first, second)
    sentence = f"{_drawing(cards, best)} beats {_rivals(view)} {times}"
    if first < second:
        sentence += f"; {_drawing(cards, other)} wins {other_times}, but does worse in the betting"
    else:
        sentence += f", and {_drawing(cards, other)} {other_times}"
    return _finished(sentence)


def for_wager(view: HandView, judgement: Judgement, best: Action) -> str:
    cards, spot = view.me.cards, spot_of(view, best if isinstance(best, Raise) else None)
    early = view.phase is Phase.BEFORE_DRAW
    deck, ratings = deck_for(view.rules.joker), ratings_for(view.rules.joker)
    hand = deck.index(counts_of(cards))
    draw = drawing(cards, int(ratings.draws[:, hand].argmax()) if early else 0)
    held = _holding(cards, draw) if early else _made(cards)
    win = float(endings(view, draw.discards) @ judgement.chances_of_winning())
    beats = f"{held} beats {_rivals(view)} {_times(win)[0]}"

    if must_bet_a_seven(view):
        return _finished(f"{beats}, and the sevens rule would punish a check")
    if early and not any(isinstance(event, Raised) for event in view.events):
        standing = float(ratings.standing[hand])
        end, share = ("best", standing) if standing < 0.5 else ("worst", 1 - standing)
        rivals = "one seat" if spot.rivals == 1 else f"{number_name(spot.rivals)} seats"
        among = f"the {end} {int(100 * share) + 1}% of hands dealt"
        return _finished(f"{held} is among {among}, with {rivals} to beat")
    if isinstance(best, Raise):
        move = "a raise" if view.bet else "a bet"
        if win * (spot.rivals + 1) > 1:
            return _finished(f"{beats}, so it gains from {move}")
        if early:
            return _finished(f"{beats}, but {move} now helps to win the pot after the draw")
        folds = _times(judgement.chance_all_fold(best))[0]
        return _finished(f"{beats}, but {move} takes the pot at once {folds}")
    if isinstance(best, Check):
        if not offered_raise(view):
            return _finished(f"{beats}, and no bet is to be had")
        if win > 0.8 and spot.behind:
            return _finished(f"{beats}, and a check invites a bet from worse")
        return _finished(f"{beats}, and few worse hands would pay a bet")
    times, needed = _times(win, spot.odds)
    sentence = f"{held} beats {_rivals(view)} {times}, and a call needs to win {needed}"
    if (win > spot.odds) == isinstance(best, Call):
        return _finished(sentence)
    if early or spot.behind:
        return _finished(f"{sentence}, but the betting still to come tips it")
    return _finished(f"{sentence}, but it is close, and the cards seen tip it")


def _finished(sentence: str) -> str:
    return f"{sentence[0].upper()}{sentence[1:]}."


def _times(*chances: float) -> list[str]:
    """In tens, or in hundreds where tens would hide a difference or round to never or always."""
    tens = [round(10 * chance) for chance in chances]
    scale = 10 if len(set(tens) - {0, 10}) == len(tens) else 100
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


def _made(cards: Cards) -> str:
    category, _ = worth = value(cards)
    name = short_name(cards)
    countable = category in (Category.NO_PAIR, Category.PAIR, Category.FULL_HOUSE)
    return with_article(name) if countable and worth != WHEEL else name


def _holding(cards: Cards, draw: Draw) -> str:
    count = len(draw.discards)
    top = top_kept(cards, count)
    if not count:
        return f"a pat {rank_name(top)}" if top and top > 5 else _made(cards)
    return f"a {number_name(count)}-card draw{_aim(cards, draw)}"


def _drawing(cards: Cards, draw: Draw) -> str:
    count = len(draw.discards)
    if not count:
        return f"standing pat on {_made(cards)}"
    if not same_ranks(draw.discards, drawing(cards, count).discards):
        return f"drawing {number_name(count)} without keeping the best cards"
    return f"drawing {number_name(count)}{_aim(cards, draw)}"


def _aim(cards: Cards, draw: Draw) -> str:
    top = top_kept(cards, len(draw.discards))
    if top is None:
        return ""
    return " to a wheel" if top <= 5 else f" to {with_article(rank_name(top))}"


def _rivals(view: HandView) -> str:
    others = [seat for seat in view.still_in if seat is not view.me]
    if len(others) > 1:
        return "both other hands" if len(others) == 2 else f"all {number_name(len(others))} others"
    (other,) = others
    if other.drew is None:
        raised = any(isinstance(e, Raised) and e.seat == other.seat for e in view.events)
        return "the raiser’s hand" if raised else "an unraised hand"
    kind = f"{number_name(other.drew)}-card draw" if other.drew else "pat hand"
    match other.last_move:
        case Raised(is_bet=is_bet):
            return f"the {'bettor' if is_bet else 'raiser'}’s {kind}"
        case Checked():
            return f"a checked {kind}"
    return f"a {kind}"
