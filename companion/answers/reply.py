"""What the app says back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from companion.answers.rules import Rule, Topic
from companion.game import Space

Verdict = Literal["yes", "no"] | int | None


@dataclass(frozen=True)
class Answer:
    """`text` gives the ruling first and its reason second. `rule` is the rulebook's page to show or link beside it."""

    question: str
    topic: Topic
    verdict: Verdict
    text: str
    rule: Rule | None = None
    #: Spaces to light up.
    spaces: tuple[Space, ...] = ()
    #: It concerns a card in someone's hand: never speak it or keep it, and clear it from the screen soon.
    private: bool = False
    #: Questions to offer for a tap: the likeliest meanings when unsure, and otherwise related ones.
    follow_ups: tuple[str, ...] = ()
    #: False where the question wasn't understood well enough for a verdict.
    sure: bool = True

    def to_json(self) -> dict[str, object]:
        return {
            "question": self.question,
            "topic": self.topic.value,
            "verdict": self.verdict,
            "answer": self.text,
            "rule": self.rule.topic.value if self.rule else None,
            "spaces": [str(space) for space in self.spaces],
            "private": self.private,
            "follow_ups": list(self.follow_ups),
            "sure": self.sure,
        }


def listed(things: Iterable[object], joiner: str = "and") -> str:
    """Such as "blue, green and red"."""
    *rest, last = map(str, things)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
