"""The printed board: colours, cards and spaces."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, Self

from assets import LAYOUT

SIDE = 10
COLUMNS = "ABCDEFGHIJ"
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_RANK_NAMES = {"J": "Jack", "Q": "queen", "K": "king", "A": "ace"}


class Colour(StrEnum):
    """A side's chips. Its value is the word that records and JSON use."""

    BLUE = "blue"
    GREEN = "green"
    RED = "red"

    @property
    def letter(self) -> str:
        """B, G or R, as in a board's rows."""
        return self.name[0]

    @classmethod
    def from_letter(cls, letter: str) -> "Colour | None":
        """The chip that a board's character stands for; None for an open, hidden or corner space."""
        return _BY_LETTER.get(letter)


_BY_LETTER = {colour.letter: colour for colour in Colour}


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"["SHDC".index(self)]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


class Card(NamedTuple):
    """A playing card. `str` gives its code, such as "10H"."""

    rank: str
    suit: Suit

    @classmethod
    def parse(cls, code: str) -> Self:
        text = code.strip().upper()
        if text[:-1] not in RANKS or text[-1] not in "SHDC":
            raise ValueError(f"{code!r} is not a card: write a rank and a suit, such as 10H or QC")
        return cls(text[:-1], Suit(text[-1]))

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    @property
    def name(self) -> str:
        """As people say it: "queen of clubs"."""
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {self.suit.name.lower()}"

    @property
    def symbol(self) -> str:
        """As it is printed: "Q♣"."""
        return self.rank + self.suit.symbol

    @property
    def spaces(self) -> "tuple[Space, ...]":
        """The card's two spaces. A Jack has none."""
        return tuple(space for space, card in _CARD_AT.items() if card == self)


class Space(NamedTuple):
    """A place on the board, counted from 0. `str` gives its code, such as "D7"."""

    row: int
    column: int

    @classmethod
    def parse(cls, code: str) -> Self:
        found = re.fullmatch(r"([A-J])(10|0?[1-9])", code.strip().upper())
        if not found:
            raise ValueError(f"there is no space {code[:20]!r}: columns run from A to J and rows from 1 to 10")
        return cls(int(found[2]) - 1, COLUMNS.index(found[1]))

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"

    @property
    def card(self) -> Card | None:
        """The card printed here; None on a corner."""
        return _CARD_AT.get(self)

    @property
    def is_corner(self) -> bool:
        return self in CORNERS

    @property
    def name(self) -> str:
        """As people say it: "the 7 of hearts", or "a corner"."""
        return f"the {self.card.name}" if self.card else "a corner"

    def distance(self, other: "Space") -> int:
        """The steps between two spaces, a diagonal step counting as one."""
        return max(abs(self.row - other.row), abs(self.column - other.column))


#: Every space, row 1 first.
SPACES = tuple(Space(row, column) for row in range(SIDE) for column in range(SIDE))
CORNERS = frozenset(space for space in SPACES if LAYOUT[space.row][space.column] == "**")
_CARD_AT = {space: Card.parse(LAYOUT[space.row][space.column]) for space in SPACES if space not in CORNERS}
#: The 48 cards that the board prints, by suit and rank.
CARDS = tuple(Card(rank, suit) for suit in Suit for rank in RANKS if rank != "J")

Chips = Mapping[Space, Colour]


def chips_of(board: Iterable[str]) -> dict[Space, Colour]:
    """The chips in a board's ten strings. Whatever lies on a corner is left out."""
    rows = list(board)
    if len(rows) != SIDE or any(len(row) != SIDE for row in rows):
        raise ValueError("a board is ten strings of ten characters")
    return {space: colour for space in _CARD_AT if (colour := Colour.from_letter(rows[space.row][space.column]))}


def board_of(chips: Chips, hidden: Iterable[Space] = ()) -> list[str]:
    """Ten strings, row 1 first: B, G or R for a chip, "*" for a corner, "?" where hidden and "." where open."""
    marks = dict.fromkeys(hidden, "?") | {space: colour.letter for space, colour in chips.items()}
    marks |= dict.fromkeys(CORNERS, "*")
    return ["".join(marks.get(Space(row, column), ".") for column in range(SIDE)) for row in range(SIDE)]


def as_drawn(space: Space, quarter_turns: int) -> tuple[int, int]:
    """The column and row at which a space appears on a turned board."""
    x, y = space.column, space.row
    for _ in range(quarter_turns):
        x, y = SIDE - 1 - y, x
    return x, y
