"""Saying who dealt, where the game's screen has no room for a button to each player."""

from dataclasses import replace
from functools import partial

from companion.game import DEALER_CUT
from companion.presenter.blocks import Chair, Screen, Seating, Text
from companion.presenter.page import Page
from companion.table import Table


def set_dealer(table: Table, seat: int | None) -> None:
    table.configure(replace(table.view().settings, dealer=seat))


class DealerPage(Page):
    def advance(self, now: float) -> None:
        if self.view.settings.dealer is not None or self.view.moves:
            self.close()

    def screen(self) -> Screen:
        seats = (
            Chair(it.label, it.colour, key=f"dealer {it.seat}", do=partial(set_dealer, self.table, it.seat))
            for it in self.view.players
        )
        stage = Seating(tuple(seats), "Tap the dealer")
        return Screen("dealer", "Who dealt?", stage=stage, body=(Text(DEALER_CUT, tone="quiet"),), layout="column")
