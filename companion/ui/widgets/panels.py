"""The blocks that are mostly words: texts, notices, lines of a list and small tables. `width` is theirs, in pixels."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Colour
from companion.presenter.blocks import Button, Figures, Item, Log, Notice, Text
from companion.ui import icons, sprites, theme
from companion.ui.theme import px
from companion.ui.widgets.board import CardIcon
from companion.ui.widgets.boxes import Box, column, row, sized
from companion.ui.widgets.buttons import ONE_LINE, ButtonRows, ButtonView, Glyph, ListLine, Press
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.taps import Act
from companion.ui.widgets.text import Fitted, Words

#: The share of a panel's width that buttons may take beside its words, and beside only a few. Wider ones go under.
_BESIDE, _BESIDE_FEW, _FEW_SIGNS = 0.45, 0.62, 20
#: The least width of a column of words for each of its signs. In less, it is taller than with the buttons under it.
_PER_SIGN = 2.5
_LARGE_TITLE = 46
_SIZES = {"body": theme.BODY, "small": theme.SMALL, "lead": theme.HEADING - 2, "title": theme.TITLE}


def text_view(block: Text) -> Widget:
    if block.style == "label":
        ink = theme.MIST if block.tone == "plain" else theme.INKS[block.tone]
        label = column(Words(block.text, theme.SMALL, ink, bold=True), snug=True)
        label.padding = px(2), px(6), 0, 0
        return label
    words = Words(block.text, _SIZES[block.style], theme.INKS[block.tone], bold=block.style in ("lead", "title"))
    return column(words, padding=(2, 0), snug=True)


def notice_view(block: Notice, press: Press, width: float, *, large: bool = False) -> Widget:
    """A `large` one is read from across the table."""
    size = _LARGE_TITLE if large else theme.TITLE if block.tone in (*Colour, "urgent") else theme.HEADING
    title = Fitted(block.title, size, max(50, size * 1.3), least=theme.BODY) if block.title else None
    text = Words(block.text, theme.HEADING if large else theme.SMALL + 1) if block.text else None
    words, mark = column(title, text, gap=1, snug=True), tone_mark(block, 48 if block.title else 30)
    beside, under = _placed(block.buttons, press, width, block.title + block.text)
    lines = row(mark, words, beside, gap=12) if block.title or block.text else beside
    return column(lines, under, padding=(12, 10), fill=theme.FILLS[block.tone], snug=True)


def tone_mark(block: Notice, size: float) -> Widget | None:
    """A side's chip, or a warning sign, so that no tone is told by its colour alone."""
    if isinstance(block.tone, Colour):
        return ChipIcon(block.tone, size)
    return Glyph(icons.WARNING, theme.GOLD, size * 0.8) if block.tone == "urgent" and block.title else None


def item_view(block: Item, act: Act, press: Press, width: float) -> Widget:
    ink = theme.GOLD if block.selected else theme.CREAM
    words = column(
        Words(block.title, theme.SMALL + 2, ink, bold=True),
        Words(block.detail, theme.CAPTION + 1, theme.MIST) if block.detail else None,
        gap=0,
        snug=True,
    )
    beside, under = _placed(block.buttons, press, width, block.title + block.detail)
    parts = (
        CardIcon(block.card, 48) if block.card else None,
        ChipIcon(block.chip, 30) if block.chip else None,
        words,
        Glyph(icons.STAR, theme.GOLD) if block.starred else None,
        _figure(block.figure, theme.HEADING - 2) if block.figure else None,
        beside,
    )
    action = partial(act, block.key) if block.key else None
    held = [column(row(*parts, gap=10), under, snug=True)] if under else parts
    return ListLine(block.title, action, *held, selected=block.selected)


def log_view(block: Log) -> Widget:
    lines = (
        row(
            ChipIcon(line.chip, 18) if line.chip else Glyph(icons.WARNING, theme.GOLD, 18),
            Words(line.text, theme.CAPTION + 1, theme.INKS[line.tone]),
        )
        for line in block.lines
    )
    return column(*lines, gap=5, padding=(10, 4), snug=True)


def figures_view(block: Figures) -> Widget:
    lines = [line for line in (block.header, *block.rows) if line]
    widths = [max(_width(line[place], theme.SMALL + 1) for line in lines) for place in range(1, len(lines[0]))]

    def cells(line: tuple[str, ...], size: int, ink: theme.Rgba) -> Box:
        figures = [Words(cell, size, ink, bold=True, centred=True) for cell in line[1:]]
        for figure, width in zip(figures, widths, strict=True):
            figure.size_hint_x, figure.width = None, width
        return row(Words(line[0], size, ink, bold=line is block.header), *figures, gap=4)

    header = cells(block.header, theme.CAPTION + 1, theme.MIST) if block.header else None
    body = (cells(line, theme.SMALL + 1, theme.CREAM) for line in block.rows)
    return column(header, *body, gap=6, padding=12, fill=theme.PANEL, snug=True)


def _placed(buttons: Sequence[Button], press: Press, width: float, words: str) -> tuple[Widget | None, Widget | None]:
    """The buttons, as what goes beside the words and what goes under them."""
    if not buttons:
        return None, None
    views = [ButtonView(button, press, theme.GHOST) for button in buttons]
    share = _BESIDE_FEW if len(words) <= _FEW_SIGNS else _BESIDE
    room = min(width * share, width - px(_PER_SIGN * len(words)))
    if sum(view.natural_width + px(theme.GAP) for view in views) > room:
        return None, ButtonRows(views, len(views) if len(views) <= ONE_LINE else 0)
    rows = ButtonRows(views)
    rows.size_hint_x, rows.width = None, rows.natural_width
    return rows, None


def _figure(text: str, size: int) -> Words:
    figure = sized(Words(text, size, theme.GOLD, bold=True, centred=True), width=0)
    figure.width = _width(text, size)
    return figure


def _width(text: str, size: int) -> int:
    return int(sprites.lettering(text, px(size)).width) + px(10)
