"""Rows, columns and panels, with their measures in the theme's units."""

from collections.abc import Iterable
from typing import TypeVar

from kivy.clock import Clock
from kivy.effects.scroll import ScrollEffect
from kivy.graphics import Color
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.ui import sprites, theme
from companion.ui.theme import Rgba, px

AnyWidget = TypeVar("AnyWidget", bound=Widget)


def sized(widget: AnyWidget, width: float | None = None, height: float | None = None) -> AnyWidget:
    """Fixes the width, the height or both. What is not fixed takes its share of the room."""
    if width is not None:
        widget.size_hint_x, widget.width = None, px(width)
    if height is not None:
        widget.size_hint_y, widget.height = None, px(height)
    return widget


def spacer() -> Widget:
    return Widget()


def paint_panel(widget: Widget, fill: Rgba, rim: Rgba | None = None) -> Color:
    """Puts a rounded panel behind a widget, and returns its colour to change later."""
    inset = px(3) if rim else 0
    with widget.canvas.before:
        Color(*rim or theme.CLEAR)
        outer = sprites.rounded(widget.pos, widget.size, px(theme.RADIUS)) if rim else None
        colour = Color(*fill)
        inner = sprites.rounded(widget.pos, widget.size, px(theme.RADIUS) - inset)

    def follow(*_: object) -> None:
        if outer:
            outer.pos, outer.size = widget.pos, widget.size
        inner.pos, inner.size = (widget.x + inset, widget.y + inset), [side - 2 * inset for side in widget.size]

    widget.fbind("pos", follow)
    widget.fbind("size", follow)
    follow()
    return colour


class Box(BoxLayout):
    """A row or a column. With `snug` it is only as high as what it holds; with `fill` it is a panel."""

    def __init__(
        self,
        *children: Widget | None,
        across: bool,
        gap: float = theme.GAP,
        padding: float | tuple[float, float] = 0,
        fill: Rgba | None = None,
        snug: bool = False,
    ) -> None:
        sides, ends = padding if isinstance(padding, tuple) else (padding, padding)
        super().__init__(
            orientation="horizontal" if across else "vertical", spacing=px(gap), padding=(px(sides), px(ends))
        )
        if fill:
            paint_panel(self, fill)
        if snug:
            self.size_hint_y: float | None = None
            self.height = 0
            self.bind(minimum_height=self.setter("height"))
        self.hold(children)

    def hold(self, children: Iterable[Widget | None]) -> None:
        """Replaces the contents, leaving out each None. Those that stay are left alone, with any finger on them."""
        wanted = [child for child in children if child is not None]
        for child in [child for child in self.children if child not in wanted]:
            self.remove_widget(child)
        for index, child in enumerate(reversed(wanted)):
            if self.children[index : index + 1] != [child]:
                if child.parent:
                    child.parent.remove_widget(child)
                child.pos_hint = {"center_y": 0.5} if self.orientation == "horizontal" else {"center_x": 0.5}
                self.add_widget(child, index)


def row(
    *children: Widget | None,
    gap: float = theme.GAP,
    padding: float | tuple[float, float] = 0,
    fill: Rgba | None = None,
    snug: bool = True,
) -> Box:
    return Box(*children, across=True, gap=gap, padding=padding, fill=fill, snug=snug)


def column(
    *children: Widget | None,
    gap: float = theme.GAP,
    padding: float | tuple[float, float] = 0,
    fill: Rgba | None = None,
    snug: bool = False,
) -> Box:
    return Box(*children, across=False, gap=gap, padding=padding, fill=fill, snug=snug)


class Scroll(ScrollView):
    """A column that scrolls where it is too long. Its bar runs in a gutter, so the contents keep their width."""

    GUTTER = 8

    def __init__(self) -> None:
        # The default effect bounces, and never quite comes to rest: it would redraw a still screen for ever.
        super().__init__(do_scroll_x=False, effect_cls=ScrollEffect, always_overscroll=False, bar_width=px(4))
        self.bar_color = self.bar_inactive_color = theme.MIST
        self.scroll_wheel_distance = px(theme.TOUCH)
        self.list = column(snug=True)
        self.list.padding = 0, 0, px(self.GUTTER), 0
        self.add_widget(self.list)
        self.list.fbind("height", self._allow_scrolling)
        self.fbind("height", self._allow_scrolling)

    def _bind_inactive_bar_color(self, *_: object) -> None:
        """ScrollView would fade its bar, though to the same colour, and so redraw the screen after every change."""

    def _allow_scrolling(self, *_: object) -> None:
        """A list that can scroll holds each tap back for a moment, to see whether it is a swipe."""
        self.do_scroll_y = self.list.height > self.height + 1
        if not self.do_scroll_y:
            self.scroll_y = 1.0


class Painted(Widget):
    """A widget that paints itself afresh, once a frame at most, when it moves or `repaint` is called."""

    def __init__(self) -> None:
        super().__init__()
        self._trigger = Clock.create_trigger(self._paint_afresh, -1)
        self.fbind("pos", self.repaint)
        self.fbind("size", self.repaint)
        self.repaint()

    def repaint(self, *_: object) -> None:
        self._trigger()

    def _paint_afresh(self, _: float) -> None:
        self.canvas.clear()
        if self.width >= 1 and self.height >= 1:
            with self.canvas:
                self.paint()

    def paint(self) -> None:
        raise NotImplementedError
