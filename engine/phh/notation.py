"""The format's words: variant codes, stakes, cards and actions."""

import re
from enum import StrEnum
from typing import NamedTuple

from engine import blinds
from engine.actions import Action, Call, Check, Draw, Fold, Options, Raise
from engine.cards import JOKER, Cards
from engine.events import ForcedBet
from engine.rules import Betting, Rules

VARIANTS = {Betting.LIMIT: "FA5L1D", Betting.POT_LIMIT: "PA5L1D", Betting.NO_LIMIT: "NA5L1D"}
UNKNOWN = "??"
MAX_ACTION_LENGTH = 1000

_CARD = re.compile(r"\?\?|jk|(?:[a2-9tjqk]|10)[shdc]")
_PLAYER = re.compile(r"p([0-9]{1,3})")
_AMOUNT = re.compile(r"([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})(?:\.0{1,2})?")


class HistoryError(Exception):
    """The message names what is wrong with a hand history."""


class Verb(StrEnum):
    DEAL = "dh"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    DISCARD = "sd"
    SHOW = "sm"


class Entry(NamedTuple):
    """One entry of `actions`."""

    #: From 1, at the dealer's left.
    player: int
    verb: Verb
    cards: Cards = ()
    amount: int = 0

    def __str__(self) -> str:
        detail = "".join(self.cards) or self.amount or ""
        if self.verb is Verb.DEAL:
            return f"d dh p{self.player} {detail}"
        return f"p{self.player} {self.verb} {detail}".rstrip()

    def action(self, options: Options | None) -> Action:
        """For a player's move. The options tell a check from a call."""
        if self.verb is Verb.DISCARD:
            return Draw(self.cards)
        if self.verb is Verb.BET_OR_RAISE:
            return Raise(self.amount)
        if self.verb is Verb.FOLD:
            return Fold()
        return Call() if options and options.price else Check()


MOVES = (Verb.FOLD, Verb.CHECK_OR_CALL, Verb.BET_OR_RAISE, Verb.DISCARD)


def written(action: Action) -> str:
    """A move without its player, such as "cbr 20"."""
    match action:
        case Raise(to):
            return f"{Verb.BET_OR_RAISE} {to}"
        case Draw(discards):
            return f"{Verb.DISCARD} {''.join(discards)}".rstrip()
    return str(Verb.FOLD if action == Fold() else Verb.CHECK_OR_CALL)


def stakes(rules: Rules, players: int) -> dict[str, int | list[int]]:
    """The standard fields that give the table's forced bets and bet sizes, before any kill."""
    sizes = {ForcedBet.SMALL_BLIND: rules.small_blind, ForcedBet.BIG_BLIND: rules.big_blind}
    numbers = range(1, players + 1)
    posted = {number: sizes[blind] for number, blind in blinds.positions(rules, numbers).items()}
    in_order = [posted.get(number, 0) for number in numbers]
    small, big = rules.bet_size(after_draw=False), rules.bet_size(after_draw=True)
    return {
        "antes": [rules.ante] * players,
        # Heads-up the format lists the small blind first, although p1 posts the big one.
        "blinds_or_straddles": in_order[::-1] if players == 2 else in_order,
        **({"small_bet": small, "big_bet": big} if rules.is_limit else {"min_bet": small}),
    }


def parse_entry(text: str) -> Entry | None:
    """The action in this text, or None if it holds only a comment."""
    action = text.partition("#")[0]
    if len(action) > MAX_ACTION_LENGTH:
        raise HistoryError(f"An action can have {MAX_ACTION_LENGTH:,} characters at most.")
    match action.lower().split():
        case []:
            return None
        case ["d", "dh", player, *cards] if cards:
            return Entry(_player(player), Verb.DEAL, _cards(cards))
        case ["d", "db", *_]:
            raise HistoryError("Lowball has no board cards.")
        case [player, "f" | "cc" as verb]:
            return Entry(_player(player), Verb(verb))
        case [player, "cbr", amount]:
            return Entry(_player(player), Verb.BET_OR_RAISE, amount=_amount(amount))
        case [player, "sm", "-"]:
            return Entry(_player(player), Verb.SHOW)
        case [player, "sd" | "sm" as verb, *cards]:
            return Entry(_player(player), Verb(verb), _cards(cards))
    raise HistoryError(
        "An action is one of: d dh pN CARDS, pN f, pN cc, pN cbr AMOUNT, pN sd CARDS, pN sm CARDS."
    )


def _player(word: str) -> int:
    if not (found := _PLAYER.fullmatch(word)):
        raise HistoryError("A player is written p1, p2 and so on.")
    return int(found[1])


def _amount(word: str) -> int:
    if not (found := _AMOUNT.fullmatch(word)):
        raise HistoryError("An amount is a whole number of chips, such as 20.")
    return int(found[1].replace(",", ""))


def _cards(words: list[str]) -> Cards:
    text = "".join(words)
    cards = _CARD.findall(text)
    if "".join(cards) != text:
        raise HistoryError(
            f"A card is a rank and a suit, such as Kh or Td, or {JOKER}, or {UNKNOWN} if unknown."
        )
    return tuple(card.replace("10", "t").capitalize() for card in cards)
