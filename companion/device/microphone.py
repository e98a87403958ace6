"""A computer's microphone, and Android's own recogniser."""

import queue
from collections.abc import Callable, Generator
from contextlib import closing

import numpy as np

from companion.device.host import is_android
from companion.hearing import RATE, HearingError
from companion.hearing.recogniser import Samples

#: Milliseconds of sound that come at a time.
BLOCK = 96
#: Seconds without a sample, or with nothing but zeros from the start, after which the microphone counts as refused.
DEAD = 4

MISSING = "No microphone can be opened. Plug one in, and allow this app to use it in the system's settings."
SILENT = "The microphone gives no sound. Unmute it, and allow this app to use it in the system's settings."


def can_listen() -> bool:
    """A computer is found to lack a microphone only when that is opened."""
    if not is_android():
        return True
    from companion.device.android import listening

    return listening.is_available()


def dictate(heard: Callable[[str | HearingError], object] | None) -> None:
    """Has Android listen for one phrase, or stop with None. `heard` gets it on any thread, or "" if none came."""
    from companion.device.android import listening

    listening.listen(heard)


def record(speaking: Callable[[], bool]) -> Generator[tuple[Samples, bool], None, None]:
    """Each block, with whether the app was `speaking` as it came. Open until it is closed. Raises `HearingError`."""
    import miniaudio

    blocks: queue.SimpleQueue[tuple[Samples, bool]] = queue.SimpleQueue()

    def collect() -> Generator[None, bytes, None]:
        while True:
            blocks.put((np.frombuffer((yield), np.float32), speaking()))

    real = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
    try:
        with closing(miniaudio.CaptureDevice(miniaudio.SampleFormat.FLOAT32, 1, RATE, BLOCK, backends=real)) as device:
            next(collector := collect())
            device.start(collector)
            # macOS gives zeros to an app that it has refused.
            if not any(blocks.get(timeout=DEAD)[0].any() for _ in range(1000 * DEAD // BLOCK)):
                raise HearingError(SILENT)
            while True:
                yield blocks.get(timeout=DEAD)
    except miniaudio.MiniaudioError:
        raise HearingError(MISSING) from None
    except queue.Empty:
        raise HearingError(SILENT) from None
