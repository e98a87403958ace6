"""What the players could do to give the camera a better view."""

import numpy as np

from assets import LAYOUT
from calibration.pose import ASPECT, SIDE, BoardPose, Pixels
from vision.chips import EVERY_SPACE, FINEST_PITCH, in_frame
from vision.patches import PATCH, cut_patches, whites

_DIM = 60  # grey level of the cards' white below which dark chips are lost in noise
_STEEPEST = 67  # degrees from overhead
_COMFORTABLE_PITCH = 1.5 * FINEST_PITCH  # pixels to a column
_WASHED_OUT = 205  # grey level of a card's darkest ink above which glare has wiped out its print
_NAMED = 3  # cards that one sentence names
_RANKS = {"A": "ace", "K": "king", "Q": "queen"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def _tilt(pose: BoardPose) -> float:
    """Degrees from overhead, by how much the middle of the board is foreshortened."""
    centre, across, down = pose.to_pixels([(4.5, 4.5), (5, 4.5), (4.5, 4.5 + 0.5 / ASPECT)])
    longest, shortest = np.linalg.svd([across - centre, down - centre], compute_uv=False)
    return float(np.degrees(np.arccos(shortest / longest)))


def _name(code: str) -> str:
    return "a corner" if code == "**" else f"the {_RANKS.get(code[:-1], code[:-1])} of {_SUITS[code[-1]]}"


def _glare(patches: Pixels, spaces: list[int]) -> str | None:
    middles = patches[:, PATCH // 4 : -PATCH // 4, PATCH // 4 : -PATCH // 4, 1]
    washed = np.flatnonzero(middles.min(axis=(1, 2)) > _WASHED_OUT)
    names = list(dict.fromkeys(_name(LAYOUT[spaces[index] // SIDE][spaces[index] % SIDE]) for index in washed))
    if not names:
        return None
    *others, last = names if len(names) <= _NAMED else [*names[:_NAMED], "more"]
    return f"Glare hides {', '.join(others) + ' and ' if others else ''}{last}. Move the lamp or the tablet a little."


def view_advice(pixels: Pixels, pose: BoardPose) -> tuple[str, ...]:
    """Sentences for the players, the most pressing first. None for a good view."""
    spaces = EVERY_SPACE[in_frame(pose)]
    advice = []
    if len(spaces) < len(EVERY_SPACE):
        advice.append("Part of the board is out of view. Move the tablet back.")
    if _tilt(pose) > _STEEPEST:
        advice.append("The angle is too flat. Raise the tablet, on the game's box for instance.")
    elif pose.pitches.min() < _COMFORTABLE_PITCH:
        advice.append("The far cards look very small. Move the tablet closer or higher.")
    if len(spaces):
        patches = cut_patches(pixels, pose, spaces)
        if np.median(whites(patches, spaces).max(axis=1)) < _DIM:
            advice.append("It is too dark to tell the chips well. Switch on a light.")
        if glare := _glare(patches, spaces.tolist()):
            advice.append(glare)
    return tuple(advice)
