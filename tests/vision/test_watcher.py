from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from vision.chips import judge_spaces
from vision.drawn import steps as do
from vision.drawn.boards import print_board
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.drawn.restless import RESTLESS, Unrest
from vision.drawn.scene import LaidChip, Scene
from vision.drawn.tables import draw_table
from vision.frames import Frame
from vision.hands import HandModel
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
        ([do.TurnBoard(), do.Put("R", "A5")], [("A5", "R")]),
        ([do.CoverLens(do.Put("B", "F4"), do.Bump())], [("F4", "B")]),
        ([do.Swing(), do.Put("B", "J4"), do.Lift(), do.Put("G", "A7")], [("J4", "B"), ("A7", "G")]),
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
    assert sights[-1].unreadable == {(4, 4): "unclear", (4, 5): "unclear"}


def test_a_covered_lens_loses_the_board_and_says_why():
    sights = watch(film(do.CoverLens(do.Wait(1))))
    assert any(sight.pose is None and "covers the lens" in "".join(sight.advice) for sight in sights)
    assert sights[-1].rows == tuple(row.replace("*", ".") for row in START)


def first_shown(sights, row, column, state):
    return next(sight.time for sight in sights if sight.rows and sight.rows[row][column] == state)


def test_a_picture_that_never_rests_is_followed_as_promptly_as_a_still_one():
    steps = do.Put("G", "E5"), do.Hover("R", "H3"), do.Take("C3")
    still, restless = (watch(film(*steps, camera=camera)) for camera in (None, RESTLESS))
    assert changes(restless) == [("E5", "G"), ("C3", ".")]
    for change in ((4, 4, "G"), (2, 2, ".")):
        assert first_shown(restless, *change) < first_shown(still, *change) + 1


def test_a_table_that_passes_for_a_hand_blocks_no_space(monkeypatch):
    def with_wood(pixels, pose, spaces, exposure):
        likelihoods = judge_spaces(pixels, pose, spaces, exposure)
        return replace(likelihoods, handled=np.maximum(likelihoods.handled, 0.86 * (spaces % 10 == 9)))

    plain = watch(film(do.Put("G", "J5")))
    monkeypatch.setattr("vision.watcher.judge_spaces", with_wood)
    sights = watch(film(do.Put("G", "J5"), camera=Unrest(tremor=1)))
    assert first_shown(sights, 4, 9, "G") < first_shown(plain, 4, 9, "G") + 0.5
    assert "?" not in "".join(sights[-1].rows)


def test_a_space_that_glare_slowly_burns_out_is_unknown_and_not_open():
    table = draw_table(3, START, SIZE)
    y, x = np.indices(SIZE[::-1])
    (across, down), pitch = table.pose.centres[5, 4], table.pose.pitches[5, 4, 0]
    spot = np.exp(-((x - across) ** 2 + (y - down) ** 2) / (1.5 * pitch) ** 2)[..., None]
    pictures = (np.clip(table.pixels + spot * 12 * min(tick, 50), 0, 255).astype(np.uint8) for tick in range(110))
    sights = watch(Frame(pixels, tick / 10) for tick, pixels in enumerate(pictures))
    assert changes(sights) == []
    assert (sights[-1].rows[5][4], sights[-1].unreadable[5, 4]) == ("?", "glare")


def test_a_new_resolution_drops_the_calibration():
    large = draw_table(3, START)
    sights = watch([*islice(film(), 12), *(Frame(large.pixels, 1.2 + tick / 10) for tick in range(12))])
    assert {sight.pose.size for sight in sights[12:]} == {(1280, 720)}
    assert sights[-1].rows == large.rows


def test_a_chip_that_no_glance_noticed_is_found_by_its_first_audit(monkeypatch):
    table, now = draw_table(3, START, SIZE), 0

    def with_a_chip(pixels, pose, spaces, exposure):
        likelihoods = judge_spaces(pixels, pose, spaces, exposure)
        if now >= 1:
            likelihoods.odds[spaces == 4] = (0, 1, 0, 0, 0, 0)
        return likelihoods

    monkeypatch.setattr("vision.watcher.judge_spaces", with_a_chip)
    watcher, sights = Watcher(), []
    for now in np.arange(0, 3, 0.1):
        sights.append(watcher.look(Frame(table.pixels, now)))
    assert changes(sights) == [("E1", "B")]


def test_a_new_chip_that_is_once_taken_for_the_bare_card_is_looked_at_again(monkeypatch):
    lies = [1]

    def once_wrong(pixels, pose, spaces, exposure):
        likelihoods = judge_spaces(pixels, pose, spaces, exposure)
        if (plain := (spaces == 86) & (likelihoods.odds[:, 1] > 0.7) & (likelihoods.handled < 0.3)).any() and lies:
            likelihoods.odds[plain] = (lies.pop(), 0, 0, 0, 0, 0)
        return likelihoods

    monkeypatch.setattr("vision.watcher.judge_spaces", once_wrong)
    assert changes(watch(film(do.Put("B", "G9"), do.Wait(2)))) == [("G9", "B")] and not lies


def test_each_arm_is_followed_from_its_seat():
    sights = watch(film(do.Put("B", "E5"), do.Wait(1), do.Flip("E5")))
    seats = {arm.number: arm.seat for sight in sights for arm in sight.arms if (4, 4) in arm.spaces}
    first, second = seats.values()
    assert abs((first - second + 180) % 360 - 180) < 30 and not sights[-1].arms


def test_a_picture_with_fingers_is_never_averaged_into_the_next(monkeypatch):
    with_fingers, blended = set(), set()

    def noting(pixels, pose, spaces, exposure):
        single, likelihoods = judge_spaces(pixels, pose, spaces), judge_spaces(pixels, pose, spaces, exposure)
        blended.update(with_fingers & set(spaces[np.abs(single.odds - likelihoods.odds).max(axis=1) > 0]))
        with_fingers.difference_update(spaces)
        with_fingers.update(spaces[likelihoods.handled > 0.3])
        likelihoods.odds[likelihoods.handled > 0.3] = (0.55, 0, 0, 0, 0, 0.45)
        return likelihoods

    # As where a white-faced chip and skin look alike to a glance, so that it sees no hand leave.
    monkeypatch.setattr("vision.motion._PLAIN", 0.4)
    monkeypatch.setattr("vision.hands.HANDS", HandModel(plain=1))
    monkeypatch.setattr("vision.watcher.judge_spaces", noting)
    watch(film(do.Put("B", "D7"), do.Put("G", "E3"), camera=Unrest(grain=1)))
    assert not blended


@pytest.mark.parametrize("pause", [8.0, 8.1])
def test_a_still_table_is_looked_at_half_as_often_and_no_move_is_later(pause, monkeypatch):
    frames = list(film(do.Wait(pause - 1.5), do.Put("B", "D7")))
    sights = watch(frames)
    assert [sight.repeated for sight in sights[68:78]].count(True) == 5
    assert not any(sight.still for sight in sights[85:])
    monkeypatch.setattr("vision.watcher._STILL_AFTER", np.inf)
    seen, at_full_rate = (next(it.time for it in each[80:] if it.rows[6][3] == "B") for each in (sights, watch(frames)))
    assert seen <= at_full_rate
