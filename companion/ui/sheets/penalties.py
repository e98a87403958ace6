"""Recording what no camera sees: a forgotten draw and table talk, with the hands that result."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.game import counted
from companion.ui import theme
from companion.ui.session import Session
from companion.ui.sheets.base import GameSheet
from companion.ui.widgets.boxes import column, row, sized
from companion.ui.widgets.buttons import TextButton
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.text import Line, Text, heading


class PenaltySheet(GameSheet):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Penalties", self._lines, width=560)

    def _lines(self) -> Iterator[Widget]:
        view, table, attempt = self.session.view, self.session.table, self.session.attempt
        if len(view.players) > len(view.sides):
            yield heading("Table talk")
            if view.settings.first_game:
                yield Text("This is a first game, played without the table-talk penalty.", theme.SMALL, theme.MIST)
            else:
                yield Text(
                    "If someone coaches a teammate, everyone on that team loses a card.", theme.SMALL, theme.MIST
                )
                yield row(
                    *(
                        TextButton(f"{side.capitalize()} talked", partial(attempt, partial(table.table_talk, side)))
                        for side in view.sides
                    )
                )
        yield heading("A forgotten draw")
        yield Text("Once the next player has moved and drawn, the card is lost for good.", theme.SMALL, theme.MIST)
        for player in view.players:
            hand = Line(f"Holds {counted(player.cards, 'card')}", theme.SMALL, theme.GOLD)
            forgot = TextButton("Forgot to draw", partial(attempt, partial(table.forgot_draw, player.seat)))
            yield row(
                ChipIcon(player.colour),
                column(Line(player.label, bold=True), hand, gap=0, snug=True),
                sized(forgot, 170),
                gap=12,
            )
