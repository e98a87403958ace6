"""The score: in a column beside the board, and filling the screen to be read from across the table."""

from kivy.uix.widget import Widget

from companion.presenter.blocks import Item, Notice, Scoreboard, Scores, Side
from companion.ui import theme
from companion.ui.theme import px, units
from companion.ui.widgets.board import CardIcon
from companion.ui.widgets.boxes import Box, column, paint_panel, row, spacer
from companion.ui.widgets.drawings import ChipIcon, Stars
from companion.ui.widgets.panels import tone_mark
from companion.ui.widgets.text import Fitted, Words

#: The width that a side needs to stand beside another.
_SIDE_BY_SIDE = 270


def scores_view(block: Scores, width: float) -> Widget:
    across = width >= px(_SIDE_BY_SIDE) * len(block.sides)
    lines = (_side_line(side, [it.label for it in block.sides]) for side in block.sides)
    return Box(*lines, across=across, gap=theme.GAP if across else 4, snug=True)


def _side_line(side: Side, names: list[str]) -> Box:
    name = Fitted(side.label, theme.HEADING - 2, 38, theme.SIDES[side.colour].bright, least=theme.CAPTION, peers=names)
    note = Words(side.note, theme.CAPTION, theme.GOLD) if side.note else None
    words = column(name, note, gap=0, snug=True)
    line = row(ChipIcon(side.colour, 32), words, Stars(side.score, side.target, 30), padding=(10, 6))
    paint_panel(line, theme.RAISED if side.active else theme.PANEL)
    return line


class ScoreboardView(Box):
    """Every size follows from the room, so the type is as large as the screen allows."""

    def __init__(self, block: Scoreboard) -> None:
        super().__init__(across=False)
        self._block, self._made_for = block, (0.0, 0.0)
        self.fbind("size", self._make)

    def natural_height(self, width: float) -> float:
        return 2 * width

    def _make(self, *_: object) -> None:
        if tuple(self.size) == self._made_for:
            return
        self._made_for = self.width, self.height
        block, width, height = self._block, units(self.width), units(self.height)
        wide = width > height
        banner = _banner(block.banner, min(height * 0.19, width * 0.13))
        each = (width / len(block.sides), height * 0.42) if wide else (width, height * 0.56 / len(block.sides))
        sides = Box(*(_side_card(side, block.sides, *each, upright=wide) for side in block.sides), across=wide)
        last = _last_move(block.last, min(height * 0.19, width * 0.2)) if block.last else spacer()
        banner.size_hint_y, sides.size_hint_y, last.size_hint_y = (0.34, 0.44, 0.22) if wide else (0.27, 0.56, 0.17)
        self.hold([banner, sides, last if block.last else None])


def _banner(notice: Notice, mark: float) -> Box:
    title = Fitted(notice.title, 130, least=theme.TINY)
    return row(tone_mark(notice, mark), title, gap=20, padding=(20, 6), fill=theme.FILLS[notice.tone], snug=False)


def _side_card(side: Side, sides: tuple[Side, ...], width: float, height: float, *, upright: bool) -> Box:
    """`upright` puts the stars under the name, and otherwise beside it."""
    style, names, noted = theme.SIDES[side.colour], [it.label for it in sides], any(it.note for it in sides)
    if upright:
        name = Fitted(side.label, 56, colour=style.bright, least=theme.TINY, centred=True, peers=names)
        note = Fitted(side.note, 34, colour=theme.GOLD, least=theme.TINY, centred=True)
        name.size_hint_y = 2.2
        size = min(height * 0.38, width * 0.8 / (side.target + 1))
        stars = row(spacer(), ChipIcon(side.colour, size * 0.7), Stars(side.score, side.target, size), spacer())
        card = column(name, stars, note if noted else None, gap=0, padding=(12, 8))
    else:
        name = Fitted(
            side.label, 48, (height - 20) * (0.72 if noted else 1), style.bright, least=theme.TINY, peers=names
        )
        note = Fitted(side.note, 34, (height - 20) * 0.28, theme.GOLD, least=theme.TINY)
        size = min(height * 0.6, width * 0.17)
        words = column(name, note if side.note else None, gap=0, snug=True)
        parts = ChipIcon(side.colour, size * 0.6), words, Stars(side.score, side.target, size)
        card = row(*parts, gap=12, padding=(12, 4), snug=False)
    paint_panel(card, theme.PANEL, style.bright if side.active else None)
    return card


def _last_move(item: Item, height: float) -> Box:
    mark = CardIcon(item.card, height * 0.95) if item.card else ChipIcon(item.chip, height * 0.6) if item.chip else None
    words = Fitted(item.title, 48, least=theme.TINY)
    return row(mark, words, gap=20, padding=(20, 4), fill=theme.PANEL, snug=False)
