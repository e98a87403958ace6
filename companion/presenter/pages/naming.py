"""Giving a game its names afterwards. Its sides and colours are past choosing, so only the people are asked for."""

from collections.abc import Callable, Iterator

from companion.presenter.blocks import Block, Button, Text
from companion.presenter.lineup import Person
from companion.presenter.page import PageContext
from companion.presenter.pages.players import PlayersPage
from companion.table import SavedGame, Settings


class NamingPage(PlayersPage):
    """`finish` takes the game's settings with the names in them."""

    PICK = "Tap who played"

    def __init__(self, presenter: PageContext, saved: SavedGame, finish: Callable[[Settings], object]) -> None:
        super().__init__(presenter, "Who played?", saved.settings, saved.players, finish, under_way=True)
        self._saved, self._lineup.dealer = saved, None

    def _facts(self) -> str:
        winner = self._saved.game.winner
        return f"{winner.capitalize()} won" if winner else "Nobody has won yet"

    def _form(self) -> Iterator[Block]:
        if out := self._lineup.out:
            yield Text(f"{out.name or 'One'} has no seat, since the sides must be equal.", "small", "caution")
        yield Text("Tap two seats to swap them, until everyone has the colour they played.", "small", "quiet")
        yield from self._remembered()

    def _roles(self, person: Person) -> Iterator[Button]:
        return iter(())

    def _leave_with(self, finish: Callable[[Settings], object]) -> None:
        saved = self._saved
        finish(saved.settings.with_names([one.name for one in self._lineup.seated], len(saved.game.sides)))
        self.close()
