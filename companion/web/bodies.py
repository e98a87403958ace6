"""Reads what a request carries, within the limits."""

import asyncio
import json
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from aiohttp import web

from companion.web.errors import Refusal
from companion.web.limits import BODY_TIMEOUT, MAX_MESSAGE_BYTES

Value = TypeVar("Value")


async def read_body(request: web.Request, limit: int) -> bytes:
    too_large = Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"That is too large: the limit is {limit:,} bytes.")
    if (request.content_length or 0) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_TIMEOUT):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "The request took too long to arrive.") from None
    except (web.RequestPayloadError, ConnectionError):
        raise Refusal(HTTPStatus.BAD_REQUEST, "The request was cut off.") from None
    return bytes(body)


class Message:
    """A request's JSON object. A field that is missing or of the wrong kind is refused by name."""

    def __init__(self, fields: dict[str, object]) -> None:
        self._fields = fields

    @classmethod
    async def of(cls, request: web.Request) -> "Message":
        try:
            fields = json.loads(await read_body(request, MAX_MESSAGE_BYTES) or b"{}")
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Refusal(HTTPStatus.BAD_REQUEST, "The request must be a JSON object.")
        return cls(fields)

    def get(self, name: str, read: Callable[[object], Value]) -> Value:
        if name not in self._fields:
            raise Refusal(HTTPStatus.BAD_REQUEST, f'"{name}" is missing.')
        try:
            return read(self._fields[name])
        except ValueError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f'"{name}": {error}.') from None


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("expected text")
    return value


def whole(value: object) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError("expected a whole number")
    return value


def point(value: object) -> tuple[float, float]:
    match value:
        case [int() | float() as x, int() | float() as y] if 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    raise ValueError("expected [x, y], each from 0 to 1")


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
