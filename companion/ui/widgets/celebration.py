"""A moment's cheer for a Sequence or the win. It takes no touches, so nobody has to wait for it."""

import math
import random

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.uix.anchorlayout import AnchorLayout

from companion.game import Colour
from companion.ui import theme
from companion.ui.theme import px
from companion.ui.widgets.boxes import column, row, sized
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.text import Line, Text

#: Seconds: long enough to look up and see it, and over before the next player has moved.
DURATION = 2.8
_FADE = 0.35
_FLAKES = 70


class Celebration(AnchorLayout):
    def __init__(self, colour: Colour, title: str, detail: str, instead: str | None = None) -> None:
        super().__init__()
        look = theme.SIDES[colour]
        words = column(Line(title, theme.HERO - 8, bold=True, instead=instead), Text(detail), gap=0, snug=True)
        banner = row(ChipIcon(colour, 84), words, gap=20, padding=22, fill=look.deep)
        self.add_widget(sized(column(banner, padding=3, fill=theme.GOLD, snug=True), width=540))
        chance = random.Random(title)
        with self.canvas.before:
            self._flakes = []
            for _ in range(_FLAKES):
                Color(*chance.choice((theme.GOLD, theme.CREAM, look.bright, look.chip)))
                self._flakes.append((Rectangle(size=(0, 0)), chance.uniform(0, math.tau), chance.uniform(0.25, 1)))
        self._age = 0.0
        self._ticking = Clock.schedule_interval(self._advance, 0)

    def _advance(self, elapsed: float) -> None:
        self._age += elapsed
        if self._age >= DURATION:
            self.end()
            return
        self.opacity = min(1, self._age / _FADE * 2, (DURATION - self._age) / _FADE)
        burst, fall = 1 - math.exp(-2.5 * self._age), px(45) * self._age**2
        for flake, heading, speed in self._flakes:
            reach = speed * burst * max(self.size) / 2
            flake.pos = self.center_x + reach * math.cos(heading), self.center_y + reach * math.sin(heading) - fall
            flake.size = px(12), px(12) * abs(math.sin(heading + 9 * speed * self._age))

    def end(self) -> None:
        self._ticking.cancel()
        if self.parent:
            self.parent.remove_widget(self)
