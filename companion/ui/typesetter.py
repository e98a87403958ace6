"""Kivy's text renderer, taught to change font within a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from kivy.core.text import Label as CoreLabel

from companion.ui.fonts import Run, left_to_right, runs

#: Pixels. Words are measured once at this size, and scaled.
_TRIAL_SIZE = 64
#: Glyphs are rounded to whole pixels, so a line doesn't shrink quite in proportion.
_SLACK = 1.04


class Typesetter(CoreLabel):
    """Kivy wraps and shortens text by measuring and drawing pieces of it, so only those two steps need to know."""

    def get_extents(self, text: str) -> tuple[int, int]:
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
        usual: dict[str, object] = self.options
        self.options: dict[str, object] = {**usual, "font_name": run.font, "font_script_name": run.script}
        self.resolve_font_name()
        try:
            yield
        finally:
            self.options = usual


def fitting_size(text: str, width: float, height: float, least: int, most: int, *, bold: bool = True) -> int:
    """The largest type, in pixels, at which `text` wraps between its words into this room. Otherwise `least`."""
    measures = [_measure(word, bold) for word in (" ", *left_to_right(text).split())]
    leading = max(tall for _, tall in measures)
    for size in range(most, least, -1):
        gap, *words = (wide * size + 1 for wide, _ in measures)
        lines, used = 1, -gap
        for word in words:
            lines, used = (lines, used + gap + word) if used + gap + word <= width else (lines + 1, word)
        if max(words, default=0) <= width and lines * (size * leading + 1) <= height:
            return size
    return least


@lru_cache(maxsize=1024)
def _measure(word: str, bold: bool) -> tuple[float, float]:
    """Its width and height, in its type size."""
    width, height = Typesetter(font_size=_TRIAL_SIZE, bold=bold).get_extents(word)
    return _SLACK * width / _TRIAL_SIZE, height / _TRIAL_SIZE
