"""What the app says back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from companion.answers.meanings import Meaning
from companion.answers.query import Asks, Query
from companion.answers.rules import Rule, Topic
from companion.game import Colour, Space

Verdict = Literal["yes", "no"] | int | None


@dataclass(frozen=True)
class Choice:
    """Something else to ask with a tap: the question with what it lacked, or another reading of it."""

    label: str
    meaning: Meaning
    spaces: tuple[Space, ...] = ()
    side: Colour | None = None

    def to_json(self) -> dict[str, object]:
        side = self.side.value if self.side else None
        return {"label": self.label, "spaces": [str(space) for space in self.spaces], "side": side}


@dataclass(frozen=True)
class Answer:
    """`understood`, `verdict` and `text` all come from `query`, so a misreading is never untrue."""

    question: str
    topic: Topic
    verdict: Verdict
    #: Whole statements, true by themselves.
    text: str
    #: The question in the app's own words. There is no verdict without it.
    understood: str | None = None
    #: The rulebook's page to show or link beside it.
    rule: Rule | None = None
    #: Spaces to light up.
    spaces: tuple[Space, ...] = ()
    #: It may concern a card in someone's hand, so it must leave the screen soon.
    private: bool = False
    #: False where the likeliest readings disagree. There is then no verdict.
    sure: bool = True
    #: What the app needs to be told before it can rule, and the replies to offer.
    asks: Asks | None = None
    choices: tuple[Choice, ...] = ()
    #: The slot that the reply is to fill.
    awaits: str = ""
    #: The next likeliest readings.
    others: tuple[Choice, ...] = ()
    #: It was read off the board or the turn.
    about_position: bool = False
    #: What a follow-up such as "why?" follows from, and what it came to at this table.
    meaning: Meaning | None = None
    query: Query | None = None

    @property
    def follow_ups(self) -> tuple[str, ...]:
        """Questions to offer: the other readings when unsure, and otherwise those of its rule."""
        offered = [other.label for other in self.others] if not self.sure else self.rule.questions if self.rule else ()
        return tuple(question for question in offered if question != self.understood and not self.asks)

    @property
    def shows_jacks(self) -> bool:
        return self.query is not None and self.query.intent.shows_jacks

    def to_json(self) -> dict[str, object]:
        return {
            "question": self.question,
            "understood": self.understood,
            "topic": self.topic.value,
            "verdict": self.verdict,
            "answer": self.text,
            "rule": self.rule.topic.value if self.rule else None,
            "spaces": [str(space) for space in self.spaces],
            "private": self.private,
            "follow_ups": list(self.follow_ups),
            "sure": self.sure,
            "asks": self.asks,
            "choices": [choice.to_json() for choice in self.choices],
            "others": [other.label for other in self.others],
            "about_position": self.about_position,
        }


def listed(things: Iterable[object], joiner: str = "and") -> str:
    """Such as "blue, green and red"."""
    *rest, last = list(map(str, things)) or ["none"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
