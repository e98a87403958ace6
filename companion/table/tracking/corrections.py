"""The rules that take a change for no move, and withdraw whatever the game had wrong."""

from dataclasses import replace

from companion.game import Colour
from companion.table.match.commands import Amend, CallFoul, ClearFoul
from companion.table.match.fouls import FoulCode
from companion.table.match.log import MoveLog
from companion.table.match.sides import admit, admit_seen
from companion.table.tracking import fouls, misreads
from companion.table.tracking.changes import Change
from companion.table.tracking.evidence import Evidence, Ruling
from companion.table.tracking.moves import fill_gap, find_moves
from companion.table.tracking.thresholds import FEW, FOUL_WAIT, PATIENCE, PLAYING_ON, SLIDE_REACH
from vision.reading import HIDDEN


def agrees_with_game(seen: Evidence) -> Ruling | None:
    """A change that brings the board into line with the game is no move, and may put a foul right.

    Nor is it one when the camera thinks again about a space on which a player has overruled it.
    """
    for change in seen.camera.pending.values():
        chip = seen.game.chips.get(change.space)
        overruled = Colour.from_letter(change.was) != chip and not seen.match.foul_on(change.space)
        if change.chip == chip or (overruled and not change.touched):
            return seen.ruling.then(ClearFoul(change.space)).settling(change)
    return None


def under_last_arm(seen: Evidence) -> Ruling | None:
    """The only hand near a change was making the last move, so its arm just had the space read anew."""
    touched = (change for change in seen.camera.pending.values() if change.touched)
    handless = tuple(change for change in touched if misreads.came_with_last_move(seen.log, change))
    return replace(seen.ruling, handless=handless) if handless else None


def hidden_at_win(seen: Evidence) -> Ruling | None:
    """Enters a chip or a move that was hidden when the game was won. Several chips going is a sweep."""
    if not seen.game.winner or sum(change.chip is None for change in seen.changes) > 1:
        return None
    enter = fill_gap if seen.log.entries else _add_to_start
    return next(filter(None, (enter(seen, change) for change in seen.changes if seen.camera.is_ripe(change))), None)


def false_win(seen: Evidence) -> Ruling | None:
    """After the win nothing is a move or a foul, but the win itself may prove to be a misread."""
    log, game, changes = seen.log, seen.game, seen.changes
    differing = [change for change in changes if change.space in game.chips]
    if not game.winner or len(differing) != 1 or not seen.camera.is_ripe(change := differing[0]):
        return None
    index, slide = log.last_on(change.space), misreads.find_slide(log, changes, plain_only=True)
    if index == len(log.entries) - 1 and slide and slide[1].space.distance(change.space) <= SLIDE_REACH:
        return _slide(seen, *slide)
    entry = None if index is None else log.entries[index]
    shaky = entry is not None and (entry.doubtful or misreads.was_only_held(entry, change))
    winning = change.space in game.locked and game.chips[change.space] == game.winner
    played_on = len(changes) > PLAYING_ON and seen.age(change) >= PATIENCE
    if winning and seen.age(change) >= FOUL_WAIT and (shaky or played_on or not change.touched):
        return _correct(seen, change)
    return None


def hidden_at_start(seen: Evidence) -> Ruling | None:
    return next(filter(None, (_add_to_start(seen, change) for change in seen.batch)), None)


def doubtful_chip(seen: Evidence) -> Ruling | None:
    """A chip that no hand brought needs no Jack to go."""
    return next((_correct(seen, change) for change in seen.batch if misreads.is_doubtful(seen.log, change.space)), None)


def slid_chip(seen: Evidence) -> Ruling | None:
    slide = misreads.find_slide(seen.log, seen.batch, plain_only=True)
    return _slide(seen, *slide) if slide else None


def moved_chip(seen: Evidence) -> Ruling | None:
    """It looks like a Jack and the victim's next move, but those would not be legal."""
    slide = misreads.find_slide(seen.log, seen.batch, plain_only=False)
    return _slide(seen, *slide) if slide else None


def misread(seen: Evidence) -> Ruling | None:
    return next((_correct(seen, change) for change in seen.batch if _is_misread(seen, change)), None)


def spill(seen: Evidence) -> Ruling | None:
    """More chips are gone than Jacks could account for, and play goes on."""
    gone = [change for change in seen.overdue if change.chip is None and change.space not in seen.game.locked]
    if len(gone) < FEW:
        return None
    for change in gone:
        seen = seen.after(_correct(seen, change))
    return seen.ruling


def move_too_many(seen: Evidence) -> Ruling | None:
    """A change reverses a recent move, and the turns run better without that one."""
    if (change := seen.suspect) is None:
        return None
    index = misreads.undone_move(seen.log, change)
    return _correct(seen, change) if index is not None and seen.log.upsets_turns(index) else None


def recoloured_unseen(seen: Evidence) -> Ruling | None:
    """Out of sight, a Jack and later moves can change a chip's colour quite legally."""
    change, game = seen.suspect, seen.game
    if change and change.covered and change.chip and change.space in game.chips.keys() - game.locked:
        return _correct(seen, change)
    return None


def _is_misread(seen: Evidence, change: Change) -> bool:
    log = seen.log
    index = misreads.undone_move(log, change)
    if not change.touched:
        new_chip = index is None and change.space not in log.game.chips and not _restored(seen, change)
        return not (new_chip and (find_moves(seen, [change]) or fill_gap(seen, change)))
    if index is None:
        # The last chip of a sweep, which the new game took for its start.
        return seen.doubts.follows_a_game and not log.entries and len(log.game.chips) == 1 and change.chip is None
    put_right = seen.match.out_of_turn and log.upsets_turns(index)
    return put_right or misreads.was_only_held(log.entries[index], change)


def _add_to_start(seen: Evidence, change: Change) -> Ruling | None:
    """A space that was hidden from the start turns out to hold a chip."""
    space, chip = change.space, change.chip
    if change.was != HIDDEN or not chip or space in seen.game.chips:
        return None
    if filled := fill_gap(seen, change):
        return filled
    seated = admit_seen(seen.log, seen.match.settings, chip, seen.camera.count(chip))
    if seated is None or space.is_corner:
        return fouls.call(seen, change)
    return seen.ruling.then(Amend(seated.with_start_chip(space, chip).opened(), unread=space)).settling(change)


def _correct(seen: Evidence, change: Change) -> Ruling:
    """Makes the game agree with the picture."""
    log, space, withdrawn = seen.log, change.space, dict(seen.doubts.withdrawn)
    if not change.touched and space in log.game.chips:
        withdrawn.setdefault(space, log)
    if restored := _restored(seen, change):
        amended = restored
        del withdrawn[space]
    elif change.chip is None:
        amended = log.without_chip(space)
    elif space not in log.game.chips and (removal := misreads.undone_move(log, change)) is not None:
        amended = log.spliced(removal, 1)
    elif not space.is_corner and (seated := admit(log, seen.match.settings, change.chip)):
        amended = seated.with_chip(space, change.chip, doubtful=not change.touched)
    else:
        return fouls.call(seen, change)
    foul = seen.match.foul_on(space)
    taken_back = foul is not None and foul.code is FoulCode.OUT_OF_TURN
    ruling = replace(seen.ruling, doubts=replace(seen.doubts, withdrawn=withdrawn))
    return ruling.then(Amend(amended if taken_back else amended.opened())).settling(change)


def _restored(seen: Evidence, change: Change) -> MoveLog | None:
    """If a chip that went with no hand near has come back the same way, the log with it in its old place."""
    log, space, earlier = seen.log, change.space, seen.doubts.withdrawn.get(change.space)
    if earlier is None or change.chip is None or change.chip not in log.game.sides:
        return None
    if (change.touched and space not in log.game.chips) or earlier.game.chips[space] != change.chip:
        return None
    if space in log.game.chips:
        log = log.without_chip(space)
    index = earlier.last_on(space)
    return log.with_start_chip(space, change.chip) if index is None else log.inserted(index, earlier.entries[index])


def _slide(seen: Evidence, gone: Change, new: Change) -> Ruling:
    log, ruling = seen.log, seen.ruling.settling(gone, new)
    just_played = log.last_on(gone.space) == len(log.entries) - 1
    if gone.space in log.game.locked and not just_played:
        return ruling.then(CallFoul(FoulCode.LOCKED_CHIP_REMOVED, gone.space, log.game.chips[gone.space]))
    if new.chip and new.space.is_corner:
        amend = Amend(log.without_chip(gone.space).opened())
        return ruling.then(amend, CallFoul(FoulCode.CHIP_ON_CORNER, new.space, new.chip))
    return ruling.then(Amend(log.with_chip_moved(gone.space, new.space)))
