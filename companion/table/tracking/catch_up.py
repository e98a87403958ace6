"""Finds an order in which changes that were seen together are legal moves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from companion.game import Colour, IllegalMove, Place, Remove
from companion.table.match.log import Entry, MoveLog
from companion.table.tracking.changes import Change
from companion.table.tracking.thresholds import SEARCH_LIMIT


@dataclass(frozen=True, eq=False)
class _Step:
    change: Change
    #: The chip that is placed or taken.
    chip: Colour
    takes: bool


def explain(log: MoveLog, changes: Iterable[Change], first: Colour | None) -> list[Entry] | None:
    """All the changes as moves in turn, beginning with `first` or with anyone; None if there is no such order.

    Where the turns leave a choice, the change that came to rest earlier goes first.
    """
    steps, game = [], log.game
    for change in sorted(changes, key=lambda change: change.rested):
        if old := game.chips.get(change.space):
            if change.swapped:
                return None
            steps.append(_Step(change, old, takes=True))
        if change.chip:
            steps.append(_Step(change, change.chip, takes=False))
    if not steps or any(step.chip not in game.sides or step.change.space.is_corner for step in steps):
        return None
    likeliest = game.turn or steps[0].chip
    starters = [first] if first else sorted(game.sides, key=lambda side: side != likeliest)
    search = _Search(log)
    return next((entries for side in starters if (entries := search.order(steps, side))), None)


class _Search:
    def __init__(self, log: MoveLog) -> None:
        self._game = log.game.copy()
        self._tries = 0

    def order(self, steps: list[_Step], side: Colour) -> list[Entry] | None:
        if not steps:
            return []
        if self._game.winner or not self._turns_add_up(steps, side):
            return None
        for step in steps:
            if step.takes == (step.chip == side) or any(other.change.surely_before(step.change) for other in steps):
                continue
            self._tries += 1
            if self._tries > SEARCH_LIMIT:
                return None
            move = Remove(side, step.change.space) if step.takes else Place(side, step.change.space)
            try:
                self._game.push(move)
            except IllegalMove:
                continue
            rest = self.order([other for other in steps if other is not step], self._game.side_after(side))
            self._game.pop()
            if rest is not None:
                return [step.change.entry(move), *rest]
        return None

    def _turns_add_up(self, steps: list[_Step], side: Colour) -> bool:
        """Whether each side has a turn for every chip of its own, and the others a turn to take each that it lost."""
        spare: Counter[Colour] = Counter()
        for _ in steps:
            spare[side] += 1
            side = self._game.side_after(side)
        spare.subtract(step.chip for step in steps if not step.takes)
        lost = Counter(step.chip for step in steps if step.takes)
        return min(spare.values()) >= 0 and all(count <= spare.total() - spare[chip] for chip, count in lost.items())
