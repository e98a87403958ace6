"""Changes that are no moves: a slid chip, a reading that was wrong, a move out of turn taken back."""

from collections.abc import Sequence

from companion.game import Place, Space
from companion.table.changes import Change
from companion.table.ledger import Entry, Ledger

#: Spaces. A chip that reappears this near was slid or knocked there.
SLIDE_REACH = 2
#: Seconds within which the spaces under one retreating arm come to rest.
TOGETHER = 0.7
#: Seconds of hands over the board that are too few for two moves.
BRIEF_VISIT = 2.0
#: Seconds in which a hand carries a chip across the board. Two players' moves are further apart.
CARRYING = 1.15
#: Seconds within which a chip that goes with the hand that brought it was only being held there.
HOVER = 2.5


def undone_move(ledger: Ledger, change: Change) -> int | None:
    """The index of the move that a change reverses, if it reverses one."""
    index = ledger.last_on(change.space)
    if index is None or (change.space not in ledger.game.chips and ledger.chip_taken(index) != change.chip):
        return None
    return index


def is_doubtful(ledger: Ledger, space: Space) -> bool:
    index = ledger.last_on(space)
    return index is not None and space in ledger.game.chips and ledger.entries[index].doubtful


def was_only_held(entry: Entry, change: Change) -> bool:
    """Whether a chip left again before the hand that brought it had gone."""
    return isinstance(entry.move, Place) and change.hands_came < entry.time > change.rested - HOVER


def may_be_flip(ledger: Ledger, blink: Change) -> bool:
    """Whether a chip that went and came back was more likely turned over, to mark a Sequence, or set straight."""
    game, index = ledger.game, ledger.last_on(blink.space)
    marked = [*(sequence.spaces for sequence in game.sequences), *(run.spaces for run in game.open_runs)]
    if game.chips.get(blink.space) != blink.chip or any(blink.space in spaces for spaces in marked):
        return True
    return index is not None and was_only_held(ledger.entries[index], blink)


def left_by_one_hand(rested: float, change: Change) -> bool:
    """Whether a change came with something else that came to rest at `rested`, in a visit too brief for two moves."""
    brief = change.hands_came < rested and change.rested - change.hands_came < BRIEF_VISIT
    return brief and abs(change.rested - rested) < TOGETHER and not change.covered


def came_with_last_move(ledger: Ledger, change: Change) -> bool:
    """Whether the only hand near a change was making the last move, so that its arm just had the space read anew."""
    if not ledger.entries or change.space in ledger.game.locked or change.space.is_corner:
        return False
    return ledger.last_on(change.space) != len(ledger.entries) - 1 and left_by_one_hand(ledger.entries[-1].time, change)


def find_slide(ledger: Ledger, changes: Sequence[Change], *, plain_only: bool) -> tuple[Change, Change] | None:
    """The nearest pair of a chip that went and one of its colour that came.

    A Jack and the victim's next move look the same. `plain_only` keeps to pairs that look like one hand's work.
    """
    chips = ledger.game.chips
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
