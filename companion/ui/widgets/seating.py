"""The table from above, with a card for each seat that has room for a whole name."""

from collections.abc import Iterator
from functools import partial

from kivy.graphics import Color
from kivy.uix.layout import Layout

from companion.presenter.blocks import Chair, Seating
from companion.ui import sprites, theme
from companion.ui.theme import px
from companion.ui.widgets.boxes import Box, column, paint_panel, sized
from companion.ui.widgets.buttons import Pressable
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.taps import Act
from companion.ui.widgets.text import Fitted, Words

#: The height of a row of seats: at least, if there is room, and at most.
_LOW, _ROW, _HIGH = 54, 72, 100
#: A seat's share of the width.
_SEAT = 0.385
#: With this many, nobody sits at the ends unless the number is odd, which saves two rows.
_LONG_TABLE = 8
_GAP = 6


class SeatView(Pressable, Box):
    def __init__(self, seat: Chair, act: Act) -> None:
        super().__init__(across=True, gap=5, padding=(7, 3))
        self.label, self.action = seat.label, partial(act, seat.key) if seat.key else None
        dealer = Words("Dealer", theme.CAPTION, theme.GOLD, bold=True, centred=True) if seat.dealer else None
        marks = column(ChipIcon(seat.colour, 22) if seat.colour else None, dealer, gap=0, snug=True)
        name = Fitted(seat.label, theme.HEADING - 2, least=theme.TINY, centred=True)
        self.hold([sized(marks, width=48 if dealer else 22), name])
        paint_panel(self, theme.FILLS[seat.colour or "plain"], theme.GOLD if seat.selected else None)


class SeatingView(Layout):
    """A long table, with its seats clockwise from the far end."""

    def __init__(self, block: Seating, act: Act) -> None:
        super().__init__()
        count = len(block.seats)
        self._near = 1 if count % 2 or count < _LONG_TABLE else 0
        self._far = self._near if count % 2 == 0 else 0
        self._along = (count - self._near - self._far) // 2
        self._rows = self._far + max(1, self._along) + self._near
        self._seats = [SeatView(seat, act) for seat in block.seats]
        # Wrapped as one line, "3 cards each · 1 Sequence to win" would seem to say "each · 1".
        facts = block.centre.replace(" · ", "\n")
        self._words = Fitted(facts, theme.SMALL, colour=theme.MIST, least=theme.TINY, centred=True)
        with self.canvas.before:
            Color(*theme.FELT)
            self._top = sprites.rounded(self.pos, self.size, px(2 * theme.RADIUS))
        for child in (self._words, *self._seats):
            self.add_widget(child)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    def natural_height(self, width: float) -> float:
        return self._rows * px(_ROW + _GAP)

    @property
    def least_height(self) -> float:
        return self._rows * px(_LOW + _GAP)

    def do_layout(self, *_: object) -> None:
        down, seat = min((self.height + px(_GAP)) / self._rows, px(_HIGH)), round(self.width * _SEAT)

        def place(child: Box, side: int, row: float, width: float, rows: float = 1) -> None:
            child.size = round(width), round(down * rows) - px(_GAP)
            x, y = self.center_x + side * (self.width - seat) / 2, self.center_y + ((self._rows - 1) / 2 - row) * down
            child.pos = round(x - child.width / 2), round(y - child.height / 2)

        between = self._rows - self._far - self._near
        free = self.width - 2 * seat - px(2 * _GAP) if self._along else seat
        place(self._words, 0, self._far + (between - 1) / 2, free, between)
        for view, (side, row) in zip(self._seats, self._places(), strict=True):
            place(view, side, row, seat)
        self._top.size = self.width - seat, down * (self._rows - (self._far + self._near) / 2) - px(_GAP)
        middle = self.center_y + (self._near - self._far) * down / 4
        self._top.pos = self.center_x - self._top.size[0] / 2, middle - self._top.size[1] / 2

    def _places(self) -> Iterator[tuple[int, int]]:
        """Each seat's side of the table, with 0 for an end, and its row."""
        along = range(self._far, self._far + self._along)
        yield from [(0, 0)] * self._far
        yield from ((1, row) for row in along)
        yield from [(0, self._rows - 1)] * self._near
        yield from ((-1, row) for row in reversed(along))
