"""The server's application: the page's files, its screens and the routes, behind one gate."""

from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from aiohttp import web

from companion.presenter import PreferencesFile
from companion.table import Table, VideoKeeper
from companion.web.camera import BrowserCamera
from companion.web.feed import ChangeWaiters
from companion.web.gate import Gate
from companion.web.invitation import Invitation
from companion.web.links import Link
from companion.web.microphone import BrowserMicrophone
from companion.web.pairing import Pairing
from companion.web.questions import Questions
from companion.web.routes import ACTIONS, CameraRoutes, ReadingRoutes, act, invite
from companion.web.screens import Screens
from companion.web.viewers import ROUTES

PAGE = Path(__file__).parent / "page"
#: Listed here because Windows' registry may call a script plain text, which no browser will run.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def build_app(
    table: Table,
    preferences: PreferencesFile,
    camera: BrowserCamera,
    pairing: Pairing,
    link: Link,
    videos: VideoKeeper | None = None,
) -> web.Application:
    gate, invitation, feed = Gate(pairing), Invitation(link), ChangeWaiters(table)
    questions = Questions(gate)
    screens = Screens(table, preferences, videos, gate, feed, questions, invitation)
    looking, filming = ReadingRoutes(table, gate, feed, questions), CameraRoutes(table, camera, screens.viewers, gate)

    async def running(_app: web.Application) -> AsyncIterator[None]:
        feed.open()
        yield

    app = web.Application(middlewares=[gate.middleware])
    app.cleanup_ctx.extend([running, questions.running, filming.running, screens.running])
    app.on_shutdown.extend([feed.close, screens.wake_pages])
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
    add("GET", "/api/invitation", partial(invite, invitation))
    add("POST", "/api/frame", filming.frame)
    add("POST", "/api/release", filming.release)
    add("POST", "/api/hear", partial(screens.handle, "hear"))
    add("POST", "/api/sound", BrowserMicrophone().sound)
    add("GET", "/api/picture", filming.picture)
    add("POST", "/api/corners", filming.corners)
    for name, action in ACTIONS.items():
        add("POST", f"/api/{name}", partial(act, table, action))
    return app


async def _page_file(file: Path, _request: web.Request) -> web.Response:
    return web.Response(body=file.read_bytes(), content_type=_CONTENT_TYPES[file.suffix], charset="utf-8")
