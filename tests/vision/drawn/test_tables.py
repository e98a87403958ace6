from dataclasses import replace

import numpy as np

from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.drawn.steps import Put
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


def test_a_film_keeps_time_and_stops_when_closed():
    film = Film([Put("B", "D7")], size=SMALL, fps=10)
    frames = film.frames()
    assert [next(frames).time for _ in range(3)] == [0, 0.1, 0.2]
    film.close()
    assert list(frames) == []
