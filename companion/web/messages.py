"""Reads the fields of a request, however it arrived."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import TypeVar

from companion.web.errors import Refusal

Value = TypeVar("Value")


class Message:
    """A request's JSON object. A field that is missing or of the wrong kind is refused by name."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields

    def get(self, name: str, read: Callable[[object], Value]) -> Value:
        if name not in self._fields:
            raise Refusal(HTTPStatus.BAD_REQUEST, f'"{name}" is missing.')
        try:
            return read(self._fields[name])
        except ValueError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f'"{name}": {error}.') from None

    def maybe(self, name: str, read: Callable[[object], Value]) -> Value | None:
        """None for a field that is missing or null."""
        return None if self._fields.get(name) is None else self.get(name, read)


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("expected text")
    return value


def whole(value: object) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError("expected a whole number")
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("expected true or false")
    return value


def parsed(parse: Callable[[str], Value]) -> Callable[[object], Value]:
    return lambda value: parse(text(value))


def optional(read: Callable[[object], Value]) -> Callable[[object], Value | None]:
    return lambda value: None if value is None else read(value)


def several(read: Callable[[object], Value], count: int | None = None) -> Callable[[object], tuple[Value, ...]]:
    def read_all(value: object) -> tuple[Value, ...]:
        if not isinstance(value, list) or count not in (None, len(value)):
            raise ValueError(f"expected a list of {count}" if count else "expected a list")
        return tuple(map(read, value))

    return read_all
