"""The scorer: which fives count as Sequences.

Fives on different lines share one space at most, so the one-space limit binds only within a line. Each row,
column and diagonal is therefore scored by itself, which keeps even a full board quick.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from companion.game.board import CORNERS, SIDE, SPACES, Chips, Colour, Space

LENGTH = 5

Five = tuple[Space, ...]
Line = tuple[Space, ...]
#: One way to count a line: one five, or two that share a space at most.
Choice = tuple[Five, ...]


def _lines() -> Iterable[Line]:
    board = set(SPACES)
    for down, across in ((0, 1), (1, 0), (1, 1), (-1, 1)):
        for row, column in SPACES:
            if (row - down, column - across) not in board:
                ray = (Space(row + step * down, column + step * across) for step in range(SIDE))
                line = tuple(space for space in ray if space in board)
                if len(line) >= LENGTH:
                    yield line


LINES = tuple(_lines())
_FIVES_ON = {line: tuple(line[at : at + LENGTH] for at in range(len(line) - LENGTH + 1)) for line in LINES}
#: Each line through a space, with the spaces that lead away from it on either hand.
_LINES_THROUGH = {
    space: tuple((line, line[:at][::-1], line[at + 1 :]) for line in LINES for at, it in enumerate(line) if it == space)
    for space in SPACES
}
#: Every five spaces in a straight line.
FIVES = tuple(five for fives in _FIVES_ON.values() for five in fives)


@dataclass(frozen=True)
class Sequence:
    """Five spaces of one colour, in order along their line."""

    colour: Colour
    spaces: Five

    @property
    def corner(self) -> Space | None:
        return next((space for space in self.spaces if space in CORNERS), None)

    def to_json(self) -> dict[str, object]:
        corner = str(self.corner) if self.corner else None
        return {"colour": self.colour.value, "spaces": [str(space) for space in self.spaces], "corner": corner}


@dataclass(frozen=True)
class OpenRun:
    """A run longer than five in which the table may still pick the five that count."""

    colour: Colour
    fives: tuple[Five, ...]

    @property
    def spaces(self) -> frozenset[Space]:
        return frozenset(space for five in self.fives for space in five)


def _complete(line: Line, colour: Colour, chips: Chips) -> list[Five]:
    return [five for five in _FIVES_ON[line] if all(chips.get(space) is colour or space in CORNERS for space in five)]


def _run(spaces: Line, colour: Colour, chips: Chips) -> int:
    """How many of these in a row, from the first, count for a side."""
    count = 0
    for space in spaces:
        if chips.get(space) is not colour and space not in CORNERS:
            break
        count += 1
    return count


def _grown(choices: Iterable[Choice], fives: list[Five]) -> tuple[Choice, ...]:
    """The choices that hold the most Sequences once any of `fives` may be added."""
    grown = [
        (*choice, *added)
        for choice in choices
        for count in range(3 - len(choice))
        for added in combinations(fives, count)
        if all(len(set(one) & set(other)) <= 1 for one, other in combinations((*choice, *added), 2))
    ]
    most = max(map(len, grown))
    best = [choice for choice in grown if len(choice) == most]
    # The first is the one shown. No Jack can take a corner, so a first five that uses one is the likeliest to last.
    return tuple(sorted(best, key=lambda choice: not (choice and CORNERS.intersection(choice[0]))))


@dataclass(frozen=True)
class Tally:
    """Every way in which each side's lines may still be counted. Changing it gives a new one."""

    choices: Mapping[tuple[Colour, Line], tuple[Choice, ...]] = field(default_factory=dict)

    @classmethod
    def without_history(cls, chips: Chips) -> "Tally":
        """The most Sequences that fit."""
        runs = {(colour, line): _complete(line, colour, chips) for colour in Colour for line in LINES} if chips else {}
        return cls({key: _grown([()], fives) for key, fives in runs.items() if fives})

    def after_placing(self, space: Space, chips: Chips) -> "Tally":
        """`chips` already holds the new chip."""
        colour, changed = chips[space], {}
        for line, back, on in _LINES_THROUGH[space]:
            if _run(back, colour, chips) + 1 + _run(on, colour, chips) >= LENGTH:
                fives = [five for five in _complete(line, colour, chips) if space in five]
                changed[colour, line] = _grown(self.choices.get((colour, line), [()]), fives)
        return Tally({**self.choices, **changed}) if changed else self

    def after_removing(self, space: Space) -> "Tally":
        """The chip must not be locked, so every line keeps a choice."""
        return Tally(
            {
                key: tuple(choice for choice in choices if not any(space in five for five in choice))
                for key, choices in self.choices.items()
            }
        )

    def after_picking(self, spaces: Iterable[Space]) -> "Tally | None":
        """None if no choice holds that five."""
        wanted = sorted(spaces)
        for key, choices in self.choices.items():
            if kept := tuple(choice for choice in choices if any(sorted(five) == wanted for five in choice)):
                return Tally({**self.choices, key: kept})
        return None

    def after_picking_first(self, spaces: Iterable[Space], chips: Chips) -> "Tally | None":
        """With no history, any five of a run may have come first, even one that leaves no room for a second."""
        wanted = sorted(spaces)
        for (colour, line), choices in self.choices.items():
            fives = _complete(line, colour, chips)
            if choices == _grown([()], fives) and (first := [(five,) for five in fives if sorted(five) == wanted]):
                return Tally({**self.choices, (colour, line): _grown(first, fives)})
        return None

    @cached_property
    def sequences(self) -> tuple[Sequence, ...]:
        return tuple(Sequence(colour, five) for (colour, _), choices in self.choices.items() for five in choices[0])

    @cached_property
    def locked(self) -> frozenset[Space]:
        locked: set[Space] = set()
        for choices in self.choices.values():
            locked |= set.intersection(*({space for five in choice for space in five} for choice in choices))
        return frozenset(locked - CORNERS)

    @property
    def open_runs(self) -> tuple[OpenRun, ...]:
        runs = []
        for (colour, line), choices in self.choices.items():
            fives = tuple(five for five in _FIVES_ON[line] if 0 < sum(five in c for c in choices) < len(choices))
            if fives:
                runs.append(OpenRun(colour, fives))
        return tuple(runs)

    @property
    def doubled(self) -> frozenset[Colour]:
        """The sides with two Sequences on one line, where a five made in the middle first would have left one."""
        return frozenset(colour for (colour, _), choices in self.choices.items() if len(choices[0]) > 1)

    def gained_since(self, earlier: "Tally") -> tuple[Sequence, ...]:
        """A Sequence whose five merely shifted along its run is not new."""
        gained = []
        for (colour, line), choices in self.choices.items():
            held = len(earlier.choices.get((colour, line), [()])[0])
            gained += [Sequence(colour, five) for five in choices[0][held:]]
        return tuple(gained)
