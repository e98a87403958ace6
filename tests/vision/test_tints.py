from itertools import combinations

import numpy as np
import pytest

from vision.chips import EVERY_SPACE, judge_spaces
from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.drawn.steps import Put
from vision.drawn.tables import draw_table
from vision.patches import balanced_patches
from vision.tints import alike, tints_of

BOARD = ["." * 10, *["O.B.G.R.O.", ".O.B.G.R.O"] * 3, *["." * 10] * 3]
STATES = np.array(list("".join(BOARD)))


@pytest.mark.parametrize(("seed", "disc"), [*enumerate(["black", "copper", "silver", "orange", "yellow"])])
def test_discs_of_one_kind_are_alike_wherever_they_lie_and_others_are_not(seed, disc):
    conditions = Conditions(discs=(disc,), off_centre=0.28, shadow=0.3, warmth=0.4)
    table, spaces = draw_table(seed, BOARD, conditions=conditions), EVERY_SPACE[STATES != "."]
    tints = zip(STATES[spaces], tints_of(balanced_patches(table.pixels, table.pose, spaces)), strict=True)
    verdicts = np.array([(one == other, alike(a, b)) for (one, a), (other, b) in combinations(tints, 2)])
    assert verdicts[verdicts[:, 0], 1].mean() > 0.95
    assert not verdicts[~verdicts[:, 0], 1].any()


def test_a_film_places_discs_by_name_and_no_two_kinds_are_alike():
    discs = ["black", "copper", "silver", "yellow", "orange"]
    film = Film([Put(disc, f"{column}4") for disc, column in zip(discs, "BCDEF", strict=True)], fps=1)
    *_, last = film.frames()
    tints = tints_of(balanced_patches(last.pixels, film.pose, np.arange(31, 36)))
    assert not any(alike(*pair) for pair in combinations(tints, 2))


def test_a_look_has_tints_only_where_discs_lie():
    table = draw_table(1, [row.replace("O", "B") for row in BOARD])
    assert (judge_spaces(table.pixels, table.pose, EVERY_SPACE).tints.any(axis=1) == (STATES != ".")).all()
