"""Going through a game move by move: a replay of a stored one, or the game in progress in order to edit it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.game import Game, Move, Pass, Pick, Place, Remove, Space
from companion.table import SavedGame
from companion.ui import icons, theme
from companion.ui.exports import export_picture, export_record
from companion.ui.icons import Icon
from companion.ui.scene import Scene
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import column, row, sized, spacer
from companion.ui.widgets.buttons import Action, ChipButton, IconButton, Scrubber, TextButton, Tool
from companion.ui.widgets.drawings import ChipIcon, Stars
from companion.ui.widgets.scoreboard import move_card
from companion.ui.widgets.text import Line, Text
from companion.ui.words import counted, game_line, side_name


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


class EditScreen(Timeline):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Edit moves", session.view.game)

    def build(self) -> Iterator[Widget]:
        yield from super().build()
        self.board.on_tap = self._move_to

    def scene(self, game: Game) -> Scene:
        return replace(Scene.of(game), quarter_turns=self.session.view.outlook.quarter_turns)

    def refresh(self) -> None:
        if (game := self.session.view.game).moves != self.game.moves:
            self.game, self.position = game, min(self.position, len(game.moves))
            self.rebuild()

    def details(self, game: Game) -> Iterator[Widget]:
        move = self.move
        if move is None:
            hint = "Slide to the move that is wrong." if self.game.moves else "No move has been made yet."
        else:
            hint = "Slide to a move, then tap the right space or colour. The rest of the game is scored again."
        yield column(spacer(), Text(hint, theme.SMALL, theme.MIST, centred=True), spacer(), gap=0, padding=(12, 0))
        if move and not isinstance(move, Pick):
            yield row(
                *(
                    ChipButton(side, partial(self._edit, replace(move, colour=side)), side is move.colour)
                    for side in game.sides
                )
            )
        if move:
            yield TextButton("Delete this move", partial(self._edit, None), icons.CLOSE)

    def _move_to(self, space: Space) -> None:
        match self.move:
            case Place() | Remove() as move:
                self._edit(replace(move, space=space))
            case Pass(colour):
                self._edit(Place(colour, space))

    def _edit(self, move: Move | None) -> None:
        # The camera may have changed the moves since they were drawn, and the number would then mean another.
        if self.session.view.moves[: self.position] != self.game.moves[: self.position] or move == self.move:
            return
        expected = len(self.session.view.moves) - (move is None)
        if self.session.attempt(partial(self.session.table.edit, self.position - 1, move)):
            if (dropped := expected - len(self.session.view.moves)) > 0:
                self.shell.toast(f"That ruled out {counted(dropped, 'later move')}. Undo brings everything back.")
            self.refresh()
