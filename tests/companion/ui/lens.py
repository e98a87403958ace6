"""A camera for the tests: it looks at a drawn game, which goes on only while the test lets it."""

import threading

from vision.drawn.film import Film
from vision.drawn.steps import Wait
from vision.frames import Frame
from vision.sources import MediaError


class Lens:
    def __init__(self, *steps, start=None, number=0, front=None, refusal=None):
        self.number, self.label, self.front, self.refusal = number, f"Test camera {number}", front, refusal
        self.film = Film((*steps, Wait(30)), seed=4, size=(960, 540), fps=8, start=start).frames()
        self.until = lambda: True
        self.opened = []
        self.ran_out = False
        #: The film's clock at the last frame that was taken.
        self.time = 0.0

    def roll(self, until):
        self.until = until

    def open(self):
        if self.refusal:
            raise MediaError(self.refusal)
        self.opened.append(_Connection(self))
        return self.opened[-1]


class _Connection:
    live = True

    def __init__(self, lens):
        self._lens = lens
        self.closed = threading.Event()

    def frames(self):
        while not self.closed.is_set():
            if self._lens.until():
                self._lens.until = lambda: True
                self.closed.wait(0.01)
            elif frame := next(self._lens.film, None):
                self._lens.time = frame.time
                yield frame
            else:
                self._lens.ran_out = True
                return

    def close(self):
        self.closed.set()


class Photo:
    live = False

    def __init__(self, pixels):
        self._pixels = pixels

    def frames(self):
        return (Frame(self._pixels, tenths / 10) for tenths in range(10))

    def close(self):
        pass
