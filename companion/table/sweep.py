"""Tells a board that is being cleared from one that is being played on."""

from companion.game import SPACES, Colour, Remove
from companion.table.changes import PATIENCE, ChangeTracker
from companion.table.ledger import Ledger
from vision.reading import OPEN

#: Seconds that may pass between two handfuls.
HANDFUL_PAUSE = 6.0
#: Seconds between single chips that are picked off the board. A turn with a Jack takes longer.
PICKING_PAUSE = 2.5
#: The share of the chips that must be gone before a board that is not bare counts as cleared.
MOSTLY_GONE = 0.7
#: Chips. That many can go in a few turns with Jacks, so it proves nothing while others remain.
FEW = 3


def is_swept(tracker: ChangeTracker, *, expected: bool = False) -> bool:
    """Whether the chips that were on the board have been cleared. If that is `expected`, one chip is enough."""
    old = [space for space in SPACES if Colour.from_letter(tracker.seen[space])]
    gone = [tracker.pending[space] for space in old if space in tracker.pending]
    if len(gone) < max(1 if expected else 2, MOSTLY_GONE * len(old)):
        return False
    left = [space for space in SPACES if Colour.from_letter(tracker.reading(space))]
    last = max(gone, key=lambda change: change.noticed)
    if not tracker.is_ripe(last) or (left and len(gone) <= FEW):
        return False
    if not left:
        return True
    if all(space in tracker.hidden for space in left):
        return tracker.clock - last.noticed >= PATIENCE
    # Chips remain in view: the next game has begun already, or one is a misread.
    new = [change for change in tracker.pending.values() if change.was == OPEN]
    begun = any(last.surely_before(change) and tracker.clock - change.noticed >= PATIENCE for change in new)
    return all(change.blind for change in gone) or begun


def recent_removals(ledger: Ledger, before: float, pause: float) -> int:
    """How many of the last moves were removals that led up to `before`, each within `pause` seconds of the next."""
    count = 0
    for entry in reversed(ledger.entries):
        if not isinstance(entry.move, Remove) or before - entry.time > pause:
            break
        count, before = count + 1, entry.time
    return count
