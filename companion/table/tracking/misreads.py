"""The signs of changes that are no moves: a slid chip, a reading that was wrong, a move out of turn taken back."""

from collections.abc import Sequence

from companion.game import Place, Space
from companion.table.match.log import Entry, MoveLog
from companion.table.tracking.changes import Change
from companion.table.tracking.thresholds import BRIEF_VISIT, CARRYING, HOVER, SLIDE_REACH, TOGETHER


def undone_move(log: MoveLog, change: Change) -> int | None:
    """The index of the move that a change reverses, if it reverses one."""
    index = log.last_on(change.space)
    if index is None or (change.space not in log.game.chips and log.chip_taken(index) != change.chip):
        return None
    return index


def is_doubtful(log: MoveLog, space: Space) -> bool:
    index = log.last_on(space)
    return index is not None and space in log.game.chips and log.entries[index].doubtful


def was_only_held(entry: Entry, change: Change) -> bool:
    """Whether a chip left again before the hand that brought it had gone."""
    return isinstance(entry.move, Place) and change.hands_came < entry.time > change.rested - HOVER


def may_be_flip(log: MoveLog, blink: Change) -> bool:
    """Whether a chip that went and came back was more likely turned over, to mark a Sequence, or set straight."""
    game, index = log.game, log.last_on(blink.space)
    marked = [*(sequence.spaces for sequence in game.sequences), *(run.spaces for run in game.open_runs)]
    if game.chips.get(blink.space) != blink.chip or any(blink.space in spaces for spaces in marked):
        return True
    return index is not None and was_only_held(log.entries[index], blink)


def left_by_one_hand(rested: float, change: Change) -> bool:
    """Whether a change came with something else that came to rest at `rested`, in a visit too brief for two moves."""
    brief = change.hands_came < rested and change.rested - change.hands_came < BRIEF_VISIT
    return brief and abs(change.rested - rested) < TOGETHER and not change.covered


def came_with_last_move(log: MoveLog, change: Change) -> bool:
    """Whether the only hand near a change was making the last move, so that its arm just had the space read anew."""
    if not log.entries or change.space in log.game.locked or change.space.is_corner:
        return False
    return log.last_on(change.space) != len(log.entries) - 1 and left_by_one_hand(log.entries[-1].time, change)


def find_slide(log: MoveLog, changes: Sequence[Change], *, plain_only: bool) -> tuple[Change, Change] | None:
    """The nearest pair of a chip that went and one of its colour that came.

    A Jack and the victim's next move look the same. `plain_only` keeps to pairs that look like one hand's work.
    """
    chips = log.game.chips
    pairs = [
        (gone, new)
        for gone in changes
        for new in changes
        if gone.chip is None and new.chip and chips.get(gone.space) == new.chip
        if new.space not in chips and same_visit(gone, new) and (not plain_only or _looks_slid(gone, new))
    ]
    return min(pairs, key=lambda pair: pair[0].space.distance(pair[1].space), default=None)


def same_visit(one: Change, other: Change) -> bool:
    """Whether the hands stayed over the board from the first change to the second."""
    first, second = sorted((one, other), key=lambda change: change.rested)
    return first.calm is None or second.hidden < first.calm


def _looks_slid(gone: Change, new: Change) -> bool:
    if gone.covered or new.covered:
        return False
    near = gone.space.distance(new.space) <= SLIDE_REACH or gone.space.card == new.space.card
    return (near and not gone.surely_before(new)) or abs(gone.rested - new.rested) < CARRYING
