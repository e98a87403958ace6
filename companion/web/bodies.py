"""Reads what a request carries, within the limits."""

import asyncio
import json
from http import HTTPStatus

from aiohttp import web

from companion.web.errors import Refusal
from companion.web.limits import BODY_TIMEOUT, MAX_MESSAGE_BYTES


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


async def read_fields(request: web.Request, limit: int = MAX_MESSAGE_BYTES) -> dict[str, object]:
    try:
        fields = json.loads(await read_body(request, limit) or b"{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(HTTPStatus.BAD_REQUEST, "The request must be a JSON object.")
    return fields
