"""A question with its words gone, and what working it out gives."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Literal

from companion.answers.intents import Intent, intents
from companion.answers.labels import Stance
from companion.answers.situation import Situation, Subject
from companion.game import RANKS, Card, Space, Suit

Asks = Literal["chip", "line", "side"]

BOUNDS = {
    "exactly": operator.eq,
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "fewer than": operator.lt,
}


@dataclass(frozen=True)
class Query:
    """It holds only the slots that its restatement says, so the answer can rest on nothing unsaid."""

    name: str
    stance: Stance
    who: Subject | None = None
    whom: Subject | None = None
    #: A card stands for both its spaces.
    place: Card | Space | None = None
    area: str | None = None
    way: str | None = None
    bound: str | None = None
    count: int | None = None
    versus: int | None = None
    players: int | None = None
    teams: int | None = None
    size: int | None = None
    cards: int | None = None
    chips: int | None = None
    sequences: int | None = None
    #: From 2 to 14, which is an ace.
    rank: int | None = None

    @property
    def intent(self) -> Intent:
        return intents()[self.name]

    @property
    def slots(self) -> dict[str, object]:
        return {it.name: value for it in fields(self)[2:] if (value := getattr(self, it.name)) is not None}

    @property
    def spaces(self) -> tuple[Space, ...]:
        """Those of `place`."""
        return () if self.place is None else (self.place,) if isinstance(self.place, Space) else self.place.spaces

    @property
    def card(self) -> Card | None:
        return self.place.card if isinstance(self.place, Space) else self.place

    def admits(self, number: int) -> bool:
        """Whether a number is as the question says, or else is not zero."""
        return number > 0 if self.count is None else bool(BOUNDS[self.bound or "exactly"](number, self.count))

    def restated(self, table: Situation) -> str | None:
        """The question in the app's own words. None for what is no question, such as an empty one."""
        values = {slot: table.name(it) if isinstance(it, Subject) else str(it) for slot, it in self.slots.items()}
        if self.place:
            values["place"] = place_name(self.place)
        if self.rank and self.versus:
            values |= {"rank": rank_name(self.rank), "versus": rank_name(self.versus)}
        template = self.intent.template_for(self.stance, values)
        return template.filled(values) if template else None


@dataclass(frozen=True)
class Finding:
    """`text` is true by itself. `holds` and `count` are None where the facts don't settle them."""

    text: str
    holds: bool | None = None
    count: int | None = None
    spaces: Iterable[Space] = ()
    #: What must be told before there can be a verdict, and a space for each of the things that may be meant.
    asks: Asks | None = None
    options: tuple[tuple[str, Space], ...] = ()


def place_name(place: Card | Space) -> str:
    """A space has its code too, since its card is on the board twice."""
    if isinstance(place, Card):
        return place.name
    return f"{place.card.name if place.card else 'corner'} at {place}"


def rank_name(rank: int) -> str:
    return Card(RANKS[rank - 2], Suit.SPADES).name.split()[0] if 2 <= rank <= len(RANKS) + 1 else str(rank)
