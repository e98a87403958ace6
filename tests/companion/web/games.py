"""Games for the server to follow."""

from itertools import count, cycle

import numpy as np

from calibration.pose import BoardPose
from companion.game import Colour, Place, Space, board_of
from vision.drawn.film import Film
from vision.drawn.steps import Put
from vision.reading import Cause
from vision.sight import Arm, Sight

#: Blue has a Sequence on the corner A10 and three chips of another; green has four in a line.
OPENING = {Colour.BLUE: "B9 C8 D7 E6 C2 D2 E2", Colour.GREEN: "H3 H4 H5 H6 I8 B4"}
#: Blue wins 2-1.
ENDING = ((Colour.BLUE, "F2"), (Colour.GREEN, "H7"), (Colour.BLUE, "G2"))
ENDING_MOVES = tuple(Place(colour, Space.parse(code)) for colour, code in ENDING)
LONG_NAMES = (
    "Maria Fernanda de la Cruz",
    "Grandma Josephine",
    "Wilhelmina-Alexandra",
    "Bartholomew Featherstonehaugh",
    "Christopher the Younger",
    "Anastasia Papadopoulou",
    "Great-uncle Maximilian",
    "Oluwaseun Adebayo",
    "Siobhán O'Shaughnessy",
    "Venkatanarasimha",
    "Aunt Evangeline",
    "Jean-Baptiste Delacroix",
)


def ending_reels(moves=3):
    """The drawn ending as lists of pictures: the still table, then each move until its hand has gone."""
    chips = {Space.parse(code): colour for colour, codes in OPENING.items() for code in codes.split()}
    steps = [Put(colour.letter, code) for colour, code in ENDING[:moves]]
    film = Film(steps, seed=4, size=(960, 540), fps=10, start=board_of(chips))
    pictures = [frame.pixels for frame in film.frames()]
    lead_in, run_out = 15, 10
    each = (len(pictures) - lead_in - run_out) // max(1, moves)
    return [pictures[:1]] + [pictures[lead_in + move * each :][:each] for move in range(len(steps))]


def play(table, codes, first=Colour.BLUE):
    second = Colour.GREEN if first is Colour.BLUE else Colour.BLUE
    for colour, code in zip(cycle((first, second)), codes.split()):
        table.play(Place(colour, Space.parse(code)))


_seconds = count()


def show(table, chips, seconds=20, *, unread=(), quarter_turns=0, **more):
    """Lets the table see these chips for a while. `unread` gives the cause for each space that can't be read."""
    rows = tuple(row.replace("*", ".") for row in board_of(chips, unread))
    turn = np.linalg.matrix_power(np.array([[0.0, -1, 9], [1, 0, 0], [0, 0, 1]]), quarter_turns)
    pose = BoardPose(np.array([[40.0, 0, 100], [0, 40, 100], [0, 0, 1]]) @ turn, (960, 540))
    for _ in range(seconds):
        table.see(Sight(next(_seconds), pose, rows, unreadable=dict(unread), **more))


def look_away(table, advice):
    for _ in range(5):
        table.see(Sight(next(_seconds), advice=(advice,)))


def lift(table, code):
    """Lets the table see its own board, and then a hand take one chip away."""
    chips = dict(table.view().chips)
    show(table, chips)
    del chips[space := Space.parse(code)]
    show(table, chips, 1, unread={space: Cause.COVERED}, arms=(Arm(1, None, frozenset([space])),))
    show(table, chips)
