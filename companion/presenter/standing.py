"""How a game stands: whose turn it is, the score and the last move."""

from collections.abc import Mapping, Sequence

from companion.game import Colour, Game, Move, Pick, Place, Remove, counted
from companion.presenter import words
from companion.presenter.blocks import Item, Notice, Side
from companion.table import CameraState, Player, TableView

_CAMERA = {
    CameraState.OFF: "Scoring by touch",
    CameraState.OPENING: "Opening the camera",
    CameraState.FAILED: "Scoring by touch",
    CameraState.SEARCHING: "Looking for the board",
    CameraState.SEEING: "Watching the board",
    CameraState.LOST: "The board is out of view",
    CameraState.ENDED: "The video has ended",
}


def camera_status(view: TableView) -> str:
    camera = view.camera_status.state
    if camera is CameraState.SEEING and not view.camera_status.whole:
        return "Watching part of the board"
    return "Read from the picture" if camera is CameraState.ENDED and view.chips and not view.moves else _CAMERA[camera]


def banner(view: TableView) -> Notice:
    if view.clearing:
        return Notice(words.headline(view), "The new game starts when the old chips are gone.", "caution")
    return Notice(words.headline(view), "" if view.winner else camera_status(view), view.winner or view.turn or "plain")


def sides(
    game: Game, players: Sequence[Player], active: Colour | None, tally: Mapping[Colour, int] | None = None
) -> tuple[Side, ...]:
    def note(side: Colour) -> str:
        corners = sum(side in users for users in game.corners_used.values())
        parts = [f"{counted(corners, 'corner')} used"] if corners else []
        if tally and any(tally.values()):
            parts.append(f"{counted(tally.get(side, 0), 'win')} tonight")
        return " · ".join(parts)

    score = game.score
    return tuple(
        Side(side, words.side_name(side, players), score[side], game.target, note(side), side is active)
        for side in game.sides
    )


def table_sides(view: TableView) -> tuple[Side, ...]:
    return sides(view.game, view.players, view.winner or view.turn, view.tally)


def move_item(move: Move, mover: Player | None, detail: str = "") -> Item:
    card = move.space.card if isinstance(move, Place | Remove) else None
    return Item(words.move_line(move, mover), detail, card=card, chip=None if isinstance(move, Pick) else move.colour)


def last_move(view: TableView) -> Item | None:
    if (move := view.last_move) is None:
        return None
    return move_item(move, view.last_mover, "Last move")
