"""What a question may mean, as plain data that can cross to another worker as JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from companion.answers.labels import Stance
from companion.game import Space

#: Characters.
MAX_QUESTION = 500


class Meaning(NamedTuple):
    """An intent with its slots as they were said: "who" may still be "us"."""

    intent: str
    stance: Stance
    probability: float
    slots: Mapping[str, str]

    def with_slots(self, **slots: str) -> Self:
        return self._replace(slots={**self.slots, **slots})

    def at(self, space: Space) -> Self:
        """Of a space that was pointed at, whatever else was said of where."""
        return self._replace(
            slots={slot: it for slot, it in self.slots.items() if slot != "area"} | {"place": f"at {space}"}
        )


class Parse(NamedTuple):
    question: str
    #: For each question that was asked, its meanings, the likeliest first.
    parts: Sequence[Sequence[Meaning]]
    #: It speaks of a Jack, a dead card or a named card.
    secret: bool = False

    @classmethod
    def fixed(cls, question: str, intent: str, *, secret: bool = False) -> Self:
        return cls(question, [[Meaning(intent, Stance.OPEN, 1.0, {})]], secret)

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Reads what `json.dumps` makes of one."""
        question, parts, secret = json.loads(text)
        meanings = [[Meaning(intent, Stance(stance), *rest) for intent, stance, *rest in part] for part in parts]
        return cls(question, meanings, secret)
