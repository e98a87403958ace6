"""Who is who. A game holds its players' identities, so a new name reaches every game, on every device."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, Self

from companion.table.match.names import check_name, person, tidy, told_apart
from companion.table.match.refusals import Refused


class Edited(NamedTuple):
    """A text, with how often it has been changed. Of two copies, the one that was changed more often stands."""

    times: int = 0
    text: str = ""

    def to(self, text: str) -> "Edited":
        return Edited(self.times + 1, text)


@dataclass(frozen=True)
class Identity:
    #: Made from their first name, so that two devices which have each met an Ann mean the same one.
    id: str
    name: Edited
    #: The id of the identity that this one was merged into.
    same_as: Edited = field(default_factory=Edited)
    #: How often they were forgotten or remembered again. They are forgotten while it is odd.
    forgotten: int = 0

    def remembered(self, wanted: bool = True) -> Self:
        return replace(self, forgotten=self.forgotten + (self.forgotten % 2 == wanted))

    def joined(self, other: "Identity") -> "Identity":
        name = max(self.name, other.name, key=lambda name: (name.times, name.text.istitle(), name.text))
        return Identity(self.id, name, max(self.same_as, other.same_as), max(self.forgotten, other.forgotten))

    def has_lost(self, older: "Identity") -> bool:
        """Whether they have been renamed, merged or forgotten since."""
        return self.restored(older) != self

    def restored(self, older: "Identity") -> "Identity":
        """As it was then, by changes that outrank those made since."""
        name = self.name if person(self.name.text) == person(older.name.text) else self.name.to(older.name.text)
        same_as = self.same_as if self.same_as.text == older.same_as.text else self.same_as.to(older.same_as.text)
        restored = Identity(self.id, name, same_as, self.forgotten)
        return restored if older.forgotten % 2 else restored.remembered()

    def to_json(self) -> dict[str, object]:
        return dict(vars(self))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        name, same_as = (Edited(int(times), str(text)) for times, text in (data["name"], data["same_as"]))
        check_name(name.text)
        if not person(name.text):
            raise ValueError("no name")
        return cls(checked_id(data["id"]), name, same_as, int(data["forgotten"]))


def checked_id(text: str) -> str:
    """Raises for what is no text that SQLite can hold."""
    return text.encode().decode()


@dataclass(frozen=True)
class _Somebody:
    name: str
    #: The identities that are theirs, beginning with the one that has their name.
    identities: tuple[Identity, ...]


@dataclass(frozen=True)
class People:
    """Identities that were merged, or that have one name, are one person, unless they were ever in one game."""

    #: The latest at the table first.
    identities: tuple[Identity, ...] = ()
    #: The ids of each game's people.
    together: frozenset[frozenset[str]] = frozenset()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._by_id[each.id].name for each in self.identities))

    @cached_property
    def remembered(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if self._by_name[person(name)].identities[0].forgotten % 2 == 0)

    def ids(self, names: Iterable[str]) -> dict[str, str]:
        """Each name's id. A name that nobody has gets a new one, even if somebody once had it."""
        ids: dict[str, str] = {}
        for name in names:
            known, folded = self._by_name.get(person(name)), person(name)
            new = (f"{folded}#{number}" if number > 1 else folded for number in count(1))
            ids[name] = known.identities[0].id if known else next(it for it in new if it not in self._by_id)
        return ids

    def spellings(self, ids: Mapping[str, str]) -> dict[str, str]:
        """What each of a game's names is now. It stays as it was typed until its bearer is renamed."""

        def now(typed: str) -> str:
            known = self._by_id.get(ids[typed])
            if known and (known.identities[0].name.times or person(known.name) != person(typed)):
                return known.name
            return typed

        return dict(zip(ids, told_apart(map(now, ids)), strict=True))

    def seating(self, names: Iterable[str], newcomers: Iterable[str] = ()) -> "People":
        """With these at the table. Those who were forgotten stay so, unless they are among the `newcomers`."""
        ids, known = self.ids(names), {each.id: each for each in self.identities}
        back = self.ids(newcomers).values()
        seated = [known.pop(id, Identity(id, Edited(0, tidy(name)))) for name, id in ids.items()]
        seated = [each.remembered() if each.id in back else each for each in seated]
        return People((*seated, *known.values()), self.together | ({frozenset(ids.values())} if ids else set()))

    def renamed(self, old: str, new: str) -> list[Identity]:
        """The identities that change. Raises `Refused`."""
        check_name(new)
        if not person(new):
            raise Refused("A player needs a name.")
        one = self._called(old)
        if (other := self._by_name.get(person(new), one)) is not one:
            raise Refused(f"Somebody else is called {other.name}.")
        first = one.identities[0]
        return [replace(first, name=first.name.to(tidy(new))), *_tied(one.identities[1:], one, first)]

    def merged(self, name: str, into: str) -> list[Identity]:
        """The identities that change. Raises `Refused`."""
        one, other = self._called(name), self._called(into)
        if one is other:
            raise Refused(f"{one.name} is one person already.")
        if self._have_met(one.identities, other.identities):
            raise Refused(f"{one.name} and {other.name} were in one game, so they are two people.")
        first, target = one.identities[0], other.identities[0]
        return [
            replace(first, same_as=first.same_as.to(target.id)),
            *_tied(one.identities[1:], one, target),
            target.remembered() if one.name in self.remembered else target,
        ]

    def without(self, name: str) -> list[Identity]:
        """The identities that change when somebody is forgotten."""
        known = self._by_name.get(person(name))
        return [known.identities[0].remembered(False)] if known else []

    def _called(self, name: str) -> _Somebody:
        if person(name) not in self._by_name:
            raise Refused(f"Nobody is called {tidy(name)}.")
        return self._by_name[person(name)]

    def _have_met(self, one: Iterable[Identity], other: Iterable[Identity]) -> bool:
        these, those = {each.id for each in one}, {each.id for each in other}
        return any(game & these and game & those for game in self.together)

    @cached_property
    def _by_name(self) -> dict[str, _Somebody]:
        return {person(somebody.name): somebody for somebody in self._by_id.values()}

    @cached_property
    def _by_id(self) -> dict[str, _Somebody]:
        """In the order of the ids, so that every device comes to the same people."""
        ordered = sorted(self.identities, key=lambda each: each.id)
        groups: dict[str, tuple[Identity, ...]] = {each.id: (each,) for each in ordered}

        def unite(one: str, other: str) -> None:
            if other in groups and groups[one] is not groups[other] and not self._have_met(groups[one], groups[other]):
                both = {each.id: each for each in (*groups[one], *groups[other])}
                ranked = sorted(both.values(), key=lambda it: (it.same_as.text in both, -it.name.times, it.id))
                groups.update(dict.fromkeys(both, tuple(ranked)))

        for each in ordered:
            unite(each.id, each.same_as.text)
        namesakes: dict[str, list[str]] = {}
        for first, *_ in dict.fromkeys(groups.values()):
            for other in namesakes.setdefault(person(first.name.text), []):
                unite(first.id, other)
            namesakes[person(first.name.text)].append(first.id)
        distinct = list(dict.fromkeys(groups.values()))
        everybody = map(_Somebody, told_apart(group[0].name.text for group in distinct), distinct)
        return {each.id: somebody for somebody in everybody for each in somebody.identities}


def _tied(identities: Iterable[Identity], owner: _Somebody, target: Identity) -> list[Identity]:
    """Those that only a name held together, which is about to change, are merged outright."""
    own = {each.id for each in owner.identities}
    return [replace(it, same_as=it.same_as.to(target.id)) for it in identities if it.same_as.text not in own]
