"""A browser as the table's microphone: one device at a time, whose sound this computer listens to."""

import asyncio
import math
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from http import HTTPStatus

from aiohttp import web

from companion.hearing import Heard, HearingError
from companion.web.bodies import read_fields
from companion.web.errors import Refusal
from companion.web.limits import MAX_SOUND_BYTES
from companion.web.messages import Message, text
from companion.web.sound import SoundStream

#: Seconds of silence after which another device may become the microphone, and after which the model is let go.
LEASE, REST = 3.0, 30.0


class BrowserMicrophone:
    """Used on the event loop."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "web-hearing")
        self._stream: Future[SoundStream] | None = None
        self._fetched = ""
        self._lease = ("", -math.inf)
        self._resting: asyncio.TimerHandle | None = None

    async def sound(self, request: web.Request) -> web.Response:
        message = Message(await read_fields(request, MAX_SOUND_BYTES))
        device, (holder, until) = message.get("device", text), self._lease
        if device != holder and time.monotonic() < until:
            raise Refusal(HTTPStatus.CONFLICT, "Another device is the microphone.")
        self._lease = device, time.monotonic() + LEASE
        if self._resting:
            self._resting.cancel()
        self._resting = asyncio.get_running_loop().call_later(REST, self._rest)
        return web.json_response({"heard": await self._hear(message)})

    async def _hear(self, message: Message) -> list[Heard]:
        if self._stream is None:
            self._stream, self._fetched = Future(), ""
            # Not the worker, whose download would not notice that the program is ending.
            threading.Thread(target=self._load, args=(self._stream,), name="speech-model", daemon=False).start()
        if not self._stream.done():
            return [Heard("fetching", self._fetched)]
        try:
            return await asyncio.wrap_future(self._worker.submit(self._stream.result().hear, message))
        except HearingError as error:
            self._rest()
            return [Heard("failed", str(error))]

    def _load(self, stream: Future[SoundStream]) -> None:
        try:
            from companion.hearing.models import load_listener

            stream.set_result(SoundStream(load_listener(lambda share: setattr(self, "_fetched", f"{share:.0%}"))))
        except Exception as error:
            stream.set_exception(error)

    def _rest(self) -> None:
        self._stream = None
