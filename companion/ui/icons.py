"""The app's icons, as strokes on a grid of 24 by 24 with y running down."""

import math
from dataclasses import dataclass

Point = tuple[float, float]
Path = tuple[Point, ...]


@dataclass(frozen=True)
class Icon:
    strokes: tuple[Path, ...] = ()
    fills: tuple[Path, ...] = ()


def _path(*numbers: float) -> Path:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Path:
    angles = (math.radians(start + (end - start) * step / 32) for step in range(33))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def _box(left: float, top: float, right: float, bottom: float) -> Path:
    return _path(left, top, right, top, right, bottom, left, bottom, left, top)


def _mirrored(icon: Icon) -> Icon:
    return Icon(tuple(tuple((24 - x, y) for x, y in stroke) for stroke in icon.strokes))


def _star() -> Path:
    points = ((11 if step % 2 == 0 else 4.8, math.radians(36 * step - 90)) for step in range(10))
    return tuple((12 + radius * math.cos(angle), 12.6 + radius * math.sin(angle)) for radius, angle in points)


_SLIDERS = ((6, 15), (12, 8), (18, 14))

BACK = Icon((_path(15, 5, 8, 12, 15, 19),))
NEXT = _mirrored(BACK)
CLOSE = Icon((_path(6, 6, 18, 18), _path(18, 6, 6, 18)))
CHECK = Icon((_path(5, 12.5, 10, 17.5, 19, 7),))
MENU = Icon(tuple(_path(4, y, 20, y) for y in (6, 12, 18)))
UNDO = Icon((_path(9, 4, 4, 9, 9, 14), ((4, 9), *_arc(14.5, 14.5, 5.5, -90, 90), (10, 20))))
REDO = _mirrored(UNDO)
FIND = Icon((_arc(10.5, 10.5, 6.5), _path(15.5, 15.5, 20.5, 20.5)))
ASK = Icon((_arc(12, 12, 9.8), (*_arc(12, 9.6, 3, -170, 60), (12, 13.4))), (_arc(12, 17, 1.3),))
PLAY = Icon(fills=(_path(7, 4, 20, 12, 7, 20),))
SKIP = Icon((_path(19, 5, 19, 19),), (_path(5, 4.5, 16, 12, 5, 19.5),))
CAMERA = Icon((_path(2.5, 7, 7, 7, 9, 4, 15, 4, 17, 7, 21.5, 7, 21.5, 20, 2.5, 20, 2.5, 7), _arc(12, 13, 3.6)))
PEOPLE = Icon((_arc(9, 8, 3.6), _arc(9, 21, 6.5, 180, 360), _arc(16, 8, 3.4, -75, 75), _arc(16, 21, 6, 285, 360)))
TOUCH = Icon((_arc(12, 12, 9.5), _arc(12, 12, 5.5)), (_arc(12, 12, 2.2),))
FOLDER = Icon((_path(3, 5, 9.5, 5, 11.5, 8, 21, 8, 21, 19, 3, 19, 3, 5),))
PICTURE = Icon((_box(3, 4, 21, 20), _path(3, 17, 9, 11, 14, 16, 17, 13.5, 21, 17)), (_arc(16, 8.5, 1.6),))
CLOCK = Icon((_arc(12, 12, 9.5), _path(12, 6.5, 12, 12, 16, 14.5)))
BOOK = Icon(
    (_path(12, 6.5, 8, 4.5, 2.5, 4.5, 2.5, 18, 8, 18, 12, 20, 16, 18, 21.5, 18, 21.5, 4.5, 16, 4.5, 12, 6.5, 12, 20),)
)
TEACH = Icon((_path(12, 4, 22, 9, 12, 14, 2, 9, 12, 4), _path(6, 11.5, 6, 17, 12, 20, 18, 17, 18, 11.5)))
SETTINGS = Icon(tuple(_path(3, y, 21, y) for y, _ in _SLIDERS), tuple(_arc(x, y, 2.9) for y, x in _SLIDERS))
MICROPHONE = Icon(
    (_arc(12, 11, 7, 0, 180), _path(12, 18, 12, 22)), ((*_arc(12, 5.5, 3.5, 180, 360), *_arc(12, 11, 3.5, 0, 180)),)
)
LOCK = Icon((((8, 11), *_arc(12, 8, 4, 180, 360), (16, 11)),), (_box(5, 10.5, 19, 21),))
STAR = Icon(fills=(_star(),))
HOME = Icon((_path(2.5, 12, 12, 3.5, 21.5, 12), _path(5.5, 10, 5.5, 20, 18.5, 20, 18.5, 10)))
LIST = Icon(tuple(_path(9, y, 21, y) for y in (6, 12, 18)), tuple(_arc(4, y, 1.6) for y in (6, 12, 18)))
FLAG = Icon((_path(5, 21, 5, 4, 19, 4, 16, 8.5, 19, 13, 5, 13),))
PLUS = Icon((_path(12, 5, 12, 19), _path(5, 12, 19, 12)))
AGAIN = Icon((_arc(12, 12, 8, 20, 320), _path(19.5, 3, 19.5, 8.2, 14.3, 8.2)))
EXPORT = Icon((_path(12, 3, 12, 15), _path(7, 10, 12, 15, 17, 10), _path(4, 16, 4, 20.5, 20, 20.5, 20, 16)))
PHONE = Icon((_box(6, 2.5, 18, 21.5), _path(11, 18, 13, 18)))
CORNERS = Icon(
    (_path(3, 9, 3, 3, 9, 3), _path(15, 3, 21, 3, 21, 9), _path(21, 15, 21, 21, 15, 21), _path(9, 21, 3, 21, 3, 15))
)
WARNING = Icon((_path(12, 3, 22, 20.5, 2, 20.5, 12, 3), _path(12, 10, 12, 14)), (_arc(12, 17.3, 1.2),))
PAUSE = Icon(fills=(_box(6, 4.5, 10, 19.5), _box(14, 4.5, 18, 19.5)))
BOARD = Icon(
    (
        _box(3, 3, 21, 21),
        *(_path(at, 3, at, 21) for at in (9, 15)),
        *(_path(3, at, 21, at) for at in (9, 15)),
    )
)
SCOREBOARD = Icon((_box(2, 4.5, 22, 19.5), _path(12, 4.5, 12, 19.5), _path(7, 9.5, 7, 14.5)), (_arc(17, 12, 2.4),))
SHUFFLE = Icon(
    (
        _path(3, 7, 7, 7, 15, 17, 21, 17),
        _path(3, 17, 7, 17, 15, 7, 21, 7),
        *(_path(18, y - 3, 21, y, 18, y + 3) for y in (7, 17)),
    )
)
COPY = Icon((_box(8.5, 8.5, 20.5, 20.5), _path(4, 15.5, 4, 4, 15.5, 4)))

_BY_NAME = {name.lower(): icon for name, icon in dict(globals()).items() if isinstance(icon, Icon)}


def named(name: str) -> Icon | None:
    """The icon that a button of the presenter's names."""
    return _BY_NAME.get(name)
