"""Where a tap goes, and how it is told from the second half of a double tap."""

from collections.abc import Callable
from typing import Protocol

from kivy.input import MotionEvent

_last_target: object = None


class Act(Protocol):
    def __call__(self, key: str, value: object = None, then: Callable[[bool], object] | None = None) -> None:
        """Hands the use of a control to the presenter. `then` hears whether it was accepted."""


def is_slip(touch: MotionEvent, target: object) -> bool:
    """Tapping "Next" twice means two steps. Tapping "Blue" twice doesn't mean the space that lay under the button."""
    global _last_target
    if touch.is_double_tap and target != _last_target:
        return True
    _last_target = target
    return False
