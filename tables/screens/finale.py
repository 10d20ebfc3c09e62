"""The end of a game: who won, and what was worth remembering."""

from collections.abc import Sequence

from msgspec import Struct

from tables.projection.roster import Feat, StandingRow
from tables.projection.table import TableView
from tables.projection.tournament import Row
from tables.wording.log import Line, tell
from tables.wording.sentences import Sentence


class Finale(Struct, frozen=True):
    outcome: Sentence
    #: None, if it was stopped.
    winners: Sequence[StandingRow | Row]
    biggest_pot: Feat | None
    best_hand: Feat | None
    #: A tournament's was at another page.
    last_hand: int | None = None
    last_result: Sequence[Line] = ()


def of(table: TableView) -> Finale | None:
    game, board, names = table.game, table.board, table.log.names
    if board and board.outcome:
        winners = [row for row in board.rows if row.place == 1 and not board.outcome.stopped]
        return Finale(tell(board.outcome, names).sentence, winners, *table.feats)
    if not (game and game.final):
        return None
    outcome = game.final.outcome
    leaders = [row for row in game.final.rows if row.place == 1 and not outcome.stopped]
    result = [tell(won, names) for won in game.result]
    return Finale(tell(outcome, names).sentence, leaders, *table.feats, game.hand.number, result)
