"""One query put to one game, and the turns of phrase that its answers share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from companion.answers.labels import Stance
from companion.answers.query import Finding, Query
from companion.answers.situation import Situation, Subject
from companion.game import Colour, Game, Space, as_sentence, counted

_WAYS = {"horizontal": (False, True), "vertical": (True, False), "diagonal": (True, True)}


@dataclass(frozen=True)
class Inquiry:
    query: Query
    table: Situation
    game: Game

    @property
    def has(self) -> str:
        """A game that is won is told in the past tense."""
        return "had" if self.game.winner else "has"

    @property
    def is_(self) -> str:
        return "was" if self.game.winner else "is"

    @property
    def where(self) -> str:
        return f" {self.query.area}" if self.query.area else ""

    @property
    def area(self) -> frozenset[Space]:
        return self.table.spaces(self.query.area)

    @property
    def without_it(self) -> bool | None:
        """What holds of a chip or a line that isn't there: it is not locked, but neither is it loose."""
        return False if self.query.stance is Stance.FITS else None

    def sides(self, party: Subject | None) -> tuple[Colour, ...]:
        """That party's, or all."""
        return (party.side,) if party else self.game.sides

    def rivals(self, side: Colour) -> list[Colour]:
        """Those that the query compares it with."""
        return [other for other in self.sides(self.query.whom) if other != side] or [side]

    def fits(self, line: Iterable[Space]) -> bool:
        """Whether a line runs the way that the query says, as the board is drawn, and lies mostly in its area."""
        spaces = sorted(line)
        moves = (spaces[0].row != spaces[-1].row, spaces[0].column != spaces[-1].column)
        runs = self.query.way is None or _WAYS[self.query.way] == moves[:: -1 if self.table.quarter_turns % 2 else 1]
        inside = len(self.area.intersection(spaces))
        return runs and (inside > 0 if self.query.area == "next to a corner" else 2 * inside > len(spaces))

    def tally(self, counts: Mapping[Colour, int], noun: str, after: str = "") -> str:
        """Such as "Blue has 2 chips down. Green has no chips down."."""
        return told(f"{side} {self.has} {some(count, noun)}{after}" for side, count in counts.items())

    def counting(self, text: str, spaces: Iterable[Space]) -> Finding:
        found = sorted(spaces)
        return Finding(text, self.query.admits(len(found)), len(found), found)


Evaluator = Callable[[Inquiry], Finding]
#: By the intent's name in assets/rules/intents.toml.
EVALUATORS: dict[str, Evaluator] = {}


def evaluates(*names: str) -> Callable[[Evaluator], Evaluator]:
    def register(evaluator: Evaluator) -> Evaluator:
        EVALUATORS.update(dict.fromkeys(names, evaluator))
        return evaluator

    return register


def told(clauses: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(map(as_sentence, clauses)))


def some(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}s"


def agreed(truths: Iterable[bool | None]) -> bool | None:
    """None unless they are all the same."""
    distinct = set(truths)
    return distinct.pop() if len(distinct) == 1 else None


def is_them(person: Subject | None, party: Subject | None) -> bool | None:
    """Whether `person` is the party asked about, or anyone. None if only the side is known, and that isn't enough."""
    if party is None:
        return True
    if person is None or person.side != party.side:
        return None if person is None else False
    return True if party.seat is None else None if person.seat is None else person.seat == party.seat


def any_of(truths: Iterable[bool | None]) -> bool | None:
    each = set(truths)
    return True if True in each else None if None in each else False
