"""A Sequence, a foul or the win, filling the screen for a moment or until a tap."""

import math
import random

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent

from companion.game import Colour
from companion.presenter.cues import Moment
from companion.ui import icons, theme
from companion.ui.theme import px
from companion.ui.widgets.boxes import Box, spacer
from companion.ui.widgets.buttons import Glyph
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.taps import is_slip
from companion.ui.widgets.text import Fitted

#: Seconds in which it fades away.
_FADE = 0.3
_FLAKES = 70


class MomentView(Box):
    def __init__(self, moment: Moment, height: float) -> None:
        """`height` is the window's, in units."""
        side = moment.tone if isinstance(moment.tone, Colour) else None
        size = min(150, height / 5)
        super().__init__(
            spacer(),
            ChipIcon(side, size) if side else Glyph(icons.WARNING, theme.GOLD, size),
            Fitted(moment.title, 110, height * 0.32, least=theme.BODY, centred=True),
            Fitted(moment.text, 44, height * 0.25, bold=False, centred=True),
            spacer(),
            across=False,
            padding=28,
        )
        self.moment, self._age = moment, 0.0
        chance = random.Random(moment.title)
        with self.canvas.before:
            Color(*theme.FILLS[moment.tone])
            self._ground = Rectangle()
            self._flakes = []
            for _ in range(_FLAKES if side else 0):
                Color(*chance.choice((theme.GOLD, theme.CREAM, theme.INKS[moment.tone])))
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
        if self._age >= self.moment.seconds:
            self.end()
            return
        self.opacity = min(1, (self.moment.seconds - self._age) / _FADE)
        burst, fall = 1 - math.exp(-2.5 * self._age), px(45) * self._age**2
        for flake, heading, speed in self._flakes:
            reach = speed * burst * max(self.size) / 2
            flake.pos = self.center_x + reach * math.cos(heading), self.center_y + reach * math.sin(heading) - fall
            flake.size = px(12), px(12) * abs(math.sin(heading + 9 * speed * self._age))
