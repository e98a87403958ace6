"""All that is known of the table at which a question is asked."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.game import HAND_SIZES, Colour, Game, Pick, Space


@dataclass(frozen=True)
class Seat:
    """One person. `name` may be empty, and `cards` is their hand's size where penalties may have changed it."""

    name: str
    side: Colour
    cards: int | None = None


@dataclass(frozen=True)
class Person:
    """A side, or one player of it if `seat` says which."""

    side: Colour
    seat: int | None = None


@dataclass(frozen=True)
class Situation:
    """The arguments of `answer`, which explains them."""

    game: Game | None = None
    seats: tuple[Seat, ...] = ()
    to_play: int | Colour | None = None
    movers: tuple[int | None, ...] = ()
    asker: int | Colour | None = None
    pointed: tuple[Space, ...] = ()
    players: int | None = None
    names: Mapping[Colour, str] = field(default_factory=dict)
    teaching: bool = False
    table_talk_penalty: bool = True

    def __post_init__(self) -> None:
        for seat in (self.to_play, self.asker, *self.movers):
            if isinstance(seat, int) and not 0 <= seat < len(self.seats):
                raise ValueError(f"there is no seat {seat}: {len(self.seats)} seats were given, counted from 0")

    @property
    def head_count(self) -> int | None:
        return len(self.seats) or self.players

    @property
    def dealt(self) -> int | None:
        """The cards that each was dealt."""
        return HAND_SIZES.get(self.head_count or 0)

    @cached_property
    def known_by_name(self) -> tuple[tuple[str, Person], ...]:
        """A side named "Tom & Dave" answers to either."""
        known = [(seat.name, Person(seat.side, index)) for index, seat in enumerate(self.seats)]
        for side, label in self.names.items():
            known += [(name, Person(Colour(side))) for name in re.split(r"[&,]| and ", label)]
        return tuple((name.strip(), person) for name, person in known if name.strip())

    @property
    def me(self) -> Person | None:
        """Who is asking, unless their side isn't in this game."""
        me = self._person(self.asker)
        return me if me and (self.game is None or me.side in self.game.sides) else None

    @property
    def next_up(self) -> Person | None:
        """Whose turn it is. None after the win, and before the first move unless the dealer is known."""
        if self.game is None or self.game.winner:
            return None
        return self._person(self.game.turn if self.to_play is None else self.to_play)

    @cached_property
    def seat_of_move(self) -> tuple[int | None, ...]:
        """Who made each move. Without `movers`, it is counted back for as long as the turns went in order."""
        moves = self.game.moves if self.game else ()
        if len(self.movers) == len(moves):
            return self.movers
        seats: list[int | None] = []
        seat = self.to_play if isinstance(self.to_play, int) else None
        for move in reversed(moves):
            if isinstance(move, Pick):
                seats.append(None)
                continue
            if seat is not None:
                seat = (seat - 1) % len(self.seats)
                seat = seat if self.seats[seat].side == move.colour else None
            seats.append(self.alone(move.colour).seat if seat is None else seat)
        return tuple(reversed(seats))

    def alone(self, side: Colour) -> Person:
        """The side, with its seat if it has only one."""
        seats = [index for index, seat in enumerate(self.seats) if seat.side == side]
        return Person(side, seats[0] if len(seats) == 1 else None)

    def seated(self, seat: int) -> Person:
        """Whoever is in that seat, counting on round the table."""
        seat %= len(self.seats)
        return Person(self.seats[seat].side, seat)

    def name(self, person: Person) -> str:
        """Their own name, or else their colour."""
        return (self.seats[person.seat].name.strip() if person.seat is not None else "") or person.side.value

    def cards(self, person: Person) -> int | None:
        """The size of their hand. None if it isn't known, or isn't the same for all of a side."""
        seats = [self.seats[person.seat]] if person.seat is not None else self.seats
        dealt = self.dealt
        sizes = {dealt if seat.cards is None else seat.cards for seat in seats if seat.side == person.side} or {dealt}
        return sizes.pop() if len(sizes) == 1 else None

    def _person(self, who: int | Colour | None) -> Person | None:
        return None if who is None else self.seated(who) if isinstance(who, int) else self.alone(Colour(who))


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
