"""Tidies a question into plain words, and notes the cards, spaces and colours that it names."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from companion.answers.names import MARK
from companion.answers.polarity import straighten
from companion.answers.rules import read_data
from companion.game import Card, Colour, Space, Suit

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS += " seventeen eighteen nineteen twenty"
NUMBER_WORDS = {word: value for value, word in enumerate(_NUMBERS.split())}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}

RANKS_SAID = (
    {word: str(value) for word, value in NUMBER_WORDS.items() if 2 <= value <= 10}
    | {str(value): str(value) for value in range(2, 11)}
    | {"jack": "J", "queen": "Q", "king": "K", "ace": "A", "j": "J", "q": "Q", "k": "K", "deuce": "2"}
)
_HEARD_RANKS = {"to": "2", "too": "2", "for": "4", "fore": "4", "ate": "8", "a": "A"}
_SUITS = {suit.name.lower()[:-1]: suit for suit in Suit} | {"hart": Suit.HEARTS, "spaid": Suit.SPADES}
_MENTION = re.compile(
    rf"\b(?:(?P<rank>{'|'.join(RANKS_SAID)}|(?:{'|'.join(_HEARD_RANKS)})(?= of))(?:e?s(?= of))?(?: of)?"
    rf" (?P<suit>{'|'.join(_SUITS)})s?"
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

#: In "has blue one yet", dictation has misheard "won".
_HEARD_WIN = re.compile(r"\b((?:has|have) (?:blue|green|red|we|anyone|anybody|player_\w+)) one(?= yet$| the game|$)")
_MARKED = re.compile(r"\b(card|space|player)_(\w+)")
#: The reader sees one name for all, as it does one card.
ANY_NAME = "sam"


@dataclass(frozen=True)
class Wording:
    """A tidied question. A comma among its words stands for any break between clauses."""

    #: Each card, space and player is one word in it, such as card_7H, space_D6 or player_2.
    marked: str
    #: It asks the opposite of what was typed.
    turned: bool = False

    @cached_property
    def text(self) -> str:
        """As the reader sees it."""
        return _MARKED.sub(_unmark, self.marked)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(self.text.split())

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those named, and those printed on the spaces named."""
        named = ((kind, code) for kind, code in _MARKED.findall(self.marked) if kind != "player")
        cards = (Card.parse(code) if kind == "card" else Space.parse(code).card for kind, code in named)
        return tuple(card for card in cards if card)

    @property
    def colours(self) -> tuple[Colour, ...]:
        named = (word.removesuffix("s") for word in self.words)
        return tuple(dict.fromkeys(Colour(word) for word in named if word in tuple(Colour)))


def tidy(question: str, mend: Callable[[str], str] = str) -> Wording:
    """`mend` corrects the spelling of one word. The question's names may have been marked by `mark_names`."""
    words = _replace_slips(_plain(question)).replace("'s", " s").replace("'", "").split()
    text = _replace_slips(" ".join(word if word == MARK else mend(word) for word in words))
    text = _MENTION.sub(_mark, re.sub(rf"\b{MARK} (\w+)", r"player_\1", text))
    text = _HEARD_WIN.sub(r"\1 won", text)
    return Wording(*straighten(_join_numbers(_HEARD_NUMBER.sub(lambda heard: _HEARD_NUMBERS[heard[0]], text))))


def fold(text: str) -> str:
    """Lower case, without accents, and with one kind of apostrophe and of gap."""
    text = unicodedata.normalize("NFKD", re.sub("[’‘`´]", "'", text))  # noqa: RUF001
    text = "".join(sign for sign in text if unicodedata.category(sign) not in ("Mn", "Cf"))
    return re.sub(r"[^\S\n]+", " ", text.casefold())


def _mark(found: re.Match[str]) -> str:
    if found["space"]:
        return f"space_{Space.parse(found['space'])}"
    if found["code"]:
        return f"card_{Card.parse(found['code'])}"
    return f"card_{Card((RANKS_SAID | _HEARD_RANKS)[found['rank']], _SUITS[found['suit']])}"


def _unmark(found: re.Match[str]) -> str:
    kind, code = found.groups()
    if kind == "player":
        return ANY_NAME
    if kind == "space":
        return "corner" if Space.parse(code).is_corner else _ANY_CARD
    return _ANY_CARD if Card.parse(code).spaces else Card.parse(code).name.lower()


def number_of(word: str) -> int | None:
    return int(word) if word.isdecimal() else NUMBER_WORDS.get(word)


def _plain(question: str) -> str:
    """Lower-case ASCII words, with one comma for each break."""
    text = fold(question.replace("…", " , "))
    for suit in Suit:
        text = text.replace(suit.symbol, f" of {suit.name.lower()} ")
    text = re.sub(r"(?<=\d) ?[-–:] ?(?=\d)", " to ", text)
    text = re.sub(r"[–—]| - ", " , ", text).replace("&", " and ").replace("+", " plus ").replace("=", " is ")
    text = re.sub(r"(?<=\d)(?:vs?|x)(?=\d)", " vs ", text)
    text = re.sub(r"(?<=\d)p\b", " players", text)
    text = re.sub(r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{2})(?=\d)", " ", text)
    words = re.findall(r"[a-z0-9]+(?:'[a-z]+)?|'s\b|,", re.sub(r"[.?!;:,\n][\s.?!;:,]*", " , ", text))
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
