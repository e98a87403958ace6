"""The routes. Whatever takes time runs off the event loop, so that no page waits for another's request."""

import asyncio
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from pathlib import Path

import cv2
from aiohttp import web

from companion.answers import find_card, warm_up
from companion.game import Card
from companion.presenter import PreferencesFile, asking
from companion.presenter.inputs import point
from companion.presenter.pages.corners import hint_corners
from companion.table import Table, VideoKeeper
from companion.web.actions import ACTIONS, Action
from companion.web.bodies import read_body, read_fields
from companion.web.camera import BrowserCamera
from companion.web.errors import Refusal
from companion.web.feed import Feed
from companion.web.gate import Gate
from companion.web.invitation import Invitation
from companion.web.limits import FRAME_RATE, MAX_FRAME_BYTES, QUESTION_RATE, RateLimit
from companion.web.links import Link
from companion.web.messages import Message, parsed, several, text
from companion.web.pairing import Pairing
from companion.web.screens import Screens
from companion.web.state import fixtures, reply
from companion.web.viewers import ROUTES, Viewers

PAGE = Path(__file__).parent / "page"
#: Listed here because Windows' registry may call a script plain text, which no browser will run.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_DEVICE = re.compile(r"[\w-]{1,64}", re.ASCII)
#: Sharp enough to check the grid, and quick to send.
_JPEG_QUALITY = 75


def build_app(
    table: Table,
    preferences: PreferencesFile,
    camera: BrowserCamera,
    pairing: Pairing,
    link: Link,
    videos: VideoKeeper | None = None,
) -> web.Application:
    gate = Gate(pairing)
    invitation, looking = Invitation(link), _Looking(table, gate)
    screens = Screens(table, preferences, videos, gate, looking.feed, looking.worker, invitation)
    filming = _Filming(table, camera, screens.viewers, gate)
    app = web.Application(middlewares=[gate.middleware])
    app.cleanup_ctx.extend([looking.running, filming.running, screens.running])
    app.on_shutdown.extend([looking.wake_pages, screens.wake_pages])
    add = app.router.add_route

    add("GET", "/", partial(_page_file, PAGE / "index.html"))
    for file in PAGE.iterdir():
        if file.suffix in _CONTENT_TYPES:
            add("GET", f"/page/{file.name}", partial(_page_file, file))

    gate.for_scoreboards = {
        add("GET", "/api/table", looking.table),
        add("GET", "/api/state", looking.state),
        add("POST", "/api/ask", looking.ask),
        add("POST", "/api/find", looking.find),
        *(add("POST", f"/api/{route}", partial(screens.handle, route)) for route in ROUTES),
    }
    add("GET", "/api/invitation", partial(_invite, invitation))
    add("POST", "/api/frame", filming.frame)
    add("POST", "/api/release", filming.release)
    add("GET", "/api/picture", filming.picture)
    add("POST", "/api/corners", filming.corners)
    for name, action in ACTIONS.items():
        add("POST", f"/api/{name}", partial(_act, table, action))
    return app


async def _page_file(file: Path, _request: web.Request) -> web.Response:
    return web.Response(body=file.read_bytes(), content_type=_CONTENT_TYPES[file.suffix], charset="utf-8")


async def _act(table: Table, action: Action, request: web.Request) -> web.Response:
    await asyncio.to_thread(action, table, await _message(request))
    await asyncio.to_thread(table.flush)  # The caller is told only what is on the disk.
    return web.json_response({})


async def _invite(invitation: Invitation, request: web.Request) -> web.Response:
    invitation.reached_at(request.get_extra_info("sockname")[0])
    return web.json_response({"url": invitation.link.url, "qr": invitation.link.qr})


async def _message(request: web.Request) -> Message:
    return Message(await read_fields(request))


class _Looking:
    """The routes that change nothing. What is asked goes back to the asker alone, and is kept nowhere."""

    def __init__(self, table: Table, gate: Gate) -> None:
        self._table, self._gate = table, gate
        self.feed = Feed(table)
        self._questions = RateLimit(QUESTION_RATE)
        self.worker = ThreadPoolExecutor(1, "web-questions")

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        self.feed.open()
        self.worker.submit(warm_up)
        yield
        self.worker.shutdown(cancel_futures=True)

    async def wake_pages(self, _app: web.Application) -> None:
        self.feed.close()

    async def table(self, request: web.Request) -> web.Response:
        return web.json_response({"role": self._gate.role_of(request), **fixtures()})

    async def state(self, request: web.Request) -> web.Response:
        return web.json_response(await self.feed.state_after(request.query.get("after"), self._gate.role_of(request)))

    async def ask(self, request: web.Request) -> web.Response:
        self._gate.check_rate(self._questions, request)
        question = (await _message(request)).get("question", text)
        view = self._table.view()
        answer = await asyncio.wrap_future(self.worker.submit(asking.question_job(question, view)))
        return web.json_response(reply(answer, view))

    async def find(self, request: web.Request) -> web.Response:
        card = (await _message(request)).get("card", parsed(Card.parse))
        view = self._table.view()
        return web.json_response(reply(find_card(card, view.game), view))


class _Filming:
    """The camera's routes."""

    def __init__(self, table: Table, camera: BrowserCamera, viewers: Viewers, gate: Gate) -> None:
        self._table, self._camera, self._viewers, self._gate = table, camera, viewers, gate
        self._frames, self._pictures = RateLimit(FRAME_RATE), RateLimit(FRAME_RATE)
        self._worker = ThreadPoolExecutor(1, "web-frames")
        self._decoding = False

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        yield
        self._worker.shutdown(cancel_futures=True)

    async def frame(self, request: web.Request) -> web.Response:
        device = _device(request)
        self._camera.check_free(device)
        self._gate.check_rate(self._frames, request)
        jpeg = await read_body(request, MAX_FRAME_BYTES)
        if self._decoding:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "Send the next frame only after the last is answered.")
        self._decoding = True
        try:
            interval = await asyncio.wrap_future(self._worker.submit(self._camera.take, device, jpeg))
        finally:
            self._decoding = False
        return web.json_response({"interval": interval})

    async def release(self, request: web.Request) -> web.Response:
        await asyncio.wrap_future(self._worker.submit(self._camera.release, _device(request)))
        return web.json_response({})

    async def picture(self, request: web.Request) -> web.Response:
        self._gate.check_rate(self._pictures, request)
        jpeg = await asyncio.to_thread(self._jpeg, request.query.get("viewer"))
        return web.Response(body=jpeg, content_type="image/jpeg") if jpeg else web.Response(status=204)

    async def corners(self, request: web.Request) -> web.Response:
        hint_corners(self._table, (await _message(request)).get("points", several(point, 4)))
        return web.json_response({})

    def _jpeg(self, viewer: str | None) -> bytes | None:
        if (pixels := self._viewers.picture(viewer)) is None:
            return None
        return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))[1].tobytes()


def _device(request: web.Request) -> str:
    device = request.headers.get("X-Camera", "")
    if not _DEVICE.fullmatch(device):
        raise Refusal(HTTPStatus.BAD_REQUEST, "Name the device in the X-Camera header, in up to 64 letters and digits.")
    return device
