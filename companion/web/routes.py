"""The routes. Whatever takes time runs off the event loop, so that no page waits for another's request."""

import asyncio
import ipaddress
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path

from aiohttp import web

from companion.answers import answer, find_card, warm_up
from companion.game import Card
from companion.table import Table
from companion.web.actions import ACTIONS, Action
from companion.web.bodies import Message, parsed, point, read_body, several, text
from companion.web.camera import BrowserCamera
from companion.web.errors import Refusal
from companion.web.feed import Feed
from companion.web.gate import Gate
from companion.web.limits import FRAME_RATE, MAX_FRAME_BYTES, QUESTION_RATE, RateLimit
from companion.web.links import Link
from companion.web.pairing import Pairing
from companion.web.state import fixtures, reply

PAGE = Path(__file__).parent / "page"
#: Listed here because Windows' registry may call a script plain text, which no browser will run.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_DEVICE = re.compile(r"[\w-]{1,64}", re.ASCII)


def build_app(table: Table, camera: BrowserCamera, pairing: Pairing, invitation: Link) -> web.Application:
    gate = Gate(pairing)
    looking, filming = _Looking(table, gate), _Filming(camera, gate)
    app = web.Application(middlewares=[gate.middleware])
    app.cleanup_ctx.extend([looking.running, filming.running])
    app.on_shutdown.append(looking.wake_pages)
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
    await asyncio.to_thread(action, table, await Message.of(request))
    return web.json_response({})


async def _invite(link: Link, request: web.Request) -> web.Response:
    # Of a computer's several addresses, the one that the tablet reached is the one that phones can reach.
    reached = request.get_extra_info("sockname")[0]
    if not ipaddress.ip_address(reached).is_loopback:
        link = replace(link, host=reached)
    return web.json_response({"url": link.url, "qr": link.qr})


class _Looking:
    """The routes that change nothing. What is asked goes back to the asker alone, and is kept nowhere."""

    def __init__(self, table: Table, gate: Gate) -> None:
        self._table, self._gate = table, gate
        self._feed = Feed(table)
        self._questions = RateLimit(QUESTION_RATE)
        self._worker = ThreadPoolExecutor(1, "web-questions")

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        self._feed.open()
        self._worker.submit(warm_up)
        yield
        self._worker.shutdown(cancel_futures=True)

    async def wake_pages(self, _app: web.Application) -> None:
        self._feed.close()

    async def table(self, request: web.Request) -> web.Response:
        return web.json_response({"role": self._gate.role_of(request), **fixtures()})

    async def state(self, request: web.Request) -> web.Response:
        return web.json_response(await self._feed.state_after(request.query.get("after"), self._gate.role_of(request)))

    async def ask(self, request: web.Request) -> web.Response:
        self._gate.check_rate(self._questions, request)
        question = (await Message.of(request)).get("question", text)
        view = self._table.view()
        work = partial(
            answer,
            question,
            # Until chips or a set-up tell the sides, an answer that depends on them must say so.
            view.game.copy() if view.chips or view.moves or view.settings.players else None,
            players=view.settings.players,
            names={side: view.side_label(side) for side in view.sides},
            teaching=view.settings.teaching,
            table_talk_penalty=not view.settings.first_game,
        )
        return web.json_response(reply(await asyncio.wrap_future(self._worker.submit(work))))

    async def find(self, request: web.Request) -> web.Response:
        card = (await Message.of(request)).get("card", parsed(Card.parse))
        return web.json_response(reply(find_card(card, self._table.view().game)))


class _Filming:
    """The camera's routes."""

    def __init__(self, camera: BrowserCamera, gate: Gate) -> None:
        self._camera, self._gate = camera, gate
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
        jpeg = await asyncio.to_thread(self._camera.picture)
        return web.Response(body=jpeg, content_type="image/jpeg") if jpeg else web.Response(status=204)

    async def corners(self, request: web.Request) -> web.Response:
        self._camera.hint_corners((await Message.of(request)).get("points", several(point, 4)))
        return web.json_response({})


def _device(request: web.Request) -> str:
    device = request.headers.get("X-Camera", "")
    if not _DEVICE.fullmatch(device):
        raise Refusal(HTTPStatus.BAD_REQUEST, "Name the device in the X-Camera header, in up to 64 letters and digits.")
    return device
