"""A browser as the presenter's host. The page says how its camera and screen are, and takes orders for the camera."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from calibration.pose import Pixels
from companion.hearing import Attention
from companion.presenter import Host, PreferencesFile, Presenter
from companion.presenter.blocks import Button, Notice, button
from companion.presenter.host import Parsed
from companion.table import VideoKeeper
from companion.web.messages import Message, flag, text

_CAMERA_TROUBLE = {
    "refused": "The browser may not use the camera. Allow it in this site's settings, then try again.",
    "missing": "This device has no camera.",
    "busy": "The camera can't be opened. Close any other app that uses it.",
    "taken": "Another device is the camera.",
    "unusable": "The camera's pictures can't be used.",
}
_UNTAPPED = "Tap the screen once, so that it can speak and stay on."
_NO_WAKE_LOCK = "This browser won't keep the screen on. Turn off auto-lock in the device's settings."
_CENTER_STAGE = (
    "If the picture follows faces, turn Center Stage off: open Control Center now, and tap the camera's video effects."
)


@dataclass(frozen=True)
class CameraOrder:
    """An order to open the camera afresh, or to close it."""

    on: bool
    front: bool


@dataclass(frozen=True)
class Extras:
    """What the program behind the page adds to every presenter."""

    notices: Callable[[], Iterable[Notice]] = tuple
    #: See `Host.parse`.
    parse: Callable[[str, Sequence[str], Parsed], object] = Host().parse
    menu: Callable[[Presenter], Iterable[Button]] = lambda _: ()
    videos: VideoKeeper | None = None
    lookup_trouble: Callable[[], str] = str
    facts: Callable[[], Iterable[tuple[str, str]]] = tuple
    compress: Callable[[Pixels, Callable[[bytes], object]], object] = Host().compress


class BrowserHost(Host):
    presenter: Presenter
    can_listen = can_wait_for_name = True
    #: What the page is to listen for.
    attention: Attention | None = None

    def __init__(self, preferences: PreferencesFile, extras: Extras) -> None:
        self._preferences, self._extras = preferences, extras
        self.videos = extras.videos
        #: Those that the page has yet to be given.
        self.orders: list[CameraOrder] = []
        self._filming, self._trouble, self._wake = False, "", ""
        self._ipad, self._voice, self._browser = False, False, ""

    def hear(self, message: Message) -> None:
        self._filming = bool(message.maybe("filming", flag))
        self._trouble = message.maybe("trouble", text) or ""
        self._wake = message.maybe("wake", text) or ""
        self._ipad = bool(message.maybe("ipad", flag))
        self._voice = bool(message.maybe("voice", flag))
        self._browser = message.maybe("browser", text) or ""

    @property
    def filming(self) -> bool:
        return self._filming

    @property
    def camera_trouble(self) -> str | None:
        return _CAMERA_TROUBLE.get(self._trouble)

    @property
    def asking_for_camera(self) -> bool:
        return self._trouble == "asking"

    def start_camera(self) -> None:
        self._order(on=True)

    def stop_camera(self) -> None:
        self._order(on=False)

    def camera_advice(self) -> Iterator[str]:
        if self._ipad and self._filming and self._preferences.chosen.front_camera:
            yield _CENTER_STAGE

    @property
    def can_speak(self) -> bool:
        return self._voice

    def facts(self) -> Iterator[tuple[str, str]]:
        yield from self._extras.facts()
        yield "Browser", self._browser
        if self._wake == "refused":
            yield "Screen", _NO_WAKE_LOCK

    def compress(self, pixels: Pixels, done: Callable[[bytes], object]) -> None:
        self._extras.compress(pixels, done)

    def listen(self, attention: Attention | None) -> None:
        self.attention = attention

    def menu(self) -> Iterable[Button]:
        return self._extras.menu(self.presenter)

    def notices(self) -> Iterator[Notice]:
        yield from self._extras.notices()
        if self._wake == "untapped":
            # Any tap ends it, and it is needed again after each sleep, so its button only takes the tap.
            yield Notice(text=_UNTAPPED, buttons=(button("OK", lambda: None, "first tap"),))
        elif self._wake == "refused":
            yield Notice(text=_NO_WAKE_LOCK)

    @property
    def lookup_trouble(self) -> str:
        return self._extras.lookup_trouble()

    def parse(self, question: str, names: Sequence[str], done: Parsed) -> None:
        self._extras.parse(question, names, done)

    def _order(self, *, on: bool) -> None:
        self._filming, self._trouble = on, ""
        self.orders.append(CameraOrder(on, self._preferences.chosen.front_camera))
