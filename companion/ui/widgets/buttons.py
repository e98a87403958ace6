"""Everything that is pressed. No class may be called Button or Slider: Kivy applies its own styles by name."""

import math
from collections.abc import Callable, Iterator, Sequence

from kivy.graphics import Color
from kivy.graphics.texture import Texture
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.layout import Layout
from kivy.uix.widget import Widget

from companion.game import Suit
from companion.presenter.blocks import Button
from companion.ui import icons, sprites, theme
from companion.ui.icons import Icon
from companion.ui.theme import ButtonStyle, Rgba, px
from companion.ui.typesetter import fitting_size
from companion.ui.widgets.boxes import Box, Painted, paint_panel, sized
from companion.ui.widgets.taps import is_slip

Action = Callable[[], object]
Press = Callable[[Button], object]

#: The icon or chip before a label, and the room on each side of them both.
_MARK, _INSET = 26, 14
#: So many buttons can share one line, if their labels wrap.
ONE_LINE = 3
_RED_SUITS = [suit.symbol for suit in Suit if suit.is_red]


class Pressable(ButtonBehavior):
    """Runs `action`, if it has one, on a tap. `label` is what a person would call it."""

    label: str
    action: Action | None

    def on_release(self) -> None:
        # A second finger may still be holding a button that has left the screen.
        if self.action and self.get_root_window() and not is_slip(self.last_touch, self.label):
            self.action()

    def shade(self, fill: Rgba) -> Rgba:
        return theme.mixed(fill, theme.WHITE, 0.2) if self.state == "down" and self.action else fill


class ButtonView(Pressable, Painted):
    """A label that is too long shrinks a little and then wraps. `plain` is the look of a button with no style."""

    def __init__(self, block: Button, press: Press, plain: ButtonStyle = theme.PLAIN) -> None:
        super().__init__()
        self.block, self.label, self._icon = block, block.label, icons.named(block.icon)
        self.action = (lambda: press(block)) if block.key else None
        styles = {"primary": theme.PRIMARY, "danger": theme.DANGER}
        if block.label in _RED_SUITS:
            plain = ButtonStyle(plain.fill, theme.BAD)
        self._style = theme.PRIMARY if block.selected else styles.get(block.style, plain)
        #: Set for one of many in wrapping lines, such as a person's name.
        self.compact = False
        #: Pixels. The buttons of one line share the type size that suits them all.
        self.largest_type = math.inf
        self.size_hint = None, None
        self.size: tuple[float, float] = self.natural_width, px(theme.TOUCH)
        self.fbind("state", self.repaint)

    @property
    def natural_width(self) -> float:
        if self.block.style == "icon":
            return px(theme.TOUCH)
        width: float = sprites.lettering(self.label, px(self._sizes[1])).width * 1.08
        return max(px(theme.TOUCH), width + self._lead + px(2 * _INSET))

    @property
    def least_width(self) -> float:
        """In less, a word would have to be broken."""
        if self.block.style == "icon":
            return px(theme.TOUCH)
        words = (sprites.lettering(word, px(self._sizes[0])).width for word in self.label.split())
        return float(max(px(theme.TOUCH - 8), max(words, default=0) + self._lead + self._inset + 1))

    def height_for(self, width: float) -> float:
        if self.block.style == "icon":
            return px(theme.TOUCH)
        over = px(_MARK + 4) if self.block.style == "tool" else 0
        return float(max(px(theme.TOUCH), self._words(width).height + over + px(14)))

    @property
    def _sizes(self) -> tuple[int, int]:
        if self.block.style == "tool":
            return theme.CAPTION, theme.CAPTION + 1
        if self.block.style == "link" or self.compact:
            return theme.SMALL, theme.SMALL + 1
        return theme.SMALL, theme.HEADING + 2 if self.is_a_key else theme.BODY

    @property
    def is_a_key(self) -> bool:
        """Such as a card's rank or suit, which is set large."""
        return len(self.label) == 1 or self.label.isdigit()

    @property
    def _lead(self) -> int:
        return px(_MARK + theme.GAP) if (self._icon or self.block.chip) and self.block.style != "tool" else 0

    @property
    def _inset(self) -> int:
        return px(4 if self.block.style == "tool" else _INSET)

    def type_size(self, width: float) -> int:
        least, most = map(px, self._sizes)
        return fitting_size(self.label, width - self._lead - self._inset, most * 1.6, least, most)

    def _words(self, width: float) -> Texture:
        size, room = min(self.type_size(width), self.largest_type), width - self._lead - self._inset
        return sprites.paragraph(self.label, size, room, bold=self.block.style != "link")

    def paint(self) -> None:
        strength = 1 if self.action or self.block.selected else 0.35
        Color(*theme.faded(self.shade(self._style.fill), self._style.fill[3] * strength))
        sprites.rounded(self.pos, self.size, px(theme.RADIUS))
        ink, (x, y) = theme.faded(self._style.ink, strength), self.center
        if self.block.style == "icon":
            self._paint_mark((x, y), ink)
            return
        words = self._words(self.width)
        if self.block.style == "tool":
            self._paint_mark((x, y + words.height / 2 + px(1)), ink)
            sprites.stamp(words, (x, y - px(_MARK / 2 + 2)), ink)
        else:
            self._paint_mark((x - (words.width + self._lead - px(_MARK)) / 2, y), ink)
            sprites.stamp(words, (x + self._lead / 2, y), ink)

    def _paint_mark(self, centre: tuple[float, float], ink: Rgba) -> None:
        if self.block.chip:
            sprites.stamp(sprites.chip(self.block.chip, px(_MARK + 2)), centre, theme.faded(theme.WHITE, ink[3]))
        elif self._icon:
            sprites.stamp(sprites.icon(self._icon, px(_MARK - 1)), centre, ink)


#: Buttons side by side, each with its width.
Line = list[tuple[ButtonView, float]]


class ButtonRows(Layout):
    """Buttons in equal `columns`, or with 0 as wide as their labels, wrapping."""

    def __init__(self, buttons: Sequence[ButtonView], columns: int = 0) -> None:
        super().__init__(size_hint_y=None)
        self._buttons, self._columns = buttons, columns
        for button in buttons:
            button.compact = not columns and len(buttons) > ONE_LINE
            self.add_widget(button)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    @property
    def natural_width(self) -> float:
        """Of them all on one line."""
        return sum(button.natural_width + px(theme.GAP) for button in self._buttons) - px(theme.GAP)

    def do_layout(self, *_: object) -> None:
        gap, lines = px(theme.GAP), list(self._lines())
        for line in lines:
            worded = [(button, width) for button, width in line if button.block.style != "icon" and not button.is_a_key]
            for button, _width in worded:
                button.largest_type = min(other.type_size(width) for other, width in worded)
        heights = [max(button.height_for(width) for button, width in line) for line in lines]
        self.height = max(0, sum(heights) + gap * (len(lines) - 1))
        top = self.top
        for line, height in zip(lines, heights, strict=True):
            left = self.x
            for button, width in line:
                button.pos, button.size = (round(left), round(top - height)), (round(width), height)
                left += width + gap
            top -= height + gap

    def _lines(self) -> Iterator[Line]:
        """Columns that would be too narrow for their words become fewer."""
        buttons = self._buttons
        wanted = self._columns
        one_line_more = math.ceil(len(buttons) / (math.ceil(len(buttons) / wanted) + 1)) if wanted else 0
        for columns in filter(None, (wanted, one_line_more)):
            lines = [buttons[first : first + columns] for first in range(0, len(buttons), columns)]
            if all(self._spare([it.least_width for it in line]) >= 0 for line in lines):
                yield from (self._in_columns(line, columns) for line in lines)
                return
        taken: Line = []
        for button in buttons:
            width = min(button.natural_width, self.width)
            if taken and self._spare([*(used for _, used in taken), width]) < -1:
                yield self._stretched(taken)
                taken = []
            taken.append((button, width))
        if taken:
            yield self._stretched(taken) if len(taken) == len(buttons) else taken

    def _in_columns(self, line: Sequence[ButtonView], columns: int) -> Line:
        """An icon, and a button whose longest word needs more than its share, keep their own widths."""
        fixed = [button for button in line if button.block.style == "icon"]
        while len(fixed) < len(line):
            share = self._spare([it.least_width for it in fixed] + [0] * (columns - len(fixed))) / (
                columns - len(fixed)
            )
            if not (wider := [button for button in line if button not in fixed and button.least_width > share]):
                return [(button, button.least_width if button in fixed else share) for button in line]
            fixed += wider
        return [(button, button.least_width) for button in line]

    def _stretched(self, line: Line) -> Line:
        spare = self._spare([width for _, width in line])
        return [(button, width + spare / len(line)) for button, width in line]

    def _spare(self, widths: Sequence[float]) -> float:
        return float(self.width - sum(widths) - px(theme.GAP) * (len(widths) - 1))


class Glyph(Painted):
    """An icon by itself."""

    def __init__(self, icon: Icon, colour: Rgba = theme.MIST, size: float = 24) -> None:
        super().__init__()
        self._icon, self._colour = icon, colour
        sized(self, size, size)

    def paint(self) -> None:
        sprites.stamp(sprites.icon(self._icon, round(self.width)), self.center, self._colour)


class ListLine(Pressable, Box):
    """A line of a list: it holds any widgets, and with an `action` all of it can be tapped."""

    def __init__(self, label: str, action: Action | None, *children: Widget | None, selected: bool = False) -> None:
        super().__init__(across=True, gap=10, padding=(12, 6))
        self.hold(children)
        fill = theme.RAISED if action else theme.PANEL
        self._ground = paint_panel(self, fill, theme.GOLD if selected else None)
        self.label, self.action, self._fill = label, action, fill
        sized(self, height=theme.TOUCH)
        self.bind(minimum_height=lambda _, height: setattr(self, "height", max(height, px(theme.TOUCH))))

    def on_state(self, *_: object) -> None:
        self._ground.rgba = self.shade(self._fill)
