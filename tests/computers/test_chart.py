import pytest

from engine.computers.chart import chart
from tables.strategy import load


@pytest.fixture(scope="module", params=[False, True])
def tables(request):
    return chart(load(), joker=request.param)


def usual(table, hand, column):
    row = next(row for row in table.rows if row.hand == hand)
    return row.cells[table.columns.index(column)][0][0]


def test_the_button_raises_its_good_draws_and_folds_its_junk(tables):
    assert usual(tables.before_draw, "One-card draw to a seven", "Button, first to act") == "Raise"
    assert usual(tables.before_draw, "Anything else", "Button, first to act") == "Fold"


def test_a_nine_stands_pat_and_a_smooth_queen_draws(tables):
    column = "Button, against a one-card draw"
    assert usual(tables.draw, "9-8", column) == "Stand pat"
    assert usual(tables.draw, "Q-7 or smoother", column) == "Draw 1"


def test_a_six_raises_a_bet_and_a_high_pair_folds(tables):
    assert usual(tables.after_draw, "Six-low or better", "Button, facing a bet") == "Raise"
    assert usual(tables.after_draw, "Pair of fives or higher", "Button, facing a bet") == "Fold"


def test_each_cell_is_empty_or_accounts_for_every_hand(tables):
    for table in (tables.before_draw, tables.draw, tables.after_draw):
        for row in table.rows:
            assert len(row.cells) == len(table.columns)
            assert any(row.cells)
            for cell in filter(None, row.cells):
                assert sum(chance for _, chance in cell) == pytest.approx(1, abs=0.02)
