"""One tab of Chromium, on Linux, driven by as little of its DevTools protocol as will do.

Playwright has the tab keep a copy of every response, which adds 150 MB to the memory that is to be measured.
"""

import json
import os
import subprocess
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

from companion.benchmark.hosting import OFFLINE

_PATIENCE = 300  # seconds


class TabError(Exception):
    pass


class Tab:
    def __init__(self, program: str, profile: Path, *arguments: str) -> None:
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}", "--window-size=1280,800"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium reads the protocol from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program]
        self._browser = subprocess.Popen(
            [*command, *flags, *OFFLINE, *arguments, "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._ids, self._unread, self._session = count(), b"", ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session = ""
        with suppress(TabError, OSError):
            self.send("Browser.close")
        self._browser.communicate()

    def send(self, method: str, **parameters: object) -> Any:
        assert self._browser.stdin and self._browser.stdout
        number, session = next(self._ids), {"sessionId": self._session} if self._session else {}
        request = {"id": number, "method": method, "params": parameters, **session}
        self._browser.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self._unread:
                if not (more := self._browser.stdout.read(1 << 16)):
                    raise TabError("Chromium has ended")
                self._unread += more
            message, _, self._unread = self._unread.partition(b"\0")
            if (answer := json.loads(message)).get("id") == number:
                if failure := answer.get("error") or answer["result"].get("exceptionDetails"):
                    raise TabError(f"{method} failed: {failure}")
                return answer["result"]

    def open(self, url: str, first: str = "") -> None:
        """Runs the script `first` before the page's own."""
        target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        self.send("Page.enable")
        self.send("Page.addScriptToEvaluateOnNewDocument", source=first)
        self.send("Page.navigate", url=url)

    def evaluate(self, expression: str) -> Any:
        answer = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        return answer["result"].get("value")

    def call(self, target: str, method: str, *arguments: object) -> None:
        """Awaits a method of the object with this id. `evaluate` would leave a script in the tab for each call."""
        late = f"new Promise((_, fail) => setTimeout(fail, {1000 * _PATIENCE}, '{method} never ended'))"
        function = f"function (...given) {{ return Promise.race([this.{method}(...given), {late}]); }}"
        given = [{"value": each} for each in arguments]
        self.send(
            "Runtime.callFunctionOn", objectId=target, functionDeclaration=function, arguments=given, awaitPromise=True
        )

    def seconds_until(self, mark: str) -> float:
        """From the page's opening to one of its performance marks."""
        deadline = time.monotonic() + _PATIENCE
        while not (at := self.evaluate(f"performance.getEntriesByName({mark!r})[0]?.startTime")):
            if time.monotonic() > deadline:
                raise TabError(f"the page never came to {mark!r}")
            time.sleep(0.1)
        return float(at) / 1000

    def _process(self) -> psutil.Process:
        """That of the page and its workers: the largest of Chromium's renderers."""
        renderers = []
        for child in psutil.Process(self._browser.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "--type=renderer" in " ".join(child.cmdline()):
                    renderers.append((child.memory_info().rss, child.pid))
        return psutil.Process(max(renderers)[1])

    def megabytes(self) -> tuple[int, int]:
        """The proportional set size, which counts a share of what processes have in common, and the same less caches.

        Chromium keeps pictures that were drawn on a canvas in shared memory, which it gives up when room is short.
        """
        lines = Path(f"/proc/{self._process().pid}/smaps_rollup").read_text().splitlines()[1:]
        size = {name: 1024 * int(kilobytes) for name, kilobytes, _ in map(str.split, lines)}
        return round(size["Pss:"] / 1e6), round((size["Pss:"] - size["Pss_Shmem:"]) / 1e6)

    def workers_seconds(self) -> float:
        """The CPU time that the page's workers have used."""
        nanoseconds = 0
        for thread in Path(f"/proc/{self._process().pid}/task").iterdir():
            with suppress(OSError):  # Chromium's other threads come and go.
                if (thread / "comm").read_text().startswith("DedicatedWorker"):
                    nanoseconds += int((thread / "schedstat").read_text().split()[0])
        return nanoseconds / 1e9
