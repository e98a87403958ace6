"""Text on the screen. Markup is never switched on, so a name shows as it was typed."""

from collections.abc import Callable

from kivy.graphics.texture import Texture
from kivy.uix.label import Label
from kivy.uix.textinput import TextInput

from companion.ui import theme
from companion.ui.fonts import left_to_right
from companion.ui.theme import Rgba, px
from companion.ui.typesetter import Typesetter
from companion.ui.widgets.boxes import Box, row

#: The share of its size below which a headline no longer reads across the table.
_LEAST_SHARE = 0.55


class Text(Label):
    """A paragraph: it wraps to its width and is as high as that takes."""

    def __init__(
        self, text: str, size: float = theme.BODY, colour: Rgba = theme.CREAM, bold: bool = False, centred: bool = False
    ) -> None:
        super().__init__(text=left_to_right(text), font_size=px(size), color=colour, bold=bold)
        self.halign = "center" if centred else "left"
        self.size_hint_y, self.height = None, 0
        # Wrapped at the default width, a long text would make a needless, very tall texture before its first layout.
        self.width = px(theme.SHORT_SIDE)
        self.text_size: tuple[float, None] = self.width, None

    def _create_label(self) -> None:
        """Label has no public way to choose its renderer."""
        self._label = Typesetter(**{name: getattr(self, name) for name in self._font_properties})

    def on_width(self, _: object, width: float) -> None:
        self.text_size = max(width, self.font_size), None

    def on_texture_size(self, _: object, size: tuple[int, int]) -> None:
        self.height = size[1]


class Line(Text):
    """One line. Where it is too long it shrinks, and then says `instead`, or is cut short at the small type."""

    def __init__(
        self,
        text: str,
        size: float = theme.BODY,
        colour: Rgba = theme.CREAM,
        bold: bool = False,
        centred: bool = False,
        instead: str | None = None,
    ) -> None:
        super().__init__(text, size, colour, bold, centred)
        self.shorten, self.shorten_from, self.split_str = True, "right", ""
        self._sizes = px(min(size, theme.SMALL)), px(size)
        self._wordings = [left_to_right(wording) for wording in (text, instead) if wording is not None]
        self.fbind("width", self._fit)

    def _fit(self, *_: object) -> None:
        least, most = self._sizes
        probe = Typesetter(font_size=most, bold=self.bold)
        for wording in self._wordings:
            # Glyphs are rounded to whole pixels, so a line doesn't shrink quite in proportion.
            fitting = int(most * self.width / max(1, probe.get_extents(wording)[0] * 1.05))
            if fitting >= max(least, most * _LEAST_SHARE):
                break
        self.text, self.font_size = wording, max(least, min(most, fitting))


def heading(text: str) -> Line:
    """The small title over a group."""
    return Line(text.upper(), theme.CAPTION, theme.MIST, bold=True)


class Entry(TextInput):
    """One line to type, of at most `limit` characters."""

    def __init__(self, text: str, hint: str, limit: int, on_change: Callable[[str], object]) -> None:
        super().__init__(text=text, hint_text=hint, multiline=False, write_tab=False, font_size=px(theme.BODY))
        self.background_normal = self.background_active = ""
        self.background_color, self.foreground_color = theme.CLEAR, theme.INK
        self.hint_text_color, self.cursor_color = theme.faded(theme.INK, 0.6), theme.INK
        self.size_hint_y, self.height = None, px(theme.TOUCH)
        self._limit = limit
        self._centre_text()
        self.fbind("line_height", self._centre_text)
        self.fbind("text", lambda _, typed: on_change(typed))

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        super().insert_text(substring[: max(0, self._limit - len(self.text))], from_undo)

    def _create_line_label(self, text: str, hint: bool = False) -> Texture:
        """TextInput has no public way to choose its renderer. Its own would also keep what was typed in a cache."""
        label = Typesetter(text=left_to_right(text), **self._get_line_options())
        label.refresh()
        label.texture.bind()
        return label.texture

    def _get_text_width(self, text: str, *_: object) -> int:
        return Typesetter(font_size=self.font_size).get_extents(left_to_right(text))[0]

    def _centre_text(self, *_: object) -> None:
        self.padding = px(14), (self.height - self.line_height) / 2, px(14), 0

    def framed(self) -> Box:
        return row(self, fill=theme.CREAM)
