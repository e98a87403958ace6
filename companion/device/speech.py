"""Speaking in the platform's voice."""

import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from companion.device.host import is_android

#: Sentences that may wait their turn. Older ones are dropped, as the table has moved on.
MAX_WAITING = 4

_WINDOWS_SCRIPT = (
    "Add-Type -AssemblyName System.Speech;"
    "$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd();"
    "[Speech.Synthesis.SpeechSynthesizer]::new().Speak($text)"
)
#: Each reads UTF-8 from standard input, so no text ever becomes an option or part of a script.
_PROGRAMS: dict[str, Sequence[tuple[str, ...]]] = {
    "darwin": [("say", "-f", "-")],
    "win32": [("powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT)],
}
_ESPEAK = [(name, "-v", "en", "-b", "1", "--stdin") for name in ("espeak-ng", "espeak")]
#: espeak and `say` take [[...]] and control characters as commands, and some Android voices obey <tags>.
_MARKUP = re.compile(r"[\[\]<>\x00-\x1f\x7f\ud800-\udfff]")


class Engine(Protocol):
    def start(self, text: str) -> None:
        """Starts speaking, and returns at once."""

    def wait(self) -> None:
        """Returns when the speaking has ended."""

    def stop(self) -> None: ...


class Voice:
    """Speaks sentences in order, without blocking. Where there is no voice, it stays silent."""

    def __init__(self, engine: Engine | None = None) -> None:
        self._engine = engine or _platform_engine()
        self._waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._lock = threading.Lock()
        self._speaking = False

    @property
    def available(self) -> bool:
        return self._engine is not None

    @property
    def speaking(self) -> bool:
        return self._speaking

    def say(self, text: str) -> None:
        plain = _MARKUP.sub(" ", text).strip()
        if self._engine is None or not plain:
            return
        with self._lock:
            self._waiting.append(plain)
            if not self._speaking:
                self._speaking = True
                threading.Thread(target=self._speak_all, args=(self._engine,), name="voice", daemon=True).start()

    def stop(self) -> None:
        """Cuts the sentence short, and drops those that wait."""
        with self._lock:
            self._waiting.clear()
            if self._engine is not None:
                self._engine.stop()

    def _speak_all(self, engine: Engine) -> None:
        while True:
            with suppress(OSError):
                with self._lock:
                    if not self._waiting:
                        self._speaking = False
                        return
                    engine.start(self._waiting.popleft())
                engine.wait()


class ProgramEngine:
    """Runs a program for each sentence."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._text = b""

    def start(self, text: str) -> None:
        self._text = text.encode()
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def wait(self) -> None:
        if self._process is not None:
            self._process.communicate(self._text)

    def stop(self) -> None:
        if self._process is not None:
            self._process.terminate()


def _platform_engine() -> Engine | None:
    if is_android():
        from companion.device.android.voice import AndroidEngine

        return AndroidEngine()
    for name, *options in _PROGRAMS.get(sys.platform, _ESPEAK):
        if program := shutil.which(name):
            return ProgramEngine([program, *options])
    return None
