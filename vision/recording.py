"""Sights as lines of JSON, so that a game can be followed again without its pixels.

The first line names the format, and may hold more. Each other holds a sight's time, and its fields that have changed.
"""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from calibration.pose import SIDE
from vision.reading import STATES, Cause
from vision.sight import Arm, Cell, Sight

HEADER = {"observations": 1}


class Recorder:
    def __init__(self, *, headed: bool = True) -> None:
        self._head = json.dumps(HEADER) + "\n" if headed else ""
        self._last: dict[str, object] = {}

    def line(self, sight: Sight) -> str:
        """What to append for this sight."""
        fields: dict[str, object] = {
            "rows": sight.rows,
            "arms": [[arm.number, arm.seat, sorted(map(_index, arm.spaces)), arm.moving] for arm in sight.arms],
            "unreadable": {_index(cell): cause for cell, cause in sight.unreadable.items()},
            "tints": {_index(cell): tint for cell, tint in sight.tints.items()},
            "busy": sight.busy,
            "advice": sight.advice,
            "whole": sight.whole,
        }
        changed = {name: value for name, value in fields.items() if self._last.get(name, ...) != value}
        head, self._last = "" if self._last else self._head, fields
        return head + json.dumps({"time": round(sight.time, 3), **changed}, separators=(",", ":")) + "\n"


def replay(lines: Iterable[str]) -> Iterator[Sight]:
    """Raises ValueError, which names the line."""
    fields: dict[str, Any] = {}
    for number, line in enumerate(lines, start=1):
        try:
            fields |= json.loads(line.strip() or "{}")
            if fields["observations"] != HEADER["observations"]:
                raise NotImplementedError
            sight = _sight(fields) if "time" in fields else None
        except NotImplementedError:
            raise ValueError("these observations were recorded by a newer version") from None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise ValueError(f"line {number} is not a recorded observation") from None
        if sight:
            yield sight


def _sight(fields: dict[str, Any]) -> Sight:
    time, rows = float(fields["time"]), fields["rows"] and tuple(fields["rows"])
    if not math.isfinite(time) or (
        rows and ([len(row) for row in rows] != [SIDE] * SIDE or "".join(rows).strip(STATES))
    ):
        raise ValueError
    arms = (
        Arm(int(number), None if seat is None else float(seat), frozenset(map(_cell, spaces)), bool(moving))
        for number, seat, spaces, moving in fields["arms"]
    )
    return Sight(
        time,
        rows=rows or None,
        arms=tuple(arms),
        unreadable={_cell(index): Cause(cause) for index, cause in fields["unreadable"].items()},
        tints={_cell(index): (float(a), float(b), float(c)) for index, (a, b, c) in fields["tints"].items()},
        busy=bool(fields["busy"]),
        advice=tuple(map(str, fields["advice"])),
        whole=bool(fields["whole"]),
    )


def _index(cell: Cell) -> int:
    return cell[0] * SIDE + cell[1]


def _cell(index: int | str) -> Cell:
    return divmod(range(SIDE * SIDE).index(int(index)), SIDE)
