"""The rulebook, read from assets/rules."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from types import MappingProxyType
from typing import Any

from assets import FOLDER
from companion.game import Chips, Colour, Sequence, Space

RULES_FOLDER = FOLDER / "rules"


class Topic(StrEnum):
    """What a question is about. Its value is the name in `ask --json`."""

    PLAYERS = auto()
    TEAMS_SEATING = auto()
    COMPONENTS = auto()
    COLOURS = auto()
    JOKERS = auto()
    DEALER = auto()
    HAND_SIZE = auto()
    TURN_ORDER = auto()
    TURN = auto()
    CARD_SPACES = auto()
    JACKS = auto()
    TWO_EYED_JACK = auto()
    ONE_EYED_JACK = auto()
    DEAD_CARD = auto()
    DECK_OUT = auto()
    SEQUENCE = auto()
    CORNERS = auto()
    SHARED_SPACE = auto()
    LOCKED_SEQUENCE = auto()
    WINNING = auto()
    FORGOT_DRAW = auto()
    TABLE_TALK = auto()
    TEACHING = auto()
    NOT_COVERED = auto()
    OFF_TOPIC = auto()


@dataclass(frozen=True)
class Diagram:
    """The part of the board from `first` (top left) to `last` (bottom right), with what to draw on it."""

    first: Space
    last: Space
    chips: Chips
    #: Spaces to point at.
    lit: tuple[Space, ...]
    #: Spaces to cross out.
    barred: tuple[Space, ...]
    sequences: tuple[Sequence, ...]
    caption: str

    def to_json(self) -> dict[str, object]:
        return {
            "first": str(self.first),
            "last": str(self.last),
            "chips": {str(space): colour.value for space, colour in self.chips.items()},
            "lit": [str(space) for space in self.lit],
            "barred": [str(space) for space in self.barred],
            "sequences": [sequence.to_json() for sequence in self.sequences],
            "caption": self.caption,
        }


@dataclass(frozen=True)
class Rule:
    """One page of the rulebook, with questions about it to tap."""

    topic: Topic
    chapter: str
    title: str
    text: str
    questions: tuple[str, ...]
    diagram: Diagram | None

    def to_json(self) -> dict[str, object]:
        return {
            "topic": self.topic.value,
            "chapter": self.chapter,
            "title": self.title,
            "text": self.text,
            "questions": list(self.questions),
            "diagram": self.diagram.to_json() if self.diagram else None,
        }


_WARNING_TOPICS = {
    "out_of_turn": Topic.TURN_ORDER,
    "locked_chip_removed": Topic.LOCKED_SEQUENCE,
    "own_chip_removed": Topic.ONE_EYED_JACK,
    "chip_on_corner": Topic.CORNERS,
    "chip_replaced": Topic.ONE_EYED_JACK,
    "colour_not_in_play": Topic.COLOURS,
}


@cache
def rulebook() -> tuple[Rule, ...]:
    """Every rule, in reading order."""
    return tuple(
        Rule(
            Topic(rule["topic"]),
            rule["chapter"],
            rule["title"],
            rule["text"],
            tuple(rule["questions"]),
            _diagram(rule["diagram"]) if "diagram" in rule else None,
        )
        for rule in read_data("rulebook.toml")["rules"]
    )


def rule_for(topic: Topic) -> Rule | None:
    """None only for `Topic.OFF_TOPIC`."""
    return next((rule for rule in rulebook() if rule.topic == topic), None)


def rule_for_warning(code: str) -> Rule | None:
    """The rule behind one of the referee's warning codes, or None for a code that has none."""
    return rule_for(_WARNING_TOPICS[code]) if code in _WARNING_TOPICS else None


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((RULES_FOLDER / name).read_text(encoding="utf-8"))


def _diagram(data: Mapping[str, Any]) -> Diagram:
    chips = {space: colour for colour in Colour for space in _spaces(data.get(colour.value, []))}
    # A line's middle space is never a corner, so it always holds a chip of the line's colour.
    lines = [Sequence(chips[five[2]], five) for five in map(_spaces, data.get("lines", []))]
    return Diagram(
        Space.parse(data.get("from", "A1")),
        Space.parse(data.get("to", "J10")),
        MappingProxyType(chips),
        _spaces(data.get("lit", [])),
        _spaces(data.get("barred", [])),
        tuple(lines),
        data.get("caption", ""),
    )


def _spaces(codes: list[str]) -> tuple[Space, ...]:
    return tuple(map(Space.parse, codes))
