"""Drawn films through the real watcher."""

import pytest

from companion.table import Camera, Pipeline, Table
from tests.companion.table.stage import brief
from vision.drawn.film import Film
from vision.drawn.steps import Bump, CoverLens, Flip, Hover, Put, Slide, Sweep, Take, Wait
from vision.frames import Outage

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
    assert ", ".join(word for word in follow(film(*steps)) if word not in ("lost", "found")) == told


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
    table, sights = Table(), []
    pipeline = Pipeline(film(Wait(600)), table, pace=True, on_frame=lambda _, sight: sights.append(sight))
    table.subscribe(lambda _: pipeline.stop())
    pipeline.start()
    assert pipeline.finished.wait(60) and pipeline.error is None
    assert pipeline.latest[1] is sights[-1] and table.view().outlook.camera is Camera.OFF


def test_a_worker_that_fails_says_why():
    class Broken(DroppingOut):
        def frames(self):
            raise OSError("the disk is gone")

    pipeline = Pipeline(Broken(film()), Table())
    pipeline.start()
    assert pipeline.finished.wait(60) and str(pipeline.error) == "the disk is gone"
