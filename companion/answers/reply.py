"""What the app says back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from companion.answers.rules import Rule, Topic
from companion.game import Colour, Space

Verdict = Literal["yes", "no"] | int | None
Asks = Literal["chip", "line", "side"]

#: Buttons. More would not fit beside an answer on a phone.
MOST_FOLLOW_UPS = 3
MOST_CHOICES = 4

_SPELLED = "None One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"


@dataclass(frozen=True)
class Choice:
    """One reply to tap when the app asks back. Ask the same question again, with these as `pointed` or `asker`."""

    label: str
    spaces: tuple[Space, ...] = ()
    side: Colour | None = None

    def to_json(self) -> dict[str, object]:
        side = self.side.value if self.side else None
        return {"label": self.label, "spaces": [str(space) for space in self.spaces], "side": side}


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
    #: What the app needs to be told before it can rule. A tap on the board tells it a chip or a line too.
    asks: Asks | None = None
    choices: tuple[Choice, ...] = ()
    #: It was read off the board or the turn, so it must go as soon as they change.
    about_position: bool = False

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
            "asks": self.asks,
            "choices": [choice.to_json() for choice in self.choices],
            "about_position": self.about_position,
        }


def listed(things: Iterable[object], joiner: str = "and") -> str:
    """Such as "blue, green and red"."""
    *rest, last = list(map(str, things)) or ["none"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def with_verdict(verdict: Verdict, text: str) -> str:
    if verdict is None:
        return text
    spelled = dict(enumerate(_SPELLED.split())).get(verdict, str(verdict)) if isinstance(verdict, int) else verdict
    return f"{sentence(spelled)} {text}"
