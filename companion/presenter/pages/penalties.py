"""Recording what no camera sees: a forgotten draw and table talk, with the hands that result."""

from collections.abc import Iterator
from functools import partial

from companion.game import counted
from companion.presenter import boards
from companion.presenter.blocks import Block, Item, Screen, Text, button, row
from companion.presenter.page import Page


class PenaltiesPage(Page):
    def screen(self) -> Screen:
        return Screen(
            "penalties", "Penalties", stage=boards.of_table(self.view), body=tuple(self._lines()), layout="backdrop"
        )

    def _lines(self) -> Iterator[Block]:
        view, table = self.view, self.table
        if len(view.players) > len(view.sides):
            yield Text("Table talk", "label")
            if view.settings.first_game:
                yield Text("This is a first game, played without the table-talk penalty.", "small", "quiet")
            else:
                yield Text("If someone coaches a teammate, everyone on that team loses a card.", "small", "quiet")
                yield row(
                    *(button(f"{side.capitalize()} talked", partial(table.table_talk, side)) for side in view.sides)
                )
        yield Text("A forgotten draw", "label")
        yield Text("Once the next player has moved and drawn, the card is lost for good.", "small", "quiet")
        for player in view.players:
            forgot = button("Forgot to draw", partial(table.forgot_draw, player.seat), f"forgot {player.seat}")
            yield Item(player.label, f"Holds {counted(player.cards, 'card')}", chip=player.colour, buttons=(forgot,))
