"""What each thing that a player can do to the game does to its ledger. All raise `Refused` or `IllegalMove`."""

import math
from dataclasses import replace

from companion.game import Colour, Move, Pick, Place, Remove, Space
from companion.table.events import Noted
from companion.table.ledger import RECENT_MOVES, Entry, Ledger
from companion.table.referee import FoulCode
from companion.table.scorekeeper import Scorekeeper
from companion.table.settings import Offence, Penalty, Refused, Settings, describe_penalty, seat_players
from companion.table.sides import admit, starting_game


def play(keeper: Scorekeeper, move: Move) -> None:
    keeper.play(Entry(move), keeper.ledger if isinstance(move, Pick) else _seated(keeper, move.colour))


def correct(keeper: Scorekeeper, space: Space, colour: Colour | None) -> None:
    ledger, old = keeper.ledger, keeper.game.chips.get(space)
    if colour and space.is_corner:
        raise Refused("A corner counts for every side and never holds a chip.")
    keeper.clear_foul(space)
    if colour == old:
        return
    if colour is None:
        keeper.amend(ledger.without_chip(space).opened())
    elif (removal := _camera_removal(ledger, space, colour)) is not None:
        keeper.amend(ledger.spliced(removal, 1).opened())
    else:
        amended = _seated(keeper, colour).with_chip(space, colour)
        if old is None and amended.game.moves == (*ledger.game.moves, Place(colour, space)):
            keeper.record(amended, amended.entries[-1])
        else:
            keeper.amend(amended.opened())


def take_back(keeper: Scorekeeper) -> None:
    ledger = keeper.ledger
    move = ledger.entries[-1].move if ledger.entries else None
    if not isinstance(move, Remove):
        raise Refused("The last move was not a removal.")
    keeper.amend(ledger.rescored(ledger.entries[:-1]).without_chip(move.space))


def edit(keeper: Scorekeeper, index: int, move: Move | None) -> None:
    ledger = keeper.ledger
    if not 0 <= index < len(ledger.entries):
        raise Refused(f"There is no move {index + 1}.")
    if move is None:
        keeper.amend(ledger.spliced(index, 1))
        return
    if not isinstance(move, Pick):
        ledger = _seated(keeper, move.colour)
    ledger.game.at(index).push(move)
    for later, other in enumerate(ledger.game.moves[index + 1 :], start=index + 2):
        if isinstance(move, Place) and isinstance(other, Place | Remove) and other.space == move.space:
            if isinstance(other, Place):
                raise Refused(f"Move {later} puts a chip on {move.space.name}. Change that one first.")
            break
    keeper.amend(ledger.spliced(index, 1, Entry(move)))


def configure(keeper: Scorekeeper, settings: Settings) -> None:
    sides = len(keeper.game.sides)
    if keeper.ledger.entries or keeper.ledger.penalties:
        if not settings.allows(sides):
            raise Refused(f"This game has {sides} sides. Start a new game to change that.")
    elif (settings.side_count, settings.first_sides) != (keeper.settings.side_count, keeper.settings.first_sides):
        strays = {at: foul.colour for at, foul in keeper.fouls.items() if foul.code is FoulCode.COLOUR_NOT_IN_PLAY}
        keeper.begin(starting_game(settings, {**strays, **keeper.game.start}))
    keeper.settings = settings


def forgot_draw(keeper: Scorekeeper, seat: int) -> None:
    if seat not in range(keeper.settings.players or len(keeper.game.sides)):
        raise Refused(f"There is no seat {seat + 1} at this table.")
    _penalise(keeper, Offence.FORGOT_DRAW, (seat,))


def table_talk(keeper: Scorekeeper, side: Colour) -> None:
    if keeper.settings.first_game:
        raise Refused("This is a first game, played without the table-talk penalty.")
    team = tuple(
        player.seat for player in seat_players(keeper.settings, keeper.game.sides, ()) if player.colour == side
    )
    if len(team) < 2:
        raise Refused(f"Table talk is between teammates, and {side} is not a team in this game.")
    _penalise(keeper, Offence.TABLE_TALK, team)


def _penalise(keeper: Scorekeeper, offence: Offence, seats: tuple[int, ...]) -> None:
    ledger = keeper.ledger
    players = seat_players(keeper.settings, ledger.game.sides, ledger.penalties)
    if ledger.game.winner:
        raise Refused("The game is over.")
    if not any(players[seat].cards for seat in seats):
        raise Refused("There is no card left to lose.")
    penalty = Penalty(offence, seats, len(ledger.entries))
    keeper.amend(replace(ledger, penalties=(*ledger.penalties, penalty)))
    keeper.events.append(Noted(keeper.time, describe_penalty(penalty, players)))


def _seated(keeper: Scorekeeper, colour: Colour) -> Ledger:
    seated = admit(keeper.ledger, keeper.settings, colour, insist=True)
    if seated is None:
        raise Refused(f"{colour.capitalize()} is not in this game.")
    return seated


def _camera_removal(ledger: Ledger, space: Space, colour: Colour) -> int | None:
    """The recent move in which the camera saw this very chip taken."""
    index = ledger.last_on(space)
    if index is None or index < len(ledger.entries) - RECENT_MOVES or ledger.entries[index].time == -math.inf:
        return None
    return index if ledger.chip_taken(index) == colour else None
