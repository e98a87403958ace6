"""The numbers in a question, by what they count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from companion.answers.wording import number_of


class Role(StrEnum):
    """What a number counts. Its value marks such a number in the phrasings, as in "can {P} play"."""

    NOTHING = "-"
    PLAYERS = "P"
    MORE_PLAYERS = "+"
    TEAMS = "T"
    TEAM_SIZE = "S"
    CARDS = "C"
    CHIPS = "K"
    SEQUENCES = "Q"
    #: A guess at the claim's own number, as in "are there 104 cards".
    GUESS = "N"


_PAIRS = re.compile(r"\b(\w+) (?:couples|pairs)\b")
_IN_PAIRS = re.compile(r"\b(?:in|as|into) (?:pairs|couples|twos)\b|\bdoubles\b")
_ONE_OTHER = r"(?:my|a|one) (?!kids|children|parents|friends|\w+s\b)\w+"
_TWO_PEOPLE = re.compile(
    rf"\b(?:(?:me|i) (?:and|vs|against) {_ONE_OTHER}|my \w+ and (?:i|me)|head to head|one on one|both of us|a couple)\b"
    r"(?! (?:and|vs|against|of|, my)\b)"
)
_THREE_PEOPLE = re.compile(rf"\bme (?:, |and )?{_ONE_OTHER} (?:, )?and (?:my )?\w+|\bthree way\b|\btrio\b")
_ME_AND_OTHERS = re.compile(r"\b(?:me|myself) (?:and|plus) (?:my )?(\w+) (?:other|friend|kid|mate|child|cousin|more)")
_ONE_SEQUENCE = re.compile(r"\b(?:a single|first|a) (?:sequence|line|row|run)\b")
_SECOND_SEQUENCE = re.compile(r"\b(?:second|twice|double|another)\b")


@dataclass(frozen=True)
class Quantities:
    """None, or empty, where the question doesn't say."""

    players: int | None = None
    teams: int | None = None
    #: One size for "teams of 3", and each team's for "3 against 2".
    team_sizes: tuple[int, ...] = ()
    cards: int | None = None
    chips: int | None = None
    sequences: int | None = None
    guess: int | None = None

    @classmethod
    def gather(cls, numbers: Sequence[tuple[Role, int]], text: str) -> Self:
        """Adds what `text` says without a number, and what follows from the rest: three pairs are six players."""
        # The last of a kind is the one asked about: "we usually play with four, but what about five?"
        last = dict(numbers)
        sizes = tuple(number for role, number in numbers if role is Role.TEAM_SIZE)
        players, teams = last.get(Role.PLAYERS), last.get(Role.TEAMS)
        if players is not None:
            players += sum(number for role, number in numbers if role is Role.MORE_PLAYERS)
        if (pairs := _PAIRS.search(text)) and (count := number_of(pairs[1])):
            players, teams, sizes = 2 * count, count, (2,)
        elif _IN_PAIRS.search(text):
            sizes = sizes or (2,)
        if (others := _ME_AND_OTHERS.search(text)) and (count := number_of(others[1])):
            players = count + 1
        if len(sizes) > 1 and teams is None:
            teams = len(sizes)
        if players is None and teams and sizes:
            players = sum(sizes) if len(sizes) == teams else teams * sizes[0]
        if players is None and teams is None:
            players = 3 if _THREE_PEOPLE.search(text) else 2 if _TWO_PEOPLE.search(text) else None
        if teams is None and players and sizes and sizes[0] and players % sizes[0] == 0:
            teams = players // sizes[0]
        sequences = last.get(Role.SEQUENCES)
        if sequences is None:
            sequences = 2 if _SECOND_SEQUENCE.search(text) else 1 if _ONE_SEQUENCE.search(text) else None
        return cls(players, teams, sizes, last.get(Role.CARDS), last.get(Role.CHIPS), sequences, last.get(Role.GUESS))
