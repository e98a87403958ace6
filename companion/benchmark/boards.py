"""Accuracy on drawn boards: within the stated limits, and along each limit in turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from companion.benchmark.tally import Figures, ReadingCounts, labels_of
from vision.drawn.boards import GROUNDS
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions, from_a_stand, standing, within_limits
from vision.drawn.tables import draw_table

#: What is swept, with its values: the lens's height in centimetres, and fields of Conditions.
SWEEPS: Mapping[str, Sequence[Any]] = {
    "height": (8, 10, 13, 16, 22, 36, 80),
    "sheen": (0, 0.5, 1, 2, 4),
    "blotches": (0, 3, 6, 10, 15),
    "hinge": (0, 5, 10, 15, 20),
    "fill": (0.15, 0.25, 0.35, 0.5, 0.7, 0.9, 1.2, 1.5),
    "blur": (0.5, 1.5, 2.5, 3.5, 5, 7),
    "quality": (90, 50, 25, 12, 6, 3),
    "warmth": (-1, -0.5, 0, 0.8, 1.2, 1.6),
    "brightness": (0.06, 0.12, 0.2, 0.4, 1, 1.3, 1.6),
    "glare": (0, 0.4, 0.6, 0.8, 1, 1.4),
    "shadow": (0, 0.3, 0.5, 0.7, 0.85),
    "folds": (0, 0.1, 0.2, 0.3, 0.45),
    "lens": (-0.05, 0, 0.1, 0.35, 0.7),
    "ground": tuple(GROUNDS),
    "chip_depth": (0, 0.3, 0.6, 0.8, 1),
    "chip_style": tuple(ChipStyle),
    "off_centre": (0.1, 0.3, 0.36, 0.42, 0.5),
    "crowding": (0, 0.4, 0.7, 0.9, 1),
    "arms": (0, 1, 2, 3, 5),
    "clutter": (0, 1, 2, 4, 6),
}
_LOW = 55  # degrees from overhead beyond which the stated limits ask for a 1080p camera


def _add(tally: ReadingCounts, seed: int, conditions: Conditions) -> None:
    table = draw_table(seed, size=(1920, 1080) if conditions.tilt > _LOW else (1280, 720), conditions=conditions)
    tally.add(table.pixels, labels_of(table))


def boards(count: int, seed: int) -> Iterator[Figures]:
    for measure, views in (("within the limits", within_limits), ("from a tablet's stand", from_a_stand)):
        tally = ReadingCounts()
        for number in range(seed, seed + count):
            _add(tally, number, views(np.random.default_rng([number, 1])))
        yield {"measure": f"drawn boards {measure}", **asdict(tally)}


def _easy(seed: int) -> Conditions:
    """An easy view, of any edition, chips and rotation."""
    varied = within_limits(np.random.default_rng([seed, 1]))
    return Conditions(turn=varied.turn, ground=varied.ground, chip_style=varied.chip_style, crowding=0.35)


def _varied(easy: Conditions, name: str, value: Any) -> Conditions:
    if name == "height":
        return standing(value, conditions=easy)
    # Only a low lens sees a sheen, and its camera turns the exposure down.
    base = standing(22, conditions=replace(easy, brightness=0.7)) if name == "sheen" else easy
    return replace(base, **{name: value})


def limits(count: int, seed: int) -> Iterator[Figures]:
    for name, values in SWEEPS.items():
        for value in values:
            tally = ReadingCounts()
            for number in range(seed, seed + count):
                _add(tally, number, _varied(_easy(number), name, value))
            yield {"measure": name, "value": getattr(value, "value", value), **asdict(tally)}
