"""The colour of a disc, by which one that the players have named is known again."""

import math

import numpy as np
from numpy.typing import NDArray

#: CIELAB against the white of the cards: lightness from 0 to 100, green to red, and blue to yellow.
Tint = tuple[float, float, float]

#: The level that a card's white has in a balanced patch, with headroom for glare.
WHITE = 200

_ACROSS = 24  # samples along a patch
_STRAY = 5  # samples by which a disc may be off centre
_FACE = (3.3, 2.8)  # samples across and down from a disc's centre that lie on even a small coin
_RIM = (5.5, 4.6)  # the same for the whole of a chip
_INKED = 22  # distance from the cards' white that counts in full, so that black print is worth no more than silver
_PATCHY = 0.02  # the cost of each unit by which a face's colour varies, which tells print from a disc
_OFF_CENTRE = 0.002  # the cost of the squared samples off centre, which keeps a neighbour out
#: How far two tints of one kind may differ. Light and haze change lightness and chroma much more than hue.
_LIGHTNESS, _CHROMA, _HUE = 24, 7.5, 4.9
#: What each unit of their own chroma adds to the last two.
_CHROMA_GROWTH, _HUE_GROWTH = 0.39, 0.155

_LINEAR = ((np.arange(256) / WHITE + 0.055) / 1.055) ** 2.4
_XYZ = np.array([(0.190, 0.072, 0.873), (0.376, 0.715, 0.109), (0.434, 0.213, 0.018)])  # from BGR, with white as 1
_LAB = np.array([(0, 500, 0), (116, -500, 200), (0, 0, -200)])

_SAMPLES = np.indices((_ACROSS, _ACROSS)).reshape(2, -1).T[:, ::-1] - _ACROSS // 2
_CENTRES = _SAMPLES[np.abs(_SAMPLES).max(axis=1) <= _STRAY]


def _windows(radii: tuple[float, float]) -> NDArray[np.float32]:
    """For each place where a disc may lie, the weights that average the samples within an oval."""
    inside = (((_SAMPLES - _CENTRES[:, None]) / radii) ** 2).sum(axis=2) <= 1
    return np.asarray(inside / inside.sum(axis=1, keepdims=True), np.float32)


_FACES, _WHOLES = _windows(_FACE), _windows(_RIM)


def _lab(pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    xyz = _LINEAR[pixels] @ _XYZ
    return np.asarray(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116) @ _LAB - (16, 0, 0), np.float32)


def tints_of(patches: NDArray[np.uint8]) -> NDArray[np.float64]:
    """The tint of the disc in each balanced patch: that of the evenest, least card-like oval near its middle."""
    step = patches.shape[1] // _ACROSS
    lab = _lab(patches[:, ::step, ::step].reshape(-1, _ACROSS**2, 3))
    inked = np.minimum(np.linalg.norm(lab - (100, 0, 0), axis=2) / _INKED, 1)
    means = _FACES @ lab
    spread = np.sqrt(np.maximum((_FACES @ lab**2 - means**2).sum(axis=2), 0))
    fit = inked @ (_FACES + _WHOLES).T / 2 - _PATCHY * spread - _OFF_CENTRE * (_CENTRES**2).sum(axis=1)
    return np.asarray(means[np.arange(len(lab)), fit.argmax(axis=1)], np.float64)


def alike(one: Tint, other: Tint) -> bool:
    """Whether two discs on one table are of one kind, as far as their colour tells."""
    chromas = math.hypot(*one[1:]), math.hypot(*other[1:])
    chroma, paler = sum(chromas) / 2, abs(chromas[0] - chromas[1])
    hue = math.sqrt(max(math.dist(one[1:], other[1:]) ** 2 - paler**2, 0))
    lighter = (one[0] - other[0]) / _LIGHTNESS
    return math.hypot(lighter, paler / (_CHROMA + _CHROMA_GROWTH * chroma), hue / (_HUE + _HUE_GROWTH * chroma)) <= 1
