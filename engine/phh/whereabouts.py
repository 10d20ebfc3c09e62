"""Where a history's named cards are, so that none is in two places. Unknown ones fit anywhere."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.cards import HAND_SIZE, JOKER, Card, Cards
from engine.events import Event, Exchanged, Reshuffled
from engine.phh.notation import UNKNOWN, HistoryError


@dataclass
class Holding:
    #: Cards still to be dealt to it, at first or in the draw.
    owed: int = HAND_SIZE
    has_drawn: bool = False
    #: Named cards, from the deal and from the draw, that are not known to be thrown.
    kept: set[Card] = field(default_factory=set)
    drawn: set[Card] = field(default_factory=set)
    thrown: set[Card] = field(default_factory=set)
    unnamed_discards: int = 0
    unnamed_draws: int = 0
    #: The players whose discards had been shuffled into the stock when this one was served.
    draws_from: set[int] = field(default_factory=set)

    @property
    def cards(self) -> set[Card]:
        return self.kept | self.drawn

    @property
    def is_known(self) -> bool:
        in_doubt = self.unnamed_discards and self.kept
        return len(self.cards) == HAND_SIZE and not in_doubt

    def name_discard(self, card: Card) -> bool:
        """Take a card as one of those thrown unnamed, if it can be."""
        if card not in self.kept or not self.unnamed_discards:
            return False
        self.kept.remove(card)
        self.thrown.add(card)
        self.unnamed_discards -= 1
        return True


class Whereabouts:
    def __init__(self, players: Iterable[int], *, joker: bool) -> None:
        self.holdings = {player: Holding() for player in players}
        self.joker = joker

    def deal(self, player: int, cards: Cards) -> None:
        holding = self.holdings[player]
        if len(cards) > holding.owed:
            raise HistoryError(f"p{player} is owed {_count(holding.owed)}, not {len(cards)}.")
        holding.owed -= len(cards)
        for card in self._named(cards):
            self._claim(player, card, from_draw=holding.has_drawn)
        if holding.has_drawn:
            holding.unnamed_draws += cards.count(UNKNOWN)

    def require_dealt(self, *, in_draw: bool = False) -> None:
        """In the draw, replacement cards may come after each discard or after them all."""
        for player, holding in self.holdings.items():
            if holding.owed and not (in_draw and holding.has_drawn):
                raise HistoryError(f"p{player} has yet to be dealt {_count(holding.owed)}.")

    def discard(self, player: int, cards: Cards) -> None:
        holding = self.holdings[player]
        if len(cards) > HAND_SIZE:
            raise HistoryError("A hand has only five cards to throw away.")
        holding.has_drawn = True
        holding.owed = holding.unnamed_discards = len(cards)
        for card in self._named(cards):
            if card not in holding.kept:
                if len(holding.kept | holding.thrown) == HAND_SIZE:
                    raise HistoryError(f"p{player} does not hold {card}.")
                self._claim(player, card, from_draw=False)
            holding.name_discard(card)

    def follow_stock(self, events: Iterable[Event]) -> None:
        """Learn from the engine's events whose discards each player could have drawn."""
        served: set[int] = set()
        shuffled_back: set[int] = set()
        for event in events:
            if isinstance(event, Reshuffled):
                shuffled_back = set(served)
            elif isinstance(event, Exchanged):
                served.add(event.seat)
                self.holdings[event.seat].draws_from = shuffled_back

    def show(self, player: int, cards: Cards) -> None:
        holding = self.holdings[player]
        if cards and len(cards) != HAND_SIZE:
            raise HistoryError(f"A hand is five cards, not {len(cards)}.")
        shown = self._named(cards)
        if len(shown) == HAND_SIZE:
            for card in sorted(holding.cards.difference(shown)):
                if not holding.name_discard(card):
                    raise HistoryError(f"p{player} holds {card}, which is not among these cards.")
            holding.unnamed_discards = 0
        for card in shown:
            if card not in holding.cards:
                from_draw = holding.unnamed_draws > 0 and self._holder(card) is not None
                holding.unnamed_draws -= from_draw
                self._claim(player, card, from_draw=from_draw)
        if len(holding.cards) > HAND_SIZE + holding.unnamed_discards:
            raise HistoryError(f"These are not the cards that p{player} holds.")

    def _named(self, cards: Cards) -> list[Card]:
        named = [card for card in cards if card != UNKNOWN]
        if JOKER in named and not self.joker:
            raise HistoryError("This pack has no joker. Add _rules = {joker = true} for one.")
        for place, card in enumerate(named):
            if card in named[:place]:
                raise HistoryError(f"{card} is written twice.")
        return named

    def _holder(self, card: Card) -> int | None:
        """Who holds this card or, failing that, threw it."""
        holders = [player for player, holding in self.holdings.items() if card in holding.cards]
        throwers = [player for player, holding in self.holdings.items() if card in holding.thrown]
        return next(iter(holders + throwers), None)

    def _claim(self, player: int, card: Card, *, from_draw: bool) -> None:
        holding = self.holdings[player]
        if card in holding.thrown:
            raise HistoryError(f"p{player} threw {card} away.")
        if (other := self._holder(card)) is not None:
            theirs = self.holdings[other]
            reshuffled = from_draw and other != player and other in holding.draws_from
            if not (reshuffled and (card in theirs.thrown or theirs.name_discard(card))):
                raise HistoryError(f"{card} was already dealt to p{other}.")
        (holding.drawn if from_draw else holding.kept).add(card)


def _count(cards: int) -> str:
    return {0: "no cards", 1: "1 card"}.get(cards, f"{cards} cards")
