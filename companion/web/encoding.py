"""The presenter's values as JSON. A dataclass becomes an object whose "kind" is its class's name."""

import base64
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from companion.game import SPACES, Card, Space

Json = dict[str, object]


def encoded(value: object) -> object:
    match value:
        case None | bool() | int() | float():
            return value
        case str() | Space():
            return str(value)
        case Card():
            return _face(value)
        case bytes():
            return base64.b64encode(value).decode()
        case Mapping():
            return {str(key): encoded(each) for key, each in value.items()}
        case frozenset():
            return [encoded(each) for each in sorted(value)]
        case tuple() | list():
            return [encoded(each) for each in value]
    assert is_dataclass(value), value
    shown = (member.name for member in fields(value) if member.compare)
    return {"kind": type(value).__name__, **{name: encoded(getattr(value, name)) for name in shown}}


def printed_spaces() -> list[Json]:
    """What the board prints on each space, row 1 first."""
    return [
        {
            "code": str(space),
            "row": space.row,
            "column": space.column,
            **(_face(space.card) if space.card else {"name": "corner"}),
        }
        for space in SPACES
    ]


def _face(card: Card) -> Json:
    return {"name": card.name, "rank": card.rank, "suit": card.suit.symbol, "red": card.suit.is_red}
