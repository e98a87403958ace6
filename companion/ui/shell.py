"""The frame of the app: a stack of screens, a sheet over the top one, and a passing message."""

from collections.abc import Callable, Iterable

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.ui import icons, theme
from companion.ui.theme import px
from companion.ui.widgets.boxes import Box, Scroll, column, panel, row, sized
from companion.ui.widgets.buttons import Action, IconButton
from companion.ui.widgets.taps import is_slip
from companion.ui.widgets.text import Line, Text

#: Seconds for which a message stays: a little to notice it, and then a slow reader's pace for each character.
_TOAST_LEAST, _TOAST_PER_SIGN = 2.5, 0.05


class Screen(Box):
    """Keeps its state in attributes, and makes its widgets afresh in `build` whenever the window changes shape."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(across=False)
        self.shell = shell

    def build(self) -> Iterable[Widget | None]:
        raise NotImplementedError

    def rebuild(self) -> None:
        # A field that has left the screen would go on taking what is typed.
        Window.release_all_keyboards()
        self.padding, self.spacing = px(theme.MARGIN), px(theme.GAP)
        self.hold(self.build())
        self.refresh()
        self.refresh_picture()

    def refresh(self) -> None:
        """The table has changed."""

    def refresh_picture(self) -> None:
        """The camera has a new picture."""

    def enter(self) -> None:
        """The screen has come into view."""

    def leave(self) -> None:
        """The screen is no longer in view."""

    def go_back(self) -> bool:
        """Whether there was anywhere to go back to."""
        return self.shell.pop()

    def header(self, title: str, *tools: Widget | None) -> Box:
        back = IconButton("Back", self.go_back, icons.BACK, theme.QUIET)
        return row(back, Line(title, theme.TITLE - 4, bold=True), *tools, gap=12)

    def split(self, first: Widget, second: Widget) -> Box:
        """Side by side in landscape, and one over the other in portrait."""
        return Box(first, second, across=self.shell.landscape, gap=theme.MARGIN)


class Overlay(AnchorLayout):
    """Dims the screen and takes all its touches. A tap beside the contents closes it."""

    def __init__(self) -> None:
        super().__init__()
        self.close: Action = lambda: None
        with self.canvas.before:
            Color(*theme.SCRIM)
            veil = Rectangle()
        self.bind(size=lambda _, size: setattr(veil, "size", size))

    def rebuild(self) -> None:
        """Makes the contents, for the window as it is now."""

    def refresh(self) -> None:
        """The table has changed."""

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if any(child.collide_point(*touch.pos) for child in self.children):
            super().on_touch_down(touch)
        elif not touch.is_mouse_scrolling and not is_slip(touch, self):
            self.close()
        return True


class Sheet(Overlay):
    """A panel with a title and a close button."""

    def __init__(self, title: str, contents: Callable[[], Iterable[Widget | None]], width: float = 520) -> None:
        super().__init__()
        self.title, self._contents, self._width = title, contents, width

    def rebuild(self) -> None:
        width, height = (length / px(100) * 100 - 2 * theme.MARGIN for length in self.parent.size)
        top = row(Line(self.title, theme.HEADING, bold=True), IconButton("Close", self.close, icons.CLOSE, theme.QUIET))
        self._body = Scroll(*self._contents(), most=height - theme.TOUCH - 2 * theme.PADDING - theme.GAP)
        self.clear_widgets()
        self.add_widget(sized(panel(top, self._body), width=min(self._width, width)))

    def update(self) -> None:
        """Makes the contents again, scrolled as they were."""
        self._body.list.hold(self._contents())


class Shell(FloatLayout):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size=size)
        theme.fit_window(*size)
        self._stack: list[Screen] = []
        self.overlay: Overlay | None = None
        self._toast: Widget | None = None
        self._hide_toast = Clock.create_trigger(self._drop_toast)
        self.fbind("size", Clock.create_trigger(self._reshape))

    @property
    def landscape(self) -> bool:
        return bool(self.width >= self.height)

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    def refresh(self) -> None:
        """Brings what is in view up to date with the table."""
        self.screen.refresh()
        self.screen.refresh_picture()
        if self.overlay:
            self.overlay.refresh()

    def reset(self, *screens: Screen) -> None:
        """Replaces the whole stack. The last one shows."""
        self._show(list(screens))

    def above_first(self, *screens: Screen) -> None:
        """Keeps only the first screen under these."""
        self._show([self._stack[0], *screens])

    def back_to(self, screen: Screen) -> None:
        self._show(self._stack[: self._stack.index(screen) + 1])

    def push(self, screen: Screen) -> None:
        self._show([*self._stack, screen])

    def pop(self) -> bool:
        if len(self._stack) < 2:
            return False
        self._show(self._stack[:-1])
        return True

    def back(self) -> bool:
        """What the back key does. False at the first screen, where the system may have the key."""
        if self.overlay:
            self.close()
            return True
        return self.screen.go_back()

    def open(self, overlay: Overlay) -> None:
        self.close()
        self.overlay, overlay.close = overlay, self.close
        self.add_widget(overlay)
        overlay.rebuild()

    def close(self) -> None:
        if self.overlay:
            self.remove_widget(self.overlay)
            self.overlay = None

    def closing(self, action: Action) -> Action:
        """`action`, after closing the sheet that offered it."""

        def close_and_act() -> None:
            self.close()
            action()

        return close_and_act

    def toast(self, message: str) -> None:
        self._drop_toast()
        note = column(Text(message, colour=theme.INK, centred=True), padding=(20, 14), fill=theme.CREAM, snug=True)
        note.pos_hint = {"center_x": 0.5, "top": 0.97}
        self._toast = sized(note, width=520)
        self.add_widget(note)
        self._hide_toast.timeout = _TOAST_LEAST + _TOAST_PER_SIGN * len(message)
        self._hide_toast()

    def _drop_toast(self, *_: object) -> None:
        self._hide_toast.cancel()
        if self._toast:
            self.remove_widget(self._toast)
            self._toast = None

    def _show(self, stack: list[Screen]) -> None:
        self.close()
        self._drop_toast()
        if self._stack:
            self.screen.leave()
            self.remove_widget(self.screen)
        self._stack = stack
        self.add_widget(self.screen, index=len(self.children))
        self.screen.rebuild()
        self.screen.enter()

    def _reshape(self, _: float) -> None:
        theme.fit_window(*self.size)
        if self._stack:
            self.screen.rebuild()
        if self.overlay:
            self.overlay.rebuild()
