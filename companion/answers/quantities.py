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
    PLAYERS_LEAVING = "L"


_PAIRS = re.compile(r"\b(\w+) (?:couples|pairs)\b")
_IN_PAIRS = re.compile(r"\b(?:in|as|into) (?:pairs|couples|twos)\b|\bdoubles\b")
_A_SIDE = re.compile(r"\ba side\b")
_TWO_PEOPLE = re.compile(r"\b(?:head to head|one on one|both of us|us two|a couple(?! of))\b")
_ALONE = re.compile(r"\bwith (?:just |only )?(?:one|1) (?:person|player)$")
_THREE_PEOPLE = re.compile(r"\b(?:three way|trio)\b")
_ARRIVING = re.compile(
    r"\b(\w+) more (?:\w+ )?(?:comes?|coming|joins?|joining|arrives?|turns? up|turned up|shows? up)\b"
)
_COLOUR_THEN = r"(?:blue|green|red)(?: ,| and| vs| against)* "
_COLOURS_PLAYING = re.compile(rf"\b{_COLOUR_THEN}({_COLOUR_THEN})?(?:blue|green|red)\b")
_ONE_SEQUENCE = re.compile(r"\b(?:a single|first|(?<!in )a) (?:sequence|line|row|run|five|5)\b")
_SECOND_SEQUENCE = re.compile(r"\b(?:second|twice|double)\b")

_ONE_PERSON = (
    "me|myself|i|wife|husband|partner|girlfriend|boyfriend|brother|sister|son|daughter|friend|mate|cousin|uncle|aunt"
    "|mum|mom|mummy|mommy|mother|dad|daddy|father|nan|nana|gran|granny|grandma|grandad|grandpa|neighbour|kid|child"
)
_SEVERAL = "kids|children|friends|mates|cousins|others|brothers|sisters|sons|daughters|boys|girls|neighbours|adults"
#: One entry in a list of people, such as "my wife" or "our three kids".
_PEOPLE = (
    rf"(?:(?:my|our|the|a|his|her) )?(?:(\w+) (?:other |of my )?(?:{_SEVERAL})|(parents|twins)|(?:{_ONE_PERSON}))\b"
)
_COMPANY = re.compile(rf"\b{_PEOPLE}(?: (?:, )?(?:(?:and|plus|vs|against) )?{_PEOPLE})+")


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
        players, teams, sizes = _sides(_players(numbers, text), last.get(Role.TEAMS), sizes, text)
        sequences = last.get(Role.SEQUENCES)
        if sequences is None:
            sequences = 2 if _SECOND_SEQUENCE.search(text) else 1 if _ONE_SEQUENCE.search(text) else None
        return cls(players, teams, sizes, last.get(Role.CARDS), last.get(Role.CHIPS), sequences, last.get(Role.GUESS))


def plain_role(words: Sequence[str], index: int) -> Role | None:
    """The role of the number at `index`, where the words after it leave no doubt."""
    after = " ".join(words[index + 1 : index + 4])
    if number_of(words[index]) == 1:
        return None
    if after.startswith("of us") and not {"against", "vs", "team"}.intersection(words):
        return Role.PLAYERS
    return Role.TEAMS if after.startswith(("teams of", "sides of")) else None


def _players(numbers: Sequence[tuple[Role, int]], text: str) -> int | None:
    said = dict(numbers).get(Role.PLAYERS)
    company, parts = _company(text)
    if company and (said in (None, company) or said in parts):
        # "Me and my partner" in a game of teams are two of the players, not all of them.
        return None if any(role in (Role.TEAMS, Role.TEAM_SIZE) for role, _ in numbers) else company
    if said is None:
        if _ALONE.search(text):
            return 1
        return 3 if _THREE_PEOPLE.search(text) else 2 if _TWO_PEOPLE.search(text) else None
    arriving = sum(number for role, number in numbers if role is Role.MORE_PLAYERS)
    if not arriving and (more := _ARRIVING.search(text)):
        arriving = number_of(more[1]) or 0
    return said + arriving - sum(number for role, number in numbers if role is Role.PLAYERS_LEAVING)


def _company(text: str) -> tuple[int | None, list[int]]:
    """The size of a list of people that the asker is in, and the numbers within it: "me, Dad and our two kids"."""
    for found in _COMPANY.finditer(text):
        words = set(found[0].split())
        if (
            words & {"me", "myself", "i"}
            and words & {"and", "plus", "vs", "against"}
            and not _argue(text[found.end() :])
        ):
            entries = re.findall(rf"\b{_PEOPLE}", found[0].removesuffix(" , i"))
            sizes = [number_of(count) if count else 2 if pair else 1 for count, pair in entries]
            # "Me and my sister and I have one line" names the asker twice.
            repeats = len(re.findall(r"\b(?:me|myself|i)\b", found[0].removesuffix(" , i"))) - 1
            if all(sizes):
                return sum(filter(None, sizes)) - repeats, [size for size in sizes if size and size > 1]
    return None, []


def _argue(rest: str) -> bool:
    """Whether the people just listed are only those in the argument, who need not be all the players."""
    return bool(re.match(r" (?:are arguing|disagree|can not agree|were wondering)", rest))


def _sides(
    players: int | None, teams: int | None, sizes: tuple[int, ...], text: str
) -> tuple[int | None, int | None, tuple[int, ...]]:
    """Players, teams and team sizes, each filled in from the other two where they settle it."""
    if (pairs := _PAIRS.search(text)) and (count := number_of(pairs[1])):
        # "Can eight split into four pairs" gives the teams. "Four couples" alone are just eight people.
        if players not in (None, count):
            return players, count, (2,)
        return (2 * count, count, (2,)) if teams == count or "pairs" in pairs[0] else (2 * count, teams, sizes)
    if not sizes and _IN_PAIRS.search(text):
        sizes = (2,)
    if teams is None:
        if len(sizes) > 1:
            teams = len(sizes)
        elif players and sizes and sizes[0] and players % sizes[0] == 0:
            teams = players // sizes[0]
        elif players is None and sizes and _A_SIDE.search(text):
            teams = 2
        elif players is None and (colours := _COLOURS_PLAYING.search(text)):
            teams = 3 if colours[1] else 2
    if players is None and teams and sizes:
        players = sum(sizes) if len(sizes) == teams else teams * sizes[0]
    return players, teams, sizes
