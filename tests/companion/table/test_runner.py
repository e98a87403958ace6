"""Drawn films through the real watcher."""

import subprocess
import sys
import threading

import numpy as np
import pytest

from companion.table import CameraState, CameraStatus, Pipeline, Runner, Sighting, Table, TableView
from tests.companion.table.stage import brief
from vision.drawn.film import Film
from vision.drawn.steps import Bump, CoverLens, Flip, Hover, Put, Slide, Sweep, Take, Wait
from vision.frames import Frame, Outage
from vision.sources import MediaError, PushSource

START = ["*BBBB....*", *["." * 10] * 6, ".G.G.G....", "." * 10, "*........*"]


def film(*steps):
    return Film(steps, size=(800, 600), fps=10, start=START)


def follow(source):
    table, events = Table(), []
    table.subscribe(events.append)
    Pipeline(source, table).run()
    assert [event.name for event in events[:2]] == ["start", "sequence"]
    return [brief(event) for event in events[2:]]


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ([Put("G", "H6"), Hover("B", "D5"), Flip("C1"), Flip("D8"), Take("H6")], "G H6, . H6"),
        ([Put("G", "H6"), Slide("H6", "H5"), Slide("H5", "C4")], "G H6, H6 G>., H5 .>G, H5 G>., C4 .>G"),
        (
            [Put("G", "H6"), CoverLens(Put("B", "F4"), Put("G", "C4")), Wait(1), Bump(), Put("B", "I3")],
            "G H6, B F4, G C4, B I3",
        ),
        (
            [Take("C1"), Wait(1), Put("B", "C1"), Sweep(), Wait(1), Put("G", "E5")],
            "locked_chip_removed, new_game, G E5",
        ),
    ],
)
def test_films(steps, told):
    assert ", ".join(word for word in follow(film(*steps)) if word not in ("lost", "found", "mishap")) == told


class DroppingOut:
    """A camera that is unplugged from the second second to the fourth."""

    live = True

    def __init__(self, source):
        self.source, self.close = source, source.close

    def frames(self):
        for frame in self.source.frames():
            yield Outage("The camera is unplugged.", frame.time) if 1.5 < frame.time < 4 else frame


def test_a_move_made_during_an_outage_is_caught_up():
    assert follow(DroppingOut(film(Put("G", "H6"), Wait(2)))) == ["lost", "found", "G H6"]


def test_a_worker_can_be_stopped():
    table = Table()
    pipeline = Pipeline(film(Wait(600)), table, pace=True)
    table.subscribe(lambda _: pipeline.stop())
    pipeline.start()
    assert pipeline.wait(60) and table.view().camera_status.state is CameraState.OFF


def test_each_step_gives_its_events():
    events = [event for step in Pipeline(film(Put("G", "H6")), Table()).steps() for event in step]
    assert list(map(brief, events)) == ["start", "sequence", "G H6"]


def wait_for(table, camera):
    arrived = threading.Event()
    table.subscribe(lambda view: view.camera_status.state is camera and arrived.set(), TableView)
    assert table.view().camera_status.state is camera or arrived.wait(60)


def test_frames_can_be_stepped_through_with_no_source():
    table, watched = Table(), []
    table.subscribe(lambda seen: watched.append(seen.frame.time), Sighting)
    frames = list(film(Put("G", "H6")).frames())
    for frame in frames:
        table.step(frame)
    assert list(map(str, table.view().moves)) == ["green H6"] and watched == [frame.time for frame in frames]
    table.step(Outage("The camera is unplugged.", 99))
    assert table.latest is None and table.view().camera_status.advice == ("The camera is unplugged.",)


def test_a_dull_wall_is_not_told_that_it_is_grey():
    wall = np.linspace(90, 160, 640).astype(np.uint8)[None, :, None].repeat(480, 0).repeat(3, 2)
    table = Table()
    table.step(Frame(wall, 0))
    assert "Point me at the board" in table.view().camera_status.advice[0]


@pytest.mark.parametrize(
    ("error", "trouble", "logged"),
    [
        (MediaError("no such file"), "No such file.", False),
        (PermissionError("not allowed"), "Following the board failed: not allowed.", True),
    ],
)
def test_any_failure_of_a_source_is_shown(error, trouble, logged, caplog):
    def open_source():
        raise error

    runner = Runner(Table())
    runner.follow(open_source)
    assert runner.wait(60) and not runner.running
    status = runner.table.view().camera_status
    assert (status.state, status.trouble, "Traceback" in caplog.text) == (CameraState.FAILED, trouble, logged)
    runner.stop()
    assert runner.table.view().camera_status == CameraStatus(CameraState.OFF)


def test_a_source_that_opens_after_another_took_its_place_is_closed_unread():
    runner, slow, wanted = Runner(Table()), PushSource(), PushSource()
    opening, closed = threading.Event(), threading.Event()
    slow.close = closed.set
    slow.fail("This must not be shown.")
    runner.follow(lambda: opening.wait(60) and slow)
    assert runner.running and runner.source is None and runner.table.view().camera_status.state is CameraState.OPENING
    runner.follow(lambda: wanted)
    wanted.fail("No picture yet.")
    wait_for(runner.table, CameraState.SEARCHING)
    opening.set()
    assert (
        closed.wait(60) and runner.source is wanted and runner.table.view().camera_status.advice == ("No picture yet.",)
    )
    runner.stop(wait=60)
    assert runner.table.view().camera_status.state is CameraState.OFF


ENDS_IN_MID_FRAME = """
import atexit, threading, cv2, numpy
from companion.table import Runner, Table

class Slow:
    live, begun, closed, left = False, threading.Event(), threading.Event(), False

    def frames(self):
        self.begun.set()
        self.closed.wait()
        cv2.medianBlur(numpy.zeros((800, 800), numpy.uint8), 31)
        self.left = True
        yield from ()

    def close(self):
        self.closed.set()

source, runner = Slow(), Runner(Table())
atexit.register(lambda: print(source.left))
runner.follow(lambda: source)
source.begun.wait()
"""


@pytest.mark.parametrize("last_line", ["", "runner.stop()"])
def test_a_program_that_ends_waits_for_its_worker_to_leave_opencv(last_line):
    ended = subprocess.run(
        [sys.executable, "-c", ENDS_IN_MID_FRAME + last_line], capture_output=True, text=True, check=False
    )
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "True\n", "")
