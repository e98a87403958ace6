import cv2
import numpy as np
import pytest

from calibration.locate import board_between, follow_board, locate_board, search_board
from calibration.pose import NoBoard
from vision.drawn.boards import shuffled_layout
from vision.drawn.conditions import Conditions
from vision.drawn.tables import draw_table

VIEWS = {
    "overhead": Conditions(tilt=0, turn=0),
    "upside down": Conditions(turn=180),
    "askew": Conditions(tilt=45, turn=222),
    "from the table top": Conditions(tilt=65, turn=275),
    "mirrored": Conditions(mirrored=True, turn=20),
    "far": Conditions(fill=0.4),
    "wrinkled": Conditions(folds=0.2),
    "wide lens": Conditions(lens=0.08),
    "ultra-wide lens": Conditions(lens=0.7, fill=1.05),
    "half folded": Conditions(hinge=14, tilt=45),
    "nearly full": Conditions(crowding=0.95),
    "under arms": Conditions(arms=2),
    "dim and warm": Conditions(brightness=0.25, warmth=0.9),
    "pale ground": Conditions(ground="pale"),
    "a ground never trained on": Conditions(ground="brown"),
}


@pytest.mark.parametrize("seed, view", list(enumerate(VIEWS)))
def test_every_space_is_placed(seed, view):
    table = draw_table(seed, conditions=VIEWS[view])
    pose = locate_board(table.pixels)
    assert pose.distance_from(table.pose) < 0.25
    assert pose.mirrored == VIEWS[view].mirrored


@pytest.mark.parametrize("turn, quarters", [(0, 0), (80, 1), (185, 2), (265, 3)])
def test_the_pose_tells_how_the_board_lies(turn, quarters):
    assert (
        locate_board(draw_table(1, size=(720, 1280), conditions=Conditions(turn=turn)).pixels).quarter_turns == quarters
    )


@pytest.mark.parametrize("kept", [np.s_[:, :780], np.s_[:490, :]])
def test_a_cropped_board_is_placed_by_its_print(kept):
    table = draw_table(2)
    assert locate_board(np.ascontiguousarray(table.pixels[kept])).distance_from(table.pose) < 0.4


@pytest.mark.parametrize("seed", range(4))
def test_another_layout_is_turned_away(seed):
    table = draw_table(seed, layout=shuffled_layout(np.random.default_rng(seed)))
    assert "Other layouts" in search_board(table.pixels).reason


def test_a_chess_board_and_noise_are_turned_away():
    squares = np.kron(np.indices((8, 8)).sum(axis=0) % 2 * 200 + 30, np.ones((70, 70))).astype(np.uint8)
    noise = np.random.default_rng(0).integers(0, 256, (480, 640, 3), dtype=np.uint8)
    assert locate_board(cv2.cvtColor(squares, cv2.COLOR_GRAY2BGR)) is None
    assert locate_board(noise) is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 2000), (2000, 3), (17, 17)])
def test_a_sliver_of_a_picture_has_no_board(shape):
    assert isinstance(search_board(np.full((*shape, 3), 200, np.uint8)), NoBoard)


def test_darkness_is_named_as_the_reason():
    assert "too dark" in search_board(draw_table(1).pixels // 16).reason


def test_a_nudged_board_is_followed():
    table = draw_table(5)
    nudged = np.roll(table.pixels, (18, -37), axis=(0, 1))
    assert np.abs(follow_board(nudged, table.pose).centres - table.pose.centres - (-37, 18)).max() < 6


@pytest.mark.parametrize("seed", range(12))
def test_a_twisted_board_is_followed_without_slipping_a_row(seed):
    rng, table = np.random.default_rng(seed), draw_table(seed % 2, conditions=Conditions(fill=0.75))
    bump = cv2.getRotationMatrix2D((640, 360), rng.uniform(-9, 9), rng.uniform(0.88, 1.12))
    bump[:, 2] += rng.uniform(-30, 30, 2)
    pose = follow_board(cv2.warpAffine(table.pixels, bump, (1280, 720)), table.pose)
    assert np.abs(pose.centres - cv2.transform(table.pose.centres, bump)).max() < 8


@pytest.mark.parametrize("start, direction", [(0, 1), (1, 1), (2, -1), (3, -1)])
def test_dragged_corners_may_start_anywhere_and_be_rough(start, direction):
    table = draw_table(6)
    corners = np.roll(list(table.corners.values()), start, axis=0)[::direction] + np.array([(9, -6), (-8, 5)] * 2)
    assert board_between(table.pixels, corners).distance_from(table.pose) < 0.2


def test_crossed_corners_are_refused():
    table = draw_table(6)
    assert board_between(table.pixels, np.array(list(table.corners.values()))[[0, 2, 1, 3]]) is None
