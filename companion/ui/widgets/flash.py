"""A Sequence, a foul or the win, filling the screen for a moment or until a tap."""

import math
import random

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent

from companion.game import Colour
from companion.presenter.cues import Flash
from companion.ui import icons, theme
from companion.ui.theme import px
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.boxes import Box, column, row, spacer
from companion.ui.widgets.buttons import Glyph
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.taps import is_slip
from companion.ui.widgets.text import Fitted

#: Seconds in which it fades away.
_FADE = 0.3
_FLAKES = 70


class FlashView(Box):
    def __init__(self, flash: Flash, width: float, height: float) -> None:
        """The window's size is in units."""
        side, wide = flash.tone if isinstance(flash.tone, Colour) else None, width > height
        room = height if wide else height - min(width, height * 0.6)
        size = min(110, room / 5)
        sign = Glyph(icons.STAR, theme.GOLD, size) if flash.festive else Glyph(icons.WARNING, theme.GOLD, size)
        ink = theme.GOLD if flash.festive else theme.CREAM
        words = column(
            spacer(),
            row(spacer(), ChipIcon(side, size) if side and not flash.festive else sign, spacer()),
            Fitted(flash.title, 90, room * 0.36, ink, least=theme.BODY, centred=True),
            Fitted(flash.text, 36, room * 0.22, bold=False, centred=True),
            spacer(),
        )
        board = BoardView(flash.board, lambda *_: None)
        share = min(height / width, 0.55) if wide else 1 - room / height
        board.size_hint, words.size_hint = ((share, 1), (1 - share, 1)) if wide else ((1, share), (1, 1 - share))
        super().__init__(*((board, words) if wide else (words, board)), across=wide, gap=16, padding=theme.MARGIN)
        self.flash, self._age = flash, 0.0
        chance = random.Random(flash.title)
        with self.canvas.before:
            Color(*theme.FILLS[flash.tone])
            self._ground = Rectangle()
        self._flakes = []
        with self.canvas.after:
            for _ in range(_FLAKES if flash.festive else 0):
                Color(*chance.choice((theme.GOLD, theme.CREAM, theme.INKS[flash.tone])))
                self._flakes.append((Rectangle(size=(0, 0)), chance.uniform(0, math.tau), chance.uniform(0.25, 1)))
        self.bind(size=lambda _, size: setattr(self._ground, "size", size))
        self._ticking = Clock.schedule_interval(self._advance, 0)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        """What it hides takes no tap."""
        if not is_slip(touch, self):
            self.end()
        return True

    def end(self) -> None:
        self._ticking.cancel()
        if self.parent:
            self.parent.remove_widget(self)

    def _advance(self, elapsed: float) -> None:
        self._age += elapsed
        if self._age >= self.flash.seconds:
            self.end()
            return
        self.opacity = min(1, (self.flash.seconds - self._age) / _FADE)
        burst, fall = 1 - math.exp(-2.5 * self._age), px(45) * self._age**2
        for flake, heading, speed in self._flakes:
            reach = speed * burst * max(self.size) / 2
            flake.pos = self.center_x + reach * math.cos(heading), self.center_y + reach * math.sin(heading) - fall
            flake.size = px(12), px(12) * abs(math.sin(heading + 9 * speed * self._age))
