"""`apply`: what each command does to a match."""

from dataclasses import replace
from typing import assert_never

from companion.game import Colour, IllegalMove, Move, Pass, Pick, Place, Remove, Space, as_sentence
from companion.table.match import commands as do
from companion.table.match.events import Penalised
from companion.table.match.fouls import FoulCode
from companion.table.match.log import Entry, MoveLog
from companion.table.match.refusals import Refused, ThirdSide
from companion.table.match.seating import Offence, Penalty, describe_penalty, describe_withdrawal, seats_after
from companion.table.match.settings import Settings
from companion.table.match.sides import admit, with_sides
from companion.table.match.state import Match, Undone
from companion.table.match.transitions import (
    UNTIMED,
    Outcome,
    amend,
    begin,
    call_foul,
    clear_foul,
    record,
    redo,
    revise,
    undo,
)

#: Moves. A Jack further back than this is no longer linked with a correction made now.
RECENT_MOVES = 4


def apply(match: Match, command: do.Command) -> Outcome:
    """The next match, and what to announce. Raises `Refused`."""
    try:
        return _carry_out(match, command)
    except IllegalMove as error:
        raise Refused(as_sentence(str(error))) from error


def _carry_out(match: Match, command: do.Command) -> Outcome:
    match command:
        case do.Play(move, third_side):
            return _play(match, move, third_side)
        case do.Jack(space):
            return _play(match, _jack(match, space))
        case do.Skip():
            return _play(match, Pass(match.turn.side or match.game.sides[0]))
        case do.Correct(space, colour, third_side):
            return _correct(match, space, colour, third_side)
        case do.MoveChip(origin, space):
            return _move_chip(match, origin, space)
        case do.TakeBack(space):
            return _take_back(match, space)
        case do.Edit(index, move, third_side):
            return _edit(match, index, move, third_side)
        case do.Undo():
            return _telling_penalties(match, undo(match))
        case do.Redo():
            return _telling_penalties(match, redo(match))
        case do.ForgotDraw(seat):
            return _forgot_draw(match, seat)
        case do.TableTalk(side):
            return _table_talk(match, side)
        case do.Configure(settings):
            return _configure(match, settings)
        case do.DismissFoul(space):
            fouls = (replace(foul, dismissed=True) if foul.space == space else foul for foul in match.fouls)
            return Outcome(replace(match, fouls=tuple(fouls)))
        case do.Keep():
            return Outcome(replace(match, begun=True))
        case do.Begin(chips):
            return begin(match, chips)
        case do.Revise(log):
            return revise(match, log)
        case do.CallFoul(foul):
            return call_foul(match, foul)
        case do.ClearFoul(space):
            return Outcome(clear_foul(match, space))
        case _:
            assert_never(command)


def _play(match: Match, move: Move, third_side: bool = False) -> Outcome:
    log = match.log if isinstance(move, Pick) else _seated(match, move.colour, third_side)
    entry = Entry(move)
    return record(match, log.then(entry), entry)


def _jack(match: Match, space: Space) -> Remove:
    """Where it is nobody's turn yet, the Jack is taken to be the next opponent's."""
    game = match.game
    return Remove(match.turn.side or game.side_after(game.chips.get(space, game.sides[-1])), space)


def _correct(match: Match, space: Space, colour: Colour | None, third_side: bool) -> Outcome:
    if colour and space.is_corner:
        raise Refused("A corner counts for every side and never holds a chip.")
    log, old = match.log, match.game.chips.get(space)
    match = replace(clear_foul(match, space), begun=True)
    if colour == old:
        return Outcome(match)
    if (earlier := _before_cut_short(match)) and earlier.game.chips.get(space) == colour:
        return amend(match, replace(earlier, penalties=log.penalties))
    if colour is None:
        return amend(match, log.without_chip(space).opened())
    if (removal := _camera_removal(log, space, colour)) is not None:
        return amend(match, log.spliced(removal, 1).opened())
    amended = _seated(match, colour, third_side)
    for foul in match.fouls:  # A side that joins brings the chips that were called as strays.
        if foul.code is FoulCode.COLOUR_NOT_IN_PLAY and foul.colour is colour and colour not in log.game.sides:
            amended = amended.with_chip(foul.space, colour)
    amended = amended.with_chip(space, colour)
    if old is None and amended.game.moves == (*log.game.moves, Place(colour, space)):
        return record(match, amended, amended.entries[-1])
    return amend(match, amended.opened())


def _move_chip(match: Match, origin: Space, space: Space) -> Outcome:
    chips = match.game.chips
    if origin not in chips:
        raise Refused(f"There is no chip on {origin.name} to move.")
    if space.is_corner or space in chips:
        raise Refused("A chip can only be moved to an open space.")
    return amend(replace(match, begun=True), match.log.with_chip_moved(origin, space))


def _take_back(match: Match, space: Space | None) -> Outcome:
    log = match.log
    if space is not None and space == log.last_placed:
        return amend(match, log.without_chip(space))
    move = log.entries[-1].move if log.entries else None
    if not isinstance(move, Remove) or space not in (None, move.space):
        raise Refused("Only the last move can be taken back." if space else "The last move was not a removal.")
    return amend(match, log.rescored(log.entries[:-1]).without_chip(move.space))


def _edit(match: Match, index: int, move: Move | None, third_side: bool) -> Outcome:
    log = match.log
    if not 0 <= index < len(log.entries):
        raise Refused(f"There is no move {index + 1}.")
    if move is None:
        return amend(match, log.spliced(index, 1))
    if not isinstance(move, Pick):
        log = _seated(match, move.colour, third_side)
    log.game.at(index).push(move)
    for later, other in enumerate(log.game.moves[index + 1 :], start=index + 2):
        if isinstance(move, Place) and isinstance(other, Place | Remove) and other.space == move.space:
            if isinstance(other, Place):
                raise Refused(f"Move {later} puts a chip on {move.space.name}. Change that one first.")
            break
    return amend(match, log.spliced(index, 1, Entry(move)))


def _configure(match: Match, settings: Settings) -> Outcome:
    log, sides, old = match.log, match.game.sides, match.settings
    if log.entries or log.penalties:
        if not settings.allows(len(sides)):
            raise Refused(f"This game has {len(sides)} sides. Start a new game to change that.")
    elif (settings.side_count, settings.first_sides) != (old.side_count, old.first_sides):
        strays = {foul.space: foul.colour for foul in match.fouls if foul.code is FoulCode.COLOUR_NOT_IN_PLAY}
        return begin(replace(match, settings=settings), {**strays, **match.game.start})

    seats = seats_after(old, settings)

    def reseated(log: MoveLog) -> MoveLog:
        """A penalty is the player's, and not the chair's."""
        penalties = tuple(replace(it, seats=tuple(seats[at] for at in it.seats if at in seats)) for it in log.penalties)
        return log if penalties == log.penalties else replace(log, penalties=penalties)

    def fitted(log: MoveLog) -> MoveLog | None:
        """Undo and redo must not lead to a game that these players can't be playing."""
        return reseated(log) if settings.allows(len(log.game.sides)) else with_sides(reseated(log), sides)

    past = tuple(filter(None, map(fitted, match.past)))
    undone = tuple(Undone(fit, step.fouls) for step in match.undone if (fit := fitted(step.log)))
    return Outcome(replace(match, settings=settings, log=reseated(log), past=past, undone=undone))


def _forgot_draw(match: Match, seat: int) -> Outcome:
    if seat not in range(len(match.players)):
        raise Refused(f"There is no seat {seat + 1} at this table.")
    return _penalise(match, Offence.FORGOT_DRAW, (seat,))


def _table_talk(match: Match, side: Colour) -> Outcome:
    if match.settings.first_game:
        raise Refused("This is a first game, played without the table-talk penalty.")
    team = tuple(player.seat for player in match.players if player.colour == side)
    if len(team) < 2:
        raise Refused(f"Table talk is between teammates, and {side} is not a team in this game.")
    return _penalise(match, Offence.TABLE_TALK, team)


def _penalise(match: Match, offence: Offence, seats: tuple[int, ...]) -> Outcome:
    log = match.log
    if log.game.winner:
        raise Refused("The game is over.")
    if not any(match.players[seat].cards for seat in seats):
        raise Refused("There is no card left to lose.")
    penalty = Penalty(offence, seats, len(log.entries))
    if penalty in log.penalties:
        raise Refused("That penalty is recorded already. Another can follow after the next move.")
    return _telling_penalties(match, amend(match, replace(log, penalties=(*log.penalties, penalty))))


def _telling_penalties(before: Match, outcome: Outcome) -> Outcome:
    after, had, has = outcome.match, before.log.penalties, outcome.match.log.penalties
    given = (describe_penalty(penalty, after.players) for penalty in has[len(had) :])
    withdrawn = (describe_withdrawal(penalty, after.players) for penalty in had[len(has) :])
    return Outcome(after, (*outcome.events, *(Penalised(UNTIMED, sentence) for sentence in (*given, *withdrawn))))


def _seated(match: Match, colour: Colour, third_side: bool) -> MoveLog:
    """The log with `colour` as a side."""
    if unasked := admit(match.log, match.settings, colour):
        return unasked
    seated = admit(match.log, match.settings, colour, insist=True)
    if seated is None:
        raise Refused(f"{colour.capitalize()} is not in this game.")
    if len(seated.game.sides) > len(match.game.sides) and not third_side:
        raise ThirdSide(colour)
    return seated


def _before_cut_short(match: Match) -> MoveLog | None:
    """The log before the last change, if that brought the win forward and so dropped the moves after it."""
    earlier = match.past[-1] if match.past and match.game.winner else None
    return earlier if earlier and len(earlier.entries) > len(match.log.entries) else None


def _camera_removal(log: MoveLog, space: Space, colour: Colour) -> int | None:
    """The recent move in which the camera saw this very chip taken."""
    index = log.last_on(space)
    if index is None or index < len(log.entries) - RECENT_MOVES or not log.entries[index].glimpse:
        return None
    return index if log.chip_taken(index) == colour else None
