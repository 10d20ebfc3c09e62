"""Expert finishing a hand from every seat, on many deals at once."""

import numpy as np

from engine.computers.batch.cards import Deals
from engine.computers.batch.state import STAGES, Batch
from engine.computers.learned import policy
from engine.computers.learned.menu import make, menu_of
from engine.computers.maths.deck import Array
from engine.computers.spot import Spot


def play_out(spot: Spot, tables: Batch, at: Array, deals: Deals, deal: Array) -> Batch:
    """The finished hand for each `deal`, which starts from the column of `tables` that `at` gives.

    Deals that have been played alike so far share one column, and so the work on it.
    """
    at = at.copy()
    for stage in STAGES:
        while (waiting := tables.stage == stage).any():
            moving, asked = waiting[at], tables.take(np.flatnonzero(waiting))
            among_asked = (waiting.cumsum() - 1)[at[moving]]
            menu, holdings = menu_of(asked), deals.of_actor(asked, among_asked, deal[moving])
            chances = policy.chances(spot.networks[stage], asked, menu, among_asked, holdings)
            if spot.book:
                chances = spot.book.overrule(chances, asked, menu, among_asked, holdings)
            chosen = policy.pick(chances, deals.roll(asked, among_asked, deal[moving]))

            slots = len(menu.legal)
            branches, among_branches = np.unique(among_asked * slots + chosen, return_inverse=True)
            moved = asked.take(branches // slots)
            make(moved, menu.take(branches // slots), branches % slots)
            at = ((~waiting).cumsum() - 1)[at] + len(moved)
            at[moving] = among_branches
            tables = Batch.joined([moved, tables.take(np.flatnonzero(~waiting))])
    finished = tables.take(at)
    finished.deal = deal
    return finished
