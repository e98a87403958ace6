"""Tells waiting pages when the table changes."""

import asyncio
import secrets
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from companion.table import Event, Table, TableView
from companion.web.encoding import Json
from companion.web.errors import Refusal
from companion.web.limits import MAX_WAITING
from companion.web.pairing import Role
from companion.web.state import announcement, table_state

#: Seconds after which a wait is answered though nothing changed, so that a page can tell silence from a dead link.
LONGEST_WAIT = 10.0
#: Announcements kept for a page that is between two requests. One chip causes five at most.
KEPT_ANNOUNCEMENTS = 12


class Feed:
    """Lives on the server's event loop, from `open` to `close`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        #: Differs at each start, so that no page takes a restarted server's version for one it has seen.
        self._run = secrets.token_hex(4)
        self._changes = 0
        self._changed = asyncio.Event()
        self._announcements: deque[Json] = deque(maxlen=KEPT_ANNOUNCEMENTS)
        self._waiting: Counter[Role | None] = Counter()
        self._subscriptions: list[Callable[[], object]] = []

    def open(self) -> None:
        call = asyncio.get_running_loop().call_soon_threadsafe
        self._subscriptions = [
            self._table.subscribe(lambda event: call(self._announce, event)),
            self._table.subscribe(lambda _view: call(self._advance), TableView),
        ]

    def close(self) -> None:
        for end in self._subscriptions:
            end()
        self._changed.set()

    async def state_after(self, version: str | None, role: Role | None) -> Json:
        """The table's state, as soon as its version is another than `version`."""
        if version == self._version:
            async with self.waiting(role):
                await self._changed.wait()
        heard = list(self._announcements)
        return {"version": self._version, "announcements": heard, **table_state(self._table.view())}

    @asynccontextmanager
    async def waiting(self, role: Role | None) -> AsyncIterator[None]:
        """Counts a request that waits for a change, and ends its wait in time."""
        if self._waiting[role] >= MAX_WAITING:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "Too many pages are open on this table.")
        self._waiting[role] += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT):
                    yield
        finally:
            self._waiting[role] -= 1

    @property
    def _version(self) -> str:
        return f"{self._run}-{self._changes}"

    def _announce(self, event: Event) -> None:
        if spoken := announcement(event, self._table.view()):
            self._advance()
            self._announcements.append({"id": self._version, **spoken})

    def _advance(self) -> None:
        self._changes += 1
        self._changed.set()
        self._changed = asyncio.Event()
