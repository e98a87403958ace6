"""The numbers in a question, by what they count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from companion.answers.wording import NUMBER_WORDS, number_of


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
_TWO_PEOPLE = re.compile(
    r"\b(?:head to head|one on one|(?:both|pair) of us|us two|(?:just|only) us$|a couple(?! of))\b"
)
_ALONE = re.compile(r"\bwith (?:just |only )?(?:one|1) (?:person|player)$")
_THREE_PEOPLE = re.compile(r"\b(?:three way|trio|threesome)\b")
_GROUPS_OF = re.compile(r"\b(two|three|four|[2-4]) (two|three|four|five|six)e?s\b")
_COLOUR_THEN = r"(?:blue|green|red)(?: ,| and| vs| against)* "
_COLOURS_PLAYING = re.compile(rf"\b{_COLOUR_THEN}({_COLOUR_THEN})?(?:blue|green|red)\b")
_ONE_SEQUENCE = re.compile(r"\b(?:a single|first|(?<!in )a) (?:sequence|line|row|run|five|5)\b")
_SECOND_SEQUENCE = re.compile(
    r"\b(?:second|twice|double|a couple of (?:sequences|lines)|(?:that|for|as|it) (?:two|2)$)\b"
)

_ONE_PERSON = (
    "me|myself|i|wife|husband|partner|girlfriend|boyfriend|brother|sister|son|daughter|friend|mate|cousin|uncle|aunt"
    "|mum|mom|mummy|mommy|mother|dad|daddy|father|nan|nana|gran|granny|grandma|grandad|grandpa|neighbour|kid|child"
    "|grandson|granddaughter|grandchild|nephew|niece|auntie|flatmate|roommate|sam"
)
_SEVERAL = (
    "kids|children|friends|mates|cousins|others|brothers|sisters|sons|daughters|boys|girls|neighbours|adults|grown ups"
    "|grandkids|grandchildren|teenagers|guests|men|women|couples"
)
#: One entry in a list of people, such as "my wife" or "our three kids".
_PEOPLE = (
    rf"(?:(?:my|our|the|a|his|her) )?(?:(\w+) (?:other |of my )?({_SEVERAL})|((?:grand)?parents|twins)"
    rf"|(?:{_ONE_PERSON}))\b"
)
_COMPANY = re.compile(rf"\b{_PEOPLE}(?: (?:, )?(?:(?:and|plus|vs|against) )?{_PEOPLE})+")
#: Any word may be a name, where the sentence says that these are the players: "just Doris and me".
_PARTY = r"(?:me(?: , \w+)* and \w+|(?:\w+ , )*\w+ and (?:me|i))"
_NAMED = re.compile(
    rf"\b(?:just|only|for|there is) ({_PARTY})(?= playing| here| tonight| ,|$)"
    rf"|(?:^|, )({_PARTY}) (?:are )?playing(?= ,| how|$)"
)
_NOT_A_NAME = re.compile(r"\b(?:my|our|the|them|others|partner|teammate|everyone|friends|kids|family|so|ok|well|um)\b")
_COMING = r"comes?|coming|joins?|joined|joining|arrive[sd]?|arriving|(?:turn|show)(?:s|ed) up|on (?:the|their) way"
_GOING = (
    r"left|leaves?|leaving|(?:gone|went|going|goes) (?:home|to bed)|(?:drops?|dropped|sits?|sitting|sat) out|quits?"
)
#: Such as "two more are coming" and "Gran has gone to bed".
_CHANGE = re.compile(
    rf"\b(\w+)(?: more)?(?: of (?:us|them)| people| players?| person| friends?| guests?)?"
    rf"(?: (?:s|is|are|has|have|had to|just|now|will|might|wants? to))*"
    rf" (?:({_COMING})|{_GOING})\b(?! (?:in|over|of|with)\b)"
)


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
        # With "nine, made as five and then four more", it isn't plain which is the run.
        runs = {number for role, number in numbers if role is Role.CHIPS}
        chips = runs.pop() if len(runs) == 1 else None
        return cls(players, teams, sizes, last.get(Role.CARDS), chips, sequences, last.get(Role.GUESS))


def plain_role(words: Sequence[str], index: int) -> Role | None:
    """The role of the number at `index`, where the words after it leave no doubt."""
    after = " ".join(words[index + 1 : index + 4])
    if number_of(words[index]) == 1:
        return None
    if re.match(r"in(?:to)? \w+ (?:teams|sides)", after) and words[index - 1] != "of":
        return Role.PLAYERS
    if after.startswith("of us") and not {"against", "vs", "team"}.intersection(words):
        return Role.PLAYERS
    return Role.TEAMS if after.startswith(("teams of", "sides of")) else None


def _players(numbers: Sequence[tuple[Role, int]], text: str) -> int | None:
    counts = [number for role, number in numbers if role is Role.PLAYERS]
    said = counts[-1] if counts else None
    if counts and (change := _change(text)):
        # "Eight of us, but two left": the two may have been taken for a head count of their own.
        if counts == [abs(change)] or len(set(counts) - {abs(change)}) > 1:
            return said if len(counts) > 1 else None
        return counts[0] + change
    company, parts = _company(text)
    if company and (said in (None, company) or said in parts):
        # "Me and my partner" in a game of teams are two of the players, not all of them.
        return None if any(role in (Role.TEAMS, Role.TEAM_SIZE) for role, _ in numbers) else company
    if said is None:
        if _ALONE.search(text):
            return 1
        return 3 if _THREE_PEOPLE.search(text) else 2 if _TWO_PEOPLE.search(text) else None
    arriving = sum(number for role, number in numbers if role is Role.MORE_PLAYERS)
    return said + arriving - sum(number for role, number in numbers if role is Role.PLAYERS_LEAVING)


def _change(text: str) -> int:
    """How many come, less how many go, after a first head count."""
    change = 0
    for found in _CHANGE.finditer(text):
        if any(number_of(word) for word in text[: found.start()].split()):
            one = re.fullmatch(rf"{_ONE_PERSON}|someone|somebody|another", found[1]) and found[1] not in ("i", "me")
            change += (number_of(found[1]) or bool(one)) * (1 if found[2] else -1)
    return change


def _company(text: str) -> tuple[int | None, list[int]]:
    """The size of a list of the players, and the numbers within it: "me, Dad and our two kids"."""
    for found in _COMPANY.finditer(text):
        words = set(found[0].split())
        if (
            (words & {"me", "myself", "i"} or number_of(found[0].split()[0]))
            and words & {"and", "plus", "vs", "against"}
            and not _argue(text[found.end() :])
        ):
            entries = re.findall(rf"\b{_PEOPLE}", found[0].removesuffix(" , i"))
            counts = [number_of(count) if count else 2 if pair else 1 for count, _, pair in entries]
            sizes = [
                (count or 0) * (2 if entry[1] == "couples" else 1) for count, entry in zip(counts, entries, strict=True)
            ]
            # "Me and my sister and I have one line" names the asker twice.
            repeats = len(re.findall(r"\b(?:me|myself|i)\b", found[0].removesuffix(" , i"))[1:])
            if all(sizes):
                return sum(sizes) - repeats, [count for count in counts if count and count > 1]
    if (named := _NAMED.search(text)) and not _NOT_A_NAME.search(party := named[1] or named[2]):
        return len(re.findall(r"\w+", party)) - 1, []
    return None, []


def _argue(rest: str) -> bool:
    """Whether the people just listed are only those in the argument, who need not be all the players."""
    return bool(re.match(r" (?:are arguing|disagree|can not agree|were wondering)", rest))


def _sides(
    players: int | None, teams: int | None, sizes: tuple[int, ...], text: str
) -> tuple[int | None, int | None, tuple[int, ...]]:
    """Players, teams and team sizes, each filled in from the other two where they settle it."""
    if groups := _GROUPS_OF.search(text):
        teams, sizes = number_of(groups[1]), (NUMBER_WORDS[groups[2]],)
    elif (
        re.search(r"\b(?:boys|girls|men|women|kids|adults) (?:against|vs)\b", text)
        and len(parts := _company(text)[1]) > 1
    ):
        return sum(parts), len(parts), tuple(parts)
    if (pairs := _PAIRS.search(text)) and (count := number_of(pairs[1])) and not _company(text)[0]:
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
