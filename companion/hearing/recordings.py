"""Reads a file of sound as a microphone would give it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import miniaudio
import numpy as np

from companion.hearing import RATE, HearingError
from companion.hearing.recogniser import Samples

#: Hours. Longer than any game.
LONGEST = 2
#: Seconds of silence after the end, in which whoever was speaking is found to have stopped.
_SILENCE = 2
_NOT_SOUND = "this is not a sound file that can be read: WAV, FLAC, Ogg Vorbis and MP3 are"


def read_recording(path: Path) -> Iterator[Samples]:
    """Checks the file at once, and reads it as it is asked for. Raises `HearingError`."""
    try:
        if path.is_fifo():
            raise HearingError("this is a pipe, and not a file")
        path.open("rb").close()
    except OSError as error:
        raise HearingError(error.strerror or str(error)) from None
    if (hours := _seconds(path) / 3600) > LONGEST:
        raise HearingError(f"it lasts {hours:.1f} hours, and the limit is {LONGEST}")
    return _blocks(path)


def _seconds(path: Path) -> float:
    """By the content, whatever the file's name."""
    for kind in ("wav", "flac", "vorbis", "mp3"):
        with suppress(miniaudio.MiniaudioError, ZeroDivisionError):
            return float(getattr(miniaudio, f"{kind}_get_file_info")(str(path)).duration)
    raise HearingError(_NOT_SOUND)


def _blocks(path: Path) -> Iterator[Samples]:
    try:
        for block in miniaudio.stream_file(str(path), miniaudio.SampleFormat.FLOAT32, 1, RATE, RATE // 4):
            yield np.nan_to_num(np.frombuffer(block, np.float32), posinf=0, neginf=0)
    except miniaudio.MiniaudioError:
        raise HearingError(_NOT_SOUND) from None
    yield np.zeros(_SILENCE * RATE, np.float32)
