"""What the players chose before the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.game import HAND_SIZES, CannotSeat, Colour, counted, setups_for
from companion.table.match.names import check_name, person, tidy
from companion.table.match.refusals import Refused


@dataclass(frozen=True)
class Settings:
    """All of it is optional. Raises `Refused` for a choice that the sheet has no game for."""

    #: None means one player for each side.
    players: int | None = None
    #: 2 or 3. None leaves it to `players` or `colours` where they settle it, and else to the colours in play.
    sides: int | None = None
    #: The sides' colours, clockwise from the first seat. The colours really played outrank them.
    colours: tuple[Colour, ...] = ()
    #: Clockwise from the first seat, as typed. "" leaves a seat unnamed.
    names: tuple[str, ...] = ()
    #: The dealer's seat, from 0. It tells whose turn is first, and which teammate's turn it is.
    dealer: int | None = None
    #: Whether hints are shown. The sheet forbids coaching.
    teaching: bool = False
    #: A beginners' game, without the table-talk penalty.
    first_game: bool = False
    #: Who is at the table but has no seat in this game. "" is somebody unnamed.
    sitting_out: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        counts = self._side_counts()
        if not counts:
            raise Refused("The players must form two or three equal sides, each with its own colour.")
        seats = self.players or max(counts)
        if len(self.names) > seats or (self.dealer is not None and not 0 <= self.dealer < seats):
            raise Refused(f"This table has only {seats} seats.")
        for name in (*self.names, *self.sitting_out):
            check_name(name)
        people = [person(name) for name in self.everyone]
        if twice := [name for name in self.everyone if people.count(person(name)) > 1]:
            raise Refused(f"{tidy(twice[0])} is there twice. Give each player a name of their own.")

    @classmethod
    def for_people(cls, names: Sequence[str], sides: int | None = None, sitting_out: str | None = None) -> Self:
        """Seats them in this order. Of five, seven or eleven one sits out: the last, unless another is named."""
        seated = [tidy(name) for name in names]
        people = [person(name) for name in seated]
        if sitting_out is not None and person(sitting_out) not in people:
            raise Refused(f"{sitting_out} is not at this table.")
        out = []
        if sitting_out is not None:
            out.append(seated.pop(people.index(person(sitting_out))))
        elif len(seated) not in HAND_SIZES and {len(seated) - 1, len(seated) + 1} <= HAND_SIZES.keys():
            out.append(seated.pop())
        return cls(players=len(seated), sides=sides, names=tuple(seated), sitting_out=tuple(out))

    @property
    def everyone(self) -> tuple[str, ...]:
        """The names of those who play and of those who sit out."""
        return tuple(name for name in (*self.names, *self.sitting_out) if person(name))

    @property
    def side_count(self) -> int | None:
        """None while only the colours in play can tell."""
        counts = self._side_counts()
        return counts[0] if len(counts) == 1 else None

    @property
    def first_sides(self) -> tuple[Colour, ...]:
        """The sides to expect until chips say otherwise."""
        return self.colours or tuple(Colour)[: self.side_count or 2]

    def allows(self, sides: int) -> bool:
        return sides in self._side_counts()

    def with_sitting_out(self, name: str) -> Self:
        """This player sits out, and whoever has waited longest takes the seat."""
        if person(name) in map(person, self.sitting_out):
            return self
        seats = self.seats
        seat = next((seat for seat, seated in enumerate(seats) if person(seated) == person(name)), None)
        if seat is None or not self.sitting_out:
            raise Refused(f"{name} is not at this table." if seat is None else "Nobody is waiting for a seat.")
        names = (*seats[:seat], self.sitting_out[0], *seats[seat + 1 :])
        dealer = None if self.dealer == seat else self.dealer
        return replace(self, names=names, sitting_out=(*self.sitting_out[1:], seats[seat]), dealer=dealer)

    def with_names(self, names: Sequence[str], sides: int) -> Self:
        """For a game that was played by so many sides: one name for each seat, "" where it is not known."""
        if len(names) not in HAND_SIZES or len(names) % sides:
            raise Refused(f"This game had {sides} sides, which {counted(len(names), 'player')} can't form.")
        named = self.for_people(names, sides)
        dealer = self.dealer if len(names) == len(self.seats) else None
        out = tuple(name for name in self.sitting_out if not name or person(name) not in map(person, names))
        return replace(self, players=named.players, sides=sides, names=named.names, dealer=dealer, sitting_out=out)

    def renamed(self, spellings: Mapping[str, str]) -> Self:
        names, out = (tuple(spellings.get(name, name) for name in each) for each in (self.names, self.sitting_out))
        return replace(self, names=names, sitting_out=out)

    def switched_as(self, other: "Settings") -> Self:
        """With the other's switches, which belong to the table and not to a game."""
        return replace(self, teaching=other.teaching, first_game=other.first_game)

    @property
    def seats(self) -> tuple[str, ...]:
        """A name for every seat."""
        return (*self.names, *[""] * ((self.players or len(self.first_sides)) - len(self.names)))

    def _side_counts(self) -> list[int]:
        try:
            counts = [2, 3] if self.players is None else [setup.sides for setup in setups_for(self.players)]
        except CannotSeat as error:
            raise Refused(str(error)) from None
        if self.colours:
            counts = [count for count in counts if count == len(self.colours) == len(set(self.colours))]
        return [count for count in counts if self.sides in (None, count)]
