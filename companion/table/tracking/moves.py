"""The rules that take changes for moves."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import Colour, Place, Remove, Space
from companion.table.match.commands import Amend, ClearFoul, OpenTurn, Record
from companion.table.match.fouls import FoulCode
from companion.table.match.log import Entry, MoveLog
from companion.table.match.sides import admit_seen, other_seatings, reversed_order
from companion.table.tracking import misreads
from companion.table.tracking.catch_up import explain
from companion.table.tracking.changes import Change
from companion.table.tracking.evidence import Evidence, Ruling
from companion.table.tracking.thresholds import FEW, FOUL_WAIT
from vision.reading import HIDDEN

#: The fouls that leave the game with a chip that the board lacks, though no Sequence holds it there.
_MISMATCHES = (FoulCode.OWN_CHIP_REMOVED, FoulCode.CHIP_REPLACED)


def chip_in_turn(seen: Evidence) -> Ruling | None:
    """A new chip that can be nothing but a move, so there is no need to wait for the hand to go."""
    if len(seen.changes) != 1 or seen.game.winner:
        return None
    change, chips, camera = seen.changes[0], seen.game.chips, seen.camera
    if change.was == HIDDEN or change.space in chips or change.covered or not change.touched:
        return None
    if seen.match.out_of_turn or seen.doubts.excused or seen.match.turn.side not in (None, change.chip):
        return None
    # It could have been slid from a space that the hand still hides.
    near = (space for space in camera.hidden if space.distance(change.space) <= 1 and camera.is_settling(space))
    return None if any(chips.get(space) == change.chip for space in near) else play(seen, [change])


def missed_move(seen: Evidence) -> Ruling | None:
    return next(filter(None, (fill_gap(seen, change) for change in seen.batch)), None)


def one_hand_one_move(seen: Evidence) -> Ruling | None:
    """Whatever else changed with that move must then prove itself by lasting."""
    batch = seen.batch
    if not 1 < len(batch) < FEW or not all(misreads.left_by_one_hand(batch[0].rested, change) for change in batch):
        return None
    # Where the turn is in doubt either chip would be legal, and the side that seems to be next is the likelier.
    return _play_any(seen, sorted(batch, key=lambda change: (change.chip is None, change.chip != seen.game.turn)))


def moves_in_turn(seen: Evidence) -> Ruling | None:
    return play(seen, seen.batch) if seen.batch else None


def legal_part(seen: Evidence) -> Ruling | None:
    """No legal order explains all of it, so the legal moves are taken one by one."""
    batch = seen.overdue
    return _play_any(seen, [change for change in batch if not any(other.surely_before(change) for other in batch)])


def jack_and_reply(seen: Evidence) -> Ruling | None:
    """A chip went and came back before any ruling."""
    return play(seen, []) if seen.camera.blinks and not seen.camera.pending else None


def find_moves(seen: Evidence, changes: list[Change]) -> tuple[MoveLog, list[Entry]] | None:
    """The changes as legal moves, with the seating that makes them so."""
    for seated in _seatings(seen, changes):
        due = seated.game.turn if seen.match.turn.binding else None
        blinks = [blink for blink in seen.camera.blinks.values() if not misreads.may_be_flip(seated, blink)]
        if blinks and (entries := explain(seated, [*blinks, *changes], due)):
            return seated, entries
        if entries := explain(seated, changes, due):
            return seated, entries
    return None


def play(seen: Evidence, changes: list[Change]) -> Ruling | None:
    """Plays the changes as moves if they are legal in some order."""
    found = find_moves(seen, changes)
    if found is None:
        return None
    ruling, (log, entries) = seen.ruling, found
    if _may_skip_a_move(seen, changes, entries[0]):
        return None
    for entry in entries:
        if standing := foul_in_the_way(seen.after(ruling), log, entry):
            return standing
        ruling = ruling.then(Record(log.then(entry), entry))
        log = ruling.match.log
    if any(entry.unseen for entry in entries):
        ruling = doubt_the_turn(ruling)
    if entries[-1].doubtful:
        ruling = ruling.then(OpenTurn())
    return _let_old_fouls_stand(seen.after(replace(ruling.settling(*changes), played=True)))


def fill_gap(seen: Evidence, change: Change) -> Ruling | None:
    """Enters a change as the move that a skipped side made out of sight, or made late, if it can be that."""
    log, space = seen.log, change.space
    old, last = log.game.chips.get(space), log.last_on(space)
    for gap in log.gaps:
        time = log.entries[gap.index].time
        late = gap.index == len(log.entries) - 1 and not old and seen.match.turn.side not in (None, change.chip)
        if (last is not None and last >= gap.index) or not (change.hidden <= time or late):
            continue
        for side in gap.skipped:
            entry = Entry(Remove(side, space) if old else Place(side, space), min(time, change.rested), unseen=True)
            if (old or side == change.chip) and (filled := log.inserted(gap.index, entry)):
                ruling = doubt_the_turn(seen.ruling.then(Record(filled, entry)))
                # A new chip in the old one's place is still to be ruled on.
                return ruling if old and change.chip else ruling.settling(change)
    return None


def doubt_the_turn(ruling: Ruling) -> Ruling:
    """Out of sight a chip may have been placed and taken again, which with three sides shifts the turn."""
    ruling = ruling.excusing(())
    return ruling.then(OpenTurn()) if len(ruling.match.game.sides) == 3 else ruling


def foul_in_the_way(seen: Evidence, log: MoveLog, entry: Entry) -> Ruling | None:
    """A move must not score through a chip that a foul has taken off the board.

    The foul is then let stand, and the move is left to be ruled on again.
    """
    through = {space for made in log.then(entry).game.sequences_since(log.game) for space in made.spaces}
    for foul in seen.match.fouls:
        if foul.code in _MISMATCHES and foul.space in through - log.game.locked:
            return _let_stand(seen, foul.space)
    return None


def seating_for(seen: Evidence, changes: list[Change]) -> MoveLog | None:
    """The log with every new chip's colour as a side."""
    log, chips = seen.log, [change.chip for change in changes if change.chip]
    for chip in dict.fromkeys(chips):
        seated = admit_seen(log, seen.match.settings, chip, seen.camera.count(chip), beside=chips)
        if seated is None:
            return None
        log = seated
    return log


def _may_skip_a_move(seen: Evidence, changes: list[Change], first: Entry) -> bool:
    """Where the turn is in doubt any side may move, but the one that seemed next may be about to be read."""
    due, fresh = seen.game.turn, any(seen.age(change) < FOUL_WAIT for change in changes)
    skips = isinstance(first.move, Place | Remove) and due not in (None, first.move.colour)
    return fresh and skips and seen.may_hide_move(due, first.time)


def _play_any(seen: Evidence, changes: list[Change]) -> Ruling | None:
    return next(filter(None, (play(seen, [change]) for change in changes)), None)


def _seatings(seen: Evidence, changes: list[Change]) -> Iterator[MoveLog]:
    """The ways in which the table may be sitting, the likeliest first."""
    if seated := seating_for(seen, changes):
        yield seated
    yield from other_seatings(seen.log, seen.match.settings)
    if seated and (turned := reversed_order(seated)):
        yield turned


def _let_old_fouls_stand(seen: Evidence) -> Ruling:
    """A whole round after a foul that nobody put right, the game follows the board."""
    for foul in seen.match.fouls:
        old = len(seen.log.entries) - foul.after > len(seen.game.sides)
        joined = foul.code is FoulCode.COLOUR_NOT_IN_PLAY and foul.colour in seen.game.sides
        if joined or (old and foul.code in _MISMATCHES and foul.space not in seen.game.locked):
            seen = seen.after(_let_stand(seen, foul.space))
    return seen.ruling


def _let_stand(seen: Evidence, space: Space) -> Ruling:
    log, chip = seen.log, Colour.from_letter(seen.camera.seen[space])
    amended = log.with_chip(space, chip) if chip and chip in log.game.sides else log.without_chip(space)
    return seen.ruling.then(ClearFoul(space), Amend(amended))
