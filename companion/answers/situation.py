"""All that is known of the table at which a question is asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.game import CORNERS, HAND_SIZES, SPACES, Colour, Game, Pick, Space
from companion.game.board import COLUMNS, as_drawn

#: Each part of the board, by the column and row at which a space is drawn.
_AREAS: Mapping[str, Callable[[int, int], bool]] = {
    "at the top left": lambda x, y: x < 5 and y < 5,
    "at the top right": lambda x, y: x >= 5 and y < 5,
    "at the bottom left": lambda x, y: x < 5 and y >= 5,
    "at the bottom right": lambda x, y: x >= 5 and y >= 5,
    "in the top row": lambda x, y: y == 0,
    "in the bottom row": lambda x, y: y == 9,
    "in the left column": lambda x, y: x == 0,
    "in the right column": lambda x, y: x == 9,
    "at the top": lambda x, y: y < 5,
    "at the bottom": lambda x, y: y >= 5,
    "on the left": lambda x, y: x < 5,
    "on the right": lambda x, y: x >= 5,
    "in the middle": lambda x, y: 2 <= x <= 7 and 2 <= y <= 7,
    "on the edge": lambda x, y: bool({x, y} & {0, 9}),
    "next to a corner": lambda x, y: any(Space(y, x).distance(corner) == 1 for corner in CORNERS),
}


@dataclass(frozen=True)
class Seat:
    """One person. `name` may be empty, and `cards` is their hand's size where penalties may have changed it."""

    name: str
    side: Colour
    cards: int | None = None


@dataclass(frozen=True)
class Subject:
    """A side, or one player of it if `seat` says which."""

    side: Colour
    seat: int | None = None


@dataclass(frozen=True)
class Incident:
    """A foul or a penalty, in a sentence, and on whom it fell."""

    text: str
    culprits: tuple[Subject, ...]


@dataclass(frozen=True)
class Situation:
    game: Game | None = None
    #: Clockwise. Empty where nobody has said how many are playing.
    seats: tuple[Seat, ...] = ()
    #: The seat to play, and the seat that made each of the game's moves, where they are known.
    to_play: int | None = None
    movers: tuple[int | None, ...] = ()
    #: Whom "I" and "we" stand for: a seat, or a side.
    asker: int | Colour | None = None
    #: What "that chip" or "that line" stands for.
    pointed: Space | None = None
    #: How many are playing, where the seats aren't known.
    players: int | None = None
    #: How the board is drawn: clockwise, from row 1 on top.
    quarter_turns: int = 0
    #: These, and the games that each side has won tonight, are None where only the moves are known.
    fouls: tuple[Incident, ...] | None = None
    penalties: tuple[Incident, ...] | None = None
    wins: Mapping[Colour, int] | None = None
    #: Allows advice on where to play.
    teaching: bool = False
    table_talk_penalty: bool = True

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def head_count(self) -> int | None:
        return len(self.seats) or self.players

    @cached_property
    def made_by(self) -> tuple[Subject | None, ...]:
        """Who made each move. A `Pick` is nobody's."""
        moves = self.game.moves if self.game else ()
        seats = self.movers if len(self.movers) == len(moves) else (None,) * len(moves)
        return tuple(
            None if isinstance(move, Pick) else self.alone(move.colour) if seat is None else self.seated(seat)
            for move, seat in zip(moves, seats, strict=True)
        )

    def alone(self, side: Colour) -> Subject:
        """The side, with its seat if it has only one."""
        seats = self.team(side)
        return seats[0] if len(seats) == 1 else Subject(side)

    def team(self, side: Colour) -> list[Subject]:
        return [Subject(side, index) for index, seat in enumerate(self.seats) if seat.side == side]

    def seated(self, seat: int) -> Subject:
        """Whoever is in that seat, counting on round the table."""
        seat %= len(self.seats)
        return Subject(self.seats[seat].side, seat)

    def name(self, person: Subject) -> str:
        """Their own name, or else their colour."""
        return (self.seats[person.seat].name.strip() if person.seat is not None else "") or person.side.value

    def cards(self, person: Subject) -> int | None:
        cards = None if person.seat is None else self.seats[person.seat].cards
        return HAND_SIZES.get(self.head_count or 0) if cards is None else cards

    def spaces(self, area: str | None) -> frozenset[Space]:
        """The whole board, or an area of it as it is drawn. A column's letter goes by the print."""
        if area is None:
            return frozenset(SPACES)
        kind, _, number = area.rpartition(" ")
        if number.upper() in tuple(COLUMNS):
            return frozenset(space for space in SPACES if COLUMNS[space.column] == number.upper())
        test = _AREAS.get(area, lambda x, y: (y if kind == "in row" else x) == int(number) - 1)
        return frozenset(space for space in SPACES if test(*as_drawn(space, self.quarter_turns)))


def seat_in_order(names: Iterable[str], sides: Sequence[Colour]) -> tuple[Seat, ...]:
    """Seats for players named clockwise, the first of them on the first side."""
    return tuple(Seat(name, sides[index % len(sides)]) for index, name in enumerate(names))


def follow_seats(game: Game, seats: Sequence[Seat]) -> tuple[tuple[int | None, ...], int | None]:
    """The seat that made each move, and the seat to play, if play began with the first seat of the opening side.

    Nothing is known of a game that was joined late, since nobody saw which teammate was to play.
    """
    if game.start or not game.moves or not seats:
        return (), None
    movers: list[int | None] = []
    due = 0
    for move in game.moves:
        if isinstance(move, Pick):
            movers.append(None)
            continue
        mover = next(
            seat % len(seats) for seat in range(due, due + len(seats)) if seats[seat % len(seats)].side == move.colour
        )
        movers.append(mover)
        due = (mover + 1) % len(seats)
    return tuple(movers), due
