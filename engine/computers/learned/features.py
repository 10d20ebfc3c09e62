"""What a network is told of the table and of its cards. Each feature is a row, mostly 0 to 1."""

from itertools import pairwise, product

import numpy as np

from engine.computers.batch import turns
from engine.computers.batch.cards import EIGHTS, PACK, SEVENS, SIXES
from engine.computers.batch.state import PLACES, SEVENS_RULES, Batch, Entry, Stage
from engine.computers.learned.menu import DEEPEST, FIRST_RAISE, STAY, Menu
from engine.computers.maths.deck import Array
from engine.ranking import Category
from engine.rules import MAX_SEATS

#: In first bets. In limit, deeper stacks play alike.
_DEEP_IN_LIMIT = 12
_HIGHEST_NOTED = 10


def _seating() -> Array:
    """[slot, turn and who is in]: the actor's place, then the others still in, clockwise."""
    orders = []
    for turn, live in product(range(MAX_SEATS), range(2**MAX_SEATS)):
        clockwise = [(turn + step) % MAX_SEATS for step in range(MAX_SEATS)]
        orders.append(sorted(clockwise, key=lambda place: not live >> place & 1))
    return np.ascontiguousarray(np.array(orders).T)


_SEATING = _seating()


def of_table(batch: Batch, menu: Menu) -> Array:
    """[feature, hand]: everything public, as the seat whose turn it is sees it."""
    who_is_in = (batch.live << PLACES).sum(axis=0)
    seating = _SEATING[:, batch.turn * 2**MAX_SEATS + who_is_in]
    cells = seating * len(batch) + np.arange(len(batch))
    seats = np.array(_of_seats(batch, menu), np.float32) * batch.live
    seated = seats.reshape(len(seats), -1).take(cells.ravel(), axis=1).reshape(-1, len(batch))
    return np.concatenate([np.array(_of_game(batch, menu), np.float32), seated])


def _of_game(batch: Batch, menu: Menu) -> list[Array]:
    pot, price, still_in = menu.pot, menu.price, batch.live.sum(axis=0)
    all_in = (batch.put_in * (batch.live & (batch.stack == 0))).max(axis=0)
    uncontestable = np.minimum(batch.put_in, all_in).sum(axis=0)
    features = [
        np.ones(len(batch)),
        batch.joker,
        *(batch.sevens == rule for rule in range(1, len(SEVENS_RULES))),
        ~batch.check_raise,
        batch.cap > 4,
        batch.late_size == batch.unit,
        batch.pot_limit,
        ~batch.has_blinds,
        batch.must_open,
        batch.seats == 2,
        batch.seats / MAX_SEATS,
        still_in > 2,
        still_in > 3,
        np.log(pot / batch.unit).clip(-1, 7) / 2 - 0.5,
        (batch.unit / pot).clip(max=2) * 2,
        (uncontestable / pot).clip(max=1),
    ]
    if batch.stage[0] == Stage.DRAW:
        return features
    return [
        *features,
        price > 0,
        4 * price / pot,
        -np.log((1 - 2 * price / pot).clip(1e-3)) / 2,
        (price / batch.size).clip(max=3) / 2,
        price >= batch.stack[batch.actor],
        ~menu.legal[STAY],
        menu.legal[FIRST_RAISE:].sum(axis=0) > 0,
        *(batch.raises > count for count in range(5)),
    ]


def _of_seats(batch: Batch, menu: Menu) -> list[Array]:
    """[place, hand] for each feature."""
    stage, reach = batch.stage[0], batch.reach
    behind = (np.minimum(reach, reach[batch.actor]) - batch.to_call).clip(0)
    if batch.limit[0]:
        behind = np.minimum(behind, _DEEP_IN_LIMIT * batch.unit)
        depth = 1 - behind / (_DEEP_IN_LIMIT * batch.unit)
    else:
        depth = np.log1p((behind / menu.pot).clip(max=DEEPEST)) / 2
    features = [
        batch.live,
        batch.turn < PLACES,
        (batch.seats - 1 - PLACES) / 3,
        batch.blind / batch.unit,
        batch.stack == 0,
        depth,
        (1 - behind / (menu.pot if not batch.limit[0] else 2 * batch.late_size)).clip(0),
        *_of_round(batch, Stage.BEFORE_DRAW),
    ]
    if stage != Stage.DRAW:
        features += [turns.owes_a_move(batch), 2 * (batch.bet / menu.pot).clip(max=1)]
    if stage != Stage.BEFORE_DRAW:
        features += [
            batch.drew == 0,
            batch.drew == 1,
            batch.drew == 2,
            (batch.drew - 2).clip(0) ** 0.5,
        ]
    if stage == Stage.AFTER_DRAW:
        features += _of_round(batch, Stage.AFTER_DRAW)
    return features


def _of_round(batch: Batch, round: Stage) -> list[Array]:
    entry, last_raise = batch.entry[round], batch.last_raise[round]
    features = [entry == Entry.CHECK, entry == Entry.CALL, last_raise > 0, last_raise > 1]
    features.append((last_raise - 2).clip(0, 3) ** 0.5)
    if round is Stage.BEFORE_DRAW:
        features.append(entry == Entry.LIMP)
    if not batch.limit[0]:
        features.append(np.log1p(batch.raise_size[round].clip(max=DEEPEST)))
    return features


def _of_hands() -> Array:
    """[hand, feature]"""
    held = PACK.hands > 0
    # The lowest rank, the second lowest and so on. A card that pairs another counts as 14.
    lowest = [14 - (held.cumsum(axis=1) > order).sum(axis=1) for order in range(5)]
    steps = [(1, 2, 3, 5), range(2, 8), (*range(3, 10), 11), (*range(4, 11), 13), range(8, 14)]
    unpaired = sum(category is Category.NO_PAIR for category, _ in PACK.values)
    # Finest among the best hands, where one place can decide a raising war.
    knots = [0, 1, 2, 4, SIXES, 12, SEVENS - 1, SEVENS, 36, EIGHTS, 85, 126, 252, 462, 792]
    knots += [unpaired, unpaired + 440, unpaired + 1320, unpaired + 2860, len(PACK.values)]
    features = [
        np.ones(len(held)),
        *(rank > step for rank, each in zip(lowest, steps, strict=True) for step in each),
        *(((PACK.place - low) / (high - low)).clip(0, 1) for low, high in pairwise(knots)),
    ]
    return np.ascontiguousarray(np.array(features, np.float32).T)


_HANDS = _of_hands()


def of_cards(hands: Array, thrown: Array) -> Array:
    """[feature, hand]: the hand, and the low cards that its holder knows no other seat has."""
    seen = (PACK.hands[hands] + thrown)[:, :_HIGHEST_NOTED]
    return np.concatenate([_HANDS[hands], seen], axis=1, dtype=np.float32).T
