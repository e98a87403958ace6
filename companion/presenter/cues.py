"""What happens once on a device, as against what its screen shows for as long as it holds."""

from dataclasses import dataclass

from companion.presenter.blocks import Board, Poster, Tone


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Chime:
    """A few notes, one after another. `chimes` has those that there are."""

    hertz: tuple[int, ...]
    #: For each note, which then rings on as long again.
    seconds: float
    #: From 0 to 1.
    volume: float = 0.3


@dataclass(frozen=True)
class Hush:
    """Stops the voice, and ends the flash on show."""


@dataclass(frozen=True)
class Flash:
    """Fills the screen for `seconds`, or until a tap. It takes the place of the one before."""

    title: str
    text: str
    tone: Tone
    seconds: float
    #: With the spaces concerned lit.
    board: Board
    #: The win is celebrated.
    festive: bool = False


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
    """A PNG to draw and share."""

    name: str
    poster: Poster


Cue = Say | Chime | Hush | Flash | Toast | SaveFile | SavePicture
