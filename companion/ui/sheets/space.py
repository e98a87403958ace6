"""What a tap on a space offers: saying what is really there, a one-eyed Jack, or picking five."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Colour, Remove, Space
from companion.table import TableView
from companion.ui import icons, theme
from companion.ui.session import Session
from companion.ui.sheets.base import GameSheet
from companion.ui.shell import Sheet
from companion.ui.widgets.board import CardIcon
from companion.ui.widgets.boxes import row
from companion.ui.widgets.buttons import Action, ChipButton, TextButton, link
from companion.ui.widgets.text import Text, heading


def space_sheet(session: Session, space: Space, pick_five: Action) -> Sheet:
    table = session.table

    def does(action: Action) -> Action:
        return session.shell.closing(partial(session.attempt, action))

    def contents() -> Iterator[Widget]:
        view = session.view
        owner = view.chips.get(space)
        yield row(CardIcon(space.card, 72), Text(_state(view, space)), gap=theme.PADDING)
        if not space.is_corner:
            sides_are_settled = view.settings.side_count and set(view.sides) <= set(view.chips.values())
            colours = view.sides if sides_are_settled else tuple(Colour)
            yield heading("What is really on it?" if owner else "Which chip is on it?")
            yield row(
                *(
                    ChipButton(colour, does(partial(table.correct, space, colour)), colour is owner)
                    for colour in colours
                ),
                ChipButton(None, does(partial(table.correct, space, None)), owner is None),
            )
        if owner and space not in view.locked and not view.winner:
            for side in [view.turn] if view.turn else view.sides:
                if side is not owner:
                    label = f"{side.capitalize()} takes it with a one-eyed Jack"
                    yield link(label, does(partial(table.play, Remove(side, space))))
        if any(space in run.spaces for run in view.open_runs):
            yield TextButton("Pick which five count", pick_five, icons.STAR)

    return GameSheet(session, space.card.name.capitalize() if space.card else "Corner", contents)


def _state(view: TableView, space: Space) -> str:
    if space.is_corner:
        users = " and ".join(view.corners.get(space, ()))
        return "A corner counts for every side. " + (
            f"This one is used by {users}." if users else "This one is unused."
        )
    if space in view.outlook.unsure:
        return "The camera can’t tell what is on this space."
    if view.board[space.row][space.column] == "?":
        return "The camera hasn’t seen this space."
    if space not in view.chips:
        return "This space is open."
    locked = ", locked in a Sequence" if space in view.locked else ""
    return f"It has a {view.chips[space]} chip{locked}."
