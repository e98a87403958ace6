"""The parts of a screen, as plain values that compare equal when they would be drawn alike.

A part that can be used has a `key`. Whoever draws it hands that to `Presenter.act`, and never calls its `do`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, is_dataclass
from typing import Any, Literal

from companion.game import Card, Chips, Colour, Sequence, Space

#: What a text or a panel means. A side's colour stands for that side.
Tone = Literal["plain", "quiet", "good", "caution", "urgent"] | Colour
Point = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Control:
    #: Names the control within its screen. "" where it can't be used now.
    key: str = ""
    do: Callable[..., object] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Text:
    """It wraps, and is never cut."""

    text: str
    #: "label" is a small heading over what follows, and "lead" the one sentence that matters most.
    style: Literal["body", "small", "label", "lead", "title"] = "body"
    tone: Tone = "plain"


@dataclass(frozen=True)
class Button(Control):
    """Greyed out without a `key`."""

    label: str
    _: KW_ONLY
    #: back, next, close, check, menu, undo, redo, find, ask, play, pause, skip, camera, people, touch, folder,
    #: picture, clock, book, teach, settings, star, home, list, flag, plus, again, export, phone,
    #: corners, board, scoreboard, shuffle, copy or microphone.
    icon: str = ""
    #: A "tool" has its icon over its label, a "link" is a line of text, and an "icon" shows no label.
    style: Literal["plain", "primary", "danger", "tool", "link", "icon"] = "plain"
    #: A chip to draw before the label.
    chip: Colour | None = None
    selected: bool = False
    #: What a browser allows only within the tap, so the device does it first. "copy" puts `text` on the clipboard.
    #: "open_file" lets the player pick a file, and gives its bytes to `act`.
    device: Literal["", "copy", "open_file"] = ""
    text: str = ""


@dataclass(frozen=True)
class Buttons:
    buttons: tuple[Button, ...]
    #: Equal columns. With 0, each is as wide as its label, and they wrap.
    columns: int = 0


@dataclass(frozen=True)
class Toggle(Control):
    label: str
    detail: str
    on: bool


@dataclass(frozen=True)
class Field(Control):
    """Enter, or its button, gives the text to `act`. It is emptied only if that succeeds, and redrawing keeps it."""

    hint: str
    #: The button's label.
    send: str
    #: Characters.
    limit: int
    #: What it holds at first.
    text: str = ""
    #: Whether it takes one entry after another. It then keeps the keyboard, and whatever is left in it is sent before
    #: a primary button or Back is used.
    stays: bool = False


@dataclass(frozen=True)
class Slider(Control):
    """Gives a whole number from 0 to `most` to `act`."""

    label: str
    value: int
    most: int
    #: Values that get a side's star.
    marks: tuple[tuple[int, Colour], ...] = ()


@dataclass(frozen=True)
class Item(Control):
    """A line of a list: a chip or a card, wrapping words, and a figure or buttons. With a `key` it can be tapped."""

    title: str
    detail: str = ""
    _: KW_ONLY
    chip: Colour | None = None
    card: Card | None = None
    figure: str = ""
    starred: bool = False
    #: The list scrolls to keep the selected item in view.
    selected: bool = False
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Notice:
    """A panel in the colour of its `tone`: the turn, a foul, a lost camera, an answer."""

    #: In large type.
    title: str = ""
    text: str = ""
    tone: Tone = "plain"
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Side:
    colour: Colour
    #: The players' names, or else the colour. It wraps, and leaves the stars their room.
    label: str
    #: Stars: `score` lit out of `target`.
    score: int
    target: int
    #: Such as "1 corner".
    note: str = ""
    #: It is to play, or has won.
    active: bool = False


@dataclass(frozen=True)
class Scores:
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class LogLine:
    text: str
    chip: Colour | None = None
    tone: Tone = "plain"


@dataclass(frozen=True)
class Log:
    """Small lines that take whatever room the other blocks leave, and scroll."""

    lines: tuple[LogLine, ...]


@dataclass(frozen=True)
class Figures:
    """A small table. The first column wraps, and the others are short and centred."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Code:
    """A QR code's rows, with its quiet zone. True is dark."""

    label: str
    modules: tuple[tuple[bool, ...], ...]


@dataclass(frozen=True)
class Shape:
    """A "polygon" or a "line" through `points`, or a "circle" or "text" centred on the first of them."""

    form: Literal["polygon", "line", "circle", "text"]
    points: tuple[Point, ...]
    #: "#rrggbb" or "#rrggbbaa".
    ink: str
    #: A line's width, a circle's radius or a text's height.
    size: float = 0
    text: str = ""


@dataclass(frozen=True)
class Drawing(Control):
    """Shapes in a box of `width` by `height` with y running down, scaled to fit. With a `key` it can be tapped."""

    caption: str
    width: float
    height: float
    shapes: tuple[Shape, ...]
    selected: bool = False


@dataclass(frozen=True)
class Drawings:
    """Side by side, each over its caption."""

    drawings: tuple[Drawing, ...]


@dataclass(frozen=True, kw_only=True)
class Board(Control):
    """A position and the marks on it. With a `key`, a tap gives the space's code to `act`."""

    chips: Chips = field(default_factory=dict)
    sequences: tuple[Sequence, ...] = ()
    locked: frozenset[Space] = frozenset()
    corners_used: Mapping[Space, tuple[Colour, ...]] = field(default_factory=dict)
    #: Where the last move was made.
    last: Space | None = None
    lit: frozenset[Space] = frozenset()
    #: Whether all that is not lit is dimmed evenly: spaces, chips and lines.
    spotlight: bool = False
    #: Spaces that a warning is about.
    flagged: frozenset[Space] = frozenset()
    #: Spaces that a diagram crosses out.
    barred: frozenset[Space] = frozenset()
    #: Spaces that the camera can't read, and those that it has never seen.
    unsure: frozenset[Space] = frozenset()
    hidden: frozenset[Space] = frozenset()
    #: What the camera steadily sees where the game holds something else. None is an open space.
    differs: Mapping[Space, Colour | None] = field(default_factory=dict)
    #: Teaching mode's open spaces, each with the sides that it would give a Sequence.
    hints: Mapping[Space, tuple[Colour, ...]] = field(default_factory=dict)
    #: Clockwise, from row 1 on top.
    quarter_turns: int = 0
    #: The top left and bottom right spaces of the part that is drawn.
    part: tuple[Space, Space] = (Space(0, 0), Space(9, 9))


@dataclass(frozen=True)
class Picture(Control):
    """Shows `Presenter.picture()` a few times a second. With a `key`, a tap gives its [x, y], from 0 to 1, to `act`."""

    #: Shown while there is no picture.
    placeholder: str
    #: Points to ring, as shares of the width and height.
    rings: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Chair(Control):
    label: str
    colour: Colour | None
    dealer: bool = False
    selected: bool = False


@dataclass(frozen=True)
class Seating:
    """A table from above, with its seats clockwise and `centre` written on it."""

    seats: tuple[Chair, ...]
    centre: str = ""


@dataclass(frozen=True)
class Scoreboard:
    """What is read from across the table, in the largest type that fits."""

    banner: Notice
    sides: tuple[Side, ...]
    last: Item | None


@dataclass(frozen=True)
class Poster:
    """A picture to share. From top to bottom it has the title, the `lines`, the sides, the board and the caption."""

    title: str
    lines: tuple[str, ...]
    sides: tuple[Side, ...]
    board: Board
    caption: str


Stage = Board | Picture | Seating | Scoreboard | Code | Drawings | Poster
Block = Text | Buttons | Toggle | Field | Slider | Item | Notice | Scores | Log | Figures | Code | Drawings


@dataclass(frozen=True)
class Screen:
    """A stage, and beside or under it a column: the title, `head`, the scrolling `body`, and `foot`."""

    #: The same for as long as the players stay on this screen.
    name: str
    #: With a title comes a back button, which calls `Presenter.back`.
    title: str = ""
    _: KW_ONLY
    stage: Stage | None = None
    head: tuple[Block, ...] = ()
    body: tuple[Block, ...] = ()
    foot: tuple[Block, ...] = ()
    #: Who gets the room where it is short. With "stage" or "column" the other is kept small, and a "backdrop" is
    #: left out. "across" puts the column under a stage that fills the width, however the screen is held.
    layout: Literal["stage", "column", "backdrop", "across"] = "stage"
    #: That of the game which it shows.
    revision: int | None = field(default=None, compare=False)


def button(
    label: str, do: Callable[[], object] | Callable[[bytes], object] | None, key: str = "", **options: Any
) -> Button:
    """Greyed out with nothing to `do`. It needs a `key` only where its label doesn't tell what it would do."""
    return Button(label, key=(key or label) if do else "", do=do, **options)


def row(*buttons: Button | None) -> Buttons:
    """Buttons of equal width on one line."""
    present = tuple(filter(None, buttons))
    return Buttons(present, len(present))


def blocks(*parts: Block | None) -> tuple[Block, ...]:
    return tuple(filter(None, parts))


def controls(part: object) -> Iterator[Control]:
    """All that can be used on a screen, or in any part of one."""
    if isinstance(part, Control) and part.key:
        yield part
    if isinstance(part, tuple):
        for each in part:
            yield from controls(each)
    elif is_dataclass(part) and not isinstance(part, Board | Shape | Code):
        for member in fields(part):
            yield from controls(getattr(part, member.name))
