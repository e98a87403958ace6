"""The web app in Chromium: its first load, its start, and its frames and memory beside the native core's."""

import gzip
import os
import statistics
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from companion.benchmark.history import history_file
from companion.benchmark.hosting import StaticHost, allowed_camera, show, show_film
from companion.benchmark.tab import Tab
from companion.benchmark.tally import Figures
from companion.site.build import build_site
from companion.table import Store, Table
from vision.drawn import steps as do
from vision.drawn.demo import DEMO_STEPS, demo_film
from vision.drawn.film import Film
from vision.frames import Frame
from vision.sources import open_source

_STARTS = 3
_FULL_HD = 1920, 1080
_HISTORIES = (300, 3000)  # games
_TIMED_GAMES = 3
_CAMERA, _SLOW_CAMERA = 10, 5  # frames a second: what the page takes, and what a slow tablet manages

#: The page's own video never plays, and so it takes the film's frames for its own.
_NO_CAMERA = """MediaDevices.prototype.getUserMedia = async () => {
    video.play = () => new Promise(() => {});
    return new MediaStream();
};"""
#: How a frame gets from the camera to the table, and the script that leaves the page no other way.
_PATHS = {"copied": "", "canvas": "VideoFrame.prototype.allocationSize = () => 0;"}
_CHOOSER = "window.film = Object.assign(document.createElement('input'), { type: 'file' })"
#: Shows each chosen file in a video, as a camera would, and has the page pass that on with the film's time.
_PROJECTOR = """(async () => {
    const [{ table }, { sendFrame }] = await Promise.all([import("./scripts/table.js"), import("./page/link.js")]);
    const [track, screen] = [new MediaStreamTrackGenerator("video"), document.createElement("video")];
    Object.assign(screen, { srcObject: new MediaStream([track]), muted: true, autoplay: true, className: "offstage" });
    document.body.append(screen);
    const [writer, see, tell] = [track.writable.getWriter(), table.see.bind(table), table.tell.bind(table)];
    const colorSpace = { matrix: "smpte170m", primaries: "bt709", transfer: "iec61966-2-1", fullRange: false };
    // The film waits for a busy machine, which is no outage.
    table.tell = (name, message) => name === "seeNothing" || tell(name, message);
    // One buffer for all. With a new one each time, 100 MB of them would await collection.
    let buffer = new ArrayBuffer(0);
    film.project = async (codedWidth, codedHeight, time) => {
        const [file] = film.files;
        const reader = file.stream().getReader({ mode: "byob" });
        if (buffer.byteLength !== file.size) buffer = new ArrayBuffer(file.size);
        for (let filled = 0; filled < file.size; ) {
            const { value } = await reader.read(new Uint8Array(buffer, filled));
            [buffer, filled] = [value.buffer, filled + value.length];
        }
        await reader.cancel();
        const shown = new Promise((done) => screen.requestVideoFrameCallback(done));
        const timestamp = 1000 * performance.now();
        writer.write(new VideoFrame(buffer, { format: "I420", codedWidth, codedHeight, colorSpace, timestamp }));
        await shown;
        table.see = (image, _, camera) => see(image, time, camera);
        await sendFrame(screen, "film");
    };
})()"""
_STORED = """Promise.all([import("./scripts/storage.js"), import("./scripts/file-blocks.js")]).then(
    ([{ storage }, { joined }]) => [...joined(storage.blocks)].map(([name, bytes]) => [name, Array.from(bytes)]))"""
#: Loads the chosen history while it passes turns, and then counts the bytes that one more turn hands to IndexedDB.
_LOAD = """(async () => {
    const [{ call }, { storage }] = await Promise.all([import("./page/link.js"), import("./scripts/storage.js")]);
    const act = (viewer, key, more) => call("act", { viewer, key, ...more });
    const move = async () => {
        await act("player", "Menu");
        const start = performance.now();
        await act("player", "Skip turn");
        await storage.flush();
        return performance.now() - start;
    };
    const reader = new FileReader();
    await new Promise((done) => ((reader.onload = done), reader.readAsDataURL(film.files[0])));
    for (const key of ["Menu", "History", "Backup"]) await act("loader", key);
    const [start, waits] = [performance.now(), [0]];
    let update = await act("loader", "Load history", { file: reader.result.split("base64,")[1] });
    waits.push(performance.now() - start);
    for (; JSON.stringify(update).includes("Loading the history"); update = await call("screen", { viewer: "loader" }))
        waits.push(await move());
    const [took, { put }] = [performance.now() - start, IDBObjectStore.prototype];
    let bytes = 0;
    IDBObjectStore.prototype.put = function (block, key) {
        bytes += block.length;
        return put.call(this, block, key);
    };
    await move();
    return [took / 1000, Math.max(...waits) / 1000, bytes / 1000];
})()"""


def _load() -> float:
    return round(os.getloadavg()[0], 1)


def _compressed_mb(paths: Iterable[Path]) -> float:
    return round(sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6, 1)


def _memory(megabytes: Sequence[tuple[int, int]]) -> Figures:
    whole, own = zip(*megabytes, strict=True)
    return {
        "tab_mb": statistics.median_high(whole),
        "peak_mb": max(whole),
        "less_caches_mb": statistics.median_high(own),
    }


def _loads(site: Path, program: str) -> Iterator[Figures]:
    """With a drawn board before Chromium's fake camera."""
    camera, profile = site.with_name("camera.y4m"), site.with_name("profile")
    show(camera, next(demo_film(_FULL_HD).frames()).pixels)
    with StaticHost(site) as host, Tab(program, profile, *allowed_camera(camera)) as tab:
        tab.open(host.url)
        read_at = tab.seconds_until("board read") + tab.evaluate("performance.timeOrigin") / 1000
        tab.seconds_until("questions ready")
    first = _compressed_mb(path for path, at in zip(host.sent, host.times, strict=True) if at < read_at)
    yield {"measure": "first load", "to_first_move_mb": first, "all_mb": _compressed_mb(host.sent)}
    seconds = []
    for _ in range(_STARTS):
        with Tab(program, profile, *allowed_camera(camera)) as tab:
            tab.open(host.url)
            seconds.append(round(tab.seconds_until("grid locked"), 1))
    figures = {"to_locked_grid_s": statistics.median(seconds), "slowest_s": max(seconds)}
    yield {"measure": "cached start", **figures, "load": _load()}


def _fetch_stored(tab: Tab, folder: Path) -> int:
    """Copies the browser's own file of games for the native store to open, and counts the moves in it."""
    folder.mkdir(exist_ok=True)
    for name, content in tab.evaluate(_STORED):
        (folder / name).write_bytes(bytes(content))
    return sum(game.moves for game in Store(folder).games())


def _games(folder: Path) -> list[object]:
    store = Store(folder)
    games = (store.load(summary.id or 0).game for summary in store.games())
    return [(game.start, game.moves) for game in games]


class _Pair:
    """The web app and a native table, given the same frames by the film's clock."""

    def __init__(self, tab: Tab, scratch: Path) -> None:
        self._tab, self._scratch = tab, scratch
        self._table = Table(store=Store(scratch / "native"))
        self._chooser = tab.send("Runtime.evaluate", expression=_CHOOSER)["result"]["objectId"]
        tab.evaluate(_PROJECTOR)

    def follow(self, frames: Iterable[Frame], *, every: float = 0) -> Figures:
        """The native table gets every frame, and the web app one in `every` seconds."""
        native, browser, due, stepped, sent = 0.0, -self._tab.workers_seconds(), 0.0, 0, 0
        for frame in frames:
            native -= time.thread_time()
            self._table.step(frame)
            native, stepped = native + time.thread_time(), stepped + 1
            if frame.time >= due - 1e-3:
                due, sent = max(due + every, frame.time), sent + 1
                self._send(frame)
        native_ms, browser_ms = 1000 * native / stepped, 1000 * (browser + self._tab.workers_seconds()) / sent
        costs = {"native_ms": native_ms, "browser_ms": browser_ms, "ratio": browser_ms / native_ms}
        return {
            "frames": sent,
            **({} if every else {name: round(cost, 1) for name, cost in costs.items()}),
            "moves": _fetch_stored(self._tab, self._scratch / "browser"),
            "same_moves": _games(self._scratch / "browser") == _games(self._scratch / "native"),
            "load": _load(),
        }

    def _send(self, frame: Frame) -> None:
        """As a chosen file, the quickest way to hand a page megabytes."""
        path, (height, width) = self._scratch / f"{frame.time}.yuv", (side & ~1 for side in frame.pixels.shape[:2])
        cv2.cvtColor(frame.pixels[:height, :width], cv2.COLOR_BGR2YUV_I420).tofile(path)
        self._tab.send("DOM.setFileInputFiles", objectId=self._chooser, files=[str(path)])
        self._tab.call(self._chooser, "project", width, height, frame.time)
        path.unlink()


@contextmanager
def _pair(site: Path, program: str, path: str = "copied") -> Iterator[_Pair]:
    with StaticHost(site) as host, TemporaryDirectory() as scratch, Tab(program, Path(scratch, "profile")) as tab:
        tab.open(host.url, _NO_CAMERA + _PATHS[path])
        tab.seconds_until("questions ready")
        yield _Pair(tab, Path(scratch))


def _drawn_game() -> Film:
    return Film((*DEMO_STEPS, do.Sweep(), do.Wait(3)), seed=4, size=_FULL_HD, fps=_CAMERA)


def _frame_costs(site: Path, program: str) -> Iterator[Figures]:
    film = _drawn_game()
    pictures = [cv2.cvtColor(frame.pixels, cv2.COLOR_BGR2YUV_I420) for frame in film.frames()]
    for path in _PATHS:
        played = (cv2.cvtColor(picture, cv2.COLOR_YUV2BGR_I420) for picture in chain(*[pictures] * _TIMED_GAMES))
        frames = (Frame(np.asarray(pixels, np.uint8), number / film.fps) for number, pixels in enumerate(played))
        with _pair(site, program, path) as pair:
            for game in range(1, _TIMED_GAMES + 1):
                yield {"measure": f"game {game}, {path}", **pair.follow(islice(frames, len(pictures)))}


def _evenings(site: Path, program: str, games: int) -> Iterator[Figures]:
    """Memory, with one game after another before Chromium's fake camera. The projector's garbage would be counted."""
    camera = site.with_name("game.y4m")
    seconds = show_film(camera, (frame.pixels for frame in _drawn_game().frames()))
    for path, script in _PATHS.items():
        with (
            StaticHost(site) as host,
            TemporaryDirectory() as scratch,
            Tab(program, Path(scratch, "profile"), *allowed_camera(camera)) as tab,
        ):
            tab.open(host.url, script)
            tab.seconds_until("questions ready")
            for game in range(1, games + 1):
                megabytes, end = [], time.monotonic() + seconds
                while time.monotonic() < end:
                    megabytes.append(tab.megabytes())
                    time.sleep(1)
                yield {"measure": f"memory in game {game}, {path}", **_memory(megabytes)}
            yield {"measure": f"{games} games, {path}", "moves": _fetch_stored(tab, Path(scratch, "browser"))}


def _video(site: Path, program: str, video: Path) -> Iterator[Figures]:
    for name, every in ((video.name, 0), (f"{video.name} at {_SLOW_CAMERA} frames a second", 1 / _SLOW_CAMERA)):
        frames = (frame for frame in open_source(video).frames() if isinstance(frame, Frame))
        with _pair(site, program) as pair:
            yield {"measure": name, **pair.follow(frames, every=every)}


def _history(site: Path, program: str, games: int) -> Figures:
    with StaticHost(site) as host, TemporaryDirectory() as scratch, Tab(program, Path(scratch, "profile")) as tab:
        file = history_file(Path(scratch), games)
        tab.open(host.url, _NO_CAMERA)
        tab.seconds_until("questions ready")
        chooser = tab.send("Runtime.evaluate", expression=_CHOOSER)["result"]["objectId"]
        tab.send("DOM.setFileInputFiles", objectId=chooser, files=[str(file)])
        figures = zip(("s", "longest_move_s", "move_writes_kb"), tab.evaluate(_LOAD), strict=True)
        return {"measure": f"loading {games} games", **{name: round(it, 2) for name, it in figures}, "load": _load()}


def web_app(program: str, videos: Sequence[Path], games: int) -> Iterator[Figures]:
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        build_site(site)
        for video in videos:
            yield from _video(site, program, video)
        if not videos:
            yield from _loads(site, program)
            yield from (_history(site, program, count) for count in _HISTORIES)
            yield from _frame_costs(site, program)
            yield from _evenings(site, program, games)
