"""The places that a question names. Top and left are as the app draws the board, with row 1 at the top."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.answers.position.query import Query, Spot
from companion.answers.position.tokens import ORDINALS, Token
from companion.answers.wording import number_of
from companion.game import CORNERS, SPACES, Card, Space
from companion.game.board import COLUMNS, SIDE


def spots_in(reading: Sequence[Token], pointed: Sequence[Space]) -> list[Spot]:
    """A tap on one of a card's spaces narrows the card to that space."""
    spots = [_spot(token) for token in reading if token.idea in ("place", "row", "column", "one_corner")]
    ideas = [token.idea for token in reading]
    if "beside" in ideas and {"corner", "one_corner"}.intersection(ideas[ideas.index("beside") :]):
        named = next((spot for spot in spots if spot.kind == "corner"), None)
        corners = named.spaces if named else CORNERS
        near = tuple(space for space in SPACES if any(space.distance(corner) == 1 for corner in corners))
        area = Spot("area", f"the spaces next to {named.name if named else 'a corner'}", near)
        spots = [*(spot for spot in spots if spot is not named), area]
    return [_narrowed(spot, pointed) for spot in dict.fromkeys(spots)]


def card_spot(card: Card) -> Spot:
    return Spot("card", f"the {card.name}", card.spaces, card)


def space_name(space: Space) -> str:
    """Tells a space from its twin: "the 7 of hearts in row 6"."""
    if space.card is None:
        return f"the {'bottom' if space.row else 'top'} {'right' if space.column else 'left'} corner"
    twin = next(other for other in space.card.spaces if other != space)
    return f"{space.name} in " + (f"row {space.row + 1}" if twin.row != space.row else f"column {space.column + 1}")


def _narrowed(spot: Spot, pointed: Sequence[Space]) -> Spot:
    tapped = tuple(space for space in spot.spaces if space in pointed)
    if len(tapped) == 1 and spot.kind in ("card", "area"):
        return replace(spot, name=space_name(tapped[0]), spaces=tapped)
    return spot


def _spot(token: Token) -> Spot:
    kind, _, code = token.text.partition("_")
    if kind == "card":
        return card_spot(Card.parse(code))
    if kind == "space":
        space = Space.parse(code)
    elif token.idea == "one_corner":
        space = Space((SIDE - 1) * bool(re.search("bottom|lower", kind)), (SIDE - 1) * ("right" in kind))
    else:
        index = _index(token.text.split())
        spaces = tuple(space for space in SPACES if (space.row if token.idea == "row" else space.column) == index)
        first, *_, last = (space for space in spaces if space.card)
        return Spot("line", f"{token.idea} {index + 1} (from {first.name} to {last.name})", spaces)
    return Spot("corner" if space.is_corner else "space", space_name(space), (space,), space.card)


def _index(words: Sequence[str]) -> int:
    """Which row or column, from 0."""
    count = 1
    for word in words:
        digits = re.match(r"\d+", word)
        if digits or number_of(word) is not None:
            count = int(digits[0]) if digits else number_of(word) or 0
        elif word in ORDINALS:
            count = ORDINALS.index(word) + 1
        elif len(word) == 1:
            count = COLUMNS.index(word.upper()) + 1
    Query.require(1 <= count <= SIDE)
    return SIDE - count if re.search("bottom|right|last", " ".join(words)) else count - 1
