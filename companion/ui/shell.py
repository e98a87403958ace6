"""The window's contents: the screen, and over it a flash or a passing message."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import Metrics
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from calibration.pose import Pixels
from companion.presenter.blocks import Screen
from companion.presenter.cues import Flash
from companion.ui import theme
from companion.ui.screen import ScreenView
from companion.ui.theme import px, units
from companion.ui.views import Controls
from companion.ui.widgets.boxes import column
from companion.ui.widgets.buttons import Press
from companion.ui.widgets.flash import FlashView
from companion.ui.widgets.taps import Act
from companion.ui.widgets.text import Words

#: Seconds for which a message stays: a little to notice it, and then a slow reader's pace for each character.
_TOAST_LEAST, _TOAST_PER_SIGN = 2.5, 0.05
_TOAST_WIDTH = 520


class Shell(FloatLayout):
    def __init__(self, act: Act, press: Press, back: Callable[[], object]) -> None:
        super().__init__(size=Window.size)
        self._controls = Controls(act, press, back)
        self.view: ScreenView | None = None
        self.flash: FlashView | None = None
        self._toast: Widget | None = None
        self._hide_toast = Clock.create_trigger(self._drop_toast)
        self.redraw()
        self.fbind("size", Clock.create_trigger(self.redraw))

    def show(self, screen: Screen, picture: Pixels | None) -> None:
        view = self.view
        if view is None or view.screen.name != screen.name:
            self._drop_toast()
            view = self._draw_afresh(screen)
        elif screen != view.screen:
            view.show(screen)
        view.show_pixels(picture)

    def show_flash(self, flash: Flash | None) -> None:
        if self.flash:
            self.flash.end()
        self.flash = FlashView(flash, units(self.width), units(self.height)) if flash else None
        if self.flash:
            self.add_widget(self.flash)

    def toast(self, message: str) -> None:
        self._drop_toast()
        note = column(Words(message, colour=theme.INK, centred=True), padding=(20, 14), fill=theme.CREAM, snug=True)
        note.pos_hint = {"center_x": 0.5, "top": 0.97}
        note.size_hint_x, note.width = None, min(px(_TOAST_WIDTH), self.width - px(2 * theme.MARGIN))
        self._toast = note
        self.add_widget(note)
        self._hide_toast.timeout = _TOAST_LEAST + _TOAST_PER_SIGN * len(message)
        self._hide_toast()

    def _drop_toast(self, *_: object) -> None:
        self._hide_toast.cancel()
        if self._toast:
            self.remove_widget(self._toast)
            self._toast = None

    def _draw_afresh(self, screen: Screen) -> ScreenView:
        # A field that has left the screen would go on taking what is typed.
        Window.release_all_keyboards()
        if self.view:
            self.remove_widget(self.view)
        self.view = ScreenView(screen, self.size, self._controls)
        self.add_widget(self.view, index=len(self.children))
        return self.view

    def redraw(self, *_: object) -> None:
        """For the window as it is now. What has been typed stays."""
        theme.fit_window(self.width, self.height, Metrics.density)
        self._drop_toast()
        self.show_flash(None)
        if before := self.view:
            for old, new in zip(before.fields, self._draw_afresh(before.screen).fields, strict=True):
                new.entry.text = old.entry.text
            self.show(before.screen, before.picture.pixels)
