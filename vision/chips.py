"""Reads the chip on each space of a located board."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assets import LAYOUT
from calibration.network import Network, Singles, softmax
from calibration.pose import GRID, SIDE, BoardPose, Floats, Pixels
from vision.exposure import LongExposure
from vision.glare import Glare
from vision.patches import CODES, PATCH, Indices, balanced_patches
from vision.reading import CHIP_STATES, DISC_STATES, HIDDEN, OPEN, OTHER, STATES, Reading, Rows
from vision.tints import tints_of

EVERY_SPACE = np.arange(SIDE * SIDE)
SURE = 0.7  # probability below which a space is "?" rather than a guess
_BEYOND_DOUBT = 0.99  # probability above which one look is enough
_FEW_DOUBTS = 5  # spaces torn between two states; a fair picture has no more
_RIVAL = 0.03  # probability of another state that a space may have in a picture with more
_BLANK = 150  # level of a balanced patch's darkest middle pixel, above which it may be wholly washed out
_INFERRED = 0.9  # probability of a blank space being open where a chip would show
FINEST_PITCH = 6  # pixels to a column, either way, below which a space is too small to read
_FRAMED = 0.2  # spaces round a centre that must be inside the frame, or a chip could lie wholly outside it
_BATCH = 10  # spaces at a time, which fit the processor's cache

_DISCS = [STATES.index(state) for state in DISC_STATES]
_OTHER = STATES.index(OTHER)
_SHARED = [STATES.index(state) for state in CHIP_STATES]
_CHIP_NETWORK, _DISC_NETWORK = Network("chips"), Network("discs")
_CARDS = np.eye(len(CODES), dtype=np.float32)[[CODES.index(code) for row in LAYOUT for code in row]]


@dataclass(frozen=True, eq=False)
class Likelihoods:
    """What the networks make of some spaces."""

    #: For each space, the probability of each of STATES.
    odds: Floats
    #: For each space, the probability that a hand is on it or beside it.
    handled: Floats
    #: For each space, the `Tint` of the disc on it. Zeros where no disc is likely.
    tints: Floats


def in_frame(pose: BoardPose) -> NDArray[np.bool_]:
    """Which spaces, row by row, are inside the frame."""
    round_centre = pose.to_pixels(GRID[:, :, None] + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * _FRAMED)
    return np.asarray(((round_centre >= 0) & (round_centre < pose.size)).all(axis=(2, 3))).ravel()


def readable(pose: BoardPose) -> NDArray[np.bool_]:
    return np.asarray(in_frame(pose) & (pose.pitches.min(axis=2).ravel() >= FINEST_PITCH))


def _logits(network: Network, patches: Pixels, spaces: Indices) -> Singles:
    planes, cards = patches.transpose(0, 3, 1, 2).astype(np.float32, order="C"), _CARDS[spaces]
    batches = (np.s_[start : start + _BATCH] for start in range(0, len(spaces), _BATCH))
    return np.vstack([network.run(patches=planes[batch], cards=cards[batch]) for batch in batches])


def _doubtful(odds: Floats) -> NDArray[np.bool_]:
    """Which spaces are in view, yet not beyond doubt."""
    return np.asarray((odds.max(axis=1) < _BEYOND_DOUBT) & (odds[:, -1] < 1 - SURE))


def _judged(network: Network, patches: Pixels, spaces: Indices) -> tuple[Floats, Floats]:
    """For each space, the probability of each of the network's states, and that of a hand."""
    logits = _logits(network, patches, spaces)
    # A doubtful space is looked at again in three mirrors, whose errors partly cancel.
    again = np.flatnonzero(_doubtful(softmax(logits[:, :-1])))
    if len(again):
        mirrored = (_logits(network, np.flip(patches[again], axes), spaces[again]) for axes in (1, 2, (1, 2)))
        logits[again] = np.mean([logits[again], *mirrored], axis=0)
    return softmax(logits[:, :-1]), (1 + np.tanh(logits[:, -1].astype(np.float64) / 2)) / 2


def _together(first: Floats, second: Floats) -> Floats:
    """The disc network's opinion counts where it sees a disc of no side, or where it lessens a doubt."""
    agreed = np.sqrt(first * second)  # not the product, since the two share many of their errors
    agreed /= agreed.sum(axis=1, keepdims=True)
    surer = np.where((agreed.max(axis=1) > first.max(axis=1))[:, None], agreed, first)
    return np.where(second[:, [_OTHER]] > 1 / 2, second, surer)


def _likelihoods(patches: Pixels, spaces: Indices) -> Likelihoods:
    odds, tints = np.zeros((len(spaces), len(STATES))), np.zeros((len(spaces), 3))
    odds[:, _SHARED], handled = _judged(_CHIP_NETWORK, patches, spaces)
    # The disc network can't spoil a space that is plainly open or hidden, and costs nothing there.
    if (asked := np.delete(odds, _DISCS, axis=1).max(axis=1) < _BEYOND_DOUBT).any():
        odds[asked] = _together(odds[asked], _judged(_DISC_NETWORK, patches[asked], spaces[asked])[0])
    if (discs := odds[:, _DISCS].sum(axis=1) > 1 - SURE).any():
        tints[discs] = tints_of(patches[discs])
    return Likelihoods(odds, handled, tints)


def _empty_under_sheen(pixels: Pixels, pose: BoardPose) -> NDArray[np.bool_]:
    """Which spaces, row by row, are burnt out and yet surely open: chips beside them show their rims."""
    glare = Glare(pixels, pose, readable(pose))
    if not glare.blank.any() or not (chips := glare.rims_near(glare.blank)).any():
        return np.zeros(SIDE * SIDE, bool)
    spaces = EVERY_SPACE[chips]
    chips[spaces] = _likelihoods(balanced_patches(pixels, pose, spaces), spaces).odds[:, _DISCS].sum(axis=1) >= SURE
    return glare.shown_empty(chips)


def judge_spaces(pixels: Pixels, pose: BoardPose, spaces: Indices, exposure: LongExposure | None = None) -> Likelihoods:
    patches = balanced_patches(pixels, pose, spaces)
    if exposure:
        patches = exposure.add(spaces, patches)
    likelihoods, middle = _likelihoods(patches, spaces), slice(PATCH // 3, -PATCH // 3)
    blank = (likelihoods.odds[:, STATES.index(HIDDEN)] > 1 - _INFERRED) & (likelihoods.handled < SURE)
    blank &= likelihoods.odds[:, _DISCS].sum(axis=1) < _RIVAL
    blank[blank] = patches[blank, middle, middle].min(axis=(1, 2, 3), initial=255) > _BLANK
    if blank.any():
        inferred = [_INFERRED * (state == OPEN) + (1 - _INFERRED) * (state == HIDDEN) for state in STATES]
        likelihoods.odds[blank & _empty_under_sheen(pixels, pose)[spaces]] = inferred
    return likelihoods


def as_rows(states: Indices) -> Rows:
    """Rows from a hundred indices into STATES."""
    return tuple("".join(STATES[state] for state in row) for row in states.reshape(SIDE, SIDE))


def read_chips(pixels: Pixels, pose: BoardPose) -> Reading:
    hidden = STATES.index(HIDDEN)
    odds = np.eye(len(STATES))[np.full(SIDE * SIDE, hidden)]
    spaces = EVERY_SPACE[readable(pose)]
    if len(spaces):
        odds[spaces] = judge_spaces(pixels, pose, spaces).odds
    # In a blurred or blocky picture the network errs boldly, and gives itself away by doubting many spaces.
    rivals = 1 - odds[:, hidden] - np.delete(odds, hidden, axis=1).max(axis=1)
    # A disc of no side raises doubts in a sharp picture too.
    poor = (_doubtful(odds) & (rivals > 1 - _BEYOND_DOUBT) & (odds.argmax(axis=1) != _OTHER)).sum() > _FEW_DOUBTS
    states = np.where((odds.max(axis=1) >= SURE) & ~(poor & (rivals > _RIVAL)), odds.argmax(axis=1), hidden)
    return Reading(as_rows(states), odds[EVERY_SPACE, states].reshape(SIDE, SIDE))
