"""The rules that call fouls. What each foul is called, and how it is worded, is in `match.fouls`."""

from companion.game import Colour, Place, Remove
from companion.table.match.commands import CallFoul, OpenTurn, Record
from companion.table.match.fouls import FoulCode
from companion.table.match.log import RECENT_MOVES, MoveLog
from companion.table.match.sides import reversed_order
from companion.table.tracking.changes import Change
from companion.table.tracking.evidence import Evidence, Ruling
from companion.table.tracking.moves import foul_in_the_way, seating_for


def against_the_rules(seen: Evidence) -> Ruling | None:
    return call(seen, seen.suspect) if seen.suspect else None


def call(seen: Evidence, change: Change) -> Ruling:
    """Rules on a change that is no legal move of the side whose turn it is."""
    game, space, chip = seen.game, change.space, change.chip
    old, ruling = game.chips.get(space), seen.ruling.settling(change)
    if chip and space.is_corner:
        return ruling.then(CallFoul(FoulCode.CHIP_ON_CORNER, space, chip))
    if old and chip:
        return ruling.then(CallFoul(FoulCode.CHIP_REPLACED, space, chip, old))
    if old and space in game.locked:
        return ruling.then(CallFoul(FoulCode.LOCKED_CHIP_REMOVED, space, old))
    if old and (change.covered or seen.may_hide_move(old, change.rested)):
        return _out_of_turn(seen, seen.log, Remove(game.side_after(old), space), change)
    if old:
        return ruling.then(CallFoul(FoulCode.OWN_CHIP_REMOVED, space, old))
    if chip and (seated := seating_for(seen, [change])):
        return _out_of_turn(seen, seated, Place(chip, space), change)
    return ruling.then(CallFoul(FoulCode.COLOUR_NOT_IN_PLAY, space, chip)) if chip else ruling


def no_hidden_move(seen: Evidence) -> Ruling | None:
    """Warns of a move out of turn after all, once everything that was hidden has shown no missing move."""
    excused, log = seen.doubts.excused, seen.log
    if not excused or seen.camera.pending:
        return None
    latest, ruling = excused[-1], seen.ruling.excusing(())
    gap = next((gap for gap in log.gaps if log.entries[gap.index] == latest), None)
    if gap is None or gap.index < len(log.entries) - RECENT_MOVES:  # Put right by a player, or long past.
        return ruling
    if seen.may_hide_move(gap.skipped[0], latest.time, gap.index):
        return None
    # Two skipped turns may have cancelled out, as a chip and the Jack that took it.
    if len(excused) == len(gap.skipped) == 1 and gap.index == len(log.entries) - 1 and isinstance(latest.move, Place):
        return ruling.then(CallFoul(FoulCode.OUT_OF_TURN, latest.move.space, latest.move.colour, gap.skipped[0]))
    return ruling


def _has_unscored_chip(seen: Evidence, side: Colour) -> bool:
    """Whether a chip of this side lies on the board but not in the game. Just after Undo, that was its turn."""
    unscored = (space for space, state in seen.camera.seen.items() if state == side.letter)
    return any(space not in seen.game.chips and not space.is_corner for space in unscored)


def _out_of_turn(seen: Evidence, seated: MoveLog, move: Place | Remove, change: Change) -> Ruling:
    """The move counts. It is a foul only if the camera can vouch that no other came before it."""
    entry, due = change.entry(move), seated.game.turn
    hidden = seen.may_hide_move(due, change.rested)
    turned = None if change.covered or hidden else reversed_order(seated, move.colour)
    log = turned or seated
    if standing := foul_in_the_way(seen, log, entry):
        return standing
    ruling = seen.ruling.then(Record(log.then(entry), entry)).settling(change)
    if change.covered or (due and seen.match.undone and _has_unscored_chip(seen, due)):
        return ruling.then(OpenTurn())
    if hidden:
        return ruling.excusing((*seen.doubts.excused, entry))
    if not turned and due not in (None, move.colour):
        return ruling.then(CallFoul(FoulCode.OUT_OF_TURN, move.space, move.colour, due))
    return ruling
