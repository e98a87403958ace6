"""The recordings beside this file, in Piper's synthetic voices "ljspeech" and "john"."""

from pathlib import Path

import numpy as np
import pytest

from companion.hearing import RATE

pytest.importorskip("onnxruntime", reason="the dependencies have changed, so run ./test")
read_recording = pytest.importorskip("companion.hearing.recordings").read_recording

FOLDER = Path(__file__).parent / "recordings"


def recording(name):
    return FOLDER / f"{name}.ogg"


def sound(*parts):
    """Each part is a recording's name, or seconds of silence."""
    blocks = (list(read_recording(recording(it)))[:-1] if isinstance(it, str) else [silence(it)] for it in parts)
    return np.concatenate([block for part in blocks for block in part])


def silence(seconds):
    return np.zeros(round(RATE * seconds), np.float32)
