"""Tells waiting pages when the table changes."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from companion.table import Table, TableView
from companion.web.errors import Refusal
from companion.web.limits import MAX_WAITING
from companion.web.pairing import Role

#: Seconds after which a wait is answered though nothing changed, so that a page can tell silence from a dead link.
LONGEST_WAIT = 10.0


class ChangeWaiters:
    """Lives on the server's event loop, from `open` to `close`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        #: Differs at each start, so that no page takes a restarted server's version for one it has seen.
        self._run = secrets.token_hex(4)
        self._changes = 0
        self._changed = asyncio.Event()
        self._waiting: Counter[Role | None] = Counter()
        self._unsubscribe: Callable[[], object] = lambda: None

    def open(self) -> None:
        call = asyncio.get_running_loop().call_soon_threadsafe
        self._unsubscribe = self._table.subscribe(lambda _view: call(self._advance), TableView)

    async def close(self, _app: object) -> None:
        self._unsubscribe()
        self._changed.set()

    async def version_after(self, version: str | None, role: Role | None) -> str:
        """The table's version, as soon as it is another than `version`."""
        if version == self._version:
            async with self.waiting(role):
                await self._changed.wait()
        return self._version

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

    def _advance(self) -> None:
        self._changes += 1
        self._changed.set()
        self._changed = asyncio.Event()
