from itertools import islice

import cv2
import numpy as np
import pytest

from vision.drawn import steps as do
from vision.drawn.boards import print_board
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.drawn.scene import LaidChip, Scene
from vision.drawn.tables import draw_table
from vision.frames import Frame
from vision.watcher import Watcher

SIZE = (800, 448)
START = ["*........*", "..........", "..B.......", *[".........."] * 4, "......G...", "..........", "*........*"]


def watch(frames):
    watcher = Watcher()
    return [watcher.look(frame) for frame in frames]


def changes(sights):
    """Each (space, state) that differs from the space's last settled state, in order."""
    known, found = {}, []
    for sight in sights:
        for row, states in enumerate(sight.rows or ()):
            for column, state in enumerate(states):
                space = f"{'ABCDEFGHIJ'[column]}{row + 1}"
                if state != "?" and known.setdefault(space, state) != state:
                    known[space] = state
                    found.append((space, state))
    return found


def film(*steps, **options):
    return Film(steps, size=SIZE, start=START, **{"fps": 10, **options}).frames()


@pytest.mark.parametrize(
    "steps, expected",
    [
        ([do.Put("B", "D7"), do.Take("G8")], [("D7", "B"), ("G8", ".")]),
        ([do.Hover("R", "E5"), do.Hover("G", "J6")], []),
        ([do.Bump(), do.Put("G", "B2"), do.Lamp()], [("B2", "G")]),
        ([do.Turn(), do.Put("R", "A5")], [("A5", "R")]),
        ([do.CoverLens(do.Put("B", "F4"), do.Bump())], [("F4", "B")]),
        ([do.Put("G", "J10")], [("J10", "G")]),
    ],
)
def test_only_real_changes_settle(steps, expected):
    assert changes(watch(film(*steps))) == expected


@pytest.mark.parametrize("fps", [5, 30])
def test_any_frame_rate_gives_the_same_change(fps):
    frames = film(do.Put("R", "H2"), fps=fps, conditions=Conditions(chip_style=ChipStyle.WHITE_FACED))
    assert changes(watch(frames)) == [("H2", "R")]


def test_a_resting_arm_hides_only_its_own_side():
    sights = watch(film(do.RestArm(do.Put("B", "H5"), do.Wait(1))))
    assert any(s.rows and s.rows[4][7] == "B" and s.rows[6][0] == "?" and not s.busy for s in sights)


def test_a_chip_like_dot_on_a_resting_sleeve_is_no_chip():
    bare, with_chip = (draw_table(3, board) for board in (START, [*START[:5], ".....G....", *START[6:]]))
    sleeve = cv2.fillPoly(
        bare.pixels.copy(), [bare.pose.to_pixels([(3, 3), (7, 3), (7, 7), (3, 7)]).astype(int)], (60,) * 3
    )
    dot = cv2.fillPoly(
        np.zeros((720, 1280)), [bare.pose.to_pixels([(4, 4.2), (6, 4.2), (6, 5.8), (4, 5.8)]).astype(int)], (1,)
    )
    sleeve[dot > 0] = with_chip.pixels[dot > 0]
    frames = [Frame(bare.pixels if tick < 10 else sleeve, tick / 10) for tick in range(120)]
    assert changes(watch(frames)) == []


def test_the_players_are_asked_about_a_chip_between_two_spaces():
    rng = np.random.default_rng(1)
    scene = Scene(rng, print_board(rng, "green", 0), Conditions(), SIZE)
    bare = scene.draw()
    scene.chips[4, 4] = LaidChip("B", scene.board.centres[4, 4] + scene.board.pitch * (0.5, 0), 0)
    between = scene.draw()
    sights = watch(Frame(bare if tick < 10 else between, tick / 10) for tick in range(40))
    assert changes(sights) == []
    assert sights[-1].unsure == {(4, 4), (4, 5)}


def test_a_covered_lens_loses_the_board_and_says_why():
    sights = watch(film(do.CoverLens(do.Wait(1))))
    assert any(sight.pose is None and "covers the lens" in "".join(sight.advice) for sight in sights)
    assert sights[-1].rows == tuple(row.replace("*", ".") for row in START)


def test_a_hand_held_camera_still_sees_a_move():
    def shaken(frame):
        x, y = 14 * np.sin(frame.time * 2.3), 9 * np.sin(frame.time * 3.1)
        return Frame(cv2.warpAffine(frame.pixels, np.array([(1, 0, x), (0, 1, y)]), SIZE), frame.time)

    assert changes(watch(map(shaken, film(do.Wait(4), do.Put("G", "E5"), do.Wait(4))))) == [("E5", "G")]


def test_a_new_resolution_drops_the_calibration():
    large = draw_table(3, START)
    sights = watch([*islice(film(), 12), *(Frame(large.pixels, 1.2 + tick / 10) for tick in range(12))])
    assert {sight.pose.size for sight in sights[12:]} == {(1280, 720)}
    assert sights[-1].rows == large.rows
