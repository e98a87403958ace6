"""The drawn board of a game, a table or a diagram."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.answers import Diagram
from companion.game import Game, Pick, Place, Remove, Space
from companion.presenter.blocks import Board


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


def of_diagram(diagram: Diagram) -> Board:
    return Board(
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
