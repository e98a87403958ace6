"""The few steps from one match to the next that every command is made of, and the events that each gives."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from companion.game import Chips, Place, Remove, Space, counted
from companion.table.match.events import Corrected, Event, Noted, Placed, Removed, SequenceMade, Warned, Won, letter
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.log import Entry, MoveLog
from companion.table.match.refusals import Refused
from companion.table.match.sides import starting_game, without_idle_side
from companion.table.match.state import Match, Undone

#: Changes that undo remembers. Beyond them it still takes moves back one by one.
UNDO_DEPTH = 200
#: Fouls kept for the record, so that a toddler at the board can't grow it without end.
FOULS_KEPT = 200
#: A match has no clock. Whoever applies a command gives its events their time.
UNTIMED = 0.0


class Outcome(NamedTuple):
    match: Match
    events: tuple[Event, ...] = ()


def begin(match: Match, chips: Chips) -> Outcome:
    game = starting_game(match.settings, chips)
    fouls = tuple(foul for foul in match.fouls if foul.space not in game.chips)
    return _switch(replace(match, past=(), undone=(), fouls=fouls), replace(match.log, game=game), quiet=game.chips)


def record(match: Match, log: MoveLog, entry: Entry) -> Outcome:
    """Takes a log that holds one new move, at its end or in a gap."""
    move = entry.move
    if not isinstance(move, Place | Remove):
        return _switch(_remembered(match), log)
    after, events = _switch(_remembered(clear_foul(match, move.space)), log, quiet=[move.space])
    index = max(index for index, other in enumerate(log.entries) if other.move == move)
    return Outcome(after, (_announced(after, index, move), *events))


def amend(match: Match, log: MoveLog) -> Outcome:
    after, events = _switch(_remembered(match), without_idle_side(log, match.settings))
    winner, kept, dropped = after.game.winner, len(log.entries), len(match.log.entries) - len(log.entries)
    if winner and dropped > 0 and match.game.moves[-1] not in log.game.moves[-1:]:
        said = f"{winner.capitalize()} had then won at move {kept}, which leaves out {counted(dropped, 'later move')}."
        events += (Noted(UNTIMED, f"{said} Undo brings back the game as it was."),)
    return Outcome(after, events)


def revise(match: Match, log: MoveLog) -> Outcome:
    """Each new move at the end is a step of its own for undo."""
    log, known = replace(log, penalties=match.log.penalties), {entry.glimpse for entry in match.log.entries}
    new = [at for at, entry in enumerate(log.entries) if entry.glimpse and entry.glimpse not in known]
    count = len(log.entries)
    while new and new[-1] == count - 1:
        count = new.pop()
    past = log.rescored(log.entries[:count]) if count < len(log.entries) else log
    late = [(at, move) for at in new if isinstance(move := log.entries[at].move, Place | Remove)]
    corrected = late or past.game.chips != match.game.chips
    match, events = _switch(_remembered(match) if corrected else match, past, quiet=[move.space for _, move in late])
    events = (*(_announced(match, at, move) for at, move in late), *events)
    for at in range(count, len(log.entries)):
        step = log if at + 1 == len(log.entries) else log.rescored(log.entries[: at + 1])
        match, more = record(match, step, log.entries[at])
        events += more
    return Outcome(match, events)


def undo(match: Match) -> Outcome:
    log = match.log
    if not match.past and not log.entries:
        raise Refused("There is nothing to undo.")
    earlier = match.past[-1] if match.past else log.rescored(log.entries[:-1])
    return _switch(replace(match, past=match.past[:-1], undone=(*match.undone, Undone(log, match.fouls))), earlier)


def redo(match: Match) -> Outcome:
    if not match.undone:
        raise Refused("There is nothing to redo.")
    step = match.undone[-1]
    after, events = _switch(replace(match, past=(*match.past, match.log), undone=match.undone[:-1]), step.log)
    # The fouls that went with the undo come back with it. Those put right since do not.
    kept = [foul for foul in step.fouls if foul in after.fouls or _is_moot(foul, step.log, match.log)]
    newer = [foul for foul in after.fouls if all(foul.space != other.space for other in kept)]
    return Outcome(replace(after, fouls=(*kept, *newer)), events)


def call_foul(match: Match, foul: Foul) -> Outcome:
    standing = match.foul_on(foul.space)
    if standing and (standing.code, standing.colour) == (foul.code, foul.colour):
        return Outcome(match)
    fouls, called = (*clear_foul(match, foul.space).fouls, foul), (*match.called, foul)[-FOULS_KEPT:]
    return Outcome(replace(match, fouls=fouls, called=called), (Warned(UNTIMED, foul),))


def clear_foul(match: Match, space: Space) -> Match:
    if not match.foul_on(space):
        return match
    return replace(match, fouls=tuple(foul for foul in match.fouls if foul.space != space))


def _announced(match: Match, index: int, move: Place | Remove) -> Event:
    taken, player = match.log.chip_taken(index), match.movers[index]
    return (Removed if taken else Placed)(UNTIMED, taken or move.colour, move.space, player=player)


def _remembered(match: Match) -> Match:
    return replace(match, past=(*match.past, match.log)[-UNDO_DEPTH:], undone=())


def _is_moot(foul: Foul, before: MoveLog, after: MoveLog) -> bool:
    if foul.code is FoulCode.OUT_OF_TURN and after.game.moves != before.game.moves:
        return True
    return before.game.chips.get(foul.space) != after.game.chips.get(foul.space)


def _switch(match: Match, log: MoveLog, quiet: Collection[Space] = ()) -> Outcome:
    """Takes another log. Each space that differs is a correction, unless it is `quiet`."""
    before, game = match.game, log.game
    fouls = tuple(foul for foul in match.fouls if not _is_moot(foul, match.log, log))
    after = replace(match, log=log, fouls=fouls, begun=match.begun or bool(log.entries or log.penalties))
    events: list[Event] = [
        Corrected(UNTIMED, space, letter(before.chips.get(space)), letter(game.chips.get(space)))
        for space in dict.fromkeys([*before.chips, *game.chips])
        if before.chips.get(space) != game.chips.get(space) and space not in quiet
    ]
    for sequence in game.sequences_since(before):
        index = game.completed_by(sequence)
        events.append(SequenceMade(UNTIMED, sequence, player=None if index is None else after.movers[index]))
    if game.winner and game.winner != before.winner:
        events.append(Won(UNTIMED, game.winner))
    return Outcome(after, tuple(events))
