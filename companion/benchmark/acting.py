"""Acts out what happens on a board as the sights that a watcher would give, with no pixels."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count

from calibration.pose import SIDE
from companion.game import SPACES, Space
from vision.reading import HIDDEN, OPEN, Cause
from vision.sight import Arm, Sight
from vision.tints import Tint

#: The state that each of some spaces takes on.
States = Mapping[Space, str]

_TINTS: dict[str, Tint] = {"B": (35, 15, -50), "G": (45, -40, 20), "R": (45, 60, 40), "O": (10, 0, 0)}


def around(spaces: Iterable[Space]) -> set[Space]:
    return {near for space in spaces for near in SPACES if space.distance(near) <= 1}


class Actor:
    def __init__(self, see: Callable[[Sight], object], frame: float = 0.1) -> None:
        self._see, self._frame, self._numbers = see, frame, count(2)
        self.time = 0.0
        self.board = dict.fromkeys(SPACES, OPEN)
        #: What the camera wrongly reads, and the spaces under a resting arm or unreadable for another cause.
        self.misread: dict[Space, str] = {}
        self.covered: set[Space] = set()
        self.unreadable: dict[Space, Cause] = {}
        self.tints = dict(_TINTS)
        self.whole = True

    def wait(self, seconds: float, *arms: Arm, hidden: Collection[Space] = ()) -> None:
        """Lets time pass, with these arms over the board and these other spaces still being read."""
        reached = {Space(*cell) for arm in arms for cell in arm.spaces}
        causes = dict.fromkeys(self.covered, Cause.COVERED) | self.unreadable
        states = self.board | self.misread | dict.fromkeys([*reached, *hidden, *causes], HIDDEN)
        letters = "".join(states.values())
        rows = tuple(letters[start : start + SIDE] for start in range(0, len(letters), SIDE))
        resting = (Arm(1, None, frozenset(self.covered), moving=False),) if self.covered else ()
        unreadable = {(at.row, at.column): cause for at, cause in causes.items() if at not in reached}
        tints = {(at.row, at.column): self.tints[state] for at, state in states.items() if state in self.tints}
        for _ in range(max(round(seconds / self._frame), seconds > 0)):
            self.time += self._frame
            self._see(Sight(self.time, None, rows, (*resting, *arms), unreadable, tints, bool(arms), (), self.whole))

    def arm(self, spaces: Iterable[Space], seat: float | None = None) -> Arm:
        return Arm(next(self._numbers), seat, frozenset(around(spaces)))

    def visit(self, *stops: States, seat: float | None = None, seconds: float = 0.9) -> None:
        """One arm comes, makes the changes of each stop in turn, and goes."""
        number = next(self._numbers)
        for stop in stops:
            self.wait(seconds, Arm(number, seat, frozenset(around(stop))))
            self.board |= stop
        self.wait(0.2, hidden=stops[-1])

    def jump(self, states: States) -> None:
        """Chips move with no hand near."""
        self.wait(0.3, hidden=states)
        self.board |= states

    def blind(self, seconds: float) -> None:
        for _ in range(round(seconds / self._frame)):
            self.time += self._frame
            self._see(Sight(self.time))
