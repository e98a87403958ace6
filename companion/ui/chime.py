"""Plays the presenter's chimes."""

import tempfile
import wave
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from companion.presenter.cues import Chime

#: Samples a second, and the seconds in which a note swells, since a sudden edge would click.
_RATE, _ATTACK = 22050, 0.004


def chime(notes: Chime) -> None:
    """Silent where the device has no sound."""
    if sound := _sound(notes):
        sound.play()


def write_chime(notes: Chime, path: Path) -> None:
    step = round(_RATE * notes.seconds)
    time, samples = np.arange(2 * step) / _RATE, np.zeros(step * (len(notes.hertz) + 1))
    loudness = notes.volume * np.minimum(1, time / _ATTACK) * 300 ** (-time / time[-1])
    for place, hertz in enumerate(notes.hertz):
        samples[place * step :][: 2 * step] += loudness * np.sin(2 * np.pi * hertz * time)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes((samples * np.iinfo(np.int16).max).astype("<i2").tobytes())


@cache
def _sound(notes: Chime) -> Any:
    from kivy.core.audio import SoundLoader

    try:
        with tempfile.TemporaryDirectory() as folder:
            write_chime(notes, path := Path(folder) / "chime.wav")
            return SoundLoader.load(str(path))
    except OSError:
        return None
