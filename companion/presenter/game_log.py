"""What has happened in the game on the table, by name."""

from collections.abc import Iterator

from companion.game import Pick, Remove
from companion.presenter import words
from companion.presenter.blocks import Log, LogLine
from companion.table import TableView, describe_penalty

#: Lines. The whole game is under Edit moves, and drawing more at every move would slow a tablet.
LONGEST = 30


def game_log(view: TableView) -> Log | None:
    """The newest first, without the last move, which has a place of its own."""
    lines = [line for _, line in sorted(_lines(view), key=lambda pair: pair[0])]
    return Log(tuple(lines[::-1][:LONGEST])) if lines else None


def _lines(view: TableView) -> Iterator[tuple[int, LogLine]]:
    """Each with the number of moves that had been played by then."""
    for count, (move, mover) in enumerate(zip(view.moves, view.movers, strict=True), start=1):
        if move is not view.last_move:
            chip = view.game.at(count).chips.get(move.spaces[1]) if isinstance(move, Pick) else move.colour
            yield count, LogLine(words.move_line(move, mover), chip, "caution" if isinstance(move, Remove) else "quiet")
    for sequence in view.sequences:
        if (index := view.game.completed_by(sequence)) is not None:
            side = sequence.colour
            yield index + 1, LogLine(f"{words.who(side, view.movers[index])} made a Sequence", side, "good")
    for foul in view.fouls:
        yield foul.after, LogLine(foul.what, tone="urgent")
    for penalty in view.penalties:
        yield penalty.after, LogLine(describe_penalty(penalty, view.players), tone="urgent")
