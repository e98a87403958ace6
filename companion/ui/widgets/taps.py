"""Tells a tap from the second half of a double tap, which lands on whatever the first half brought up."""

from kivy.input import MotionEvent

_last_target: object = None


def is_slip(touch: MotionEvent, target: object) -> bool:
    """Tapping "Next" twice means two steps. Tapping "Blue" twice doesn't mean the space that lay under the button."""
    global _last_target
    if touch.is_double_tap and target != _last_target:
        return True
    _last_target = target
    return False
