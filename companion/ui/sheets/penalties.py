"""Recording what no camera sees: a forgotten draw and table talk, with the hands that result."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.session import Session
from companion.ui.shell import Sheet
from companion.ui.widgets.boxes import column, row, sized
from companion.ui.widgets.buttons import Action, TextButton
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.text import Line, Text, heading
from companion.ui.words import counted


class PenaltySheet(Sheet):
    def __init__(self, session: Session) -> None:
        super().__init__("Penalties", self._lines, width=560)
        self._session = session

    def _record(self, penalty: Action) -> None:
        if self._session.attempt(penalty):
            self.update()

    def _lines(self) -> Iterator[Widget]:
        view, table = self._session.view, self._session.table
        if len(view.players) > len(view.sides):
            yield heading("Table talk")
            if view.settings.first_game:
                yield Text("This is a first game, played without the table-talk penalty.", theme.SMALL, theme.MIST)
            else:
                yield Text(
                    "If a teammate is warned off a move, each of that team discards a card.", theme.SMALL, theme.MIST
                )
                yield row(
                    *(
                        TextButton(
                            f"{side.capitalize()} talked", partial(self._record, partial(table.table_talk, side))
                        )
                        for side in view.sides
                    )
                )
        yield heading("A forgotten draw")
        yield Text("Once the next player has moved and drawn, the card is lost for good.", theme.SMALL, theme.MIST)
        for player in view.players:
            hand = Line(f"Holds {counted(player.cards, 'card')}", theme.SMALL, theme.GOLD)
            forgot = TextButton("Forgot to draw", partial(self._record, partial(table.forgot_draw, player.seat)))
            yield row(
                ChipIcon(player.colour),
                column(Line(player.label, bold=True), hand, gap=0, snug=True),
                sized(forgot, 170),
                gap=12,
            )
