"""Acts out a game before a table as scripted sights, with no pixels."""

from dataclasses import replace

import numpy as np

from calibration.pose import BoardPose
from companion.benchmark import acting
from companion.game import SPACES, Colour, Place, Space, parse_record
from companion.table import Corrected, Placed, Removed, Settings, Table, Warned
from vision.reading import Cause

BLUE, GREEN, RED = Colour
POSE = BoardPose(np.diag([50.0, 50.0, 1.0]), (640, 480))
SEATS = {BLUE: 0, GREEN: 180, RED: 270}
at = Space.parse


def around(*codes):
    return acting.around(map(at, codes))


def columns(letters):
    return {space for space in SPACES if str(space)[0] in letters}


def states(steps):
    return {at(code): step.split()[0] for step in filter(None, steps.split(",")) for code in step.split()[1:]}


class Stage:
    """A step is written "B D7" for a chip, "O D7" for another disc, or ". D7" for an open space."""

    def __init__(self, start="", sides=2, *, table=None, covered=(), store=None, pose=POSE, whole=True):
        self.table = table or Table(Settings(sides=sides), store)
        self.events = []
        self.table.subscribe(self.events.append)
        self.actor = acting.Actor(lambda sight: self.table.see(replace(sight, pose=sight.rows and self.pose)))
        self.covered, self.unsure, self.glare, self.pose, self.whole = set(covered), set(), set(), pose, whole
        self.set(start)
        self.wait(2)

    @property
    def board(self):
        return self.actor.board

    @property
    def time(self):
        return self.actor.time

    def set(self, steps):
        self.actor.board |= states(steps)

    def _ready(self):
        actor = self.actor
        actor.covered, actor.whole = self.covered, self.whole
        actor.unreadable = dict.fromkeys(self.unsure, Cause.UNCLEAR) | dict.fromkeys(self.glare, Cause.GLARE)
        return actor

    def wait(self, seconds, *, hand=None):
        self._ready().wait(seconds, *([self.actor.arm(hand)] if hand else []))

    def hand(self, steps, pause=2.5, seat=None):
        """One hand comes, makes these changes and goes. Those parted by "|" it makes one after the other."""
        self._ready().visit(*map(states, steps.split("|")), seat=seat, seconds=0.7)
        self.wait(pause)

    def play(self, steps, pause=2.5):
        """Each side has its seat. Whoever takes a chip sits where that chip's next opponent does."""
        for step in steps.split(","):
            ((space, state), *_) = states(step).items()
            sides = self.view.sides
            owner = Colour.from_letter(self.board[space])
            taker = self.view.turn or (owner in sides and self.view.game.side_after(owner))
            self.hand(step, pause, SEATS.get(taker if state == "." else Colour.from_letter(state)))

    def blind(self, steps="", seconds=3):
        self.actor.blind(seconds)
        self.set(steps)
        self.wait(3)

    def misread(self, steps, pause=2.5):
        """The reading changes with no hand near."""
        self.set(steps)
        self.wait(pause)

    def told(self):
        """What has been announced since the last call."""
        quiet = ("start", "note", "lost", "found", "mishap")
        words = [brief(event) for event in self.events if event.name not in quiet]
        self.events.clear()
        return ", ".join(words)

    def said(self):
        """The mishaps and doubts that have been put into words since `told`."""
        return [event.sentence for event in self.events if event.name in ("mishap", "doubt")]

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
