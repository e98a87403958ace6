"""Changing an earlier move of the game in progress."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Game, Move, Pass, Pick, Place, Remove, Space, counted
from companion.ui import icons, theme
from companion.ui.scene import Scene
from companion.ui.screens.replay import Timeline
from companion.ui.session import Session
from companion.ui.widgets.boxes import column, row, spacer
from companion.ui.widgets.buttons import ChipButton, TextButton
from companion.ui.widgets.text import Text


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
