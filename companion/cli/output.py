"""What every command prints: JSON or sentences on standard output, messages on standard error, and its status."""

import codecs
import io
import json
import re
import sys
import time
import unicodedata
from collections.abc import Mapping
from enum import IntEnum
from os import PathLike, fspath

PROGRAM = "sequence-companion"

#: Control characters, other than tab and newline, could redraw the terminal if a file or a name holds them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PLAIN_SIGNS = dict(zip("♠♥♦♣–—’“”×·…°", [*'SHDC--\'""x.', "...", " degrees"], strict=True))


class Status(IntEnum):
    """A command's exit status. Given several files, it exits with the highest."""

    DONE = 0
    NO_BOARD = 1
    BAD_INPUT = 2
    INTERRUPTED = 130
    PIPE_CLOSED = 141


class CommandError(Exception):
    """Ends the command with this message and status 2. `file` names the input at fault, if there is one."""

    def __init__(self, cause: str, file: str | PathLike[str] | None = None) -> None:
        super().__init__(cause)
        self.file = file


def print_json(line: Mapping[str, object]) -> None:
    """One object on one line, in ASCII, flushed so that a reader sees it at once."""
    _write(json.dumps(line))


def say(text: str = "") -> None:
    """A result for people."""
    _write(_printable(text))


def note(text: str) -> None:
    """A message on standard error, with or without --json."""
    print(_printable(text), file=sys.stderr, flush=True)


def report_error(cause: object, file: str | PathLike[str] | None = None, *, as_json: bool) -> Status:
    """Names the file and the cause on standard error, and as `{"file", "error"}` under --json."""
    message = str(cause)
    if file and not message.startswith((f"{fspath(file)}:", f"{fspath(file)},")):
        message = f"{fspath(file)}: {message}"
    if as_json:
        print_json({"error": message} if file is None else {"file": fspath(file), "error": message})
    note(f"{PROGRAM}: {message}")
    return Status.BAD_INPUT


class Progress:
    """Tells on standard error how far a long job has come. A short job stays silent."""

    #: Seconds between reports: often enough to show life, and seldom enough for a log.
    INTERVAL = 2.0

    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + self.INTERVAL
        self._percent = -1

    def update(self, fraction: float | None) -> None:
        """`fraction` runs from 0 to 1, and is None where the length isn't known."""
        if fraction is None or time.monotonic() < self._due or int(100 * fraction) == self._percent:
            return
        self._due = time.monotonic() + self.INTERVAL
        self._percent = int(100 * fraction)
        note(f"{self._label}: {self._percent}%")


def prepare_streams() -> None:
    """Lets any text pass through a terminal of any encoding."""
    codecs.register_error("plain-signs", _plain_signs)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "plain-signs"), (sys.stderr, "plain-signs")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _write(line: str) -> None:
    # One write, so that a kill can't leave a line without its end.
    print(line + "\n", end="", flush=True)


def _printable(text: str) -> str:
    return _CONTROLS.sub(lambda control: repr(control[0])[1:-1], text)


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """Spells what the terminal lacks in ASCII: 7♥ as 7H, Zoë as Zoe, and the rest as "?"."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = (
        _PLAIN_SIGNS.get(sign) or unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode() or "?"
        for sign in error.object[error.start : error.end]
    )
    return "".join(plain), error.end
