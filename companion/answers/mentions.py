"""Splits a tidied question into words, and finds what could fill a slot: a side, a card, a number, an area."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from companion.answers.rules import read_data
from companion.answers.tidying import NUMBER_WORDS, number_of
from companion.game import Card, Colour, Space, Suit

#: The model sees one card and one name for all, since which it is never changes what is being asked.
ANY_CARD = "queen of hearts"
ANY_NAME = "sam"
#: The value of a party who could be anyone.
UNKNOWN = "someone"
#: That of "he" or "she", where the question has named nobody.
OTHER = "another"

_COURT = {"jack": 11, "queen": 12, "king": 13, "ace": 14}
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth"
_ORDINALS = {word: place for place, word in enumerate(_PLACES.split(), 1)}
#: Words that may stand for a number, if the model says that they do.
_COUNTING = _COURT | _ORDINALS | {"single": 1} | dict.fromkeys(("twice", "double", "both", "couple", "pair"), 2)
_RANKS = (
    {said: str(value) for word, value in NUMBER_WORDS.items() if 2 <= value <= 10 for said in (word, str(value))}
    | {said: word[0].upper() for word in _COURT for said in (word, word[0])}
    | {"deuce": "2"}
)
_SUITS = {suit.name.lower()[:-1]: suit for suit in Suit}
_CARD = (
    rf"(?P<rank>(?!a (?!of)){'|'.join(_RANKS)})(?:e?s(?= of))?(?: of)? (?P<suit>{'|'.join(_SUITS)})s?"
    r"|(?P<code>(?:10|[2-9])[hdc]|[qk][shdc]|(?<=the )(?:10|[2-9])s|(?<=the )a[shdc])"
)
_PLACE = re.compile(rf"(?:(?:{_CARD})(?: at (?P<at>[a-j]\d\d?)\b)?|(?:corner at )?(?P<space>[a-j](?:10|[1-9])))(?!\S)")


class Word(NamedTuple):
    """A word, or the few that make one mention."""

    #: As the model reads it.
    text: str
    #: "party", "place", "number", "area", "way" or "bound", or "" for a plain word.
    kind: str = ""
    value: str = ""


def words_of(text: str) -> list[Word]:
    return list(_scan(text))


def _scan(text: str) -> Iterator[Word]:
    at, named = 0, OTHER
    while at < len(text):
        word, said = _mention(text, at) or _word(text, at, named)
        named = said if said.startswith("@") or said in tuple(Colour) else named
        at += len(said) + 1
        yield word


def _mention(text: str, at: int) -> tuple[Word, str] | None:
    if found := _PLACE.match(text, at):
        code = found["space"] or found["at"]
        if code and re.fullmatch(r"[a-j](?:10|[1-9])", code):
            space = Space.parse(code)
            return Word("corner" if space.is_corner else ANY_CARD, "place", f"at {space}"), found[0]
        card = Card.parse(found["code"]) if found["code"] else Card(_RANKS[found["rank"]], _SUITS[found["suit"]])
        return Word(ANY_CARD if card.spaces else card.name.lower(), "place", str(card)), found[0]
    for kind, value, pattern in _phrases():
        if found := pattern.match(text, at):
            said = next(filter(None, found.groups()), "")
            return Word(found[0], kind, value.replace("#", str(number_of(said) or _ORDINALS.get(said) or said))), found[
                0
            ]
    return None


def _word(text: str, at: int, named: str) -> tuple[Word, str]:
    said, _, rest = text[at:].partition(" ")
    if said.startswith("@"):
        whole_side = re.match(r"s (?:team|side|lot|partner|teammate)\b", rest)
        return Word(ANY_NAME, "party", f"side {said}" if whole_side else said), said
    if said in ("he", "she", "his", "her", "him"):
        return Word(said, "party", named), said
    number = _COUNTING.get(said, number_of(said))
    is_number = number is not None and number < 1000 and not rest.startswith("eyed")
    return Word(said, "number", str(number)) if is_number else Word(said), said


@cache
def _phrases() -> list[tuple[str, str, re.Pattern[str]]]:
    return [
        (kind, value, re.compile(rf"(?:{pattern})(?!\S)"))
        for kind, patterns in read_data("language.toml")["mentions"].items()
        for value, pattern in patterns.items()
    ]
