"""The particular things that a question can be about, and the ways round in which it can ask."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from companion.answers.reply import Asks, Choice
from companion.answers.rules import Topic, read_data
from companion.game import Space


class Stance(StrEnum):
    """What a question wants of its claim."""

    YES = auto()
    NO = auto()
    #: Yes if the question's numbers, or the board, bear the claim out.
    FITS = auto()
    #: The same, asked the other way round.
    MISFITS = auto()
    COUNT = auto()
    #: An explanation, with no verdict.
    OPEN = auto()

    @property
    def opposite(self) -> "Stance":
        pairs = {Stance.YES: Stance.NO, Stance.FITS: Stance.MISFITS}
        return (pairs | {second: first for first, second in pairs.items()}).get(self, self)


@dataclass(frozen=True)
class Claim:
    """An entry of assets/rules/claims.toml, which explains the fields."""

    name: str
    topic: Topic
    ruling: str
    question: str | None
    number: int | None
    nearest: Topic | None
    grounds: str | None
    unless: str | None
    otherwise: str | None
    only_one: str | None


@dataclass(frozen=True)
class Finding:
    """What the numbers or the board make of a claim. `holds` and `count` are None where they don't settle it."""

    text: str
    holds: bool | None = None
    count: int | None = None
    spaces: tuple[Space, ...] = ()
    private: bool = False
    asks: Asks | None = None
    choices: tuple[Choice, ...] = ()


@cache
def claims() -> Mapping[str, Claim]:
    return {
        name: Claim(
            name,
            Topic(entry["topic"]),
            entry["ruling"],
            entry.get("question"),
            entry.get("number"),
            Topic(entry["nearest"]) if "nearest" in entry else None,
            entry.get("grounds"),
            entry.get("unless"),
            entry.get("otherwise"),
            entry.get("only_one"),
        )
        for name, entry in read_data("claims.toml").items()
    }
