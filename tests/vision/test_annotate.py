import numpy as np
import pytest

from calibration.pose import BoardPose
from vision.annotate import CHIP_COLOURS, annotate, board_only


def tilted(left):
    return BoardPose(np.array([[50.0, 14, left], [-4, 55, 120], [0, 0.01, 1]]), (1000, 700))


def at(pixels, pose, point):
    x, y = np.rint(pose.to_pixels(point)).astype(int)
    return pixels[y, x].tolist()


@pytest.mark.parametrize("longest", [None, 300])
def test_only_the_board_is_kept_and_the_pose_follows_it(longest):
    pose, frame = tilted(200), np.full((700, 1000, 3), 200, np.uint8)
    x, y = pose.to_pixels((7, 2)).astype(int)
    frame[y - 6 : y + 7, x - 6 : x + 7] = (1, 2, 3)
    crop, moved = board_only(frame, pose, longest, blank=(9, 8, 7))
    assert moved.size == crop.shape[1::-1]
    assert max(moved.size) <= (longest or 650)
    assert at(crop, moved, (7, 2)) == [1, 2, 3]
    assert at(crop, moved, (-0.5, 9.5)) == [200] * 3
    assert at(crop, moved, (-0.9, 9)) == [9, 8, 7]


@pytest.mark.parametrize("left", [-200, 5000])
def test_a_board_partly_or_wholly_out_of_frame_gives_a_crop(left):
    crop, moved = board_only(np.zeros((700, 1000, 3), np.uint8), tilted(left))
    assert crop.size > 0
    assert moved.size == crop.shape[1::-1]


def test_a_chip_is_ringed_in_its_colour_on_a_copy():
    pose, frame = tilted(200), np.zeros((700, 1000, 3), np.uint8)
    board = ["." * 10] * 4 + ["...R......"] + ["." * 10] * 5
    drawn = annotate(frame, pose, board, [("G", [(0, 8), (4, 8)])])
    rows, columns = np.nonzero((drawn == CHIP_COLOURS["R"]).all(axis=-1))
    assert (columns.mean(), rows.mean()) == pytest.approx(tuple(pose.to_pixels((3, 4))), abs=3)
    assert at(drawn, pose, (2, 8)) == list(CHIP_COLOURS["G"])
    assert not frame.any()
