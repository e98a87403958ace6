from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from companion.device import Camera, ask_for_camera, camera_is_allowed, list_cameras
from vision.frames import Frame, Outage

FRONT, BACK = Camera(0, "Front camera", front=True), Camera(1, "Back camera", front=False)
PLACES = {"top left": (20, 20), "top right": (20, -20), "bottom right": (-20, -20), "bottom left": (-20, 20)}


def first(source, wanted):
    return next(item for item in islice(source.frames(), 100) if wanted(item))


def frame(source):
    return first(source, lambda item: isinstance(item, Frame)).pixels


def told(source, words):
    return first(source, lambda item: isinstance(item, Outage) and words in item.reason).reason


def test_the_back_camera_is_offered_first(tablet):
    tablet.lenses.append((0, 90))
    assert list_cameras() == [BACK, Camera(2, "Back camera 2", front=False), FRONT]


@pytest.mark.parametrize(
    ("camera", "rotation", "shape", "red_at"),
    [
        (BACK, 0, (1280, 720), "top right"),
        (BACK, 1, (720, 1280), "top left"),
        (BACK, 2, (1280, 720), "bottom left"),
        (BACK, 3, (720, 1280), "bottom right"),
        (FRONT, 0, (1280, 720), "bottom left"),
        (FRONT, 1, (720, 1280), "top left"),
        (FRONT, 2, (1280, 720), "top right"),
        (FRONT, 3, (720, 1280), "bottom right"),
    ],
)
def test_frames_are_upright_unmirrored_and_in_true_colour(tablet, camera, rotation, shape, red_at):
    tablet.rotation = rotation
    with camera.open() as source:
        pixels = frame(source)
    assert pixels.shape == (*shape, 3)
    for place, point in PLACES.items():
        assert pixels[point].tolist() == pytest.approx([20, 20, 220] if place == red_at else [200, 60, 20], abs=4)


def test_frames_follow_a_tablet_that_is_turned(tablet):
    with BACK.open() as source:
        assert frame(source).shape[0] == 1280
        tablet.rotation = 1
        first(source, lambda item: isinstance(item, Frame) and item.pixels.shape[0] == 720)


@pytest.mark.parametrize(
    ("sizes", "modes", "size", "mode"),
    [
        ([(3840, 2160), (1920, 1080), (1280, 720)], ["auto", "continuous-video"], (1920, 1080), "continuous-video"),
        ([(1600, 1200), (1024, 768)], ["auto", "continuous-picture"], (1600, 1200), "continuous-picture"),
        ([(320, 240), (640, 480)], ["auto"], (640, 480), "auto"),
    ],
)
def test_1080p_and_continuous_focus_are_asked_for_where_they_exist(tablet, sizes, modes, size, mode):
    tablet.sizes, tablet.focus_modes = sizes, modes
    with BACK.open() as source:
        frame(source)
    assert (tablet.cameras[0].applied["size"], tablet.cameras[0].applied["focus"]) == (size, mode)


def test_a_pause_releases_the_camera_and_a_resume_takes_it_again(tablet):
    with BACK.open() as source:
        frame(source)
    assert tablet.cameras[0].released.wait(10)
    with BACK.open() as source:
        frame(source)
        assert not tablet.cameras[1].released.is_set()


def test_a_camera_that_another_thread_opens_waits_for_the_permission(tablet):
    tablet.allowed.clear()
    answers = []
    ask_for_camera(answers.append)
    with ThreadPoolExecutor() as other, other.submit(lambda: list_cameras()[0].open()).result() as source:
        told(source, "isn't allowed")
        tablet.answer(True)
        assert frame(source).any()
    assert answers == [True]


def test_a_refusal_is_asked_about_once_more_and_then_leads_to_settings(tablet):
    tablet.allowed.clear()
    for again in (False, True):
        ask_for_camera(print, again=again)
        tablet.answer(False)
    assert not camera_is_allowed()
    ask_for_camera(print, again=True)
    (page,) = tablet.started
    assert (page.action, page.data) == ("android.settings.APPLICATION_DETAILS_SETTINGS", "package:org.example.app")
    assert len(tablet.questions) == 2


def test_any_failure_on_the_cameras_thread_is_told_and_tried_again(tablet):
    sizes, tablet.sizes = tablet.sizes, []
    with BACK.open() as source:
        told(source, "IndexError")
        tablet.sizes = sizes
        assert frame(source).any()


def test_a_camera_held_by_another_app_is_waited_for(tablet):
    tablet.camera_taken = True
    with BACK.open() as source:
        told(source, "Another app")
        tablet.camera_taken = False
        assert frame(source).any()


def test_a_camera_that_falls_silent_is_opened_again(tablet, monkeypatch):
    monkeypatch.setattr("companion.device.android.camera.STALL_AFTER", 0.3)
    with BACK.open() as source:
        frame(source)
        tablet.cameras[0].dead = True
        assert tablet.cameras[0].released.wait(10)
        since = source.clock
        first(source, lambda item: isinstance(item, Frame) and item.time > since)
