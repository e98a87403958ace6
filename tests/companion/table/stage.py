"""Acts out a game before a table as scripted sights, with no pixels."""

import numpy as np

from calibration.pose import BoardPose
from companion.game import SPACES, Colour, Place, Space, parse_record
from companion.table import Corrected, Placed, Removed, Settings, Table, Warned
from vision.reading import Cause, Sight

BLUE, GREEN, RED = Colour
POSE = BoardPose(np.diag([50.0, 50.0, 1.0]), (640, 480))
FRAME = 0.1
at = Space.parse


def around(*codes):
    return {space for space in SPACES if any(space.distance(at(code)) <= 1 for code in codes)}


def columns(letters):
    return {space for space in SPACES if str(space)[0] in letters}


class Stage:
    """A step is written "B D7" for a chip, or ". D7" for an open space."""

    def __init__(self, start="", sides=2, *, table=None, covered=(), store=None, pose=POSE, whole=True):
        self.table = table or Table(Settings(sides=sides), store)
        self.events = []
        self.table.subscribe(self.events.append)
        self.board, self.since = dict.fromkeys(SPACES, "."), np.zeros((10, 10))
        self.time, self.covered, self.unsure = 0.0, set(covered), set()
        self.glare, self.pose, self.whole = set(), pose, whole
        self.set(start)
        self.wait(2)

    def set(self, steps):
        for step in filter(None, steps.split(",")):
            state, *codes = step.split()
            for space in map(at, codes):
                self.board[space], self.since[space] = state, self.time

    def wait(self, seconds, *, hand=None):
        hidden = self.covered | self.unsure | self.glare | set(hand or ())
        letters = "".join("?" if space in hidden else self.board[space] for space in SPACES)
        rows = tuple(letters[start : start + 10] for start in range(0, 100, 10))
        for _ in range(round(seconds / FRAME)):
            self.time += FRAME
            unsure = frozenset(self.unsure - set(hand or ()))
            causes, busy = dict.fromkeys(self.glare - set(hand or ()), Cause.GLARE), hand is not None
            self.table.see(Sight(self.time, self.pose, rows, self.since.copy(), unsure, busy, (), causes, self.whole))

    def hand(self, steps, pause=2.0):
        """One hand comes, makes all these changes and goes."""
        self.wait(0.7, hand=around(*(code for step in steps.split(",") for code in step.split()[1:])))
        self.set(steps)
        self.wait(0.2, hand=around(*(code for step in steps.split(",") for code in step.split()[1:])))
        self.wait(0.3, hand=())
        self.wait(pause)

    def play(self, steps, pause=2.0):
        for step in steps.split(","):
            self.hand(step, pause)

    def blind(self, steps="", seconds=3):
        for _ in range(round(seconds / FRAME)):
            self.time += FRAME
            self.table.see(Sight(self.time))
        self.set(steps)
        self.wait(2)

    def misread(self, steps, pause=2.0):
        self.set(steps)
        self.wait(pause)

    def told(self):
        """What has been announced since the last call."""
        words = [brief(event) for event in self.events if event.name not in ("start", "note", "lost", "found")]
        self.events.clear()
        return ", ".join(words)

    @property
    def view(self):
        return self.table.view()

    @property
    def moves(self):
        return ", ".join(map(str, self.view.moves))

    def agrees(self):
        return self.view.chips == {space: Colour.from_letter(s) for space, s in self.board.items() if s != "."}


def brief(event):
    match event:
        case Placed():
            return f"{event.colour.letter} {event.space}"
        case Removed():
            return f". {event.space}"
        case Corrected():
            return f"{event.space} {event.was}>{event.now}"
        case Warned():
            return event.foul.code.value
    return event.name


def touched(moves, settings=None, store=None):
    """A table on which these lines of a record, parted by commas, were scored by touch."""
    table = Table(settings, store)
    for move in parse_record(moves.replace(",", "\n")).game.moves:
        table.play(move)
    return table


def win(table, side):
    for code in ["B1", "C1", "D1", "E1", "A2", "A3", "A4", "A5"]:
        if not table.view().winner:
            table.play(Place(side, at(code)))
