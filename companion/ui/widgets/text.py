"""Text on the screen. Markup is never switched on, so a name shows as it was typed."""

from collections.abc import Sequence

from kivy.graphics.texture import Texture
from kivy.uix.label import Label
from kivy.uix.textinput import TextInput

from companion.ui import theme
from companion.ui.fonts import left_to_right
from companion.ui.theme import Rgba, px
from companion.ui.typesetter import Typesetter, fitting_size


class Words(Label):
    """A paragraph: it wraps to its width and is as high as that takes."""

    def __init__(
        self, text: str, size: float = theme.BODY, colour: Rgba = theme.CREAM, bold: bool = False, centred: bool = False
    ) -> None:
        super().__init__(text=left_to_right(text), font_size=px(size), color=colour, bold=bold)
        self.halign = "center" if centred else "left"
        self.size_hint_y: float | None = None
        self.height = 0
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


class Fitted(Words):
    """Words in the largest type, from `size` down to `least`, that fits in `height`. Past that they grow taller.

    With no `height` they fill the room that they are given. The type is no larger than their `peers` could have there.
    """

    def __init__(
        self,
        text: str,
        size: float,
        height: float | None = None,
        colour: Rgba = theme.CREAM,
        *,
        least: float = theme.SMALL,
        bold: bool = True,
        centred: bool = False,
        peers: Sequence[str] = (),
    ) -> None:
        self._room = None if height is None else px(height)
        super().__init__(text, least, colour, bold, centred)
        self._wordings, self._sizes = (text, *peers), (px(least), px(size))
        if height is None:
            self.size_hint_y = 1
        self.fbind("size", self._fit)
        self._fit()

    def on_texture_size(self, _: object, size: tuple[int, int]) -> None:
        if self._room is not None:
            self.height = size[1]

    def _fit(self, *_: object) -> None:
        room = self.height if self._room is None else self._room
        self.font_size = min(fitting_size(it, self.width, room, *self._sizes, bold=self.bold) for it in self._wordings)


class TextEntry(TextInput):
    """One line to type, of at most `limit` characters."""

    def __init__(self, text: str, hint: str, limit: int) -> None:
        super().__init__(text=text, hint_text=hint, multiline=False, write_tab=False, font_size=px(theme.BODY))
        self.background_normal = self.background_active = ""
        self.background_color, self.foreground_color = theme.CLEAR, theme.INK
        self.hint_text_color, self.cursor_color = theme.faded(theme.INK, 0.6), theme.INK
        self.size_hint_y, self.height = None, px(theme.TOUCH)
        self._limit = limit
        self._centre_text()
        self.fbind("line_height", self._centre_text)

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
