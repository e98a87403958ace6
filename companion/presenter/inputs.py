"""What each kind of control hands to its `do`, checked, since it may have come over the network."""

from companion.game import Space
from companion.presenter.blocks import Board, Button, Control, Field, Picture, Slider


def given_to(control: Control, value: object) -> tuple[object, ...]:
    """Raises `ValueError` with what was expected."""
    match control, value:
        case Board(), str(code):
            return (Space.parse(code),)
        case Board(), _:
            raise ValueError("expected a space")
        case Field(), str(text):
            return (text,)
        case Field(), _:
            raise ValueError("expected text")
        case Slider(most=most), int(position):
            return (min(max(position, 0), most),)
        case Slider(), _:
            raise ValueError("expected a whole number")
        case Picture(), _:
            return (point(value),)
        case Button(device="open_file"), bytes(content):
            return (content,)
        case Button(device="open_file"), _:
            raise ValueError("expected a file")
    return ()


def point(value: object) -> tuple[float, float]:
    match value:
        case [int() | float() as x, int() | float() as y] if 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    raise ValueError("expected [x, y], each from 0 to 1")
