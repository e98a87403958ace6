import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.pose import BoardPose
from vision.drawn.conditions import Conditions
from vision.drawn.paint import placing
from vision.drawn.tables import draw_table
from vision.following import Follower
from vision.frames import Frame
from vision.watcher import Watcher

SIZE, STEP = (640, 400), 0.2
TABLE = draw_table(5, size=SIZE, conditions=Conditions(fill=0.8))
MIDDLE = np.array(SIZE) / 2
ROW = TABLE.pose.centres[5, 5] - TABLE.pose.centres[4, 5]


def seen(across, down, turn=0.0, zoom=1.0):
    view = placing(MIDDLE, MIDDLE + np.array([across, down]), zoom, turn)
    pixels = cv2.warpAffine(TABLE.pixels, view[:2], SIZE, borderMode=cv2.BORDER_REPLICATE)
    return pixels, BoardPose(view @ TABLE.pose.homography, SIZE, TABLE.pose.bend)


def watch(pictures):
    watcher = Watcher()
    return [watcher.look(Frame(pixels, tick * STEP)) for tick, pixels in enumerate(pictures)]


def misreads(sight):
    return any(
        read not in ("?", true) for read, true in zip("".join(sight.rows or ()), "".join(TABLE.rows), strict=False)
    )


anywhere = st.tuples(st.floats(-500, 500), st.floats(-300, 300), st.floats(-3.2, 3.2), st.floats(0.5, 1.8))
slipped_a_row = st.just((*ROW, 0, 1))
half_out = st.tuples(st.sampled_from([-300, 300]), st.floats(-20, 20), st.just(0), st.just(1))
good = st.tuples(st.floats(-15, 15), st.floats(-10, 10), st.floats(-0.05, 0.05), st.floats(0.9, 1))
#: Each stop is a view, the frames spent on the way to it, and the frames spent there.
stops = st.tuples(anywhere | slipped_a_row | half_out, st.integers(0, 5), st.integers(1, 7))


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(stops, min_size=1, max_size=3), good, st.integers(0, 6))
def test_after_any_history_two_seconds_of_a_good_view_give_the_right_pose(history, last, way):
    views = []
    for view, on_the_way, there in [*history, (last, way, round(2 / STEP))]:
        views += [*np.linspace(views[-1], view, on_the_way)] if views else []
        views += [view] * there
    sights = watch(seen(*view)[0] for view in views)
    assert sights[-1].pose.distance_from(seen(*last)[1]) < 0.2
    assert not any(map(misreads, sights))
    assert "".join(sights[-1].rows).count("?") < 10


def test_a_shove_by_one_space_misreads_nothing():
    shoves = [(across, 0, 0.01, 0.95) for across in (-242, -184, -126, -68, *[-10] * 14)]
    sights = watch(seen(*view)[0] for view in [(-300, -15)] * 5 + shoves)
    assert not any(map(misreads, sights)) and sights[-1].rows == TABLE.rows


def test_a_board_that_is_half_out_of_view_says_so_until_it_is_whole():
    sights = watch([seen(230, 0)[0]] * 8 + [seen(0, 0)[0]] * 8)
    part, whole = sights[7], sights[-1]
    assert (part.whole, whole.whole) == (False, True)
    assert "out of view" in part.advice[0]
    assert set(part.unreadable.values()) == {"out_of_view"}
    assert all(part.rows[row][column] == "?" for row, column in part.unreadable)
    assert (whole.rows, whole.unreadable, whole.advice) == (TABLE.rows, {}, ())


def test_a_shaking_picture_hides_nothing_and_shows_no_hand():
    shakes = np.random.default_rng(0).normal(0, (3, 3, 0.005), (20, 3))
    sights = watch(seen(*shake)[0] for shake in shakes)[4:]
    assert {(sight.rows, sight.busy) for sight in sights} == {(TABLE.rows, False)}


def test_a_corner_that_is_found_elsewhere_is_believed_only_once_the_arms_have_gone(monkeypatch):
    follower = Follower()
    first = follower.follow(Frame(TABLE.pixels, 0), busy=False).pose
    bend = first.bend.copy()
    bend[:4, :4] += 0.35
    monkeypatch.setattr("vision.following.follow_board", lambda *_: BoardPose(first.homography, SIZE, bend))
    assert follower.follow(Frame(TABLE.pixels, 30), busy=True).pose.distance_from(first) < 0.01
    assert follower.follow(Frame(TABLE.pixels, 31), busy=False).pose.distance_from(first) > 0.3
