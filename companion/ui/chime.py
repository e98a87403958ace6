"""The short rising sound that confirms a good view."""

import tempfile
import wave
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

#: Samples a second, and the seconds and hertz of each note.
_RATE, _LENGTH, _NOTES = 22050, 0.16, (660, 880)


def chime() -> None:
    """Silent where the device has no sound."""
    if sound := _sound():
        sound.play()


def write_chime(path: Path) -> None:
    time = np.arange(round(_RATE * _LENGTH)) / _RATE
    # Each note swells and dies away, since a sudden edge would click.
    swell = 0.4 * np.sin(np.pi * time / _LENGTH)
    samples = np.concatenate([swell * np.sin(2 * np.pi * hertz * time) for hertz in _NOTES])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes((samples * np.iinfo(np.int16).max).astype("<i2").tobytes())


@cache
def _sound() -> Any:
    from kivy.core.audio import SoundLoader

    try:
        with tempfile.TemporaryDirectory() as folder:
            write_chime(path := Path(folder) / "chime.wav")
            return SoundLoader.load(str(path))
    except OSError:
        return None
