"""A question about the position as its terms, which a look at the board must use up to be allowed a verdict."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, Self

from companion.answers.polarity import AUXILIARY
from companion.answers.position.tokens import known_ideas
from companion.answers.situation import Person, Situation
from companion.game import Card, Colour, Game, Space

#: Ideas that a look may heed, but need not.
_HARMLESS = frozenset({"now", "still", "there", "on", "definite", "plural", "game", "and", "anywhere", "pointing"})
#: These mostly hold a sentence together. They may be left over where no look has a use for them.
_LIGHT = _HARMLESS | {"have", "done", "counts", "team", "board", "with", "that", "total"}
_TESTS = {
    "exactly": operator.eq,
    "at_least": operator.ge,
    "at_most": operator.le,
    "over_number": operator.gt,
    "under_number": operator.lt,
}


class Unfit(Exception):
    """The question is not the one that this look answers."""


class Form(Enum):
    YES_NO = auto()
    COUNT = auto()
    #: Who, what, where or why.
    OPEN = auto()


@dataclass(frozen=True)
class Party:
    """Whom a question speaks of. `people` is empty for a "we" or a "they" at a table that hasn't said who is asking."""

    people: tuple[Person, ...]
    kind: Literal["named", "me", "them", "any", "all"] = "named"
    #: "Blue's chip", "the blue line".
    owns: bool = False
    #: "Taken by blue".
    agent: bool = False
    #: The ideas that come before it in the question.
    follows: frozenset[str] = frozenset()

    @property
    def sides(self) -> tuple[Colour, ...]:
        return tuple(dict.fromkeys(person.side for person in self.people))

    @property
    def side(self) -> Colour:
        if len(self.sides) != 1:
            raise Unfit
        return self.sides[0]

    @property
    def person(self) -> Person:
        if len(self.people) != 1:
            raise Unfit
        return self.people[0]

    def test(self, holds: Callable[[Colour], bool | None]) -> bool | None:
        results = {holds(side) for side in self.sides}
        deciding = self.kind == "any"
        return deciding if deciding in results else None if None in results else not deciding


@dataclass(frozen=True)
class Amount:
    value: int
    #: One of `_TESTS`, or None for a bare number.
    bound: str | None = None

    def test(self, count: int) -> bool:
        return bool(_TESTS[self.bound or "exactly"](count, self.value))

    def test_reached(self, count: int) -> bool | None:
        """For what is gathered one by one. A side with two Sequences both has one and hasn't."""
        return None if self.bound is None and count > self.value > 0 else self.test(count)


@dataclass(frozen=True)
class Spot:
    """A place that a question names, with every space that it may mean."""

    kind: Literal["card", "space", "line", "corner", "area"]
    name: str
    spaces: tuple[Space, ...]
    card: Card | None = None


@dataclass
class Query:
    """Each method takes the terms that it returns, and raises `Unfit` if they aren't there."""

    table: Situation
    game: Game
    form: Form
    ideas: set[str]
    parties: list[Party]
    amounts: list[Amount]
    spots: list[Spot]
    #: The words that the terms were read from.
    text: str
    #: It asks whether a denial is true.
    denied: bool = False
    #: A yes or a no to it could be taken either way, so it gets the facts alone.
    two_faced: bool = False
    #: A look has used a "we" or a "they" that nobody has explained.
    needs_asker: bool = False
    #: Those who were named, and were taken to stand for their sides.
    stand_ins: list[Person] = field(default_factory=list)

    def copy(self) -> Self:
        terms = {*self.ideas}, [*self.parties], [*self.amounts], [*self.spots]
        return type(self)(self.table, self.game, self.form, *terms, self.text, self.denied, self.two_faced)

    def used_up(self, *, lightly: bool = False) -> bool:
        # "Down" and "out" stand for the board, but as often end a verb: "is blue's lead down?"
        lightly = lightly and not ("board" in self.ideas and self.says("down|out"))
        return not (self.ideas - (_LIGHT if lightly else _HARMLESS) or self.parties or self.amounts or self.spots)

    @property
    def terse(self) -> bool:
        """Whether it lacks the verb that a yes or a no would answer, as "blue's score" does."""
        return not self.says(AUXILIARY)

    def says(self, words: str) -> bool:
        return bool(re.search(rf"\b(?:{words})\b", self.text))

    def has(self, *ideas: str) -> bool:
        """Whether any of them is there. This alone takes nothing."""
        assert known_ideas().issuperset(ideas), ideas
        return not self.ideas.isdisjoint(ideas)

    def take(self, *ideas: str, when: object = True) -> bool:
        """Whether any of them was there to be taken."""
        found = bool(when) and self.has(*ideas)
        if found:
            self.ideas.difference_update(ideas)
        return found

    def need(self, *ideas: str) -> None:
        """Takes them all, of which at least one must be there."""
        self.require(self.take(*ideas))

    @staticmethod
    def require(condition: object) -> None:
        if not condition:
            raise Unfit

    @staticmethod
    def refuse(condition: object) -> None:
        if condition:
            raise Unfit

    @property
    def sides_named(self) -> tuple[Colour, ...]:
        """Or else every side. For choosing what to light up, so it takes nothing."""
        return tuple(side for party in self.parties for side in party.sides) or self.game.sides

    @property
    def anchored(self) -> bool:
        """Whether something other than "we" ties the question to this game, as against any game."""
        return self.has("now", "still", "there", "board", "who") or any(party.kind != "me" for party in self.parties)

    def player(self) -> Party:
        """The next party, as the very person where it is one."""
        self.require(self.parties)
        return self.resolve(self.parties.pop(0))

    def party(self) -> Party:
        """The next party, as a side."""
        party = self.player()
        self.stand_ins += party.people if party.kind not in ("any", "all") else ()
        return party

    def party_or_any(self) -> Party:
        return self.party() if self.parties else self.anyone

    @property
    def anyone(self) -> Party:
        return Party(tuple(map(Person, self.game.sides)), "any")

    @property
    def asker(self) -> Party:
        return Party((self.table.me,) if self.table.me else (), "me")

    def resolve(self, party: Party) -> Party:
        """An unknown "we" gets a stand-in, so that the look can go on and show whether the rest is understood."""
        if party.people:
            return party
        self.require(self.game.sides and self.table.me is None)
        self.needs_asker = True
        return replace(party, people=(Person(self.game.sides[0 if party.kind == "me" else -1]),))

    def ignore_asker(self) -> None:
        """For what is the same whoever asks."""
        self.parties = [party for party in self.parties if party.kind != "me"]

    def amount(self) -> Amount | None:
        """Only a yes or a no can use a number."""
        return self.amounts.pop(0) if self.amounts and self.form is Form.YES_NO else None

    def spot(self, *kinds: str) -> Spot:
        spot = next((spot for spot in self.spots if spot.kind in kinds), None)
        if spot is None:
            raise Unfit
        self.spots.remove(spot)
        return spot


def agreed(readings: Iterable[bool | None]) -> bool | None:
    """What every reading of a question comes to, or None if they differ."""
    distinct = set(readings)
    return distinct.pop() if len(distinct) == 1 else None


def one_count(readings: Iterable[int | None]) -> int | None:
    distinct = set(readings)
    return distinct.pop() if len(distinct) == 1 else None
