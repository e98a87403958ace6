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
        r"|row (?:number )?(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)(?! sequences)"
        r"|(?<=along the )(?:top|bottom)"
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
        fitting = (ideas for ideas, source in _sources("ideas").items() if _whole(source).match(marked, at))
        matches = ((way.match(marked, at), ideas) for ideas in fitting for way in _ways(ideas))
        plain = "break" if word == "," else "number" if number_of(word) is not None or word in ZEROS else "unknown"
        ends = ((found.end(), _heeds_context(found.re), ideas) for found, ideas in matches if found)
        end, _, ideas = max(ends, key=lambda match: match[:2], default=(at + len(word), False, plain))
        yield from (Token(idea, marked[at:end]) for idea in ideas.split())
        at = end + 1


def other_senses(token: Token) -> list[Token]:
    senses = (idea for idea, source in _sources("senses").items() if _whole(source).fullmatch(token.text))
    return [Token(idea, token.text) for idea in senses if idea != token.idea]


@cache
def known_ideas() -> frozenset[str]:
    return frozenset(" ".join([*_sources("ideas"), *_sources("senses")]).split()) | {"plural"}


@cache
def known_words() -> frozenset[str]:
    """So that a rare one isn't taken for a typo."""
    return frozenset(re.findall(r"(?<![\w\\])[a-z]{3,}(?=[|)])", "|".join(_sources("ideas").values())))


@cache
def _sources(table: str) -> Mapping[str, str]:
    """Each entry of the table as a plain regular expression."""
    data = read_data("position.toml")
    sources = {}
    for ideas, entry in ((_SLOTS if table == "ideas" else {}) | data[table]).items():
        source = re.sub(r"\s*\n\s*", "", re.sub(r"\{([a-z]+)\}", lambda piece: data["pieces"][piece[1]], entry))
        sources[ideas] = re.sub(
            r"<([a-z ]+)>", lambda verbs: f"(?:{'|'.join(map(_inflected, verbs[1].split()))})", source
        )
    return sources


@cache
def _whole(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{source})(?= |$)")


@cache
def _ways(ideas: str) -> list[re.Pattern[str]]:
    """Its alternatives apart, since the whole matches the first that fits, and not the longest."""
    return list(map(_whole, _alternatives(_sources("ideas")[ideas])))


def _heeds_context(way: re.Pattern[str]) -> bool:
    return "(?<=" in way.pattern or way.pattern.count("(?=") > 1


def _inflected(verb: str) -> str:
    """Its regular forms, and a few that nobody would write."""
    if re.search("[^aeiou]y$", verb):
        return f"{verb}|{verb[:-1]}ies|{verb[:-1]}ied|{verb}ing"
    stems = [verb.removesuffix("e"), *([verb + verb[-1]] if re.search("[^aeiou][aeiou][bgnpt]$", verb) else [])]
    third = verb + ("es" if verb.endswith(("s", "h", "o")) else "s")
    return "|".join([verb, third, *(stem + ending for stem in stems for ending in ("ed", "ing"))])


def _alternatives(source: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for at, sign in enumerate(source):
        depth += (sign == "(") - (sign == ")")
        if sign == "|" and not depth:
            parts.append(source[start:at])
            start = at + 1
    return [*parts, source[start:]]
