"""The web app in Chromium, on Linux: its first load, its start, and its frames and memory beside the native core's."""

import gzip
import os
import statistics
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from companion.benchmark.hosting import OFFLINE, StaticHost, fake_camera, show
from companion.benchmark.tally import Figures
from companion.site.build import build_site
from companion.table import Store, Table
from vision.drawn import steps as do
from vision.drawn.demo import DEMO_STEPS, demo_film
from vision.drawn.film import Film
from vision.frames import Frame
from vision.sources import open_source

_STARTS = 5
_CAMERA, _SLOW_CAMERA = 10, 5  # frames a second: what the page takes, and what a slow tablet manages
_PATIENCE = 300_000  # milliseconds

_MARK = "(name) => performance.getEntriesByName(name)[0]?.startTime"
#: The page waits for a camera for ever, and so takes the film's frames for its own.
_NO_CAMERA = "MediaDevices.prototype.getUserMedia = () => new Promise(() => {})"
#: A frame comes as a chosen file, because the driver would keep a copy of a download in the tab's memory.
_ADD_CHOOSER = "document.head.append(Object.assign(document.createElement('input'), { type: 'file', id: 'film' }))"
_SEE = """async ([width, height, time]) => {
    const { table } = await import("./scripts/table.js");
    const pixels = await document.getElementById("film").files[0].arrayBuffer();
    await table.see(new ImageData(new Uint8ClampedArray(pixels), width, height), time, "film");
}"""
_STORED = """async () => {
    const { storage } = await import("./scripts/storage.js");
    return [...storage.files].map(([name, bytes]) => [name, Array.from(bytes)]);
}"""


@contextmanager
def _browser(program: str, *arguments: str) -> Iterator[BrowserContext]:
    """With a new profile on the disk, as a tablet has: a private one would keep the site's files in memory."""
    with TemporaryDirectory() as profile, sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=[*OFFLINE, *arguments], permissions=["camera"] if arguments else []
        )
        browser.set_default_timeout(_PATIENCE)
        yield browser
        browser.close()


def _seconds_until(page: Page, mark: str) -> float:
    return float(page.wait_for_function(_MARK, arg=mark, polling=100).json_value()) / 1000


def _loads(site: Path, program: str) -> Iterator[Figures]:
    camera = site.with_name("camera.y4m")
    show(camera, next(demo_film().frames()).pixels)
    with _browser(program, *fake_camera(camera)) as browser:
        page = browser.pages[0]
        with StaticHost(site) as host:
            page.goto(host.url)
            _seconds_until(page, "board read")
            first = list(host.sent)
            _seconds_until(page, "questions ready")
        first_mb, whole_mb = (
            sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent) for sent in (first, host.sent)
        )
        yield {
            "measure": "first load",
            "to_first_move_mb": round(first_mb / 1e6, 1),
            "all_mb": round(whole_mb / 1e6, 1),
        }
        seconds = []
        for _ in range(_STARTS):
            page, last = browser.new_page(), page
            last.close()
            page.goto(host.url)
            seconds.append(round(_seconds_until(page, "grid locked"), 1))
        median = statistics.median(seconds)
        yield {"measure": "cached start", "to_locked_grid_s": median, "slowest_s": max(seconds), "load": _load()}


def _load() -> float:
    return round(os.getloadavg()[0], 1)


def _tab() -> psutil.Process:
    """The process of the page and its workers: the largest of Chromium's renderers."""
    renderers = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(child.cmdline()):
                renderers.append((child.memory_info().rss, child.pid))
    return psutil.Process(max(renderers)[1])


def _workers_seconds(tab: psutil.Process) -> float:
    """The CPU time that the page's workers have used."""
    threads = (task for task in Path(f"/proc/{tab.pid}/task").iterdir())
    nanoseconds = 0
    for thread in threads:
        with suppress(OSError):  # Chromium's other threads come and go.
            if (thread / "comm").read_text().startswith("DedicatedWorker"):
                nanoseconds += int((thread / "schedstat").read_text().split()[0])
    return nanoseconds / 1e9


def _records(folder: Path) -> list[object]:
    store = Store(folder)
    return [(saved.game.start, saved.game.moves) for saved in (store.load(game.id or 0) for game in store.games())]


class _Pair:
    """The web app and a native table, given the same frames by the film's clock."""

    def __init__(self, page: Page, host: StaticHost, scratch: Path) -> None:
        self._page, self._scratch = page, scratch
        self._table = Table(store=Store(scratch / "native"))
        page.add_init_script(_NO_CAMERA)
        page.goto(host.url)
        _seconds_until(page, "questions ready")
        page.evaluate(_ADD_CHOOSER)
        self._tab, self._devtools = _tab(), page.context.new_cdp_session(page)
        self._chooser = self._devtools.send("Runtime.evaluate", {"expression": "film"})["result"]["objectId"]

    def _send(self, frame: Frame) -> None:
        path = self._scratch / f"{frame.time}.rgba"
        cv2.cvtColor(frame.pixels, cv2.COLOR_BGR2RGBA).tofile(path)
        self._devtools.send("DOM.setFileInputFiles", {"objectId": self._chooser, "files": [str(path)]})
        self._page.evaluate(_SEE, [frame.pixels.shape[1], frame.pixels.shape[0], frame.time])
        path.unlink()

    def follow(self, frames: Iterable[Frame], *, every: float = 0) -> Figures:
        """The native table gets every frame, and the web app one in `every` seconds."""
        native, browser, due, counts = 0.0, -_workers_seconds(self._tab), 0.0, [0, 0]
        for frame in frames:
            native -= time.thread_time()
            self._table.step(frame)
            native += time.thread_time()
            counts[0] += 1
            if frame.time >= due - 1e-3:
                due, counts[1] = max(due + every, frame.time), counts[1] + 1
                self._send(frame)
        browser += _workers_seconds(self._tab)
        native_ms, browser_ms = 1000 * native / counts[0], 1000 * browser / counts[1]
        costs = {"native_ms": round(native_ms, 1), "browser_ms": round(browser_ms, 1)}
        return {
            "frames": counts[1],
            **({} if every else {**costs, "ratio": round(browser_ms / native_ms, 1)}),
            "tab_mb": round(self._tab.memory_full_info().pss / 1e6),
            **self._compared(),
            "load": _load(),
        }

    def _compared(self) -> Figures:
        """Opens the browser's own file of games with the native store."""
        (self._scratch / "browser").mkdir(exist_ok=True)
        for name, content in self._page.evaluate(_STORED):
            (self._scratch / "browser" / name).write_bytes(bytes(content))
        stored = _records(self._scratch / "browser")
        moves = sum(game.moves for game in Store(self._scratch / "browser").games())
        return {"moves": moves, "same_moves": stored == _records(self._scratch / "native")}


@contextmanager
def _pair(site: Path, program: str) -> Iterator[_Pair]:
    with StaticHost(site) as host, _browser(program) as browser, TemporaryDirectory() as scratch:
        yield _Pair(browser.pages[0], host, Path(scratch))


def _drawn_games(site: Path, program: str, count: int) -> Iterator[Figures]:
    film = Film((*DEMO_STEPS, do.Sweep(), do.Wait(3)), seed=4, fps=_CAMERA)
    pictures = [frame.pixels for frame in film.frames()]
    frames = (Frame(pixels, number / film.fps) for number, pixels in enumerate(chain(*[pictures] * count)))
    with _pair(site, program) as pair:
        for game in range(1, count + 1):
            yield {"measure": f"game {game}", **pair.follow(islice(frames, len(pictures)))}


def _video(site: Path, program: str, video: Path) -> Iterator[Figures]:
    for name, every in ((video.name, 0), (f"{video.name} at {_SLOW_CAMERA} frames a second", 1 / _SLOW_CAMERA)):
        frames = (frame for frame in open_source(video).frames() if isinstance(frame, Frame))
        with _pair(site, program) as pair:
            yield {"measure": name, **pair.follow(frames, every=every)}


def web_app(program: str, videos: Sequence[Path], games: int) -> Iterator[Figures]:
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        build_site(site)
        for video in videos:
            yield from _video(site, program, video)
        if not videos:
            yield from _loads(site, program)
            yield from _drawn_games(site, program, games)
