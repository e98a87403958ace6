"""What every request passes through: its secret, its rate, and the form of a refusal."""

import logging
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from companion.table import Refused
from companion.web.errors import Refusal
from companion.web.limits import REQUEST_RATE, RateLimit
from companion.web.pairing import Pairing, Role

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "1"},
}
_UNPAIRED = "This link doesn't open the table. Scan the QR code on the computer."

_log = logging.getLogger(__name__)


class Gate:
    """A route under /api needs the table's secret, unless it is in `for_scoreboards`. The rest is the bare page."""

    def __init__(self, pairing: Pairing) -> None:
        self.for_scoreboards: set[web.AbstractRoute] = set()
        self._pairing = pairing
        self._requests = RateLimit(REQUEST_RATE)

    def role_of(self, request: web.Request) -> Role | None:
        return self._pairing.role_of(request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer "))

    def check_rate(self, limit: RateLimit, request: web.Request) -> None:
        """Each secret has its own allowance at each address, so that no stranger or phone can use up the tablet's."""
        if not limit.allows((request.remote, self.role_of(request))):
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests. Wait a second.")

    @property
    def middleware(self) -> Middleware:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            response = await self._respond(request, handler)
            response.headers.update(HEADERS)
            return response

        return guard

    async def _respond(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._admit(request)
            return await handler(request)
        except Refusal as refusal:
            return _error(refusal.status, str(refusal))
        except Refused as refused:
            return _error(HTTPStatus.CONFLICT, str(refused))
        except web.HTTPException as error:
            return _error(HTTPStatus(error.status), f"{error.reason}.")
        except Exception:
            _log.exception("A request failed.")
            return _error(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong on the computer.")

    def _admit(self, request: web.Request) -> None:
        if request.path.startswith("/api/"):
            role = self.role_of(request)
            if role is None:
                raise Refusal(HTTPStatus.UNAUTHORIZED, _UNPAIRED)
            if role is Role.SCOREBOARD and request.match_info.route not in self.for_scoreboards:
                raise Refusal(HTTPStatus.FORBIDDEN, "A scoreboard can only look. Use the table's tablet for that.")
        self.check_rate(self._requests, request)


def _error(status: HTTPStatus, message: str) -> web.Response:
    return web.json_response({"error": message}, status=status, headers=_REFUSAL_HEADERS.get(status))
