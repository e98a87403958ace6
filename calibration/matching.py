"""Matches a lattice of cards with the printed layout, which tells where A1 is and turns other boards away."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assets import LAYOUT
from calibration.cards import KINDS, kind_of
from calibration.lattice import Ints
from calibration.pose import GRID, SIDE, Floats

_PRINTED = np.array([[kind_of(code) for code in row] for row in LAYOUT])
_PRIOR = np.bincount(_PRINTED.ravel()) / _PRINTED.size
_TURNS = [np.diag((x, y))[::order] for x in (1, -1) for y in (1, -1) for order in (1, -1)]
_OFFSETS = GRID.reshape(-1, 2).astype(np.int64)
_EDGE = 3  # rows or columns
_MISREAD = 0.1  # the share of cards expected to look like another kind, so that no single one decides
_MISCOUNTED = 0.4  # the share whose colour is right but whose pips may be miscounted: editions set them differently
_INK = np.array([0, 1, 2, 2, 2, 3, 3, 3])  # of each kind: corner, court, black, red
_SAME_INK = (_INK[:, None] == _INK) * _PRIOR
_CONFUSION = (1 - _MISCOUNTED) * np.eye(KINDS) + _MISCOUNTED * _SAME_INK / _SAME_INK.sum(axis=1, keepdims=True)
_OFF_BOARD = -1.0  # evidence against a match from a card that it leaves outside the board
# Evidence is a log likelihood ratio against chance: about 2 for a plain card that fits, -2 for one that doesn't.
_LIKELY = 8.0  # worth a closer look
_PROVEN = 22.0  # beyond what the best of all rotations and offsets gives another layout
_AGREEMENT = 0.25  # of the evidence that the cards could give; even a full board gives more, other layouts none


def _inside(spaces: Ints) -> NDArray[np.bool_]:
    return np.asarray(((spaces >= 0) & (spaces < SIDE)).all(axis=1))


@dataclass(frozen=True, eq=False)
class Match:
    #: The (column, row) of each card.
    spaces: Ints
    evidence: float
    #: The evidence if every card were what it looks most like.
    most: float
    #: The least evidence from the three rows or columns along any edge, which a grid that has slipped gets wrong.
    weakest_edge: float

    @property
    def on_board(self) -> Ints:
        return np.flatnonzero(_inside(self.spaces))

    @property
    def likely(self) -> bool:
        return self.evidence >= _LIKELY

    @property
    def proven(self) -> bool:
        return self.evidence >= max(_PROVEN, _AGREEMENT * self.most) and self.weakest_edge > -_LIKELY


def match_layout(cells: Ints, kinds: Floats) -> Match:
    """Tries every rotation, mirroring and offset. `kinds` has each card's probabilities."""
    evidence = np.log((1 - _MISREAD) * (kinds @ _CONFUSION) / _PRIOR + _MISREAD)
    lookup = np.column_stack([evidence, np.full(len(cells), _OFF_BOARD)])
    printed = np.pad(_PRINTED, 2 * SIDE, constant_values=KINDS)
    centred = np.clip(cells - np.median(cells, axis=0).astype(np.int64), -2 * SIDE, 2 * SIDE)
    turned = np.array([centred @ turn for turn in _TURNS])
    width = len(printed)
    indices = ((turned + 2 * SIDE) @ (1, width))[:, None] + (_OFFSETS @ (1, width))[:, None]
    each = lookup.ravel()[printed.ravel()[indices] + np.arange(len(cells)) * (KINDS + 1)]
    totals = each.sum(axis=2)
    turn, offset = np.unravel_index(totals.argmax(), totals.shape)
    most = evidence[np.arange(len(cells)), kinds.argmax(axis=1)].sum()
    spaces = turned[turn] + _OFFSETS[offset]
    edges = np.hstack([spaces < _EDGE, spaces >= SIDE - _EDGE]) & _inside(spaces)[:, None]
    return Match(spaces, float(totals.max()), float(most), float((each[turn, offset] @ edges).min()))
