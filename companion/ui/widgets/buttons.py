"""Everything that is pressed. No class may be called Button or Slider: Kivy applies its own styles by name."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from kivy.graphics import Color
from kivy.input import MotionEvent
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget

from companion.game import Colour
from companion.ui import icons, sprites, theme
from companion.ui.icons import Icon
from companion.ui.theme import ButtonLook, Rgba, px
from companion.ui.widgets.boxes import Box, Drawing, column, paint_panel, sized
from companion.ui.widgets.taps import is_slip
from companion.ui.widgets.text import Text

Action = Callable[[], object]
T = TypeVar("T")


class Pressable(ButtonBehavior):
    """Runs `action` on a tap. `label` is what a person would call it."""

    label: str
    action: Action

    def on_release(self) -> None:
        # A second finger may still be holding a button that has left the screen.
        if self.get_root_window() and not is_slip(self.last_touch, self.label):
            self.action()

    def shade(self, fill: Rgba) -> Rgba:
        return theme.mixed(fill, theme.WHITE, 0.2) if self.state == "down" else fill


class TextButton(Pressable, Drawing):
    """A label, with an icon before it if there is one."""

    def __init__(self, label: str, action: Action, icon: Icon | None = None, look: ButtonLook = theme.PLAIN) -> None:
        super().__init__()
        self.label, self.action, self.icon, self.look = label, action, icon, look
        self.type_size = theme.BODY
        sized(self, height=theme.TOUCH)
        self.fbind("state", self.repaint)
        self.fbind("disabled", self.repaint)

    def paint(self) -> None:
        strength = 0.35 if self.disabled else 1
        Color(*theme.faded(self.shade(self.look.fill), self.look.fill[3] * strength))
        sprites.rounded(self.pos, self.size, px(theme.RADIUS))
        self.paint_face(theme.faded(self.look.ink, strength))

    def paint_face(self, ink: Rgba) -> None:
        lead = px(self.type_size + 5 + theme.GAP) if self.icon else 0
        words = sprites.lettering(self.label, px(self.type_size), within=self.width - lead - px(16))
        left = self.center_x - (lead + words.width) / 2
        if self.icon:
            size = px(self.type_size + 5)
            sprites.stamp(sprites.icon(self.icon, size), (left + size / 2, self.center_y), ink)
        sprites.stamp(words, (left + lead + words.width / 2, self.center_y), ink)


def large(button: TextButton) -> TextButton:
    button.type_size = theme.HEADING
    sized(button, height=theme.TOUCH + 14)
    return button


class IconButton(TextButton):
    """A square that shows only its icon."""

    def __init__(self, label: str, action: Action, icon: Icon, look: ButtonLook = theme.PLAIN) -> None:
        super().__init__(label, action, icon, look)
        sized(self, width=theme.TOUCH)

    def paint_face(self, ink: Rgba) -> None:
        sprites.stamp(sprites.icon(self.icon, px(26)), self.center, ink)


class Tool(TextButton):
    """An icon over a short label, for a toolbar or a menu."""

    def __init__(self, label: str, action: Action, icon: Icon, look: ButtonLook = theme.PLAIN) -> None:
        super().__init__(label, action, icon, look)
        self.type_size = theme.CAPTION
        sized(self, height=theme.TOUCH + 6)

    def paint_face(self, ink: Rgba) -> None:
        size = round(self.height * 0.4)
        words = sprites.lettering(self.label, px(self.type_size), within=self.width - px(6))
        sprites.stamp(sprites.icon(self.icon, size), (self.center_x, self.y + self.height * 0.65), ink)
        sprites.stamp(words, (self.center_x, self.y + self.height * 0.24), ink)


def tile(label: str, action: Action, icon: Icon, look: ButtonLook = theme.PLAIN) -> Tool:
    tool = Tool(label, action, icon, look)
    tool.type_size = theme.SMALL + 1
    sized(tool, height=88)
    return tool


class ChipButton(TextButton):
    """A chip over its colour's name, or an empty ring for an open space. The `current` one is framed."""

    def __init__(self, colour: Colour | None, action: Action, current: bool = False) -> None:
        super().__init__(colour.capitalize() if colour else "No chip", action)
        self._colour, self._current = colour, current
        sized(self, height=92)

    def paint_face(self, ink: Rgba) -> None:
        if self._current:
            frame = sprites.tile(round(self.width), round(self.height), px(theme.RADIUS), px(3))
            sprites.stamp(frame, self.center, theme.GOLD)
        centre = self.center_x, self.y + self.height * 0.63
        if self._colour:
            sprites.stamp(sprites.chip(self._colour, px(46)), centre)
        else:
            sprites.stamp(sprites.disc(px(44), px(3)), centre, theme.MIST)
        sprites.stamp(sprites.lettering(self.label, px(theme.SMALL + 1)), (self.center_x, self.y + px(18)), ink)


class Glyph(Drawing):
    """An icon by itself."""

    def __init__(self, icon: Icon, colour: Rgba = theme.MIST, size: float = 24) -> None:
        super().__init__()
        self._icon, self._colour = icon, colour
        sized(self, size, size)

    def paint(self) -> None:
        sprites.stamp(sprites.icon(self._icon, round(self.width)), self.center, self._colour)


class Choice(Pressable, Box):
    """A line of a list: it holds any widgets, and all of it can be tapped."""

    def __init__(self, label: str, action: Action, *children: Widget | None, fill: Rgba = theme.RAISED) -> None:
        super().__init__(across=True, gap=12, padding=(theme.PADDING, theme.GAP))
        self.hold(children)
        self._ground = paint_panel(self, fill)
        self.label, self.action, self._fill = label, action, fill
        sized(self, height=theme.TOUCH)
        self.bind(minimum_height=lambda _, height: setattr(self, "height", max(height, px(theme.TOUCH))))

    def on_state(self, *_: object) -> None:
        self._ground.rgba = self.shade(self._fill)


def link(label: str, action: Action, icon: Icon | None = None) -> Choice:
    """A line of text that leads somewhere."""
    return Choice(
        label, action, Glyph(icon) if icon else None, Text(label, theme.SMALL + 1), Glyph(icons.NEXT, size=18)
    )


class _Switch(Drawing):
    def __init__(self, on: bool) -> None:
        super().__init__()
        self.on = on
        sized(self, 58, 34)

    def paint(self) -> None:
        track = sprites.tile(round(self.width), round(self.height), round(self.height / 2))
        sprites.stamp(track, self.center, theme.GOLD if self.on else theme.NIGHT)
        knob = self.center_x + px(12 if self.on else -12), self.center_y
        sprites.stamp(sprites.disc(px(26)), knob, theme.INK if self.on else theme.MIST)
        if self.on:
            sprites.stamp(sprites.icon(icons.CHECK, px(18)), knob, theme.GOLD)


def toggle(label: str, detail: str, on: bool, on_change: Callable[[bool], object]) -> Choice:
    switch = _Switch(on)

    def flip() -> None:
        switch.on = not switch.on
        switch.repaint()
        on_change(switch.on)

    words = column(Text(label, bold=True), Text(detail, theme.SMALL, theme.MIST), gap=0, snug=True)
    return Choice(label, flip, words, switch)


def options(choices: Iterable[tuple[str, T]], chosen: T, on_choose: Callable[[T], object]) -> list[TextButton]:
    """A button for each labelled value, with the chosen one lit."""
    return [
        TextButton(label, partial(on_choose, value), look=theme.PRIMARY if value == chosen else theme.PLAIN)
        for label, value in choices
    ]


class Scrubber(Drawing):
    """Picks a whole number from 0 to `most`."""

    def __init__(self, value: int, most: int, on_change: Callable[[int], object]) -> None:
        super().__init__()
        self.value, self._most, self._on_change = value, most, on_change
        sized(self, height=theme.TOUCH)

    @property
    def _ends(self) -> tuple[float, float]:
        return self.x + px(18), self.right - px(18)

    def slide_to(self, value: int) -> None:
        value = max(0, min(self._most, value))
        if value != self.value:
            self.value = value
            self.repaint()
            self._on_change(value)

    def paint(self) -> None:
        left, right = self._ends
        knob = left + (right - left) * self.value / max(1, self._most)
        for end, colour in ((right, theme.RAISED), (knob, theme.GOLD)):
            sprites.capsule((left, self.center_y), (end, self.center_y), px(10), colour)
        sprites.stamp(sprites.disc(px(34)), (knob, self.center_y), theme.CREAM)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        self._follow(touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            self._follow(touch)

    def _follow(self, touch: MotionEvent) -> None:
        left, right = self._ends
        self.slide_to(round((touch.x - left) / (right - left) * self._most))
