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
_CLOSE_AGREEMENT = 0.6  # the same; a row that has slipped gives up to half, since neighbouring cards are alike
_SLIPPED = -5.0  # evidence by which an edge may fall short of agreeing, as when glare or an arm leaves it few cards


def _inside(spaces: Ints) -> NDArray[np.bool_]:
    return np.asarray(((spaces >= 0) & (spaces < SIDE)).all(axis=1))


@dataclass(frozen=True, eq=False)
class LayoutFit:
    #: The (column, row) of each card.
    spaces: Ints
    #: Each card's evidence, and what it would be if the card were what it looks most like.
    given: Floats
    possible: Floats

    @property
    def evidence(self) -> float:
        return float(self.given.sum())

    @property
    def most(self) -> float:
        return float(self.possible.sum())

    @property
    def on_board(self) -> Ints:
        return np.flatnonzero(_inside(self.spaces))

    @property
    def likely(self) -> bool:
        return self.evidence >= _LIKELY

    @property
    def proven(self) -> bool:
        """The three rows or columns along each edge must agree too, which those of a grid that has slipped don't."""
        edges = np.hstack([self.spaces < _EDGE, self.spaces >= SIDE - _EDGE]) & _inside(self.spaces)[:, None]
        weakest_edge = ((self.given - _AGREEMENT * self.possible) @ edges).min()
        return bool(self.evidence >= max(_PROVEN, _AGREEMENT * self.most) and weakest_edge > _SLIPPED)

    def vouches_for(self, cards: Ints) -> bool:
        """Whether the print alone shows that these cards are rightly numbered."""
        return bool((self.given - _CLOSE_AGREEMENT * self.possible)[cards].sum() >= _LIKELY / 2)


def match_layout(cells: Ints, kinds: Floats) -> LayoutFit:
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
    possible = evidence[np.arange(len(cells)), kinds.argmax(axis=1)]
    return LayoutFit(turned[turn] + _OFFSETS[offset], each[turn, offset], possible)
