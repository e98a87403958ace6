"""The drawn board of a game, a table or a diagram."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.answers import Diagram
from companion.game import SPACES, Colour, Game, Pick, Place, Remove, Space
from companion.presenter.blocks import Board
from companion.table import TableView


def of_game(game: Game, quarter_turns: int = 0) -> Board:
    last = next((move for move in reversed(game.moves) if not isinstance(move, Pick)), None)
    return Board(
        chips=dict(game.chips),
        sequences=game.sequences,
        locked=game.locked,
        corners_used=game.corners_used,
        last=last.space if isinstance(last, Place | Remove) else None,
        quarter_turns=quarter_turns,
    )


def of_table(view: TableView) -> Board:
    hints: dict[Space, tuple[Colour, ...]] = {}
    for threat in view.threats:
        hints[threat.space] = (*hints.get(threat.space, ()), threat.colour)
    return replace(
        of_game(view.game, view.camera_status.quarter_turns),
        lit=frozenset(
            view.doubt.spaces if view.doubt else (it.space for it in view.differs if it.misplaced and it.game)
        ),
        flagged=frozenset(foul.space for foul in view.warnings),
        unsure=frozenset(view.camera_status.unreadable),
        hidden=frozenset(space for space in SPACES if view.board[space.row][space.column] == "?"),
        differs={each.space: each.camera for each in view.differs},
        hints=hints,
    )


def of_diagram(diagram: Diagram) -> Board:
    lines = diagram.sequences
    corners = {line.corner for line in lines if line.corner}
    return Board(
        corners_used={corner: tuple(line.colour for line in lines if line.corner == corner) for corner in corners},
        chips=dict(diagram.chips),
        sequences=diagram.sequences,
        lit=frozenset(diagram.lit),
        barred=frozenset(diagram.barred),
        part=(diagram.first, diagram.last),
    )


def pointing_at(board: Board, spaces: Iterable[Space]) -> Board:
    """With these spaces lit and all others dimmed; unchanged for none."""
    lit = frozenset(spaces)
    return replace(board, lit=lit, spotlight=True, last=None) if lit else board


def tappable(board: Board, on_tap: Callable[[Space], object]) -> Board:
    return replace(board, key="board", do=on_tap)
