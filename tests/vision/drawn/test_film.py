from dataclasses import fields
from itertools import islice

import cv2
import numpy as np
import pytest

from calibration.locate import locate_board
from vision.chips import in_frame
from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.drawn.restless import RESTLESS, Unrest
from vision.drawn.steps import Lift, Put, Swing

SMALL = (320, 180)


def test_a_film_keeps_time_and_stops_when_closed():
    film = Film([Put("B", "D7")], size=SMALL, fps=10)
    frames = film.frames()
    assert [next(frames).time for _ in range(3)] == [0, 0.1, 0.2]
    film.close()
    assert list(frames) == []


@pytest.mark.parametrize("trouble", [field.name for field in fields(Unrest)])
def test_each_trouble_changes_the_film_and_always_alike(trouble):
    def pictures(camera):
        film = Film([Put("B", "D7")] * 3, size=SMALL, fps=5, conditions=Conditions(noise=0), camera=camera)
        return np.array([frame.pixels for frame in film.frames()])

    troubled = pictures(Unrest(**{trouble: 1}))
    assert np.array_equal(troubled, pictures(Unrest(**{trouble: 1})))
    assert max(cv2.absdiff(*pair).mean() for pair in zip(troubled, pictures(Unrest()), strict=True)) > 1


def test_the_true_pose_moves_with_a_restless_picture():
    film = Film([], size=(960, 540), camera=RESTLESS)
    for frame in islice(film.frames(), 0, None, 12):
        assert locate_board(frame.pixels).distance_from(film.pose) < 0.2


@pytest.mark.parametrize("step, starts_on_board", [(Swing(), False), (Lift(), True)])
def test_the_camera_leaves_the_board_and_ends_on_it(step, starts_on_board):
    film = Film([step], size=SMALL, conditions=Conditions(fill=0.8))
    shares = [in_frame(film.pose).mean() for _ in film.frames()]
    assert (shares[0] == 1) == starts_on_board
    assert min(shares) < 0.1
    assert any(0.2 < share < 0.8 for share in shares)
    assert shares[-1] == 1
