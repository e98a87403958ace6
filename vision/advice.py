"""What the players could do to give the camera a better view."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Self

import numpy as np

from assets import LAYOUT
from calibration.pose import ASPECT, SIDE, BoardPose, Floats, Pixels
from vision.causes import causes_of
from vision.chips import EVERY_SPACE, FINEST_PITCH, in_frame, read_chips
from vision.patches import cut_patches, whites
from vision.reading import HIDDEN, Cause, Rows

_DIM = 60  # grey level of the cards' white below which dark chips are lost in noise
_LOW = 50  # degrees from overhead beyond which the board mirrors what is opposite the tablet, not what is above it
_FLATTEST = 80  # degrees from overhead beyond which a chip hides much of the space behind it
_SMALL_PITCH = 1.2 * FINEST_PITCH  # pixels to a column below which spaces are often unsure
_DISTANT = 0.55  # share of the frame; a board that spans less has room to come closer
_SHEEN = 3  # dazzled spaces that make a sheen of a spot
_NAMED = 3  # cards that one sentence names
_RANKS = {"A": "ace", "K": "king", "Q": "queen"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


class Obstacle(str):
    """Advice that names the cards which one `cause` hides. A screen that marks those itself can leave it out."""

    cause: Cause

    @classmethod
    def of(cls, cause: Cause, sentence: str) -> Self:
        advice = cls(sentence)
        advice.cause = cause
        return advice


def _sides(pose: BoardPose) -> tuple[Floats, Floats]:
    """Equal steps on the table, along the board's short side and its long side, in pixels at its middle."""
    centre, across, down = pose.to_pixels([(4.5, 4.5), (5, 4.5), (4.5, 4.5 + 0.5 / ASPECT)])
    return across - centre, down - centre


def _tilt(pose: BoardPose) -> float:
    """Degrees from overhead, by how much the middle of the board is foreshortened."""
    longest, shortest = np.linalg.svd(_sides(pose), compute_uv=False)
    return float(np.degrees(np.arccos(shortest / longest)))


def _end_on(pose: BoardPose) -> bool:
    """Whether the board's long side runs up a frame that is wider than high."""
    short, long = _sides(pose)
    return bool(pose.size[0] > pose.size[1] and abs(long[0]) < abs(short[0]) / 2)


def _stand(pose: BoardPose) -> Iterator[str]:
    across, down = np.ptp(pose.outline, axis=0) / pose.size
    if not in_frame(pose).all():
        if max(across, down) < 1:
            yield "Part of the board is out of view. Point the tablet at the middle of the board."
        elif across < 1 and _end_on(pose):
            yield "Part of the board is out of view. Turn its long side to the tablet, or move the tablet further back."
        else:
            yield "Part of the board is out of view. Move the tablet further back."
    elif _tilt(pose) > _FLATTEST:
        yield "The tablet is too low. Stand it higher, on the game's box for instance."
    elif pose.pitches.min() < _SMALL_PITCH:
        if max(across, down) < _DISTANT:
            yield "The cards look very small. Move the tablet closer."
        elif _end_on(pose):
            yield "The far cards look very small. Turn the board's long side to the tablet, or stand the tablet higher."
        else:
            yield "The far cards look very small. Stand the tablet higher, on the game's box for instance."


def _name(code: str) -> str:
    return "a corner" if code == "**" else f"the {_RANKS.get(code[:-1], code[:-1])} of {_SUITS[code[-1]]}"


def _cards(spaces: Sequence[int]) -> str:
    names = list(dict.fromkeys(_name(LAYOUT[space // SIDE][space % SIDE]) for space in spaces))
    *others, last = names if len(names) <= _NAMED else [*names[:_NAMED], "more"]
    return f"{', '.join(others)} and {last}" if others else last


def _obstacles(pixels: Pixels, pose: BoardPose, rows: Rows) -> Iterator[str]:
    # A corner never takes a chip, so nothing is lost with it.
    spaces = zip(chain(*rows), chain(*LAYOUT), strict=True)
    unread = np.flatnonzero([state == HIDDEN and code != "**" for state, code in spaces])
    causes = dict(zip(unread.tolist(), causes_of(pixels, pose, unread), strict=True))
    glare, covered = ([space for space in causes if causes[space] is cause] for cause in (Cause.GLARE, Cause.COVERED))
    if len(glare) >= _SHEEN and _tilt(pose) > _LOW:
        yield "A window or lamp is opposite the tablet, and its glare hides cards. Move the tablet round the table."
    elif glare:
        yield Obstacle.of(Cause.GLARE, f"Glare hides {_cards(glare)}. Move the lamp or the tablet a little.")
    if covered:
        yield Obstacle.of(Cause.COVERED, f"Something covers {_cards(covered)}. Move it out of the way.")


def view_advice(pixels: Pixels, pose: BoardPose, rows: Rows | None = None) -> tuple[str, ...]:
    """Sentences for the players, the most pressing first. None for a view that works.

    `rows` is what has been read of the board. Without it, the picture is read.
    """
    advice, spaces = list(_stand(pose)), EVERY_SPACE[in_frame(pose)][::3]
    if len(spaces) and np.median(whites(cut_patches(pixels, pose, spaces), spaces).max(axis=1)) < _DIM:
        return *advice, "It is too dark to tell the chips well. Switch on a light."
    return *advice, *_obstacles(pixels, pose, rows or read_chips(pixels, pose).rows)
