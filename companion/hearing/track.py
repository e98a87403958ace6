"""The last few seconds of sound, frame by frame: how loud each is, and whether Silero VAD finds a voice in it."""

import numpy as np

from companion.hearing import RATE
from companion.hearing.recogniser import Inference, Samples

#: Samples in a frame, and those before it that the detector wants too.
FRAME, CONTEXT = 512, 64
#: The probability from which a frame has a voice.
VOICED = 0.4
#: Decibels by which a voice must rise over the frames before it to start a phrase.
RISE = 5.0


def frames_in(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


class SoundTrack:
    """Frames are numbered from the first that ever came. Those before it are silent."""

    def __init__(self, detector: Inference, kept: int) -> None:
        self._detector, self._kept = detector, kept
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._unframed: Samples = np.zeros(CONTEXT, np.float32)
        self._frames = np.zeros((self._kept, FRAME), np.float32)
        self._power, self._voiced = np.zeros(self._kept), np.zeros(self._kept, bool)
        self.end = 0

    def add(self, samples: Samples) -> range:
        """Gives the frames that are new."""
        sound, start = np.concatenate([self._unframed, samples]), self.end
        count = (len(sound) - CONTEXT) // FRAME
        self._unframed = sound[count * FRAME :]
        if count:
            windows = np.stack([sound[at * FRAME :][: CONTEXT + FRAME] for at in range(count)])
            chances, self._state["h"], self._state["c"] = self._detector.run(None, {"input": windows, **self._state})
            self.end += count
            new, frames = self._places(start, self.end), windows[:, CONTEXT:]
            self._frames[new], self._power[new], self._voiced[new] = frames, frames.var(1), chances > VOICED
        return range(start, self.end)

    def samples(self, start: int, end: int) -> Samples:
        return self._frames[self._places(start, end)].ravel()

    def voiced(self, start: int, end: int) -> int:
        return int(self._voiced[self._places(start, end)].sum())

    def starts_at(self, frame: int, end: int) -> bool:
        """Whether a phrase may start here, by the few frames up to `end`."""
        before, after = (self._power[self._places(*span)] for span in ((frame - 5, frame), (frame, frame + 4)))
        rises = after[0] > before.max() and after.mean() > before.mean() * 10 ** (RISE / 10)
        return bool(rises and self.voiced(frame, end))

    def has_paused(self, start: int, pause: int, end: int, drop: float) -> bool:
        """Whether from `pause` on no voice comes within `drop` decibels of the one that began at `start`."""
        level = np.sort(self._power[self._places(start, min(pause, start + frames_in(1.2)))])[-frames_in(0.5) :].mean()
        powers = self._power[self._places(pause, end)]
        loudest = np.convolve(powers, np.ones(4) / 4, "valid").max()
        return not self.voiced(pause, end) or bool(loudest < level / 10 ** (drop / 10))

    def _places(self, start: int, end: int) -> list[int]:
        return [frame % self._kept for frame in range(start, end)]
