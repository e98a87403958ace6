"""Going through a game move by move: to watch it again, or to change a move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.game import Game, Moment, MomentKind, Move, Pass, Pick, Place, Remove, Space, counted, deeds, moments
from companion.presenter import boards, standing, words
from companion.presenter.blocks import Item, Screen, Slider, Text, button, row
from companion.presenter.cues import Toast
from companion.presenter.page import Page, PageContext
from companion.table import Player, SavedGame

#: Seconds between the moves of a replay: time to find the new chip.
PACE = 0.8


class Timeline:
    """A game's moves, and a place among them."""

    def __init__(self, game: Game, movers: Sequence[Player | None]) -> None:
        self.game, self._movers = game, movers
        #: How many moves have been played in the position on show.
        self.position = len(game.moves)
        #: By position. Before the win, anything but a Sequence would be coaching.
        self._marks: dict[int, list[Moment]] = {}
        for moment in moments(game) if game.winner else (it for it in deeds(game) if it.kind is MomentKind.SEQUENCE):
            self._marks.setdefault(moment.position, []).append(moment)

    @property
    def move(self) -> Move | None:
        """The move that led to the position on show."""
        return self.game.moves[self.position - 1] if self.position else None

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), len(self.game.moves))

    def slider(self) -> Slider:
        marks = tuple((position, each[0].colour) for position, each in self._marks.items())
        return Slider("Move", self.position, len(self.game.moves), marks, key="move", do=self.go_to)

    def items(self) -> Iterator[Item]:
        turns = 0
        for count, (move, mover) in enumerate(zip(self.game.moves, self._movers, strict=True), start=1):
            turns += not isinstance(move, Pick)
            detail = ". ".join(words.moment_line(moment, mover) for moment in self._marks.get(count, ()))
            yield replace(
                standing.move_item(move, mover, detail),
                figure="" if isinstance(move, Pick) else str(turns),
                starred=count in self._marks,
                selected=count == self.position,
                key=f"move {count}",
                do=partial(self.go_to, count),
            )


class ReplayPage(Page):
    def __init__(self, presenter: PageContext, saved: SavedGame, position: int | None = None) -> None:
        super().__init__(presenter)
        self._line, self._quarter_turns = Timeline(saved.game, saved.movers), saved.quarter_turns
        if position is not None:
            self._line.go_to(position)
        #: While it plays: when the next move is due, and the position that it has reached.
        self._playing: tuple[float, int] | None = None

    def advance(self, now: float) -> float | None:
        line = self._line
        if self._playing is None or self._playing[1] != line.position:  # A player has taken over.
            self._playing = None
        elif now >= self._playing[0]:
            line.go_to(line.position + 1)
            self._playing = (now + PACE, line.position) if line.position < len(line.game.moves) else None
        return self._playing[0] if self._playing else None

    def screen(self) -> Screen:
        line, moves = self._line, len(self._line.game.moves)
        label, icon = ("Pause", "pause") if self._playing else ("Play", "play")
        step = partial(button, style="icon")
        buttons = row(
            step("Previous move", partial(line.go_to, line.position - 1) if line.position else None, icon="back"),
            button(label, self._play_or_pause if moves else None, "play", icon=icon, style="primary"),
            step("Next move", partial(line.go_to, line.position + 1) if line.position < moves else None, icon="next"),
        )
        return Screen(
            "replay",
            "Replay",
            stage=boards.of_game(line.game.at(line.position), self._quarter_turns),
            body=tuple(line.items()) or (Text("This game has no moves.", tone="quiet"),),
            foot=(line.slider(), buttons),
            layout="column",
        )

    def _play_or_pause(self) -> None:
        line = self._line
        if not self._playing and line.position == len(line.game.moves):
            line.go_to(0)
        self._playing = None if self._playing else (self.presenter.clock() + PACE, line.position)


class EditPage(Page):
    def __init__(self, presenter: PageContext) -> None:
        super().__init__(presenter)
        self._line = Timeline(self.view.game, self.view.movers)

    def advance(self, now: float) -> None:
        view, position = self.view, self._line.position
        if not view.moves:
            self.close()
        elif view.moves != self._line.game.moves:
            self._line = Timeline(view.game, view.movers)
            self._line.go_to(position)

    def screen(self) -> Screen:
        line, move = self._line, self._line.move
        board = boards.of_game(line.game.at(line.position), self.view.camera_status.quarter_turns)
        # The camera may change the moves after they were drawn, so each key names the move that it would change.
        which = f"{line.position} {move}"
        sides = (
            button(
                side.capitalize(),
                partial(self._edit, replace(move, colour=side)),
                f"{side} {which}",
                chip=side,
                style="tool",
                selected=side is move.colour,
            )
            for side in (line.game.sides if move else ())
            if isinstance(move, Place | Remove | Pass)
        )
        delete = button(
            "Delete", partial(self._edit, None) if move else None, f"delete {which}", icon="close", style="tool"
        )
        return Screen(
            "edit",
            "Edit moves",
            stage=replace(board, key=f"board {which}", do=self._move_to),
            head=(Text("Pick the wrong move, then tap the right space or colour.", "small", "quiet"),),
            body=tuple(line.items()),
            foot=(row(*sides, delete),),
            layout="column",
        )

    def _move_to(self, space: Space) -> None:
        match self._line.move:
            case Place() | Remove() as move:
                self._edit(replace(move, space=space))
            case Pass(colour):
                self._edit(Place(colour, space))

    def _edit(self, move: Move | None) -> None:
        if move == self._line.move:
            return
        expected = len(self.view.moves) - (move is None)
        self.table.edit(self._line.position - 1, move)
        if (dropped := expected - len(self.view.moves)) > 0:
            self.presenter.cue(Toast(f"That ruled out {counted(dropped, 'later move')}. Undo brings everything back."))
