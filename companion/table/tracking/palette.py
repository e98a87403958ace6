"""How each side's chips look at this table, learnt from the moves that stand."""

from dataclasses import replace

from companion.game import Colour, Place
from companion.table.match.log import MoveLog
from companion.table.tracking.changes import Change
from vision.reading import OTHER
from vision.tints import Tint, alike

#: Chips of one side that must have been seen before one that is unlike them all is odd.
_ENOUGH = 4


class Palette:
    def __init__(self) -> None:
        self._earlier: list[tuple[Colour, Tint]] = []
        self._tints: list[tuple[Colour, Tint]] = []

    def learn(self, log: MoveLog) -> None:
        placed = ((it.move.colour, it.glimpse.tint) for it in log.entries if it.glimpse and isinstance(it.move, Place))
        self._tints = [(side, tint) for side, tint in placed if tint]

    def next_game(self) -> None:
        """The same chips, and what stands in for a lost one, will be used again."""
        self._earlier, self._tints = self._tints or self._earlier, []

    def recognise(self, change: Change) -> Change:
        """A disc that looks like one side's chips is that side's, and a chip that looks like none of them is odd."""
        tint, known = change.tint, (*self._earlier, *self._tints)
        if not tint:
            return change
        sides = {side for side, other in known if alike(tint, other)}
        if change.now == OTHER:
            return replace(change, now=sides.pop().letter) if len(sides) == 1 else change
        odd = change.chip not in sides and sum(side is change.chip for side, _ in known) >= _ENOUGH
        return replace(change, odd=True) if odd else change
