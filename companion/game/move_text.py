"""From a line's words to a move, which may name a card in place of its space."""

import re
from dataclasses import dataclass

from companion.game.board import RANKS, Card, Colour, Space, Suit
from companion.game.game import Game
from companion.game.moves import IllegalMove, Move, Pass, Pick, Place, Remove
from companion.game.sequences import LENGTH

FORMS = '"blue D7", "blue removes D7" or "blue passes"'

_COLOURS = {word: colour for colour in Colour for word in (colour.value, colour.value[0])}
_PLACING = {"places", "place", "placed", "plays", "play", "played", "puts", "put", "covers", "covered"}
_REMOVING = {"removes", "remove", "removed", "takes", "take", "took"}
_PASSING = {"passes", "pass", "passed"}
_FILLERS = {"on", "at", "the", "off", "from", "with", "chip", "card"}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {rank.lower(): rank for rank in RANKS} | dict(zip(_RANK_WORDS.split(), RANKS, strict=True)) | {"t": "10"}
_SUITS = {
    word: suit
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True)
    for word in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], suit.symbol, outline)
}
_CARD = re.compile(rf"({'|'.join(_RANKS)}) ?(?:of )?({'|'.join(_SUITS)})")
_JACK = re.compile(r"(?:a )?(?:(?:one|two|1|2) eyed |wild )?(?:jack|j)|wild")
_SPACE = re.compile(r"[a-z]\d+")


@dataclass(frozen=True)
class CardMove:
    """A move that names a card. Only the position can tell which of its two spaces is meant."""

    kind: type[Place] | type[Remove]
    colour: Colour
    card: Card

    def resolve(self, game: Game) -> Move:
        """Raises ValueError unless exactly one space fits."""
        fitting, reasons = [], []
        for move in (self.kind(self.colour, space) for space in self.card.spaces):
            try:
                game.copy().push(move)
            except IllegalMove as error:
                reasons.append(str(error))
            else:
                fitting.append(move)
        if not fitting:
            raise ValueError("; ".join(dict.fromkeys(reasons)))
        if len(fitting) > 1:
            one, other = fitting
            raise ValueError(f'the {self.card.name} could be {one.space} or {other.space}: write "{one}" or "{other}"')
        return fitting[0]


def colour_of(word: str) -> Colour:
    if word not in _COLOURS:
        raise ValueError(f"{word[:20]!r} is not a colour: the sides are blue, green or red")
    return _COLOURS[word]


def is_colour(word: str) -> bool:
    return word in _COLOURS


def move_of(words: list[str]) -> Move | CardMove:
    """Takes lower-case words. Raises ValueError."""
    match [word for word in words if word not in _FILLERS]:
        case ["pick", *codes]:
            if len(codes) != LENGTH:
                raise ValueError(f"a pick names {LENGTH} spaces, not {len(codes)}")
            return Pick(tuple(Space.parse(code.upper()) for code in codes))
        case [side, verb] if verb in _PASSING:
            return Pass(colour_of(side))
        case [side, verb, *where] if where and verb in _PLACING | _REMOVING:
            move = _aimed(Remove if verb in _REMOVING else Place, side, where)
        case [side, *where] if where:
            move = _aimed(Place, side, where)
        case _:
            move = None
    if move is None:
        raise ValueError(f"{' '.join(words)[:40]!r} is not a move: write one a line, such as {FORMS}")
    return move


def _aimed(kind: type[Place] | type[Remove], side: str, where: list[str]) -> Move | CardMove | None:
    """`where` is a space, a card, or a space with the card that was played."""
    codes = [word for word in where if _SPACE.fullmatch(word)]
    rest = " ".join(word for word in where if word not in codes)
    card = Card(_RANKS[found[1]], _SUITS[found[2]]) if (found := _CARD.fullmatch(rest)) else None
    is_jack = bool(_JACK.fullmatch(rest) or (card and not card.spaces))
    if not codes and is_jack:
        colour_of(side)
        raise ValueError("a Jack has no space of its own: name the space, or the card that is printed there")
    if not codes and card:
        return CardMove(kind, colour_of(side), card)
    if len(where) == 1:
        return kind(colour_of(side), Space.parse(where[0].upper()))
    if len(codes) != 1 or not (card or is_jack):
        return None
    move = kind(colour_of(side), Space.parse(codes[0].upper()))
    if card and not is_jack and move.space.card != card:
        one, other = card.spaces
        raise ValueError(f"{move.space} is {move.space.name}, and the {card.name} is on {one} and {other}")
    return move
