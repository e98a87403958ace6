"""The few steps from one match to the next that every command is made of, and the events that each gives."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from companion.game import Chips, Place, Remove, Space
from companion.table.match.events import Corrected, Event, Placed, Removed, SequenceMade, Warned, Won, letter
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
    player = after.movers[max(index for index, other in enumerate(log.entries) if other.move == move)]
    if isinstance(move, Place):
        return Outcome(after, (Placed(UNTIMED, move.colour, move.space, player=player), *events))
    return Outcome(after, (Removed(UNTIMED, match.game.chips[move.space], move.space, player=player), *events))


def amend(match: Match, log: MoveLog, unread: Space | None = None) -> Outcome:
    after, events = _switch(_remembered(match), without_idle_side(log, match.settings), [unread] if unread else [])
    if unread:
        events = (Corrected(UNTIMED, unread, "?", letter(log.game.chips.get(unread))), *events)
    return Outcome(after, events)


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
