"""The stored games, and how each person and team has done."""

from collections.abc import Iterator
from functools import partial

from companion.presenter import words
from companion.presenter.blocks import Block, Item, Notice, Screen, Text, blocks, button, row
from companion.presenter.cues import SaveFile, Toast
from companion.presenter.page import Page
from companion.presenter.pages.people import PersonPage, TeamPage, record_line
from companion.presenter.pages.stored_game import StoredGamePage
from companion.table import HISTORY_FILE, History, Imported, Standing, Undoable

#: Games shown at a time. Years of them would take seconds to lay out.
GAMES_SHOWN = 20
TABS = ("Games", "People", "Teams")
_BRING_BACK = {"games": "Bring the games back", "people": "Bring the people back"}


class HistoryPage(Page):
    _tab = TABS[0]
    _skipped = 0
    _notice: Notice | None = None

    def screen(self) -> Screen:
        history = self.view.history
        tabs = row(*(button(tab, partial(self._show, tab, 0), selected=tab == self._tab) for tab in TABS))
        lines = dict(zip(TABS, (self._games, self._people, self._teams), strict=True))[self._tab](history)
        tool = partial(button, style="tool")
        files = row(
            tool("Save history", self._save if history.games else None, icon="export"),
            tool("Load history", self._load, icon="folder", device="open_file"),
            tool("Spreadsheet", self._spreadsheet if history.games else None, icon="list"),
        )
        body = blocks(self._notice, *lines)
        return Screen(f"history {self._tab} {self._skipped}", "History", head=(tabs,), body=body, foot=(files,))

    def _games(self, history: History) -> Iterator[Block]:
        games, skipped = history.games[::-1], self._skipped
        if not games:
            yield Text("No games yet. Each one is kept here from its first move.", tone="quiet")
        if skipped:
            yield row(button("Newer games", partial(self._show, self._tab, skipped - GAMES_SHOWN)))
        for game in games[skipped : skipped + GAMES_SHOWN]:
            show = partial(self._open, game.id or 0)
            detail = " · ".join(filter(None, (words.losers_line(game), words.game_line(game))))
            yield Item(words.result_line(game), detail, chip=game.winner, key=f"game {game.id}", do=show)
        if len(games) > skipped + GAMES_SHOWN:
            yield row(button("Older games", partial(self._show, self._tab, skipped + GAMES_SHOWN)))

    def _people(self, history: History) -> Iterator[Block]:
        standings = list(history.player_standings)
        ranked = {standing.names[0] for standing in standings}
        standings += [Standing((name,), 0, 0) for name in history.people if name not in ranked]
        if not standings:
            yield Text("Nobody has played under a name yet. A game can be given its names afterwards.", tone="quiet")
        for standing in standings:
            yield self._standing(standing, PersonPage(self.presenter, standing.names[0]))

    def _teams(self, history: History) -> Iterator[Block]:
        if not history.team_standings:
            yield Text("No team with names has finished a game yet.", tone="quiet")
        for standing in history.team_standings:
            yield self._standing(standing, TeamPage(self.presenter, standing.names))

    def _standing(self, standing: Standing, page: Page) -> Item:
        title, show = words.team(standing.names), partial(self.presenter.open, page)
        return Item(title, record_line(standing), key=f"standing {title}", do=show)

    def _show(self, tab: str, skipped: int) -> None:
        self._tab, self._skipped = tab, skipped

    def _open(self, game_id: int) -> None:
        presenter = self.presenter
        presenter.when_done(self.table.archive.load(game_id), lambda it: presenter.open(StoredGamePage(presenter, it)))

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
