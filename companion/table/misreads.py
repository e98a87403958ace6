"""Changes that are no moves: a slid chip, a reading that was wrong, a move out of turn taken back."""

from collections.abc import Sequence

from companion.game import Place
from companion.table.changes import Change
from companion.table.ledger import Entry, Ledger

#: Spaces. A chip that reappears this near was slid or knocked there.
SLIDE_REACH = 2
#: Seconds. Two spaces that come to rest closer together than this were left by one hand.
ONE_HAND = 0.7
#: Seconds within which a chip that goes with the hand that brought it was only being held there.
HOVER = 2.5


def undone_move(ledger: Ledger, change: Change) -> int | None:
    """The index of the move that a change reverses, if it reverses one."""
    index = ledger.last_on(change.space)
    if index is None or (change.space not in ledger.game.chips and ledger.chip_taken(index) != change.chip):
        return None
    return index


def was_only_held(entry: Entry, change: Change) -> bool:
    """Whether a chip left again before the hand that brought it had gone."""
    return isinstance(entry.move, Place) and change.hands_came < entry.time > change.rested - HOVER


def find_slides(ledger: Ledger, changes: Sequence[Change], *, plain_only: bool) -> list[tuple[Change, Change]]:
    """Pairs of a chip that went and one of its colour that came, the nearest first.

    A Jack and the victim's next move look the same. `plain_only` keeps just the pairs that look like one hand's work.
    """
    chips = ledger.game.chips
    pairs = [
        (gone, new)
        for gone in changes
        for new in changes
        if gone.chip is None and new.chip and chips.get(gone.space) == new.chip
        if new.space not in chips and not new.space.is_corner
        if _same_visit(gone, new) and (not plain_only or _looks_slid(gone, new))
    ]
    slides: list[tuple[Change, Change]] = []
    for gone, new in sorted(pairs, key=lambda pair: pair[0].space.distance(pair[1].space)):
        if not any(gone in slide or new in slide for slide in slides):
            slides.append((gone, new))
    return slides


def _same_visit(one: Change, other: Change) -> bool:
    """Whether the hands stayed over the board from the first change to the second."""
    first, second = sorted((one, other), key=lambda change: change.rested)
    return first.calm is None or second.hidden < first.calm


def _looks_slid(gone: Change, new: Change) -> bool:
    if gone.covered or new.covered:
        return False
    near = gone.space.distance(new.space) <= SLIDE_REACH or gone.space.card == new.space.card
    return near or abs(gone.rested - new.rested) < ONE_HAND
