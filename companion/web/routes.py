"""The routes that docs/browser.md promises to programs. Their sentences are the presenter's.

Whatever takes time runs off the event loop, so that no page waits for another's request.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http import HTTPStatus

from aiohttp import web

from companion.answers import Answer, find_card, rule_for_warning, rulebook
from companion.game import HAND_SIZES, RANKS, Card, Colour, Space, Suit, setups_for
from companion.presenter import asking, differences, standing, words
from companion.presenter.inputs import point
from companion.presenter.pages.corners import hint_corners
from companion.table import Foul, Table, TableView
from companion.web.bodies import read_body, read_fields
from companion.web.camera import BrowserCamera
from companion.web.encoding import Json, printed_spaces
from companion.web.errors import Refusal
from companion.web.feed import ChangeWaiters
from companion.web.gate import Gate
from companion.web.invitation import Invitation
from companion.web.limits import FRAME_RATE, MAX_FRAME_BYTES, RateLimit
from companion.web.messages import Message, flag, optional, parsed, several, text, whole
from companion.web.questions import Questions
from companion.web.viewers import Viewers
from vision.pictures import as_jpeg

_DEVICE = re.compile(r"[\w-]{1,64}", re.ASCII)
#: Sharp enough to check the grid, and quick to send.
_JPEG_QUALITY = 75


class ReadingRoutes:
    """The routes that change nothing. What is asked goes back to the asker alone, and is kept nowhere."""

    def __init__(self, table: Table, gate: Gate, feed: ChangeWaiters, questions: Questions) -> None:
        self._table, self._gate, self._feed, self._questions = table, gate, feed, questions

    async def table(self, request: web.Request) -> web.Response:
        return web.json_response({"role": self._gate.role_of(request), **_fixtures()})

    async def state(self, request: web.Request) -> web.Response:
        version = await self._feed.version_after(request.query.get("after"), self._gate.role_of(request))
        return web.json_response({"version": version, **_state(self._table.view())})

    async def ask(self, request: web.Request) -> web.Response:
        question = (await _message(request)).get("question", text)
        view = self._table.view()
        answer = await self._questions.answer(request, question, asking.situation(view))
        return web.json_response(_reply(answer, view))

    async def find(self, request: web.Request) -> web.Response:
        card = (await _message(request)).get("card", parsed(Card.parse))
        view = self._table.view()
        return web.json_response(_reply(find_card(card, view.game), view))


def _fixtures() -> Json:
    setups = (setup for players in HAND_SIZES for setup in setups_for(players))
    return {
        "spaces": printed_spaces(),
        "ranks": RANKS,
        "suits": [{"code": it, "symbol": it.symbol, "name": it.name.lower(), "red": it.is_red} for it in Suit],
        "setups": [
            {
                "players": setup.players,
                "sides": setup.sides,
                "seating": setup.seating,
                "label": setup.description,
                "text": words.setup_line(setup),
            }
            for setup in setups
        ],
        "rules": [{"title": rule.title, "text": rule.text, "questions": rule.questions} for rule in rulebook()],
    }


def _state(view: TableView) -> Json:
    banner, last = standing.banner(view), standing.last_move(view)
    return {
        "revision": view.revision,
        "board": view.board,
        "sides": [
            {"colour": side.colour, "label": side.label, "score": side.score, "note": side.note}
            for side in standing.table_sides(view)
        ],
        "sequences": [sequence.to_json() for sequence in view.sequences],
        "corners": {str(corner): sides for corner, sides in view.corners.items()},
        "locked": sorted(map(str, view.locked)),
        "turn": view.turn,
        "winner": view.winner,
        "warnings": [_warning(foul) for foul in view.warnings],
        "differs": [str(difference.space) for difference in sorted(view.differs, key=lambda each: each.space)],
        "doubt": view.doubt and {"message": view.doubt.message, "spaces": list(map(str, view.doubt.spaces))},
        "unreadable": {str(space): cause for space, cause in sorted(view.camera_status.unreadable.items())},
        "headline": banner.title,
        "detail": last.title if last else banner.text,
        "notes": view.notes,
    }


def _warning(foul: Foul) -> Json:
    rule = rule_for_warning(foul.code)
    return {"code": foul.code, "text": foul.message, "space": str(foul.space), "rule": rule.title if rule else None}


def _reply(answer: Answer, view: TableView) -> Json:
    """A doubt about the board goes into the answer itself, which may be all that a program shows."""
    caveat = differences.caveat(view, answer.spaces) if answer.about_position else None
    return {
        **answer.to_json(),
        **({"answer": f"{answer.text} {caveat}"} if caveat else {}),
        "clear_after": asking.PRIVATE_SECONDS if answer.private else None,
    }


Action = Callable[[Table, Message], object]


def _correct(table: Table, message: Message) -> None:
    space, colour = message.get("space", parsed(Space.parse)), message.get("colour", optional(parsed(Colour)))
    table.correct(space, colour, third_side=bool(message.maybe("third_side", flag)))


def _settle(table: Table, message: Message) -> None:
    space, camera = message.get("space", parsed(Space.parse)), message.get("camera", flag)
    table.settle(space, camera=camera, third_side=bool(message.maybe("third_side", flag)))


def _pick(table: Table, message: Message) -> None:
    table.pick(message.get("spaces", several(parsed(Space.parse), 5)))


def _dismiss(table: Table, message: Message) -> None:
    """A notice is named by its sentence. One that has already gone is no error."""
    view, sentence = table.view(), message.get("text", text)
    for foul in view.warnings:
        if foul.message == sentence:
            table.dismiss(foul)
    table.dismiss(sentence)


def _seat_players(table: Table, message: Message) -> None:
    old = table.view().settings
    players, sides = message.get("players", whole), message.get("sides", whole)
    same_seats = old.players == players and old.allows(sides)
    chosen = old if same_seats else replace(old, colours=(), dealer=None, sitting_out=())
    table.configure(replace(chosen, players=players, sides=sides, names=message.get("names", several(text))))


#: What the table's secret can do to the game, by the last part of the route.
ACTIONS: dict[str, Action] = {
    "correct": _correct,
    "jack": lambda table, message: table.jack(message.get("space", parsed(Space.parse))),
    "settle": _settle,
    "doubt": lambda table, message: table.settle_doubt(yes=message.get("yes", flag)),
    "undo": lambda table, _: table.undo(),
    "redo": lambda table, _: table.redo(),
    "skip": lambda table, _: table.skip(),
    "take-back": lambda table, _: table.take_back(),
    "pick": _pick,
    "dismiss": _dismiss,
    "players": _seat_players,
    "new-game": lambda table, _: table.new_game(),
    "rematch": lambda table, _: table.rematch(),
}


async def act(table: Table, action: Action, request: web.Request) -> web.Response:
    message = await _message(request)
    with table.as_of(message.maybe("revision", whole)):
        await asyncio.to_thread(action, table, message)
    await asyncio.to_thread(table.flush)  # The caller is told only what is on the disk.
    return web.json_response({})


async def invite(invitation: Invitation, request: web.Request) -> web.Response:
    invitation.reached_at(request.get_extra_info("sockname")[0])
    return web.json_response({"url": invitation.link.url, "qr": invitation.link.qr})


async def _message(request: web.Request) -> Message:
    return Message(await read_fields(request))


class CameraRoutes:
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
        return as_jpeg(pixels, _JPEG_QUALITY)


def _device(request: web.Request) -> str:
    device = request.headers.get("X-Camera", "")
    if not _DEVICE.fullmatch(device):
        raise Refusal(HTTPStatus.BAD_REQUEST, "Name the device in the X-Camera header, in up to 64 letters and digits.")
    return device
