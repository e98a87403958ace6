"""What happens once on a device, as against what its screen shows for as long as it holds."""

from dataclasses import dataclass

from companion.presenter.blocks import Board, Side, Tone


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Chime:
    """A short rising sound, for a device with no voice and a screen that faces away."""


@dataclass(frozen=True)
class Hush:
    """Stops the voice, and ends the moment on show."""


@dataclass(frozen=True)
class Moment:
    """Fills the screen for `seconds`, or until a tap. It takes the place of the one before."""

    title: str
    text: str
    tone: Tone
    seconds: float


@dataclass(frozen=True)
class Toast:
    """A sentence that is shown for a few seconds, such as why a tap was refused."""

    text: str


@dataclass(frozen=True)
class SaveFile:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class SavePicture:
    """A PNG to draw and share: the title, the sides, the board and the caption, from top to bottom."""

    name: str
    title: str
    sides: tuple[Side, ...]
    board: Board
    caption: str


Cue = Say | Chime | Hush | Moment | Toast | SaveFile | SavePicture
