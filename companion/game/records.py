"""Game records: text with one move a line."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from companion.game.board import Colour, Space
from companion.game.game import Game
from companion.game.move_text import FORMS, CardMove, colour_of, is_colour, move_of
from companion.game.moves import Move, Pick
from companion.game.record_text import RecordError, could_be_title, decode, is_heading, lines_of, read_text
from companion.game.sentences import describe_score

#: Lines of title that may stand above a record.
MAX_TITLE_LINES = 4
#: Moves. A real game has under 200, and each one keeps a position in memory.
MAX_MOVES = 10_000

_JOINING_WORDS = ("and", "v", "vs", "versus", "against", "&", "/")
_CLOSING_WORDS = ("the", "game", "over", "end", "team", "has", "is", "result")


@dataclass(frozen=True)
class OutOfTurn:
    """A line of a record on which a side moved when another was due."""

    code: ClassVar[str] = "out_of_turn"
    line: int
    colour: Colour
    due: Colour

    @property
    def message(self) -> str:
        return f"line {self.line}: {self.colour} moved on {self.due}'s turn"


@dataclass(frozen=True)
class WrongWinner:
    """A closing line that names a winner whom the moves don't bear out."""

    code: ClassVar[str] = "wrong_winner"
    line: int
    colour: Colour
    #: How the game does stand, in words.
    result: str

    @property
    def message(self) -> str:
        return f"line {self.line}: {self.colour} has not won; the moves give {self.result}"


@dataclass(frozen=True)
class Record:
    """A record, played through."""

    game: Game
    warnings: tuple[OutOfTurn | WrongWinner, ...] = ()
    #: The lines at the top that were taken as a title and skipped.
    title: tuple[str, ...] = ()


def load_record(path: Path | str) -> Record:
    """Reads and plays a record file. Raises `RecordError`."""
    return parse_record(read_text(Path(path)))


def parse_record(text: str | bytes) -> Record:
    """Plays a record's text, or its bytes in any common encoding. Raises `RecordError`."""
    draft, title = _Draft(), list[str]()
    for number, line, words in lines_of(decode(text) if isinstance(text, bytes) else text):
        if not draft.moves and is_heading(words):
            continue
        try:
            draft.add(number, words)
        except ValueError as error:
            if draft.begun or len(title) == MAX_TITLE_LINES or not could_be_title(words):
                draft.play()  # Raises if an earlier line is at fault, so that the first is named.
                raise RecordError(str(error), number) from None
            title.append(line)
    if not draft.begun:
        raise RecordError(f"no moves found: a record has lines such as {FORMS}", 1 if title else None)
    return Record(*draft.play(), tuple(title))


def format_record(game: Game, comments: Iterable[tuple[int, str]] = ()) -> str:
    """The record of a game. Each comment is given with the number of moves that come before it."""
    body = [(index + 0.5, str(move)) for index, move in enumerate(game.moves)]
    notes = [(float(after), "# " + " ".join(_printable(text).split())) for after, text in comments]
    lines = ["sides: " + " ".join(game.sides)]
    for side in game.sides:
        if spaces := sorted(space for space, colour in game.start.items() if colour is side):
            lines.append(f"start: {side} " + " ".join(map(str, spaces)))
    lines += [line for _, line in sorted(body + notes, key=lambda numbered: numbered[0])]
    return "\n".join(lines) + "\n"


@lru_cache(maxsize=1024)  # There are some 600 moves, and a history has each many times over.
def parse_move(line: str) -> Move:
    """The move whose `str` is `line`. Raises ValueError."""
    move = move_of(line.lower().replace(":", " ").split())
    if isinstance(move, CardMove):
        raise ValueError(f"{line!r} names no space")
    return move


def _printable(text: str) -> str:
    return "".join(character if character >= " " else " " for character in text)


def _claimed_winner(words: list[str]) -> Colour | None:
    """The side that a closing line such as "Blue wins 2-1!" or "Winner: blue" names."""
    match [word for word in words if not word.isdecimal() and word not in _CLOSING_WORDS]:
        case [side, "wins" | "win" | "won"] | ["winner", side]:
            return colour_of(side)
    return None


@dataclass
class _Draft:
    """What the lines have said so far."""

    sides: tuple[Colour, ...] = ()
    start: dict[Space, tuple[int, Colour]] = field(default_factory=dict)
    moves: list[tuple[int, Move | CardMove]] = field(default_factory=list)
    winners: list[tuple[int, Colour]] = field(default_factory=list)

    @property
    def begun(self) -> bool:
        return bool(self.sides or self.start or self.moves)

    def add(self, number: int, words: list[str]) -> None:
        match words:
            case ["sides" | "start", *_] if self.moves:
                raise ValueError(f"a {words[0]} line belongs before the moves")
            case ["sides", *names]:
                self._set_sides([name for name in names if name not in _JOINING_WORDS])
            case ["start", *chips]:
                self._add_start(number, chips)
            case _ if self.moves and set(words) <= set(_CLOSING_WORDS):
                pass
            case _ if self.begun and (winner := _claimed_winner(words)):
                self.winners.append((number, winner))
            case _ if len(self.moves) == MAX_MOVES:
                raise ValueError(f"the record is over the limit of {MAX_MOVES:,} moves")
            case _:
                self.moves.append((number, move_of(words)))

    def _set_sides(self, names: list[str]) -> None:
        if self.sides:
            raise ValueError("the sides were already given")
        sides = tuple(map(colour_of, names))
        if len(sides) < 2 or len(set(sides)) != len(sides):
            raise ValueError('a game has two or three sides, each with its own colour, such as "sides: blue green"')
        self.sides = sides

    def _add_start(self, number: int, words: list[str]) -> None:
        if not words:
            raise ValueError('a start line gives a colour and its spaces, such as "start: blue C4 D4"')
        colour = colour_of(words[0])
        for word in words[1:]:
            if is_colour(word):
                colour = colour_of(word)
                continue
            space = Space.parse(word.upper())
            if space.is_corner:
                raise ValueError(f"{space} is a corner, which counts for every side and never holds a chip")
            if space in self.start:
                raise ValueError(f"{space} is given twice, and a space holds one chip")
            self.start[space] = (number, colour)

    def play(self) -> tuple[Game, tuple[OutOfTurn | WrongWinner, ...]]:
        movers = [move.colour for _, move in self.moves if not isinstance(move, Pick)]
        sides = self.sides or tuple(dict.fromkeys(movers + [colour for _, colour in self.start.values()]))
        for number, colour in self.start.values():
            if colour not in sides:
                raise RecordError(f"{colour} is not in play: the sides are {' and '.join(sides)}", number)
        game = Game(sides, {space: colour for space, (_, colour) in self.start.items()})
        warnings: list[OutOfTurn | WrongWinner] = []
        for number, move in self.moves:
            if not isinstance(move, Pick) and game.turn and game.turn != move.colour:
                warnings.append(OutOfTurn(number, move.colour, game.turn))
            try:
                game.push(move.resolve(game) if isinstance(move, CardMove) else move)
            except ValueError as error:
                raise RecordError(str(error), number) from None
        result = describe_score(game.score, game.winner).removesuffix(".")
        warnings += [WrongWinner(number, side, result) for number, side in self.winners if side is not game.winner]
        return game, tuple(warnings)
