"""Who is at the table, while that is being chosen. Unlike `Settings`, it may be half done."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game import HAND_SIZES, Colour, Setup, setups_for
from companion.table import History, Player, Refused, Settings, names_in, person

FEWEST, MOST = min(HAND_SIZES), max(HAND_SIZES)


@dataclass(eq=False)
class Person:
    #: "" for somebody who has given no name.
    name: str = ""


class Lineup:
    """In a game that is `under_way`, a seat is a colour and a share of the result, so nobody is moved unasked."""

    def __init__(self, settings: Settings, players: Sequence[Player], history: History, *, under_way: bool) -> None:
        self._history, self._under_way = history, under_way
        seated = [Person(player.name) for player in players]
        #: Clockwise, with whoever sits out among them.
        self.people = [*seated, *map(Person, settings.sitting_out)]
        self.people += [Person() for _ in range(FEWEST - len(self.people))]
        self.colours = tuple(dict.fromkeys(player.colour for player in players))
        self.dealer = None if settings.dealer is None else seated[settings.dealer]
        self._out = self.people[-1] if settings.sitting_out else None
        self._at_first = {one: one.name for one in self.people}
        #: The places that people have left, the latest last. A newcomer takes one.
        self._vacated: list[int] = []

    @property
    def out(self) -> Person | None:
        """Who sits out, where five, seven or eleven have come: the one picked, or else whoever's turn it is."""
        if len(self.people) in HAND_SIZES:
            return None
        if self._out in self.people:
            return self._out
        return self.people[-1] if self._under_way else self._next_out

    @property
    def _next_out(self) -> Person:
        due = self._history.next_to_sit_out([one.name for one in self.people])
        return max((one for one in reversed(self.people) if one.name == due), key=lambda one: one is self._out)

    @property
    def seated(self) -> list[Person]:
        out = self.out
        return [one for one in self.people if one is not out]

    @property
    def setups(self) -> tuple[Setup, ...]:
        return setups_for(len(self.seated))

    @property
    def setup(self) -> Setup:
        return next((each for each in self.setups if each.sides == len(self.colours)), self.setups[0])

    @property
    def sides(self) -> tuple[Colour, ...]:
        return self.colours if len(self.colours) == self.setup.sides else self.setup.colours

    def find(self, name: str) -> Person | None:
        return next((each for each in self.people if person(each.name) == person(name)), None)

    def add(self, typed: str) -> None:
        """Seats one person, or all of a list such as "Ann, Bo, Cy"."""
        listed = [typed] if self._history.knows(typed) else names_in(typed)
        names = [self._history.spelling(name) for name in listed]
        if not all(map(person, names)):
            raise Refused("Type a name first.")
        for name in names:
            if twin := self.find(name):
                raise Refused(f"{twin.name} is already playing. Add an initial to tell two people apart.")
        if sum(bool(one.name) for one in self.people) + len(names) > MOST:
            raise Refused(f"Sequence is for {MOST} players at most.")
        Settings(sitting_out=tuple(names))  # Refuses what can't be their names.
        for name in names:
            self._seat(name)

    def remove(self, one: Person) -> None:
        last = self.people[-1]
        played = self._under_way and one in self._at_first and one in self.seated
        if played and self._at_first[one] and last.name and last not in self._at_first:
            one.name = self.people.pop().name  # The newcomer was added first.
        elif (played and one.name) or len(self.people) == FEWEST:
            one.name = ""
            self._vacated.append(self.people.index(one))
        else:
            self._drop(one)

    def resize(self, count: int) -> None:
        """Unnamed seats go first."""
        while len(self.people) > count:
            self._drop(next((one for one in reversed(self.people) if not one.name), self.people[-1]))
        self.people += [Person() for _ in range(count - len(self.people))]

    def swap(self, one: Person, other: Person) -> None:
        first, second = self.people.index(one), self.people.index(other)
        self.people[first], self.people[second] = other, one

    def sit_out(self, one: Person) -> None:
        """Whoever was out takes that seat, so that nobody else has to move."""
        if out := self.out:
            self.swap(out, one)
        self._out = one

    def move_on(self, *, take_turns: bool) -> None:
        """To another game, with a new cut for the deal."""
        self.dealer = None
        if take_turns and self.out:
            self.sit_out(self._next_out)

    def shuffle(self, chance: random.Random) -> None:
        """Other teams, where there can be any."""
        self._out, before = self.out, self._teams()
        chance.shuffle(self.people)
        while self.setup.team_size > 1 and self._teams() == before:
            chance.shuffle(self.people)

    def settings(self, others: Settings) -> Settings:
        """These people, with the switches of `others`."""
        seated, out = self.seated, self.out
        return replace(
            others,
            players=len(seated),
            sides=self.setup.sides,
            colours=self.sides,
            names=tuple(one.name for one in seated),
            dealer=seated.index(self.dealer) if self.dealer in seated else None,
            sitting_out=(out.name,) if out else (),
        )

    def _seat(self, name: str) -> None:
        """Gives a newcomer the seat that was left, or else the first without a name, or else a new one."""
        left = self._vacated.pop() if self._vacated else len(self.people)
        if unnamed := next((one for one in (*self.people[left : left + 1], *self.people) if not one.name), None):
            unnamed.name = name
        else:
            self.people.insert(left, Person(name))

    def _drop(self, one: Person) -> None:
        """Whoever was out takes that seat, so that nobody else has to move."""
        if out := self.out:
            self.swap(out, one)
        self._vacated.append(self.people.index(one))
        self.people.remove(one)

    def _teams(self) -> set[frozenset[Person]]:
        sides = self.setup.sides
        return {frozenset(self.seated[side::sides]) for side in range(sides)}


def for_a_rematch(settings: Settings, history: History) -> Settings:
    """The same people, with the next one sitting out, and the dealer yet to be cut for."""
    if settings.sitting_out:
        settings = settings.with_sitting_out(history.next_to_sit_out((*settings.seats, *settings.sitting_out)))
    return replace(settings, dealer=None)
