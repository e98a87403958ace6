"""Slow work, kept off the window's thread."""

import threading
from collections.abc import Callable
from typing import TypeVar

from kivy.clock import Clock

Result = TypeVar("Result")


def on_window_thread(then: Callable[[Result], object]) -> Callable[[Result], None]:
    """A function that may be called on any thread, and hands its argument to `then` on the window's."""

    def hand_over(result: Result) -> None:
        Clock.schedule_once(lambda _: then(result))

    return hand_over


def in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, name="background", daemon=True).start()
