"""The rules that tell a board that is being cleared from one that is being played on."""

from dataclasses import replace

from companion.game import SPACES, Colour, Remove, Space
from companion.table.match.commands import Amend
from companion.table.match.log import MoveLog
from companion.table.tracking.changes import Changes
from companion.table.tracking.evidence import Evidence, Ruling
from companion.table.tracking.moves import find_moves
from companion.table.tracking.thresholds import FEW, HANDFUL_PAUSE, MOSTLY_GONE, PATIENCE, PICKING_PAUSE
from vision.reading import OPEN


def board_cleared(seen: Evidence) -> Ruling | None:
    """The first chips to be picked off looked like Jacks, and are given back to the game that ends."""
    log, camera = seen.log, seen.camera
    own = [space for space, chip in log.game.chips.items() if camera.seen[space] == chip.letter]
    if not _are_swept(camera, own, at_least=2):
        return None
    ruling = replace(seen.ruling, swept=True)
    picked = _recent_removals(log, min(change.rested for change in camera.pending.values()))
    return ruling.then(Amend(log.rescored(log.entries[:-picked]))) if picked else ruling


def perhaps_clearing(seen: Evidence) -> Ruling | None:
    """Several chips going at once wait for the rest to follow, or for play to go on."""
    changes = seen.changes
    gone = [change for change in changes if change.chip is None and change.touched]
    if not seen.batch or not gone:
        return None
    new, picked = sum(change.chip is not None for change in changes), _recent_removals(seen.log, gone[0].rested)
    if len(gone) == 1 and (new or not picked):
        return None
    like_play = len(gone) <= new or len(gone) == picked == 1 or (new and all(change.covered for change in gone))
    if like_play and find_moves(seen, changes):
        return None
    return seen.ruling if min(map(seen.age, gone)) < HANDFUL_PAUSE or (len(gone) >= FEW and not new) else None


def is_ready_for_rematch(camera: Changes) -> bool:
    """Whether the last game's chips have gone. As that is expected, one chip is evidence enough."""
    old = [space for space in SPACES if Colour.from_letter(camera.seen[space])]
    return not camera.shows_chips or _are_swept(camera, old, at_least=1)


def _are_swept(camera: Changes, old: list[Space], at_least: int) -> bool:
    gone = [camera.pending[space] for space in old if space in camera.pending]
    if len(gone) < max(at_least, MOSTLY_GONE * len(old)):
        return False
    left = [space for space in SPACES if Colour.from_letter(camera.reading(space))]
    last = max(gone, key=lambda change: change.noticed)
    if not camera.is_ripe(last) or (left and len(gone) <= FEW):
        return False
    if not left:
        return True
    if all(space in camera.hidden for space in left):
        return camera.clock - last.noticed >= PATIENCE
    # Chips remain in view: the next game has begun already, or one is a misread.
    new = [change for change in camera.pending.values() if change.was == OPEN]
    begun = any(last.surely_before(change) and camera.clock - change.noticed >= PATIENCE for change in new)
    return all(change.blind for change in gone) or begun


def _recent_removals(log: MoveLog, before: float) -> int:
    """How many of the last moves were removals that led up to `before`, each hard on the heels of the next."""
    count = 0
    for entry in reversed(log.entries):
        if not isinstance(entry.move, Remove) or before - entry.time > PICKING_PAUSE:
            break
        count, before = count + 1, entry.time
    return count
