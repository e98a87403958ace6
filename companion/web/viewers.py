"""The open pages, each with a presenter of its own. This is the page's whole back end, with no transport or thread."""

import base64
import secrets
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple
from http import HTTPStatus
from typing import cast, get_args

from calibration.pose import Pixels
from companion.game import Colour
from companion.hearing import Attention, Heard, HeardKind
from companion.presenter import PreferencesFile, Presenter
from companion.presenter.asking import Owner
from companion.presenter.blocks import Button, Notice, Screen
from companion.presenter.host import Parsed
from companion.presenter.picture import Picturing
from companion.table import Table, VideoKeeper
from companion.web.browser_host import BrowserHost, Extras
from companion.web.encoding import Json, encoded, printed_spaces
from companion.web.errors import Refusal
from companion.web.limits import MAX_VIEWERS
from companion.web.messages import Message, parsed, several, text, whole

#: Seconds of silence after which a page is taken to have closed. One that comes back starts at the game.
ABANDONED = 600.0
#: Cues kept for a page that is between two requests. One chip causes six at most.
KEPT_CUES = 24
#: Screens kept for a tap that was made on one of them, and is still on its way.
KEPT_SCREENS = 8
ROUTES = ("screen", "act", "back", "aim")


class Viewers:
    """Safe from any thread. `on_change` is called on any thread when some page may have something new to draw.

    A page that is not `in_charge` is a phone. The other keywords are those of `Extras`.
    """

    def __init__(
        self,
        table: Table,
        preferences: PreferencesFile,
        *,
        on_change: Callable[[], object] = lambda: None,
        notices: Callable[[], Iterable[Notice]] = Extras.notices,
        parse: Callable[[str, Sequence[str], Parsed], object] = Extras.parse,
        menu: Callable[[Presenter], Iterable[Button]] = Extras.menu,
        videos: VideoKeeper | None = None,
        lookup_trouble: Callable[[], str] = Extras.lookup_trouble,
        facts: Callable[[], Iterable[tuple[str, str]]] = Extras.facts,
        compress: Callable[[Pixels, Callable[[bytes], object]], object] = Extras.compress,
    ) -> None:
        self._table, self._preferences, self._on_change = table, preferences, on_change
        self._extras = Extras(notices, parse, menu, videos, lookup_trouble, facts, compress)
        self._lock = threading.Lock()
        #: Apart, so that no number of phones can push the tablet out.
        self._open: dict[bool, OrderedDict[str, _Viewer]] = {True: OrderedDict(), False: OrderedDict()}

    def handle(self, route: str, fields: Mapping[str, object], *, in_charge: bool = True) -> Json:
        """Does what one of `ROUTES`, or "hear", asks, and returns what the page is to draw now. Raises `Refusal`."""
        message = Message(fields)
        viewer = self._viewer(message, in_charge)
        with viewer.lock:
            viewer.host.hear(message)
            done = viewer.follow(route, message)
            return {**viewer.update(message), "done": done}

    def look_again(self, fields: Mapping[str, object], *, in_charge: bool = True) -> Json:
        """Like "screen", for a request that has waited, and whose word on the page's camera is out of date."""
        message = Message(fields)
        viewer = self._viewer(message, in_charge)
        with viewer.lock:
            return viewer.update(message)

    def picture(self, name: str | None = None) -> Pixels | None:
        """What the page of this name may show of the camera, or any page."""
        viewer = self._open[True].get(name or "")
        return viewer.presenter.picture() if viewer else Picturing(self._table).pixels()

    def close(self) -> None:
        with self._lock:
            for viewers in self._open.values():
                while viewers:
                    viewers.popitem()[1].presenter.close()

    def _viewer(self, message: Message, in_charge: bool) -> "_Viewer":
        name, now = message.get("viewer", text), time.monotonic()
        with self._lock:
            viewers = self._open[in_charge]
            if name not in viewers:
                preferences = self._preferences if in_charge else PreferencesFile(None)
                remembered = Message(message.maybe("memory", _mapping) or {})
                host = BrowserHost(preferences, self._extras)
                host.presenter = Presenter(
                    self._table, preferences, host, in_charge=in_charge, on_change=self._on_change
                )
                viewers[name] = _Viewer(host, remembered)
            viewers.move_to_end(name)
            viewers[name].seen = now
            for others in self._open.values():
                while others and (len(others) > MAX_VIEWERS or now - next(iter(others.values())).seen > ABANDONED):
                    others.popitem(last=False)[1].presenter.close()
            return viewers[name]


class _Viewer:
    def __init__(self, host: BrowserHost, remembered: Message) -> None:
        self.host, self.presenter = host, host.presenter
        self.lock, self.seen = threading.Lock(), 0.0
        #: Differs for each viewer, so that a page can tell when the program behind it has started afresh.
        self._run = secrets.token_hex(4)
        self._serial = 0
        self._attention: Attention | None = None
        host.hands_free = self.presenter.in_charge and remembered.maybe("hands_free", lambda value: value) is True
        self._screens = {0: self.presenter.screen()}
        self._cues: deque[tuple[int, object]] = deque(maxlen=KEPT_CUES)
        if not self.presenter.in_charge:
            self._recall(remembered)
        if type(step := remembered.maybe("lesson", lambda value: value)) is int:
            self.presenter.go_on_with_lesson(step)

    def follow(self, route: str, message: Message) -> bool:
        match route:
            case "act":
                file = message.maybe("file", parsed(base64.b64decode))
                value = message.maybe("value", lambda value: value) if file is None else file
                try:
                    return self.presenter.act(message.get("key", text), value, self._tapped(message))
                except ValueError as error:
                    raise Refusal(HTTPStatus.BAD_REQUEST, f'"value": {error}.') from None
            case "back":
                return self.presenter.back()
            case "aim" if self.presenter.in_charge:
                self.presenter.aim()
            case "hear":
                for heard in message.get("heard", several(_heard)):
                    self.presenter.hear(heard)
        return True

    def update(self, message: Message) -> Json:
        """The screen, and the cues after the `serial` of this `run` that the page says it has."""
        presenter, orders = self.presenter, self.host.orders
        screen, fresh = presenter.screen(), [*presenter.cues(), *orders]
        orders.clear()
        if fresh or screen != self._screens[self._serial] or self.host.attention != self._attention:
            self._serial, self._attention = self._serial + 1, self.host.attention
            self._cues += [(self._serial, cue) for cue in fresh]
            self._screens.pop(self._serial - KEPT_SCREENS, None)
        self._screens[self._serial] = screen
        known = message.maybe("run", text) == self._run
        had = (message.maybe("serial", whole) or 0) if known else -1
        while self._cues and self._cues[0][0] <= had:
            self._cues.popleft()
        update: Json = {
            "run": self._run,
            "serial": self._serial,
            "screen": encoded(screen),
            "cues": [{"serial": serial, "cue": encoded(cue)} for serial, cue in self._cues],
            "attention": encoded(self._attention),
            "wake_in": presenter.wake_in,
            "memory": self._memory(),
        }
        if known:
            return update
        front = presenter.preferences.front_camera
        return update | {"spaces": printed_spaces(), "in_charge": presenter.in_charge, "front": front}

    def _tapped(self, message: Message) -> Screen | None:
        if message.maybe("run", text) != self._run:
            return None
        return self._screens.get(message.maybe("serial", whole) or 0) or self._screens[min(self._screens)]

    def _memory(self) -> Json:
        """A page keeps its place in the lesson, and its own choices, which a phone brings to each table."""
        presenter, owner = self.presenter, self.presenter.owner
        choices = {"scoreboard": presenter.preferences.scoreboard, "owner": encoded(astuple(owner)) if owner else None}
        return {
            "lesson": presenter.lesson_step,
            **({"hands_free": self.host.hands_free} if presenter.in_charge else choices),
        }

    def _recall(self, remembered: Message) -> None:
        try:
            self.presenter.prefer(scoreboard=bool(remembered.maybe("scoreboard", bool)))
            if owner := remembered.maybe("owner", several(text, 3)):
                self.presenter.owner = Owner(owner[0], Colour(owner[1]), owner[2])
        except (Refusal, ValueError):
            self.presenter.owner = None  # Some other version wrote it. The phone is asked again.


def _heard(value: object) -> Heard:
    match value:
        case [kind, str(words), int(invitation)] if kind in get_args(HeardKind):
            return Heard(cast(HeardKind, kind), words, invitation)
    raise ValueError("expected [kind, words, invitation]")


def _mapping(value: object) -> Mapping[str, object]:
    return value if isinstance(value, Mapping) else {}
