from dataclasses import replace

import numpy as np

from vision.drawn.conditions import Conditions, standing
from vision.drawn.tables import draw_table

SMALL = (640, 360)


def test_a_seed_always_draws_the_same_table():
    first, again, other = (draw_table(seed, size=SMALL) for seed in (1, 1, 2))
    assert np.array_equal(first.pixels, again.pixels)
    assert first.board == again.board != other.board


def test_chips_are_drawn_where_the_truth_says():
    board = ["*B.G.R...*", *["." * 10] * 8, "*........*"]
    table = draw_table(3, board, conditions=Conditions(off_centre=0))
    assert table.board == board
    for column, channel in ((1, 0), (3, 1), (5, 2)):
        x, y = np.rint(table.pose.centres[0, column]).astype(int)
        assert table.pixels[y - 4 : y + 4, x - 4 : x + 4].mean(axis=(0, 1)).argmax() == channel


def test_the_truth_tells_what_an_arm_covers():
    clear = Conditions()
    assert not draw_table(4, size=SMALL, conditions=clear).covered.any()
    table = draw_table(4, size=SMALL, conditions=replace(clear, arms=2))
    assert (table.covered > 0.9).any()
    assert table.handled[table.covered > 0.9].min() > 0


def test_a_raised_arm_hides_more_than_a_flat_one():
    def hidden(raised):
        conditions = replace(standing(14), arms=1, raised_arms=raised)
        return sum(draw_table(seed, size=SMALL, conditions=conditions).covered.sum() for seed in range(6))

    assert hidden(True) > hidden(False)


def test_a_sheen_burns_out_the_print_but_not_the_rims():
    table = draw_table(1, conditions=replace(standing(20), sheen=5, crowding=0.2, off_centre=0))

    def darkest(row, column):
        x, y = np.rint(table.pose.centres[row, column]).astype(int)
        return table.pixels[y - 1 : y + round(table.pose.pitches[row, column].min() * 0.6), x].min()

    burnt = list(zip(*np.nonzero(table.sheen > 2), strict=True))
    assert np.median([darkest(*spot) for spot in burnt if table.rows[spot[0]][spot[1]] == "."]) > 245
    assert np.median([darkest(*spot) for spot in burnt if table.rows[spot[0]][spot[1]] != "."]) < 150
