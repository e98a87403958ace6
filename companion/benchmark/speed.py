"""CPU time and memory on one core, each beside its floor: only decoding the same picture or video."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from calibration.locate import locate_board
from calibration.pose import Pixels
from companion.answers import answer, warm_up
from companion.benchmark.process import cost_of
from companion.benchmark.tally import Figures
from companion.game import parse_record
from vision.chips import read_chips
from vision.drawn import steps as do
from vision.drawn.demo import DEMO_STEPS
from vision.drawn.film import Film
from vision.drawn.restless import RESTLESS, Unrest
from vision.drawn.tables import draw_table
from vision.pictures import decode_picture

_REPEATS = 15
_QUESTIONS = (
    "can a jack take a chip out of a finished line",
    "how many cards do we each get with six players",
    "my brother says that you can't use the same corner as the other team, is he right",
    "has blue got a sequence yet, and can green take the chip on the 7 of hearts",
    "how many jacks are there and what does the one with one eye do",
)


def _milliseconds(work: Callable[[], object]) -> float:
    """The median CPU time of a piece of work, once it is warm."""
    work()
    times = []
    for _ in range(_REPEATS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return round(1000 * statistics.median(times), 1)


def _read(pixels: Pixels) -> None:
    pose = locate_board(pixels)
    if pose is None:
        raise RuntimeError("the benchmark's own board was not found")
    read_chips(pixels, pose)


def _jpeg(size: tuple[int, int]) -> bytes:
    return cv2.imencode(".jpg", draw_table(1, size=size).pixels, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def _decoding(jpeg: bytes) -> float:
    return _milliseconds(partial(cv2.imdecode, np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def _pictures() -> Iterator[Figures]:
    small, large = _jpeg((1280, 720)), _jpeg((4000, 3000))
    floor, read = _decoding(small), _milliseconds(partial(_read, decode_picture(small).pixels))
    yield {"measure": "720p picture", "decode_ms": floor, "locate_and_read_ms": read, "ratio": round(read / floor, 1)}
    whole = _milliseconds(lambda: _read(decode_picture(large).pixels))
    yield {"measure": "12-megapixel picture", "decode_ms": _decoding(large), "decode_locate_and_read_ms": whole}


def _write(path: Path, steps: Iterable[do.Step], camera: Unrest | None = None) -> Path:
    film = Film(steps, seed=4, camera=camera)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), film.fps, film.size)
    for frame in film.frames():
        writer.write(frame.pixels)
    writer.release()
    return path


def tracking(video: Path) -> Figures:
    floor, tracked = cost_of("decode", video.absolute()), cost_of("track", video.absolute(), "--json")
    return {
        "measure": video.name,
        "decode_s": round(floor.cpu_seconds, 2),
        "track_s": round(tracked.cpu_seconds, 2),
        "ratio": round(tracked.cpu_seconds / floor.cpu_seconds, 2),
        "track_mb": tracked.peak_mb,
    }


def speed() -> Iterator[Figures]:
    yield from _pictures()
    warm_up()
    questions, position = cycle(_QUESTIONS), parse_record("start: blue B1 C1 D1 E1 D6\ngreen G3").game
    yield {"measure": "rules question", "answer_ms": _milliseconds(lambda: answer(next(questions), position))}
    game = (*DEMO_STEPS, do.Sweep(), do.Wait(3))
    with TemporaryDirectory() as folder:
        yield tracking(_write(Path(folder, "still-table.mp4"), [do.Wait(60)]))
        yield tracking(_write(Path(folder, "one-game.mp4"), game))
        yield tracking(_write(Path(folder, "one-restless-game.mp4"), (do.Swing(), *game), RESTLESS))
        yield tracking(_write(Path(folder, "ten-games.mp4"), game * 10))
