"""Carries `Viewers` over HTTP. A page that has the newest screen waits in its request for the next."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from aiohttp import web

from companion import device
from companion.presenter import PreferencesFile
from companion.table import Table, VideoKeeper
from companion.web.bodies import read_fields
from companion.web.feed import ChangeWaiters
from companion.web.gate import Gate
from companion.web.invitation import Invitation
from companion.web.limits import MAX_MESSAGE_BYTES, MAX_TAP_BYTES, TAP_RATE, RateLimit
from companion.web.pairing import Role
from companion.web.questions import TAPPED_BY, Questions
from companion.web.viewers import Viewers
from vision.pictures import as_jpeg


class Screens:
    def __init__(
        self,
        table: Table,
        preferences: PreferencesFile,
        videos: VideoKeeper | None,
        gate: Gate,
        feed: ChangeWaiters,
        questions: Questions,
        invitation: Invitation,
    ) -> None:
        self._gate, self._feed, self._invitation = gate, feed, invitation
        self.viewers = Viewers(
            table,
            preferences,
            on_change=self._on_change,
            parse=questions.parse,
            menu=invitation.menu,
            videos=videos,
            facts=partial(device.facts, table.store.path if table.store else None),
            compress=lambda pixels, done: done(as_jpeg(pixels)),
        )
        self._taps = RateLimit(TAP_RATE)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._changed, self._stopping = asyncio.Event(), False

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        yield
        self.viewers.close()

    async def wake_pages(self, _app: web.Application) -> None:
        self._stopping = True
        self._wake()

    async def handle(self, route: str, request: web.Request) -> web.Response:
        role = self._gate.role_of(request)
        in_charge = role is Role.TABLE
        if in_charge:
            self._invitation.reached_at(request.get_extra_info("sockname")[0])
        elif route == "act":
            self._gate.check_rate(self._taps, request)
        fields = await read_fields(request, MAX_TAP_BYTES if in_charge and route == "act" else MAX_MESSAGE_BYTES)
        changed = self._changed
        TAPPED_BY.set(request)
        update = await asyncio.to_thread(self.viewers.handle, route, fields, in_charge=in_charge)

        def is_news() -> bool:
            return self._stopping or (update["run"], update["serial"]) != (fields.get("run"), fields.get("serial"))

        if fields.get("wait") and not is_news():
            async with self._feed.waiting(role):
                while not is_news():
                    await changed.wait()
                    changed = self._changed
                    update = await asyncio.to_thread(self.viewers.look_again, fields, in_charge=in_charge)
            if not is_news():  # Its `wake_in` is as old as the wait.
                update = await asyncio.to_thread(self.viewers.look_again, fields, in_charge=in_charge)
        return web.json_response(update)

    def _on_change(self) -> None:
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
