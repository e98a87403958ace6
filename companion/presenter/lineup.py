"""Who is at the table, while that is being chosen. Unlike `Settings`, it may be half done."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game import HAND_SIZES, Colour, Setup, setups_for
from companion.table import History, Player, Refused, Settings, person

FEWEST, MOST = min(HAND_SIZES), max(HAND_SIZES)


@dataclass(eq=False)
class Person:
    #: "" for somebody who has given no name.
    name: str = ""


class Lineup:
    def __init__(self, settings: Settings, players: Sequence[Player], history: History) -> None:
        self._history = history
        seated = [Person(player.name) for player in players]
        #: Clockwise, with whoever sits out among them.
        self.people = [*seated, *map(Person, settings.sitting_out)]
        self.people += [Person() for _ in range(FEWEST - len(self.people))]
        self.colours = tuple(dict.fromkeys(player.colour for player in players))
        self.dealer = None if settings.dealer is None else seated[settings.dealer]
        self._out = self.people[-1] if settings.sitting_out else None

    @property
    def out(self) -> Person | None:
        """Who sits out, where five, seven or eleven have come: the one picked, or else whoever's turn it is."""
        if len(self.people) in HAND_SIZES:
            return None
        return self._out if self._out in self.people else self._next_out

    @property
    def _next_out(self) -> Person | None:
        if not all(one.name for one in self.people):
            return next(one for one in reversed(self.people) if not one.name)
        return self.find(self._history.next_to_sit_out([one.name for one in self.people]))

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
        """Gives the first unnamed seat to this person, or else a new seat."""
        name = self._history.spelling(typed)
        if not person(name):
            raise Refused("Type a name first.")
        Settings(names=(name,))  # Refuses what can't be a name.
        if twin := self.find(name):
            raise Refused(f"{twin.name} is already playing. Add an initial to tell two people apart.")
        if unnamed := self.find(""):
            unnamed.name = name
        elif len(self.people) < MOST:
            self.people.append(Person(name))
        else:
            raise Refused(f"Sequence is for {MOST} players at most.")

    def remove(self, one: Person) -> None:
        self.people.remove(one)
        self.resize(max(FEWEST, len(self.people)))

    def resize(self, count: int) -> None:
        """Unnamed seats go first."""
        while len(self.people) > count:
            self.people.remove(next((one for one in reversed(self.people) if not one.name), self.people[-1]))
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
        if take_turns and self.out and (due := self._next_out):
            self.sit_out(due)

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
            sitting_out=(out.name,) if out and out.name else (),
        )

    def _teams(self) -> set[frozenset[Person]]:
        sides = self.setup.sides
        return {frozenset(self.seated[side::sides]) for side in range(sides)}


def for_a_rematch(settings: Settings, history: History) -> Settings:
    """The same people, with the next one sitting out, and the dealer yet to be cut for."""
    if settings.sitting_out and all(settings.names) and len(settings.names) == settings.players:
        settings = settings.with_sitting_out(history.next_to_sit_out(settings.everyone))
    return replace(settings, dealer=None)
