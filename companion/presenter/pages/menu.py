"""Everything that isn't needed on every turn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from companion.presenter import boards
from companion.presenter.blocks import Block, Button, Buttons, Screen, Text, button
from companion.presenter.lesson import LessonPage
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.aiming import AimingPage
from companion.presenter.pages.history import HistoryPage
from companion.presenter.pages.moves import EditPage
from companion.presenter.pages.owner import OwnerPage
from companion.presenter.pages.penalties import PenaltiesPage
from companion.presenter.pages.players import PlayersPage
from companion.presenter.pages.rules import RulebookPage
from companion.presenter.pages.settings import SettingsPage
from companion.presenter.pages.this_app import ThisAppPage

COLUMNS = 3


class MenuPage(Page):
    """It makes way for whatever is chosen, so that Back from there leads to the game."""

    def screen(self) -> Screen:
        return Screen("menu", "Menu", stage=boards.of_table(self.view), body=tuple(self._groups()), layout="backdrop")

    def _groups(self) -> Iterator[Block]:
        learning = (self._opens("Rulebook", "book", RulebookPage), self._opens("Learn to play", "teach", LessonPage))
        if not self.presenter.in_charge:
            yield self._grid(self._opens("Whose phone?", "phone", OwnerPage), *learning)
            return
        view = self.view
        yield Text("This game", "label")
        yield self._grid(
            self._opens("Players", "people", PlayersPage.for_this_game),
            self._opens("Camera", "camera", AimingPage),
            self._opens("New game", "plus", PlayersPage.for_a_new_game),
            button("Skip turn", None if view.winner else self.table.skip, icon="skip"),
            self._opens("Edit moves", "list", EditPage if view.moves else None),
            self._opens("Penalties", "flag", None if view.winner else PenaltiesPage),
        )
        yield Text("More", "label")
        yield self._grid(
            self._opens("History", "clock", HistoryPage if self.table.store else None),
            *learning,
            self._opens("Settings", "settings", SettingsPage),
            *self.presenter.host.menu(),
            self._opens("This app", "home", ThisAppPage),
        )

    def _opens(self, label: str, icon: str, page: Callable[[PageContext], Page] | None) -> Button:
        return button(label, (lambda: self.presenter.open(page(self.presenter))) if page else None, icon=icon)

    def _grid(self, *buttons: Button) -> Buttons:
        return Buttons(
            tuple(replace(it, style="tool", do=partial(self._choose, it.do) if it.do else None) for it in buttons),
            COLUMNS,
        )

    def _choose(self, do: Callable[..., object], *given: object) -> None:
        self.close()
        do(*given)
