from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.pose import BoardPose, project
from vision.causes import causes_of
from vision.drawn.boards import print_board
from vision.drawn.conditions import Conditions, standing
from vision.drawn.scene import LaidChip, Scene
from vision.drawn.tables import draw_table
from vision.reading import Cause


@pytest.mark.parametrize(
    "conditions, affected, cause",
    [
        (Conditions(fill=1.6), lambda table: table.covered == 1, Cause.OUT_OF_VIEW),
        (Conditions(fill=0.06), lambda table: table.covered == 0, Cause.TOO_SMALL),
        (Conditions(arms=2), lambda table: table.covered > 0.9, Cause.COVERED),
        (Conditions(glare=2), lambda table: table.glare > 0.95, Cause.GLARE),
        (replace(standing(18), sheen=3, brightness=0.7, crowding=0), lambda table: table.sheen > 1.5, Cause.GLARE),
    ],
)
@pytest.mark.parametrize("exposure", [1, 0.7])
def test_the_cause_is_what_was_drawn(conditions, affected, cause, exposure):
    table = draw_table(4, conditions=conditions)
    pixels = cv2.convertScaleAbs(table.pixels, alpha=exposure)
    assert set(causes_of(pixels, table.pose, np.flatnonzero(affected(table)))) == {cause}


def test_a_sheet_of_white_paper_is_not_glare():
    table = draw_table(4, conditions=Conditions(brightness=1))
    paper = table.pose.to_pixels([(1.4, 1.4), (5.6, 1.4), (5.6, 4.6), (1.4, 4.6)])
    pixels = cv2.fillPoly(table.pixels.copy(), [paper.astype(np.int32)], (232, 232, 232))
    assert set(causes_of(pixels, table.pose, np.array([22, 33, 44, 45]))) == {Cause.COVERED}


def test_a_chip_between_two_spaces_is_only_unclear():
    rng = np.random.default_rng(1)
    scene = Scene(rng, print_board(rng, "green", 0), Conditions(), (1280, 720))
    scene.chips[4, 4] = LaidChip("B", scene.board.centres[4, 4] + scene.board.pitch * (0.5, 0), 0)
    pose = BoardPose.through(project(scene.view, scene.board.centres), scene.size)
    assert causes_of(scene.draw(), pose, np.array([44, 45])) == [Cause.UNCLEAR] * 2


def test_no_spaces_have_no_causes():
    table = draw_table(4, size=(320, 180))
    assert causes_of(table.pixels, table.pose, np.array([], np.intp)) == []
