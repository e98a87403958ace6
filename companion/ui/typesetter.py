"""Kivy's text renderer, taught to change font within a line."""

from collections.abc import Iterator
from contextlib import contextmanager

from kivy.core.text import Label as CoreLabel

from companion.ui.fonts import Run, runs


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
