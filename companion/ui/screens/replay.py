"""Going through a game move by move."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.game import Game, Move, Pick
from companion.table import SavedGame
from companion.ui import icons, theme
from companion.ui.exports import export_picture, export_record
from companion.ui.icons import Icon
from companion.ui.scene import Scene
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import column, row, sized, spacer
from companion.ui.widgets.buttons import Action, IconButton, Scrubber, Tool
from companion.ui.widgets.drawings import ChipIcon, Stars
from companion.ui.widgets.scoreboard import move_card
from companion.ui.widgets.text import Line
from companion.ui.words import game_line, side_name


def _turns(game: Game) -> int:
    return sum(not isinstance(move, Pick) for move in game.moves)


class Timeline(Page):
    """A board with a slider over the moves of `game`."""

    def __init__(self, session: Session, title: str, game: Game) -> None:
        super().__init__(session)
        self._title, self.game, self.position = title, game, len(game.moves)

    @property
    def move(self) -> Move | None:
        """The move that led to the position on show."""
        return self.game.moves[self.position - 1] if self.position else None

    def details(self, game: Game) -> Iterator[Widget]:
        """What stands under the slider for this position."""
        raise NotImplementedError

    def build(self) -> Iterator[Widget]:
        self.board, self._move, self._details = Board(Scene()), column(snug=True), column()
        self.slider = Scrubber(self.position, len(self.game.moves), self._show)
        steps = row(
            IconButton("Previous move", lambda: self.slider.slide_to(self.position - 1), icons.BACK),
            self.slider,
            IconButton("Next move", lambda: self.slider.slide_to(self.position + 1), icons.NEXT),
        )
        self._show(self.position)
        yield self.beside(self.board, self.header(self._title), column(self._move, steps, self._details), height=370)

    def scene(self, game: Game) -> Scene:
        return Scene.of(game)

    def _show(self, position: int) -> None:
        self.position = position
        game = self.game.at(position)
        self.board.show(self.scene(game))
        if self.move:
            self._move.hold([move_card(self.move, f"Move {_turns(game)} of {_turns(self.game)}")])
        else:
            start = row(Line("Before the first move", bold=True, centred=True), fill=theme.PANEL, snug=False)
            self._move.hold([sized(start, height=64)])
        self._details.hold(self.details(game))


class ReplayScreen(Timeline):
    """`tools` are further things to do with the game, such as a rematch."""

    def __init__(self, session: Session, saved: SavedGame, tools: Iterable[tuple[str, Icon, Action]] = ()) -> None:
        super().__init__(session, "Replay", saved.game)
        self._saved, self._summary, self._tools = saved, saved.summary, tuple(tools)

    def details(self, game: Game) -> Iterator[Widget]:
        sides = (
            row(
                ChipIcon(side, 34),
                Line(side_name(self._summary, side), theme.HEADING, bold=True),
                Stars(game.score[side], game.target),
            )
            for side in game.sides
        )
        date = Line(game_line(self._summary), theme.SMALL, theme.MIST)
        yield column(spacer(), date, *sides, spacer(), gap=4, padding=(12, 0), fill=theme.PANEL)
        exports = (
            Tool("Save record", partial(self._export, export_record), icons.EXPORT),
            Tool("Save picture", partial(self._export, export_picture), icons.PICTURE),
        )
        tools = [Tool(label, action, icon) for label, icon, action in self._tools]
        if self.shell.landscape and tools:
            yield from (row(*exports), row(*tools))
        else:
            yield row(*exports, *tools)

    def _export(self, export: Callable[[SavedGame], Path]) -> None:
        try:
            self.shell.toast(f"Saved as {export(self._saved)}")
        except OSError as error:
            self.shell.toast(f"It couldn’t be saved: {error.strerror or error}.")
