"""Moves, Sequences and scores in words for the players, who are told cards and not codes."""

from collections.abc import Iterable

from companion.game.board import COLUMNS, Colour, Space
from companion.game.game import Game
from companion.game.moves import Move, Pass, Pick, Place, Remove
from companion.game.sequences import Sequence

_NO_HISTORY = (
    "The order in which these chips were played isn't known. Nine or more in line count as two Sequences here, "
    "but they are only one if five in the middle came first."
)
_OPEN_RUN = (
    "More than five are in line, and the rules don't say which five count. "
    "Until you pick five, only the chips in the middle are safe from Jacks."
)


def caveats(game: Game) -> list[str]:
    """Where the score or the locks rest on the app's own convention, the sentences that say so."""
    due = {_NO_HISTORY: bool(game.could_be_fewer), _OPEN_RUN: bool(game.open_runs) and not game.winner}
    return [sentence for sentence, applies in due.items() if applies]


def board_lines(board: Iterable[str]) -> list[str]:
    """A board's ten strings as a grid for a terminal, under the columns' letters and beside the rows' numbers."""
    return ["     " + " ".join(COLUMNS), *(f"{number:4} {' '.join(row)}" for number, row in enumerate(board, start=1))]


def describe_sequence(sequence: Sequence) -> str:
    return f"Sequence for {sequence.colour}, {describe_five(sequence.spaces)}."


def describe_move(move: Move) -> str:
    match move:
        case Place():
            return f"{move.colour.capitalize()} put a chip on {move.space.name}."
        case Remove():
            return f"{move.colour.capitalize()} takes the chip off {move.space.name}."
        case Pass():
            return f"{move.colour.capitalize()}'s turn is skipped."
        case Pick():
            return f"The five that count run {describe_five(move.spaces)}."


def describe_five(spaces: tuple[Space, ...]) -> str:
    """Such as "from the 2 of spades to the 6 of spades", naming a corner last."""
    first, last = sorted((min(spaces), max(spaces)), key=lambda space: space.is_corner)
    return f"from {first.name} to {'the corner' if last.is_corner else last.name}"


def describe_score(score: dict[Colour, int], winner: Colour | None) -> str:
    tally = ", ".join(f"{colour} {count}" for colour, count in score.items())
    return f"{tally}. {winner.capitalize()} won." if winner else f"{tally}."


def as_sentence(cause: str) -> str:
    """An error's cause with a capital and a full stop."""
    return cause[:1].upper() + cause[1:] + ("" if cause.endswith((".", "?", "!")) else ".")


def counted(count: int, noun: str) -> str:
    """Such as "1 Sequence" or "2 Sequences"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
