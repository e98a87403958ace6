"""Copies of one game, and which of them stands. They are compared by their content, and never by a clock."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Self

from companion.table.storage.saved import MALFORMED, Json, SavedGame, new_key, settings_from_json

#: Hexadecimal digits of a mark. Only the few hundred marks of one game must differ.
_MARK = 10


class Reseated(NamedTuple):
    """How often a game's players have been changed, and how often the rest of its seating since."""

    people: int = 0
    rest: int = 0


@dataclass(frozen=True, eq=False)
class Copy:
    """A game in its stored form, which can be compared without being replayed."""

    #: The game's key. A copy that has diverged from the one with that key adds "-" and more.
    key: str
    state: Json
    summary: Json
    #: The id of each name in it.
    people: dict[str, str]
    reseated: Reseated = field(default_factory=Reseated)
    #: The marks of the lines that it once had, and that were undone or corrected.
    former: frozenset[str] = frozenset()
    #: How often it has been brought back after a deletion.
    revived: int = 0
    #: Whether it shows in the history.
    listed: bool = True
    #: Its row in this store.
    id: int | None = None

    @classmethod
    def of(cls, saved: SavedGame, people: Mapping[str, str]) -> Self:
        summary = saved.summary.to_json()
        del summary["id"]
        return cls(saved.key, saved.to_json(), summary, dict(people), Reseated(int(bool(people))), listed=saved.listed)

    @cached_property
    def line(self) -> tuple[str, ...]:
        """The chips at the start, and then the moves."""
        return json.dumps(self.state["start"], sort_keys=True), *self.state["moves"]

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """A digest of the line as far as each of its moves."""
        digest, marks = sha256(), []
        for step in self.line:
            digest.update(f"{step}\n".encode())
            marks.append(digest.hexdigest()[:_MARK])
        return tuple(marks)

    @property
    def play(self) -> tuple[object, ...]:
        """Equal for two copies in which the same has happened."""
        return self.line, tuple(self.state["sides"]), len(self.state["penalties"])

    @cached_property
    def seats(self) -> tuple[str, ...]:
        """The id in each seat, up to the last that has one."""
        seats = [self.people.get(name, "") for name in self.state["settings"]["names"]]
        while seats and not seats[-1]:
            seats.pop()
        return tuple(seats)

    @cached_property
    def seating(self) -> str:
        settings = self.state["settings"]
        out = [self.people.get(name, "") for name in settings.get("sitting_out", ())]
        return json.dumps([self.seats, out, *(settings[name] for name in ("players", "sides", "colours", "dealer"))])

    def supersedes(self, other: "Copy") -> bool:
        """Whether it continues the other, or once was the other and has been corrected."""
        ours, theirs = self.line, other.line
        if ours == theirs:
            return self._fullness >= other._fullness
        if ours[: len(theirs)] == theirs[: len(ours)]:
            return len(ours) > len(theirs)
        return other.marks[-1] in self.former and self.marks[-1] not in other.former

    def after(self, other: "Copy") -> Self:
        """Knowing that it has taken the other's place."""
        former = self.former | other.former
        if self.line[: len(other.line)] != other.line:
            former |= set(other.marks)
        return replace(self, former=former and former - set(self.marks), revived=max(self.revived, other.revived))

    def seated_as(self, other: "Copy") -> "Copy":
        """With the other's players, unless they can't have played this."""
        if self.seating == other.seating:
            return replace(self, reseated=other.reseated)
        try:
            saved = SavedGame.from_json(None, self.state, self.key).seated(settings_from_json(other.state["settings"]))
        except MALFORMED:
            return self
        new = Copy.of(saved, other.people)
        return replace(self, state=new.state, summary=new.summary, people=new.people, reseated=other.reseated)

    def reseated_since(self, earlier: "Copy") -> Self:
        people, rest = earlier.reseated
        if self.seating != earlier.seating:
            people, rest = (people, rest + 1) if self.seats == earlier.seats else (people + 1, 0)
        return replace(self, reseated=Reseated(people, rest))

    def apart(self) -> Self:
        """For a row of its own, beside another copy's."""
        return replace(self, id=None, key=f"{origin_of(self.key)}-{new_key()[:8]}")

    @property
    def _fullness(self) -> tuple[object, ...]:
        state = self.state
        return bool(self.summary["winner"]), len(state["penalties"]), len(state["fouls"]), tuple(state["sides"])


class Deletion(NamedTuple):
    """What is kept of a deleted game: enough to know it again, and not enough to replay it."""

    key: str
    marks: frozenset[str]
    #: One more than the game had been brought back.
    times: int

    @classmethod
    def of(cls, copy: Copy) -> Self:
        return cls(origin_of(copy.key), copy.former | set(copy.marks), copy.revived + 1)


def origin_of(key: str) -> str:
    """The key that all copies of a game share."""
    return key.partition("-")[0]


def is_deleted(copy: Copy, deletions: Iterable[Deletion]) -> bool:
    """A copy with moves that the deleted one lacked is not."""
    return any(each.times > copy.revived and copy.marks[-1] in each.marks for each in deletions)


def revived(copy: Copy, deletions: Iterable[Deletion]) -> Copy:
    return replace(copy, revived=max([copy.revived, *(it.times for it in deletions if copy.marks[-1] in it.marks)]))


def joined(one: Copy, other: Copy) -> Copy | None:
    """The moves of the copy that supersedes, with the players last given to either. None if they have diverged."""
    if not one.supersedes(other):
        one, other = other, one
        if not one.supersedes(other):
            return None
    seated = max(one, other, key=lambda it: (it.reseated.people, len(it.people), it.reseated.rest, it.seating))
    return replace(one.after(other).seated_as(seated), listed=one.listed or other.listed)


def standing(copies: Iterable[Copy], on_table: str | None) -> list[Copy]:
    """Those that no other supersedes. Each keeps the row of one that it stands for: the table's, or the oldest."""
    waiting, kept = list(copies), list[Copy]()
    while waiting:
        copy = waiting.pop(0)
        for other in kept:
            if both := joined(other, copy):
                row = min(other, copy, key=lambda it: (it.id is None, it.key != on_table, it.id or 0))
                kept.remove(other)
                waiting.insert(0, replace(both, id=row.id, key=row.key))
                break
        else:
            kept.append(copy)
    return kept


def played_on(stored: Copy, base: Copy, ours: Copy) -> Copy:
    """What is to be stored when a table has made `ours` of `base`. Another program may have changed `stored` since."""
    ours = ours.seated_as(stored) if ours.seating == base.seating else ours.reseated_since(stored)
    if stored.play == base.play:
        result = ours.after(stored)
    elif ours.play == base.play:
        result = stored.seated_as(ours)
    else:
        result = joined(ours.after(base), stored) or ours.after(base).apart()
    return replace(result, id=stored.id) if result.key == stored.key else result
