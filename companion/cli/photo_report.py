"""What `read` finds in one photo, as JSON, as sentences and as a picture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from calibration.locate import search_board
from calibration.pose import BoardPose, NoBoard, Pixels
from companion.cli.output import Status
from companion.game import SPACES, Game, Space, counted
from companion.game.sentences import board_lines
from vision.advice import view_advice
from vision.annotate import annotate, captioned
from vision.chips import read_chips
from vision.grey import NEEDS_COLOUR, is_grey
from vision.pictures import Photo, load_picture
from vision.reading import HIDDEN, OTHER, Rows

NOT_FOUND = "no Sequence board found"
#: Hidden spaces beyond this many are counted and not named.
MAX_NAMED = 6


@dataclass(frozen=True)
class NothingFound:
    picture: Photo
    reason: str
    status = Status.NO_BOARD

    def to_json(self) -> dict[str, object]:
        return {"found": False, "reason": self.reason}

    def sentences(self) -> Iterator[str]:
        yield self.reason

    def annotated(self) -> Pixels:
        return captioned(self.picture.pixels, NOT_FOUND)


@dataclass(frozen=True)
class BoardFound:
    picture: Photo
    pose: BoardPose
    board: list[str]
    game: Game
    advice: tuple[str, ...]
    status = Status.DONE

    def to_json(self) -> dict[str, object]:
        corners = {name: self.picture.to_full_size(point) for name, point in self.pose.corners.items()}
        return {
            "found": True,
            "corners": {name: [round(x, 1), round(y, 1)] for name, (x, y) in corners.items()},
            "board": self.board,
            "sequences": [sequence.to_json() for sequence in self.game.sequences],
            "score": self.game.score,
            "could_be_fewer": sorted(self.game.could_be_fewer),
            "advice": self.advice,
        }

    def sentences(self) -> Iterator[str]:
        yield "a Sequence board\n"
        yield from board_lines(self.board)
        yield ""
        yield from self._sides() if self.game.sides else ["No chips are on the board."]
        if hidden := [space for space in SPACES if self.board[space.row][space.column] == HIDDEN]:
            yield f"Hidden or unsure (?), and counted as open: {_named(hidden)}."
        yield from self.advice

    def annotated(self) -> Pixels:
        lines = [
            (sequence.colour.letter, [(space.column, space.row) for space in sequence.spaces])
            for sequence in self.game.sequences
        ]
        return annotate(self.picture.pixels, self.pose, self.board, lines)

    def _sides(self) -> Iterator[str]:
        for side, score in self.game.score.items():
            chips = sum(colour is side for colour in self.game.chips.values())
            yield f"{side.capitalize()}: {counted(score, 'Sequence')}, {counted(chips, 'chip')}"
            for sequence in self.game.sequences:
                if sequence.colour is side:
                    yield f"  {_cards(sequence.spaces)}"
            if side in self.game.could_be_fewer:
                yield "  This could be fewer: whether a long line counts twice depends on the order of play."


def read_photo(name: str) -> BoardFound | NothingFound:
    """Raises MediaError for a file that isn't a whole picture."""
    picture = load_picture(name)
    found = search_board(picture.pixels)
    if (isinstance(found, BoardPose) or found.grid) and is_grey(picture.pixels):
        found = NoBoard(NEEDS_COLOUR)
    if isinstance(found, NoBoard):
        return NothingFound(picture, f"{NOT_FOUND}. {found.reason}")
    reading = read_chips(picture.pixels, found)
    advice = *view_advice(picture.pixels, found, reading.rows), *_other_discs(reading.rows)
    return BoardFound(picture, found, reading.board, Game.from_board(reading.board), advice)


def _other_discs(rows: Rows) -> Iterator[str]:
    if spaces := [space for space in SPACES if space.card and rows[space.row][space.column] == OTHER]:
        yield f"A coin or a chip that isn't blue, green or red lies on {_named(spaces)}, and counts for no side."


def _named(spaces: list[Space]) -> str:
    return _cards(spaces) if len(spaces) <= MAX_NAMED else f"{len(spaces)} spaces"


def _cards(spaces: Iterable[Space]) -> str:
    return ", ".join(f"{space.card.symbol if space.card else 'corner'} ({space})" for space in spaces)
