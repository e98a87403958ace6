"""Kivy's text renderer, taught to change font within a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any

from kivy.core.text import Label as CoreLabel

from companion.ui.fonts import Run, left_to_right, runs

#: Pixels. Words are measured once at this size, and scaled.
_TRIAL_SIZE = 64
#: Glyphs are rounded to whole pixels, so a line doesn't shrink quite in proportion.
_SLACK = 1.04


class Typesetter(CoreLabel):
    """Kivy wraps and shortens text by measuring and drawing pieces of it, so only those two steps need to know."""

    def get_extents(self, text: str) -> tuple[int, int]:
        return _extents(text, self.options["font_size"], self.options["bold"])

    def measure_afresh(self, text: str) -> tuple[int, int]:
        if text.isascii():
            width, height = super().get_extents(text)
            return width, height
        widths, ascents, descents = zip(*map(self._measure, runs(text)), strict=True)
        return sum(widths), max(ascents) + max(descents)

    def _render_text(self, text: str, x: int, y: int) -> None:
        measures = [self._measure(run) for run in runs(text)]
        baseline = y + max(ascent for _, ascent, _ in measures)
        for run, (width, ascent, _) in zip(runs(text), measures, strict=True):
            if width:
                with self._set_in(run):
                    super()._render_text(run.text, x, baseline - ascent)
            x += width

    def _measure(self, run: Run) -> tuple[int, int, int]:
        """Its width, and how far it reaches above and below the baseline."""
        with self._set_in(run):
            width, height = super().get_extents(run.text)
            return width, self.get_ascent(), height - self.get_ascent()

    @contextmanager
    def _set_in(self, run: Run) -> Iterator[None]:
        usual: dict[str, Any] = self.options
        self.options: dict[str, Any] = {**usual, "font_name": run.font, "font_script_name": run.script}
        self.resolve_font_name()
        try:
            yield
        finally:
            self.options = usual


@lru_cache(maxsize=1024)
def fitting_size(text: str, width: float, height: float, least: int, most: int, *, bold: bool = True) -> int:
    """The largest type, in pixels, at which `text` wraps between its words into this room. Otherwise `least`."""
    paragraphs = [[_measure(word, bold) for word in part.split()] for part in left_to_right(text).split("\n")]
    space = _measure(" ", bold)
    widest, leading = map(max, zip(space, *chain(*paragraphs), strict=True))
    for size in range(most, least, -1):
        gap, lines = space[0] * size + 1, len(paragraphs)
        for words in paragraphs:
            used = -gap
            for word in (wide * size + 1 for wide, _ in words):
                lines, used = (lines, used + gap + word) if used + gap + word <= width else (lines + 1, word)
        if widest * size + 1 <= width and lines * (size * leading + 1) <= height:
            return size
    return least


@lru_cache(maxsize=4096)
def _extents(text: str, size: float, bold: bool) -> tuple[int, int]:
    """Each layout of a screen measures the same words again."""
    return _gauge(size, bold).measure_afresh(text)


@lru_cache(maxsize=128)
def _gauge(size: float, bold: bool) -> Typesetter:
    return Typesetter(font_size=size, bold=bold)


def _measure(word: str, bold: bool) -> tuple[float, float]:
    """Its width and height, in its type size."""
    width, height = _extents(word, _TRIAL_SIZE, bold)
    return _SLACK * width / _TRIAL_SIZE, height / _TRIAL_SIZE
