"""A few polite words, with the buttons that deal with them."""

from dataclasses import dataclass, field

from companion.ui import theme
from companion.ui.theme import px
from companion.ui.widgets.boxes import Box, Scroll, row, sized
from companion.ui.widgets.buttons import Action, TextButton
from companion.ui.widgets.text import Text

_PADDING = 10


@dataclass(frozen=True)
class Notice:
    text: str
    #: Labels and actions. The last is the usual choice.
    buttons: tuple[tuple[str, Action], ...] = field(default=(), compare=False)
    urgent: bool = False


class NoticePanel(Box):
    """The buttons stand under the text, or with `across` beside it. A notice with no text is only its buttons."""

    def __init__(self, notice: Notice, *, across: bool = False) -> None:
        look = theme.GHOST if notice.text else theme.PLAIN
        buttons = [TextButton(label, action, look=look) for label, action in notice.buttons]
        if buttons:
            buttons[-1].look = theme.PRIMARY
        self._words = Scroll(Text(notice.text, theme.SMALL + 1), most=0)
        self._taken = px(2 * _PADDING + (theme.TOUCH + theme.GAP if buttons and not across else 0))
        if not notice.text:
            super().__init__(*buttons, across=True, snug=True)
            return
        if across:
            for button in buttons:
                button.type_size = theme.SMALL
            parts = [sized(button, width=104) for button in buttons]
        else:
            parts = [row(*buttons)] if buttons else []
        fill = theme.CAUTION if notice.urgent else theme.RAISED
        super().__init__(self._words, *parts, across=across, padding=_PADDING, fill=fill, snug=True)

    def fit(self, height: float) -> None:
        """Text that is too long for this many pixels scrolls, rather than push the buttons out of reach."""
        self._words.limit(height - self._taken)
