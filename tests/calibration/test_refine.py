import numpy as np
import pytest

from calibration.locate import locate_board
from calibration.matching import LayoutFit
from calibration.pose import GRID
from calibration.refine import fit_pose
from vision.drawn.conditions import Conditions, from_a_stand, standing
from vision.drawn.tables import draw_table

SPACES = GRID.reshape(-1, 2).astype(np.int64)


@pytest.mark.parametrize("conditions", [standing(16), Conditions(lens=0.1)])
@pytest.mark.parametrize(("rows", "columns"), [(3, 4), (4, 10)])
def test_cards_beyond_a_miscounted_row_do_not_bend_the_grid(conditions, rows, columns):
    true = draw_table(1, conditions=conditions).pose
    slipped = (SPACES[:, 1] < rows) & (SPACES[:, 0] < columns)
    match = LayoutFit(SPACES + np.outer(slipped, (0, 1)), np.where(slipped, 0.7, 1.8), np.full(100, 2.0))
    assert fit_pose(match, true.centres.reshape(-1, 2), true.size).distance_from(true) < 0.4


def test_an_edge_whose_print_agrees_no_better_than_chance_disproves_the_grid():
    far = SPACES[:, 1] < 3
    assert LayoutFit(SPACES, np.full(100, 1.8), np.full(100, 2.0)).proven
    assert not LayoutFit(SPACES, np.where(far, 0.0, 1.8), np.full(100, 2.0)).proven


def test_the_far_rows_of_a_low_view_are_placed():
    table = draw_table(558, conditions=from_a_stand(np.random.default_rng([58, 7])))
    assert locate_board(table.pixels).distance_from(table.pose) < 0.25


@pytest.mark.parametrize("turn", [0, 90])
def test_a_small_low_view_is_found_whichever_way_the_board_lies(turn):
    table = draw_table(3, size=(854, 480), conditions=standing(14, conditions=Conditions(turn=turn)))
    assert locate_board(table.pixels).distance_from(table.pose) < 0.3
