"""What a tap on a space offers: saying what is really there, a one-eyed Jack, or picking five."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from companion.game import Colour, Remove, Space
from companion.presenter import boards, differences, words
from companion.presenter.blocks import Block, Buttons, Notice, Screen, Text, button, row
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.confirm import ConfirmPage
from companion.presenter.pages.fives import FivesPage
from companion.table import Difference, TableView, ThirdSide


def playable(view: TableView) -> tuple[Colour, ...]:
    """The colours to offer in a correction: any, while the chips may still change who the sides are."""
    settled = view.settings.side_count is not None and set(view.sides) <= set(view.chips.values())
    return view.sides if settled else tuple(Colour)


def difference_notice(presenter: PageContext, difference: Difference) -> Notice:
    space, stakes = difference.space, differences.stakes(difference)
    settle = partial(give_command, presenter, presenter.table.settle, space)
    # A Sequence can't be broken, so the button that would take one off the score is never the one put forward.
    locked = space in presenter.table.view().locked
    camera = button("The camera is right", partial(settle, camera=True), f"camera {space}")
    game = button("The app is right", partial(settle, camera=False), f"game {space}")
    buttons = (replace(game, style="primary"), camera) if locked else (replace(camera, style="primary"), game)
    return Notice(stakes or "", differences.disagreement(difference), "urgent" if stakes else "caution", buttons)


def give_command(presenter: PageContext, command: Callable[..., object], *arguments: object, **named: object) -> None:
    """Gives a command and goes back to the game. A chip that would bring in a third side is asked about first."""
    try:
        command(*arguments, **named)
    except ThirdSide as question:
        insist = partial(command, *arguments, **named, third_side=True)
        presenter.return_to()
        presenter.open(ConfirmPage(presenter, "Play with three sides", str(question), insist))
    else:
        presenter.return_to()


class SpacePage(Page):
    def __init__(self, presenter: PageContext, space: Space) -> None:
        super().__init__(presenter)
        self._space, self._game_key = space, self.view.game_key
        #: Whether the next tap says where this space's chip belongs.
        self._moving = False

    def advance(self, now: float) -> None:
        if self.view.game_key != self._game_key:
            self.close()

    def screen(self) -> Screen:
        view, space = self.view, self._space
        board = boards.tappable(boards.pointing_at(boards.of_table(view), [space]), self._choose)
        title = space.card.name.capitalize() if space.card else "Corner"
        return Screen("space", title, stage=board, body=tuple(self._choices(view, space)), layout="column")

    def _choose(self, space: Space) -> None:
        if self._moving and space != self._space:
            give_command(self.presenter, self.table.move_chip, self._space, space)
        self._space, self._moving = space, False

    def _start_moving(self) -> None:
        self._moving = True

    def _choices(self, view: TableView, space: Space) -> Iterator[Block]:
        presenter, table, owner = self.presenter, self.table, view.chips.get(space)
        if self._moving:
            yield Text("Tap the space where this chip belongs. Its move keeps its place in the game.")
            return
        difference = next((each for each in view.differs if each.space == space), None)
        yield Text(differences.disagreement(difference) if difference else _state(view, space))
        if owner and space not in view.locked and not view.winner:
            for side in [view.turn] if view.turn else view.sides:
                if side is not owner:
                    label = f"{words.who(side, view.player)} removes it with a one-eyed Jack"
                    take = partial(give_command, presenter, table.play, Remove(side, space))
                    yield row(button(label, take, f"jack {side}", style="primary"))
        if not space.is_corner:
            yield Text("Or correct it: what is really there?" if owner else "Which chip is on it?", "label")
            choices = tuple(
                button(
                    colour.capitalize() if colour else "No chip",
                    partial(give_command, presenter, table.correct, space, colour),
                    chip=colour,
                    style="tool",
                    icon="" if colour else "close",
                )
                for colour in (*playable(view), None)
            )
            yield Buttons(choices, len(choices))
        if owner:
            yield row(button("Move it to another space", self._start_moving, "move"))
        if any(space in run.spaces for run in view.open_runs):
            yield row(button("Pick which five count", partial(presenter.open, FivesPage(presenter)), icon="star"))


def _state(view: TableView, space: Space) -> str:
    if space.is_corner:
        users = " and ".join(view.corners.get(space, ()))
        return f"A corner counts for every side. This one is {f'used by {users}' if users else 'unused'}."
    if space in view.camera_status.unreadable:
        return "The camera can't read this space."
    if view.board[space.row][space.column] == "?":
        return "The camera hasn't seen this space."
    if space not in view.chips:
        return "This space is open."
    locked = ", locked in a Sequence, which no Jack can take" if space in view.locked else ""
    return f"It has a {view.chips[space]} chip{locked}."
