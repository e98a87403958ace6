"""One game of the history: its final board and recap, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from companion.presenter import boards, recap, standing, words
from companion.presenter.blocks import Buttons, Scores, Screen, Text, button
from companion.presenter.lineup import for_a_rematch
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.confirm import ConfirmPage
from companion.presenter.pages.moves import ReplayPage
from companion.presenter.pages.naming import NamingPage
from companion.presenter.pages.share import SharePage
from companion.table import SavedGame, Settings


class StoredGamePage(Page):
    def __init__(self, presenter: PageContext, saved: SavedGame) -> None:
        super().__init__(presenter)
        self._saved, self._id = saved, saved.id or 0
        self._listed = saved.summary

    def advance(self, now: float) -> None:
        """The game may be played on, renamed or deleted while this is open."""
        latest = self.view.history.find(self._saved.key)
        if latest is None:
            self.close()
        elif latest != self._listed:
            self._listed = latest
            self.presenter.when_done(self.table.archive.load(self._id), self._show)

    def screen(self) -> Screen:
        saved, game = self._saved, self._saved.game
        return Screen(
            "stored game",
            words.win_line(game.winner, saved.players) if game.winner else "Unfinished game",
            stage=boards.of_game(game, saved.quarter_turns),
            body=(
                Text(words.game_line(saved.summary), "small", "quiet"),
                Scores(standing.sides(game, saved.players, game.winner)),
                *(recap.recap_blocks(saved.recap, game, self._replay) if saved.recap else ()),
            ),
            foot=(self._tools(),),
            layout="backdrop" if saved.recap else "column",
        )

    def _tools(self) -> Buttons:
        presenter, saved, tool = self.presenter, self._saved, partial(button, style="tool")
        delete = ConfirmPage(presenter, "Delete this game", "You can't undo this without a backup.", self._delete)
        if saved.game.winner:
            again = tool("Rematch", partial(self._take_the_table, "Rematch", self._rematch), icon="again")
        else:
            again = tool("Resume", partial(self._take_the_table, "Resume", self._resume), icon="play")
        buttons = (
            tool("Replay", self._replay, icon="play"),
            again,
            tool("Names", lambda: presenter.open(NamingPage(presenter, saved, self._name)), icon="people"),
            tool("Picture", lambda: presenter.open(SharePage(presenter, saved)), icon="picture"),
            tool("Save moves", lambda: presenter.cue(recap.record_of(saved)), icon="export"),
            tool("Delete", partial(presenter.open, delete), icon="close"),
        )
        return Buttons(buttons, len(buttons))

    def _replay(self, position: int | None = None) -> None:
        self.presenter.open(ReplayPage(self.presenter, self._saved, position))

    def _take_the_table(self, label: str, do: Callable[[], None]) -> None:
        view = self.view
        if view.moves and not view.winner and view.game_key != self._saved.key:
            question = "That puts away the game on the table. It can be resumed from the history."
            self.presenter.open(ConfirmPage(self.presenter, label, question, do))
        else:
            do()

    def _rematch(self) -> None:
        settings = self._saved.settings.switched_as(self.view.settings)
        self.table.rematch(for_a_rematch(settings, self.view.history))
        self.presenter.return_to()

    def _resume(self) -> None:
        if self._saved.key != self.view.game_key:
            self.table.resume(self._saved)
        self.presenter.return_to()

    def _name(self, settings: Settings) -> None:
        archive, when_done = self.table.archive, self.presenter.when_done
        when_done(
            archive.name_players(self._id, settings.names), lambda _: when_done(archive.load(self._id), self._show)
        )

    def _show(self, saved: SavedGame) -> None:
        self._saved = saved

    def _delete(self) -> None:
        self.presenter.when_done(self.table.archive.delete(self._id))
