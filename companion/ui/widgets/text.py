"""Text on the screen. Markup is never switched on, so a name shows as it was typed."""

from collections.abc import Callable

from kivy.core.text import Label as CoreLabel
from kivy.graphics.texture import Texture
from kivy.uix.label import Label
from kivy.uix.textinput import TextInput

from companion.ui import theme
from companion.ui.fonts import font_name, typeset
from companion.ui.theme import Rgba, px
from companion.ui.widgets.boxes import Box, row


class Text(Label):
    """A paragraph: it wraps to its width and is as high as that takes."""

    def __init__(
        self, text: str, size: float = theme.BODY, colour: Rgba = theme.CREAM, bold: bool = False, centred: bool = False
    ) -> None:
        super().__init__(font_size=px(size), color=colour, bold=bold, **typeset(text))
        self.halign = "center" if centred else "left"
        self.size_hint_y, self.height = None, 0
        # Wrapped at the default width, a long text would make a needless, very tall texture before its first layout.
        self.width = px(theme.SHORT_SIDE)
        self.text_size: tuple[float, None] = self.width, None

    def on_width(self, _: object, width: float) -> None:
        self.text_size = max(width, self.font_size), None

    def on_texture_size(self, _: object, size: tuple[int, int]) -> None:
        self.height = size[1]


class Line(Text):
    """One line. Where it is too long it shrinks, down to the small type, and is then cut with an ellipsis."""

    def __init__(
        self, text: str, size: float = theme.BODY, colour: Rgba = theme.CREAM, bold: bool = False, centred: bool = False
    ) -> None:
        super().__init__(text, size, colour, bold, centred)
        self.shorten, self.shorten_from, self.split_str = True, "right", ""
        self._sizes = px(min(size, theme.SMALL)), px(size)
        self.fbind("width", self._fit)

    def _fit(self, *_: object) -> None:
        least, most = self._sizes
        probe = CoreLabel(
            font_size=most, bold=self.bold, font_name=self.font_name, font_script_name=self.font_script_name
        )
        probe.resolve_font_name()
        # Glyphs are rounded to whole pixels, so a line doesn't shrink quite in proportion.
        needed = probe.get_extents(self.text)[0] * 1.05
        self.font_size = max(least, min(most, int(most * self.width / max(1, needed))))


def heading(text: str) -> Line:
    """The small title over a group."""
    return Line(text.upper(), theme.CAPTION, theme.MIST, bold=True)


class Entry(TextInput):
    """One line to type, of at most `limit` characters."""

    def __init__(self, text: str, hint: str, limit: int, on_change: Callable[[str], object]) -> None:
        super().__init__(text=text, hint_text=hint, multiline=False, write_tab=False, font_size=px(theme.BODY))
        self.font_name = font_name(text)
        self.background_normal = self.background_active = ""
        self.background_color, self.foreground_color = theme.CLEAR, theme.INK
        self.hint_text_color, self.cursor_color = theme.faded(theme.INK, 0.6), theme.INK
        self.size_hint_y, self.height = None, px(theme.TOUCH)
        self._limit, self._on_change = limit, on_change
        self._centre_text()
        self.fbind("line_height", self._centre_text)
        self.fbind("text", self._changed)

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        super().insert_text(substring[: max(0, self._limit - len(self.text))], from_undo)

    def _create_line_label(self, text: str, hint: bool = False) -> Texture:
        """TextInput has no public way to shape a script or to set it from right to left."""
        options = typeset(text)
        self._get_line_options()["font_script_name"] = options["font_script_name"]
        return super()._create_line_label(options["text"], hint)

    def _centre_text(self, *_: object) -> None:
        self.padding = px(14), (self.height - self.line_height) / 2, px(14), 0

    def _changed(self, _: object, text: str) -> None:
        self.font_name = font_name(text)
        self._on_change(text)

    def framed(self) -> Box:
        return row(self, fill=theme.CREAM)
