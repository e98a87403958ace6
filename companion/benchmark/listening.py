"""The web app in Chromium while it listens: how soon it answers, and what that costs in moves and memory."""

import os
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from calibration.pose import Pixels
from companion.benchmark.hosting import StaticHost, allowed_camera, fake_microphone, play, show
from companion.benchmark.tab import Tab
from companion.benchmark.tally import Figures
from companion.site.build import build_site
from vision.drawn.demo import DEMO_STEPS
from vision.drawn.film import Film

_STEPS, _FPS, _QUESTIONS = 10, 10, 6
#: Seconds between questions, and after which an idle question worker has ended.
_BETWEEN, _RESTED = 5, 135
_HANDS_FREE = """localStorage.memory = '{"hands_free": true}';"""
#: Notes when each chip is first drawn, and how long after the microphone's last loud sample each sentence starts.
_WATCH = """
Object.assign(window, { chips: {}, delays: [], loud: 0 });
new MutationObserver(() => {
    for (const disc of document.querySelectorAll("[data-chips] .disc"))
        chips[disc.closest("[data-chips]").dataset.chips] ??= Date.now() / 1000;
    if (document.body?.textContent.includes("The microphone is on")) performance.mark("listening");
}).observe(document, { childList: true, subtree: true, characterData: true });
window.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(...given) {
        super(...given);
        this.port.addEventListener("message", ({ data }) => {
            const last = data.findLastIndex((sample) => Math.abs(sample) > 500);
            if (last >= 0) loud = performance.now() - (data.length - last) / 16;
        });
    }
};
speechSynthesis.speak = ({ text }) => {
    if (!text.includes("?")) return;
    performance.mark(`answer ${delays.length}`);
    delays.push((performance.now() - loud) / 1000);
};
"""
_LOAD_QUESTIONS = """import("./scripts/questions.js").then(async ({ loadQuestions }) => !(await loadQuestions()))"""
_TURN_OFF = """document.querySelector('button[aria-label^="The microphone is on"]').click()"""


@contextmanager
def _opened(site: Path, program: str, still: Pixels, sound: Path | None, pause: float = 0) -> Iterator[Tab]:
    with StaticHost(site) as host, TemporaryDirectory() as scratch:
        camera, microphone = site.with_name("camera.y4m"), Path(scratch, "microphone.wav")
        show(camera, still)
        play(microphone, [sound] if sound else [], pause)
        devices = (*allowed_camera(camera), fake_microphone(microphone))
        with Tab(program, Path(scratch, "profile"), *devices) as tab:
            tab.open(host.url, _WATCH + _HANDS_FREE * bool(sound))
            for mark in ("board read", "questions ready", *["listening"] * bool(sound)):
                tab.seconds_until(mark)
            yield tab
        assert sound or not any(path.parent.name == "speech" for path in host.sent)


def _follow(tab: Tab, camera: Path, pictures: Sequence[Pixels]) -> tuple[dict[str, float], int]:
    """Each chip's seconds from the start of the film, which runs by the clock, and the tab's memory after it."""
    start = time.time()
    for number, picture in enumerate(pictures):
        time.sleep(max(0, start + number / _FPS - time.time()))
        show(camera, picture)
    time.sleep(2)
    return {space: at - start for space, at in tab.evaluate("chips").items()}, _megabytes(tab)


def _megabytes(tab: Tab) -> int:
    """Without Chromium's caches of pictures, which come and go by more than is to be measured."""
    readings = []
    for _ in range(9):
        time.sleep(0.5)
        readings.append(tab.megabytes()[1])
    return statistics.median_high(readings)


def listening(program: str, question: Path, talk: Path) -> Iterator[Figures]:
    """`question` has "Hey referee" and a question with a verdict, and nothing else. `talk` goes on during a game."""
    pictures = [frame.pixels for frame in Film(DEMO_STEPS[:_STEPS], seed=4, fps=_FPS).frames()]
    with TemporaryDirectory() as scratch:
        site, camera = Path(scratch, "site"), Path(scratch, "camera.y4m")
        build_site(site)
        with _opened(site, program, pictures[0], None) as tab:
            usual, off = _follow(tab, camera, pictures)
            tab.evaluate(_LOAD_QUESTIONS)
            asking = _megabytes(tab)
        yield {
            "measure": "microphone off",
            "moves": len(usual),
            "tab_mb": off,
            "with_questions_mb": asking,
            "load": round(os.getloadavg()[0], 1),
        }
        with _opened(site, program, pictures[0], talk) as tab:
            moves, on = _follow(tab, camera, pictures)
        later = [moves[space] - at for space, at in usual.items() if space in moves]
        delays = {"later_s": round(statistics.median(later), 2), "latest_s": round(max(later), 2)}
        yield {
            "measure": "table talk",
            "moves": len(moves),
            **delays,
            "more_mb": on - off,
            "load": round(os.getloadavg()[0], 1),
        }
        with _opened(site, program, pictures[0], question, _BETWEEN) as tab:
            tab.seconds_until(f"answer {_QUESTIONS - 1}")
            seconds, on = tab.evaluate("delays"), _megabytes(tab)
            delays = {"answer_s": round(statistics.median(seconds), 2), "slowest_s": round(max(seconds), 2)}
            yield {"measure": "questions", **delays, "more_mb": on - off, "load": round(os.getloadavg()[0], 1)}
            tab.evaluate(_TURN_OFF)
            time.sleep(_RESTED)
            yield {"measure": "turned off again", "more_mb": _megabytes(tab) - off}
