"""What happens in a hand, told in sentences."""

from collections.abc import Mapping, Sequence
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from engine.actions import Actor, SeatNumber
from engine.cards import JOKER, RANKS, Card, Cards, card_name, number_name, rank_name, rank_symbol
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
    Part,
    Phase,
    Posted,
    Raised,
    Returned,
    Revealed,
    Shown,
    Verdict,
)
from engine.ranking import WHEEL, Category, full_name, hand_name, joker_rank, value
from tables import languages
from tables.models.events import Acted, Won
from tables.wording.sentences import Name, Sentence, listing, said, sentence

PHASE_NAMES = {
    Phase.BEFORE_DRAW: gettext_lazy("Before the draw"),
    Phase.DRAW: gettext_lazy("The draw"),
    Phase.AFTER_DRAW: gettext_lazy("After the draw"),
    Phase.OVER: gettext_lazy("The result"),
}
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


def card_text(cards: Cards) -> str:
    return " ".join(
        _("Joker") if card == JOKER else rank_symbol(RANKS[card]) + SUITS[card[1]] for card in cards
    )


def held(cards: Cards) -> str:
    """A hand's name, and what its joker plays as."""
    return _with_joker(said(hand_name(cards)), cards)


def spoken(card: Card, cards: Cards) -> str:
    """For a screen reader."""
    if card == JOKER:
        return _("Joker, playing as {rank}").format(rank=said(rank_name(joker_rank(cards))))
    return _card_name(card, languages.active())


def term_for(cards: Cards) -> str:
    """Which of the glossary's terms explains the hand's name."""
    if (worth := value(cards)) == WHEEL:
        return "wheel"
    return "low" if worth.category is Category.NO_PAIR else "pair"


def deed(acted: Acted, who: Name) -> Sentence:
    match acted.deed:
        case Posted(chips=chips) | Called(chips=chips) | Raised(to=chips) as wager:
            plain, all_in = _wagering(wager)
            return sentence(all_in if acted.all_in else plain, who=who, chips=chips)
        case Folded() | Checked() | Drew(count=0) as move:
            chosen, by_clock = _passing(move)
            return sentence(by_clock if move.by is Actor.CLOCK else chosen, who=who)
        case Drew(count=count):
            pattern = ngettext("{who} draws one.", "{who} draws {count}.", count)
            return sentence(pattern, who=who, count=number_name(count))
        case FifthCardDealt():
            return sentence(_("{who} gets the fifth card."), who=who)
        case Returned(chips=chips):
            return sentence(_("{who} takes back {chips} that nobody called."), who=who, chips=chips)
        case Shown(cards=cards):
            return sentence(_("{who} shows {hand}."), who=who, hand=_as_object(cards))
        case Revealed(cards=cards):
            return sentence(_("{who} chooses to show {hand}."), who=who, hand=_as_object(cards))


def own_cards(event: Event, who: Name) -> Sentence | None:
    """What only the cards' holder knows. It is told in a review, and never in a table's log."""
    match event:
        case Dealt(cards=cards):
            return sentence(_("{who} is dealt {cards}."), who=who, cards=card_text(cards))
        case Exchanged(thrown=thrown, drawn=drawn) if thrown:
            pattern = _("{who} throws {thrown} and gets {drawn}.")
            return sentence(pattern, who=who, thrown=card_text(thrown), drawn=card_text(drawn))
        case Exchanged(drawn=drawn) if drawn:
            return sentence(_("{who} gets {drawn}."), who=who, drawn=card_text(drawn))
    return None


def win(won: Won, who: Name, checkers: Sequence[Name]) -> Sentence:
    whole, split = _winning(won)
    return sentence(
        split if len(won.award.shares) > 1 else whole,
        who=who,
        pot=_pot(won.award, has_side_pots=won.has_side_pots),
        chips=dict(won.award.shares)[won.seat],
        hand=_as_object(won.cards) if won.cards else "",
        checkers=listing(checkers) if checkers else "",
    )


def summary(wins: Sequence[Awarded], names: Mapping[SeatNumber, str]) -> list[Sentence]:
    """Who won what, for a list of hands: in one sum if the same seats took every pot."""

    def takers(award: Awarded) -> list[Name]:
        return [Name(names[seat]) for seat, _chips in award.shares]

    if all(takers(award) == takers(wins[0]) for award in wins):
        who, chips = takers(wins[0]), sum(award.chips for award in wins)
        if wins[0].verdict is Verdict.UNCONTESTED:
            pattern = _("{who} won {chips}")
        elif len(who) > 1:
            pattern = _("{who} shared {chips} at the showdown")
        else:
            pattern = _("{who} won {chips} at the showdown")
        return [sentence(pattern, who=listing(who), chips=chips)]
    has_side_pots = any(award.pot for award in wins)
    return [
        sentence(
            _("{who} shared {pot}, {chips}")
            if len(award.shares) > 1
            else _("{who} won {pot}, {chips}"),
            who=listing(takers(award)),
            pot=_pot(award, has_side_pots=has_side_pots),
            chips=award.chips,
        )
        for award in wins
    ]


@cache
def _card_name(card: Card, language: str) -> str:
    """Remembered, since a showdown names thirty."""
    return said(card_name(card))


def _wagering(wager: Posted | Called | Raised) -> tuple[str, str]:
    """With chips left, and all in."""
    match wager:
        case Posted(forced_bet=ForcedBet.ANTE):
            return _("{who} antes {chips}."), _("{who} antes {chips} and is all in.")
        case Posted(forced_bet=ForcedBet.SMALL_BLIND):
            return (
                _("{who} posts the small blind, {chips}."),
                _("{who} posts the small blind, {chips} and is all in."),
            )
        case Posted(forced_bet=ForcedBet.BIG_BLIND):
            return (
                _("{who} posts the big blind, {chips}."),
                _("{who} posts the big blind, {chips} and is all in."),
            )
        case Posted():
            return (
                _("{who} kills the pot for {chips}."),
                _("{who} kills the pot for {chips} and is all in."),
            )
        case Called():
            return _("{who} calls {chips}."), _("{who} calls {chips} and is all in.")
        case Raised(is_bet=True):
            return _("{who} bets {chips}."), _("{who} bets {chips} and is all in.")
        case _:
            return _("{who} raises to {chips}."), _("{who} raises to {chips} and is all in.")


def _passing(move: Folded | Checked | Drew) -> tuple[str, str]:
    """By choice, and by the clock."""
    match move:
        case Folded():
            return _("{who} folds."), _("{who} folds (automatically).")
        case Checked():
            return _("{who} checks."), _("{who} checks (automatically).")
        case Drew():
            return _("{who} stands pat."), _("{who} stands pat (automatically).")


def _winning(won: Won) -> tuple[str, str]:
    """For a whole pot, and for a share of one."""
    match won.award.verdict:
        case Verdict.UNCONTESTED:
            only = _("{who} wins {pot}, {chips}: everyone else folded.")
        case Verdict.SEVENS_REFUND:
            only = _("{who} gets back {chips} bet after the draw: {checkers} checked a seven.")
        case Verdict.LOWEST_HAND if len(won.award.eligible) == 1:
            only = _("{who} wins {pot}, {chips}, which nobody else could win.")
        case Verdict.LOWEST_HAND:
            return (
                _("{who} wins {pot}, {chips}, with {hand}."),
                _("{who} splits {pot} and takes {chips}, with {hand}."),
            )
        case Verdict.SEVENS_PASSED:
            return (
                _("{who} wins {pot}, {chips}, with {hand}: {checkers} checked a seven."),
                _("{who} splits {pot} and takes {chips}, with {hand}: {checkers} checked a seven."),
            )
    return only, only


def _pot(award: Awarded, *, has_side_pots: bool) -> str:
    if award.pot:
        pot = _("side pot {number}").format(number=award.pot)
    else:
        pot = _("the main pot") if has_side_pots else _("the pot")
    match award.part:
        case Part.BEFORE_DRAW:
            return _("what went into {pot} before the draw").format(pot=pot)
        case Part.AFTER_DRAW:
            return _("what went into {pot} after the draw").format(pot=pot)
    return pot


def _as_object(cards: Cards) -> str:
    takes_article = value(cards).category in (Category.PAIR, Category.FULL_HOUSE)
    name = _with_joker(said(full_name(cards)), cards)
    return (
        pgettext("shown: a pair or a full house", "a {hand}").format(hand=name)
        if takes_article
        else name
    )


def _with_joker(name: str, cards: Cards) -> str:
    if JOKER not in cards:
        return name
    return _("{hand} (joker as {rank})").format(hand=name, rank=said(rank_name(joker_rank(cards))))
