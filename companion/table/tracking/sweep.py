"""Tells a board that has been cleared from one that is being played on."""

from collections.abc import Mapping

from companion.game import Colour, Space
from companion.table.tracking.changes import Changes

#: The share of a game's chips that must be gone while others remain. Out of sight, any majority makes another board.
_MOSTLY, _MAJORITY = 0.7, 0.51
#: Chips. That many can go in a few turns with Jacks.
_FEW = 3
#: Seconds for which chips under a resting arm are waited for.
_PATIENCE = 3.0


def is_cleared(old: Mapping[Space, Colour], camera: Changes, at_least: int) -> bool:
    gone = [camera.latest[at] for at, chip in old.items() if camera.seen[at] != chip.letter and at in camera.latest]
    unseen = all(change.unseen for change in gone)
    if len(gone) < max(at_least, (_MAJORITY if unseen else _MOSTLY) * len(old)):
        return False
    left, last = [at for at, state in camera.seen.items() if Colour.from_letter(state)], max(it.time for it in gone)
    if unseen or not left:
        return True
    if all(space in camera.hidden for space in left):
        return camera.clock - last >= _PATIENCE
    # Chips remain in view, and the next game has begun among them.
    later = (change for change in camera.latest.values() if change.since > last and change.space not in old)
    return len(gone) > _FEW and not any(it.handless for it in gone) and any(it.chip and it.arm for it in later)


def went_with_the_rest(space: Space, old: Mapping[Space, Colour], camera: Changes) -> bool:
    """Whether the chip on a space lay there until the others were being cleared."""
    began = min(camera.latest[at].time for at in old if at in camera.latest and not camera.latest[at].arrives)
    last = camera.latest.get(space)
    return last is not None and (last.arrives or last.time >= began - _PATIENCE)
