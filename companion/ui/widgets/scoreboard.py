"""The parts of the game screen that are read from across the table: the turn, the score and the last move."""

from kivy.uix.widget import Widget

from companion.game import Colour, Move, Pass, Pick, Place, Remove, counted
from companion.table import Camera, TableView
from companion.ui import icons, theme
from companion.ui.widgets.board import CardIcon
from companion.ui.widgets.boxes import Box, column, row, sized, spacer
from companion.ui.widgets.buttons import Glyph
from companion.ui.widgets.drawings import ChipIcon, Stars
from companion.ui.widgets.text import Line
from companion.ui.words import score_line, win_line

_STATUS = {
    Camera.OFF: ("Scoring by touch", icons.TOUCH, theme.CREAM),
    Camera.FAILED: ("Scoring by touch", icons.TOUCH, theme.CREAM),
    Camera.OPENING: ("Looking for the board", icons.FIND, theme.GOLD),
    Camera.SEARCHING: ("Looking for the board", icons.FIND, theme.GOLD),
    Camera.SEEING: ("Watching the board", icons.CAMERA, theme.CREAM),
    Camera.LOST: ("Can’t see the board", icons.WARNING, theme.GOLD),
    Camera.ENDED: ("End of the video", icons.CHECK, theme.CREAM),
}


def turn_banner(view: TableView, camera: Camera, *, demo: bool, no_board: bool) -> Box:
    side, by_colour = view.winner or view.turn, None
    if view.winner:
        title, by_colour = win_line(view, view.winner), f"{view.winner.capitalize()} wins!"
    elif view.turn:
        title = f"{view.player.label if view.player else view.side_label(view.turn)} to play"
        by_colour = f"{view.turn.capitalize()} to play"
    elif no_board:
        title = "No board found"
    else:
        title = "Game in progress" if view.chips else "Ready to play"
    status, icon, ink = _STATUS[camera]
    if demo:
        status = "Demo of a drawn game"
    elif no_board:
        status, icon, ink = "Nothing could be read", icons.WARNING, theme.GOLD
    elif camera is Camera.ENDED and not view.moves:
        status = "Read from the picture"
    words = column(
        Line(title, theme.TITLE, bold=True, instead=by_colour),
        row(Glyph(icon, ink, 18), Line(status, theme.SMALL, ink), gap=6),
        gap=0,
        snug=True,
    )
    fill = theme.SIDES[side].deep if side else theme.RAISED
    return sized(
        row(ChipIcon(side, 52) if side else None, words, gap=12, padding=(14, 0), fill=fill, snug=False), None, 78
    )


def _side(view: TableView, side: Colour) -> tuple[Widget, Widget, Widget]:
    corners = sum(side in users for users in view.corners.values())
    name = Line(view.side_label(side), theme.HEADING - 2, theme.SIDES[side].bright, bold=True)
    uses = Line(f"Uses {counted(corners, 'corner')}", theme.CAPTION, theme.GOLD) if corners else None
    count = sized(Line(score_line(view, side), theme.HEADING + 2, bold=True, centred=True), width=76)
    return ChipIcon(side, 34), column(name, uses, gap=-2, snug=True), count


def scores(view: TableView, *, across: bool) -> Box:
    """A line for each side, or in portrait a card for each, side by side."""
    cards, named = [], any(player.name for player in view.players)
    for side in view.sides:
        chip, name, count = _side(view, side)
        # Names need the room more than stars do.
        stars = None if named and not across else Stars(view.score[side], view.target, 24)
        if across:
            lines = sized(row(chip, name, snug=False), height=44), row(spacer(), stars, count, spacer())
            cards.append(column(*lines, gap=0, padding=(10, 4), fill=theme.PANEL, snug=True))
        else:
            cards.append(sized(row(chip, name, stars, count, padding=(12, 0), fill=theme.PANEL, snug=False), None, 50))
    return Box(*cards, across=across, gap=theme.GAP if across else 4, snug=True)


def move_card(move: Move, heading: str, button: Widget | None = None) -> Box:
    """A move by its card, as the table would tell it."""
    match move:
        case Place():
            picture, what = CardIcon(move.space.card, 52), f"{move.colour.capitalize()} on {move.space.name}"
        case Remove():
            picture, what = CardIcon(move.space.card, 52), f"{move.colour.capitalize()} took a chip"
        case Pass():
            picture, what = ChipIcon(move.colour, 38), f"{move.colour.capitalize()} was skipped"
        case Pick():
            picture, what = Glyph(icons.STAR, theme.GOLD, 38), "The table picked five"
    words = column(Line(heading, theme.CAPTION, theme.MIST), Line(what, bold=True), gap=0, snug=True)
    return sized(row(picture, words, button, gap=10, padding=(10, 0), fill=theme.PANEL, snug=False), height=64)
