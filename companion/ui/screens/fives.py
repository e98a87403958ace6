"""Picking which five of a longer run count."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Space, describe_five
from companion.ui import icons, theme
from companion.ui.scene import Scene
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import Scroll, column
from companion.ui.widgets.buttons import Choice, Glyph, TextButton, large
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.text import Text
from companion.ui.words import sentence


class FivesScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._five: tuple[Space, ...] = ()

    def build(self) -> Iterator[Widget]:
        self.board, self._list = Board(Scene()), Scroll()
        self._done = large(TextButton("These five count", self._finish, icons.CHECK, theme.PRIMARY))
        yield self.beside(self.board, self.header("Pick five"), column(self._list, self._done), height=330)

    def refresh(self) -> None:
        view = self.session.view
        fives = {five: run.colour for run in view.open_runs for five in run.fives}
        if self._five not in fives:
            self._five = next(iter(fives), ())
        self._done.disabled = not fives
        self.board.show(Scene.of_table(view).pointing_at(self._five))
        why = "The rules don’t say which five of a longer line count, so you may choose."
        lines: list[Widget] = [Text(why if fives else "There is nothing to pick.", theme.SMALL + 1, theme.MIST)]
        for five, colour in fives.items():
            label, chosen = sentence(describe_five(five)), five == self._five
            parts = (
                ChipIcon(colour, 30),
                Text(label, theme.SMALL + 1),
                Glyph(icons.CHECK, theme.GOLD) if chosen else None,
            )
            lines.append(
                Choice(label, partial(self._choose, five), *parts, fill=theme.RAISED if chosen else theme.PANEL)
            )
        self._list.list.hold(lines)

    def _choose(self, five: tuple[Space, ...]) -> None:
        self._five = five
        self.refresh()

    def _finish(self) -> None:
        if self.session.attempt(partial(self.session.table.pick, self._five)):
            self.go_back()
