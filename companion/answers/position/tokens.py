"""Cuts a tidied question into ideas, by the words of assets/rules/position.toml."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from companion.answers.rules import read_data
from companion.answers.wording import NUMBER_WORDS, number_of

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
ZEROS = ("nil", "nothing", "nought", "zip")
NUMERAL = "|".join([r"\d+", *NUMBER_WORDS, *ZEROS])

_NTH = rf"(?:{'|'.join(ORDINALS)}|\d+ ?(?:st|nd|rd|th))"
#: Those whose words carry a value, which the query reads from the token's text.
_SLOTS = {
    "side": r"(?:blue|green|red)s?|player_\d+",
    "place": r"(?:card|space)_\w+",
    "row": (
        rf"(?:very )?(?:top|bottom) (?:row|line|edge)|(?<=the ){_NTH} row(?: down| from the (?:top|bottom))?"
        r"|row (?:number )?(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)|(?<=along the )(?:top|bottom)"
    ),
    "column": (
        r"(?:down the )?(?:far )?(?:left|right)(?: ?most| hand)? (?:column|edge)"
        r"|(?<=down the )(?:left|right)(?: hand)?(?: side)?"
        rf"|(?:{_NTH}|last) column(?: from the (?:left|right))?|column (?:a(?! sequence| line)|[b-j]|\d+)|[b-h] column"
    ),
    "one_corner": r"(?:top|bottom|upper|lower) (?:left|right)(?: hand)?(?: corner)?",
}


class Token(NamedTuple):
    idea: str
    text: str


def tokens(marked: str) -> Iterator[Token]:
    """A word that isn't known has the idea "unknown"."""
    at = 0
    while at < len(marked):
        word = marked[at:].split(" ", 1)[0]
        fitting = ((ideas, ways) for ideas, (any_way, ways) in _patterns().items() if any_way.match(marked, at))
        matches = ((found.end(), ideas) for ideas, ways in fitting for way in ways if (found := way.match(marked, at)))
        plain = "break" if word == "," else "number" if number_of(word) is not None or word in ZEROS else "unknown"
        end, ideas = max(matches, key=lambda match: match[0], default=(at + len(word), plain))
        yield from (Token(idea, marked[at:end]) for idea in ideas.split())
        at = end + 1


@cache
def known_ideas() -> frozenset[str]:
    return frozenset(" ".join(_patterns()).split()) | {"plural"}


@cache
def _patterns() -> Mapping[str, tuple[re.Pattern[str], list[re.Pattern[str]]]]:
    """Each whole, for speed, and in its alternatives, since a whole matches the first and not the longest."""
    data = read_data("position.toml")
    patterns = {}
    for ideas, source in (_SLOTS | data["ideas"]).items():
        filled = re.sub(r"\{([a-z]+)\}", lambda piece: data["pieces"][piece[1]], re.sub(r"\s*\n\s*", "", source))
        whole, *ways = (re.compile(rf"(?:{way})(?= |$)") for way in (filled, *_alternatives(filled)))
        patterns[ideas] = whole, ways
    return patterns


def _alternatives(source: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for at, sign in enumerate(source):
        depth += (sign == "(") - (sign == ")")
        if sign == "|" and not depth:
            parts.append(source[start:at])
            start = at + 1
    return [*parts, source[start:]]
