"""The family's standings, the stored games, and their backup."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.presenter import words
from companion.presenter.blocks import Block, Item, Notice, Screen, Text, blocks, button, row
from companion.presenter.cues import SaveFile, Toast
from companion.presenter.page import Page
from companion.presenter.pages.game_list import GameListPage
from companion.presenter.pages.people import PersonPage, TeamPage, form_line
from companion.table import HISTORY_FILE, History, Imported, Standing, Undoable

TABS = ("Standings", "Games", "Teams", "Backup")
_BRING_BACK = {"games": "Bring the games back", "people": "Bring the people back"}


class HistoryPage(GameListPage):
    _tab: str | None = None
    _notice: Notice | None = None

    def screen(self) -> Screen:
        history = self.view.history
        self._tab = self._tab or TABS[0 if history.player_standings else 1]
        tabs = row(*(button(tab, partial(self._show, tab), selected=tab == self._tab) for tab in TABS))
        lines = dict(zip(TABS, (self._people, self._games, self._teams, self._backup), strict=True))[self._tab]
        body = blocks(self._notice, *lines(history))
        return Screen(f"history {self._tab} {self.skipped}", "History", head=(tabs,), body=body)

    def _games(self, history: History) -> Iterator[Block]:
        if not history.games:
            yield Text("No games yet. Each one is kept here from its first move.", tone="quiet")
        yield from self.game_list(history.games)

    def _backup(self, history: History) -> Iterator[Block]:
        yield Text("Games are kept on this device only. Save the history as a file, to keep it safe or to move it.")
        yield row(
            button("Save history", self._save if history.games else None, icon="export"),
            button("Load history", self._load, icon="folder", device="open_file"),
        )
        yield Text("Loading adds a file's games to those that are here.", "small", "quiet")
        yield row(button("Spreadsheet", self._spreadsheet if history.games else None, icon="list"))
        yield Text("The spreadsheet has one line for each game, and can't be loaded back.", "small", "quiet")

    def _people(self, history: History) -> Iterator[Block]:
        standings = list(history.player_standings)
        ranked = {standing.names[0] for standing in standings}
        standings += [Standing((name,), 0, 0) for name in history.people if name not in ranked]
        if not standings:
            yield Text("Nobody has played under a name yet. A game can be given its names afterwards.", tone="quiet")
        for standing in standings:
            yield self._standing(history, standing, partial(PersonPage, self.presenter, standing.names[0]))

    def _teams(self, history: History) -> Iterator[Block]:
        if not history.team_standings:
            yield Text("No team with names has finished a game yet.", tone="quiet")
        for standing in history.team_standings:
            yield self._standing(history, standing, partial(TeamPage, self.presenter, standing.names))

    def _standing(self, history: History, standing: Standing, page: Callable[[], Page]) -> Item:
        title, detail = words.team(standing.names), form_line(history, standing)
        return Item(title, detail, key=f"standing {title}", do=lambda: self.presenter.open(page()))

    def _show(self, tab: str) -> None:
        self._tab, self.skipped = tab, 0

    def _save(self) -> None:
        cue = self.presenter.cue
        self.presenter.when_done(
            self.table.archive.export_history(), lambda it: cue(SaveFile(HISTORY_FILE, "application/json", it))
        )

    def _spreadsheet(self) -> None:
        cue = self.presenter.cue
        self.presenter.when_done(
            self.table.archive.csv(), lambda it: cue(SaveFile("sequence-games.csv", "text/csv", it))
        )

    def _load(self, content: bytes, bring_back: tuple[Undoable, ...] = ()) -> None:
        """What needs more than a glance stays on the screen."""

        def loaded(imported: Imported) -> None:
            offers = (button(_BRING_BACK[it], partial(self._load, content, (it,))) for it in imported.undoable)
            buttons = (*offers, button("OK", partial(self._report, None)))
            self._show("Games")
            if imported.remarks:
                self._report(Notice("History loaded", imported.sentence, "caution", buttons))
                if not self.presenter.shows(self):
                    self.presenter.open(self)
            else:
                self.presenter.cue(Toast(imported.sentence))

        self._report(Notice("Loading the history", "You can go on playing meanwhile."))
        loading = self.table.archive.import_history(content, bring_back)
        loading.add_done_callback(lambda _: self.presenter.soon(partial(self._report, None)))
        self.presenter.when_done(loading, loaded)

    def _report(self, notice: Notice | None) -> None:
        self._notice = notice
