"""The hidden cards of a batch. A hand is its number among the hands of the pack with the joker."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from engine.cards import HAND_SIZE
from engine.computers.batch.state import PLACES, STAGES, Batch
from engine.computers.maths.deck import Array, code, counts_of, deck_for
from engine.rules import MAX_SEATS
from engine.view import HandView

PACK = deck_for(True)
#: How many places in the ranking are a six or better, a seven or better, and an eight or better.
SIXES, SEVENS, EIGHTS = 6, 21, 56
COUNTS = range(HAND_SIZE + 1)
#: The rank of each card, and how many of that rank come before it. The joker's rank is 0.
RANKS = np.repeat(np.arange(len(PACK.copies)), PACK.copies)
_COPIES = np.concatenate([np.arange(copies) for copies in PACK.copies])
#: [cards drawn, hand, rank]: what a sensible draw keeps, and what it throws.
KEPT = np.array([PACK.sets[HAND_SIZE - count][PACK.kept[count]] for count in COUNTS])
THROWN = PACK.hands - KEPT
KEPT_CODES = code(KEPT)
_ROLLS = 4
_HAND_CODES = code(PACK.hands)
_RANK_CODES = code(np.eye(len(PACK.copies)))


class Holdings(NamedTuple):
    """One seat's cards, in each of many hands."""

    dealt: Array
    held: Array
    #: [hand, rank]
    thrown: Array

    @classmethod
    def undrawn(cls, hands: Array) -> Self:
        return cls(hands, hands, THROWN[0, hands])

    @classmethod
    def of_viewer(cls, view: HandView) -> Self:
        held, thrown = counts_of(view.me.cards)[None], counts_of(view.thrown)[None]
        return cls(PACK.index(held + thrown - counts_of(view.drawn)), PACK.index(held), thrown)

    def take(self, rows: Array) -> Self:
        return type(self)(*(array[rows] for array in self))


class Deals(NamedTuple):
    """A seat's new cards are set aside at the deal, so no move changes what another seat gets."""

    #: [cards drawn, place, deal]: the hand that each draw makes. Drawing none leaves the dealt one.
    finals: Array
    #: [stage, raises so far, place, deal]: what a seat rolls to choose among mixed moves.
    dice: Array

    @classmethod
    def of(cls, finals: Array, rng: Generator) -> Self:
        return cls(finals, rng.random((len(STAGES), _ROLLS, *finals.shape[1:]), np.float32))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))

    def roll(self, batch: Batch, at: Array, deal: Array) -> Array:
        raises = batch.raises.astype(np.intp) % _ROLLS
        return np.asarray(self.dice[batch.stage[0], raises[at], batch.turn[at], deal])

    def held(self, batch: Batch) -> Array:
        """[place, hand]"""
        return np.asarray(self.finals[batch.drew.clip(0), PLACES, batch.deal])

    def of_actor(self, batch: Batch, at: Array, deal: Array) -> Holdings:
        """For each `deal`, played in the column of the batch that `at` gives."""
        place, drew = batch.turn[at], batch.drew[batch.actor].clip(0)[at]
        dealt = self.finals[0, place, deal]
        return Holdings(dealt, self.finals[drew, place, deal], THROWN[drew, dealt])


def full_pack(joker: Array | bool) -> Array:
    """[..., rank]: the cards of each rank."""
    return np.asarray(PACK.copies - np.multiply.outer(~np.asarray(joker), PACK.copies == 1))


def shuffled(left: Array, rng: Generator) -> Array:
    """[position, deal]: the ranks of each row of cards left, at random.

    The cards that are not left follow, standing for a reshuffle. There are 52 in all, and so never
    a joker that is not left.
    """
    keys = rng.random((len(left), len(RANKS)), np.float32) + (left[:, RANKS] <= _COPIES)
    keys[:, 0] += left[:, 0] <= 0
    return np.asarray(RANKS[keys.argsort(axis=1)[:, :-1]].T)


def hand_of(codes: Array) -> Array:
    # A card that stands for a reshuffle can repeat one held. A hand like it is taken.
    return np.asarray(np.searchsorted(_HAND_CODES[:-1], codes), np.int16)


def dealt_from(pack: Array, seats: int) -> tuple[Array, Array]:
    """[seat, deal]: the hands dealt from the top of shuffled packs. And the stock that is left."""
    first, stock = np.split(pack, [HAND_SIZE * seats])
    return hand_of(_RANK_CODES[first].reshape(HAND_SIZE, seats, pack.shape[1]).sum(axis=0)), stock


def set_aside(stock: Array, drawers: int) -> Array:
    """[cards drawn, drawer, deal]: the code of the cards that each draw would bring.

    Six drawers outrun the stock, so their last cards repeat another drawer's first.
    """
    positions = np.arange(HAND_SIZE * drawers).reshape(HAND_SIZE, drawers) % len(stock)
    cards = _RANK_CODES[stock[positions]]
    return np.concatenate([np.zeros_like(cards[:1]), cards.cumsum(axis=0)])


def deal(joker: Array, rng: Generator) -> Deals:
    """Every place gets cards, taken or not: an empty one is only more of the stock."""
    dealt, stock = dealt_from(shuffled(full_pack(joker), rng), MAX_SEATS)
    return Deals.of(hand_of(KEPT_CODES[:, dealt] + set_aside(stock, MAX_SEATS)), rng)
