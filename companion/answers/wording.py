"""Tidies a question into plain words, and notes the cards, spaces and colours that it names."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from companion.answers.rules import read_data
from companion.game import Card, Colour, Space, Suit

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBER_WORDS = {word: value for value, word in enumerate(_NUMBERS.split())} | {"eighteen": 18, "twenty": 20}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}

RANKS_SAID = (
    {word: str(value) for word, value in NUMBER_WORDS.items() if 2 <= value <= 10}
    | {str(value): str(value) for value in range(2, 11)}
    | {"jack": "J", "queen": "Q", "king": "K", "ace": "A", "j": "J", "q": "Q", "k": "K", "deuce": "2"}
)
_HEARD_RANKS = {"to": "2", "too": "2", "for": "4", "fore": "4", "ate": "8", "a": "A"}
_SUITS = {suit.name.lower()[:-1]: suit for suit in Suit} | {"hart": Suit.HEARTS, "spaid": Suit.SPADES}
_MENTION = re.compile(
    rf"\b(?:(?P<rank>{'|'.join(RANKS_SAID)}|(?:{'|'.join(_HEARD_RANKS)})(?= of))(?: of)? (?P<suit>{'|'.join(_SUITS)})s?"
    r"|(?P<code>(?:10|[2-9])[hdc]|[qk][shdc]|(?<=the )(?:10|[2-9])s|(?<=the )a[shdc])|(?P<space>[a-j](?:10|[1-9])))\b"
)
#: The reader sees one card for all, since which card it is never changes what is being asked.
_ANY_CARD = "queen of hearts"

_HEARD_NUMBERS = {"to": "two", "too": "two", "tree": "three", "for": "four", "fore": "four", "ate": "eight"}
_HEARD_NUMBERS |= dict.fromkeys(("sicks", "sick", "sics"), "six") | {"nein": "nine", "tin": "ten", "won": "one"}
_HEARD = "|".join(_HEARD_NUMBERS)
#: A word that sounds like a number is one only where no other reading makes sense: "can for people play".
_HEARD_NUMBER = re.compile(
    rf"\b(?:{_HEARD})(?= of us\b| in a row\b)"
    rf"|(?:(?<=\bcan )|(?<=\bwith )|(?<=\bfor )|(?<=\bdo )|(?<=\bonly )|(?<=\bare ))(?:{_HEARD})"
    r"(?= (?:people|players?|teams|chips|cards|sequences?)\b)"
    rf"|(?<=\bteams of )(?:{_HEARD})\b"
)

#: "Aren't the corners free?" asks the same as "are the corners free?".
_EXPECTING_YES = re.compile(
    r"(?:^|(?<=, )|(?<=\bbut )|(?<=\bso ))"
    r"(?:(is|are) not|(can|do|does|should) not(?= (?:i|you|we|they|he|she|it|the|a|an|my|our)\b))"
)
_FORBIDDEN = r"illegal|forbidden|banned|prohibited|against the rules|cheating|a foul|not allowed|disallowed"
_MISTAKEN = r"wrong|mistaken|incorrect|false|lying"
#: "Is it illegal to ..." and "is he wrong" are read as "is it allowed to ..." and "is he right", turned round.
_TURNED = re.compile(
    r"\b(?P<lead>(?:is|was|am|are|would) (?:it|that|this|he|she|i|we|they)(?: be)?(?: really| actually| considered)?) "
    rf"(?:(?P<forbidden>{_FORBIDDEN})|{_MISTAKEN})(?=$| ,| to | if | for | when | about )(?! , (?:can|may|do|is) )"
)


@dataclass(frozen=True)
class Wording:
    """A tidied question. A comma among its words stands for any break between clauses."""

    words: tuple[str, ...]
    #: The words ask the opposite of what was typed.
    turned: bool = False
    cards: tuple[Card, ...] = ()
    #: For each card or space code in the question, the spaces that it may mean.
    places: tuple[tuple[Space, ...], ...] = ()

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def colours(self) -> tuple[Colour, ...]:
        named = (word.removesuffix("s") for word in self.words)
        return tuple(dict.fromkeys(Colour(word) for word in named if word in tuple(Colour)))


def tidy(question: str, mend: Callable[[str], str] = str) -> Wording:
    """`mend` corrects the spelling of one word."""
    text = _replace_slips(_plain(question))
    text = _replace_slips(" ".join(map(mend, text.replace("'s", " s").replace("'", "").split())))
    cards: list[Card] = []
    places: list[tuple[Space, ...]] = []

    def note_mention(found: re.Match[str]) -> str:
        if found["space"]:
            space = Space.parse(found["space"])
            places.append((space,))
            cards.extend([space.card] if space.card else [])
            return _ANY_CARD if space.card else "corner"
        if found["code"]:
            card = Card.parse(found["code"])
        else:
            card = Card((RANKS_SAID | _HEARD_RANKS)[found["rank"]], _SUITS[found["suit"]])
        cards.append(card)
        places.extend([card.spaces] if card.spaces else [])
        return _ANY_CARD if card.spaces else card.name.lower()

    text = _join_numbers(_HEARD_NUMBER.sub(lambda m: _HEARD_NUMBERS[m[0]], _MENTION.sub(note_mention, text)))
    text = _EXPECTING_YES.sub(r"\1\2", text)
    text, turns = _TURNED.subn(lambda found: f"{found['lead']} {'allowed' if found['forbidden'] else 'right'}", text, 1)
    return Wording(tuple(text.split()), bool(turns), tuple(cards), tuple(places))


def number_of(word: str) -> int | None:
    return int(word) if word.isdecimal() else NUMBER_WORDS.get(word)


def _plain(question: str) -> str:
    """Lower-case ASCII words, with one comma for each break."""
    text = re.sub("[’‘`´]", "'", question)  # noqa: RUF001
    for suit in Suit:
        text = text.replace(suit.symbol, f" of {suit.name} ")
    text = re.sub(r"[–—…]| - ", " , ", text).replace("&", " and ").replace("+", " plus ")
    text = "".join(
        sign for sign in unicodedata.normalize("NFKD", text) if unicodedata.category(sign) not in ("Mn", "Cf")
    )
    text = re.sub(r"(?<=\d)(?:vs?|x)(?=\d)", " vs ", text.lower())
    text = re.sub(r"(?<=\d)p\b", " players", text)
    text = re.sub(r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{2})(?=\d)", " ", text)
    words = re.findall(r"[a-z0-9]+(?:'[a-z]+)?|,", re.sub(r"[.?!;:,\n][\s.?!;:,]*", " , ", text))
    return " ".join(words).strip(" ,")


def _replace_slips(text: str) -> str:
    pattern, meant = _slips()
    return pattern.sub(lambda found: meant[found[0]], text)


@cache
def _slips() -> tuple[re.Pattern[str], dict[str, str]]:
    tables = read_data("language.toml").values()
    meant = {slip: kept for table in tables for kept, slips in table.items() for slip in slips}
    longest_first = sorted(meant, key=len, reverse=True)
    return re.compile(rf"(?<![\w'])(?:{'|'.join(longest_first)})(?![\w'])"), meant


def _join_numbers(text: str) -> str:
    """Writes "a hundred and thirty five" as 135, so that every number is one word."""
    units = "|".join(word for word, value in NUMBER_WORDS.items() if 1 <= value <= 9)
    text = re.sub(
        rf"\b({'|'.join(_TENS)})(?: ({units}))?\b", lambda m: str(_TENS[m[1]] + NUMBER_WORDS.get(m[2], 0)), text
    )
    return re.sub(
        rf"\b(?:a |one )?hundred(?: (?:and )?(\d\d?|{units}))?\b",
        lambda m: str(100 + (number_of(m[1] or "") or 0)),
        text,
    )
