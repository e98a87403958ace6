"""The stored games, and the wins of each player and team."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Colour, counted
from companion.table import GameSummary, SavedGame, Settings, Standing, StoreError
from companion.ui import icons, theme
from companion.ui.icons import Icon
from companion.ui.screens.base import Page
from companion.ui.screens.replay import ReplayScreen
from companion.ui.session import Session
from companion.ui.sheets.confirm import confirm
from companion.ui.widgets.boxes import Box, Scroll, column, panel, row, sized
from companion.ui.widgets.buttons import Action, Choice, Glyph, TextButton
from companion.ui.widgets.drawings import ChipIcon
from companion.ui.widgets.text import Line, Text, heading
from companion.ui.words import game_line, side_name, team

#: Games shown at a time. Years of them would take seconds to lay out.
PAGE = 20


def result(summary: GameSummary) -> Box:
    """Each side's chip, name and Sequences, with the winner's in gold."""
    lines = []
    for side, count in summary.score.items():
        ink = theme.GOLD if side is summary.winner else theme.CREAM
        number = sized(Line(str(count), colour=ink, bold=True, centred=True), width=24)
        won = Glyph(icons.STAR, theme.GOLD, 20) if side is summary.winner else None
        lines.append(row(ChipIcon(side, 24), Line(side_name(summary, side), colour=ink, bold=True), won, number))
    return column(Line(game_line(summary), theme.CAPTION + 1, theme.MIST), *lines, gap=3, snug=True)


class HistoryScreen(Page):
    def __init__(
        self, session: Session, resume: Callable[[SavedGame], object], rematch: Callable[[Settings], object]
    ) -> None:
        super().__init__(session)
        self._resume, self._rematch = resume, rematch
        self._first = 0

    def build(self) -> Iterator[Widget]:
        store = self.session.store
        yield self.header("History")
        try:
            games, standings = store.games()[::-1], store.standings()
        except StoreError as error:
            yield Scroll(panel(Text(str(error)), fill=theme.CAUTION))
            return
        trouble = panel(Text(store.trouble, theme.SMALL), fill=theme.CAUTION) if store.trouble else None
        wins = column(heading("Wins"), Scroll(*_wins(standings, games)), padding=theme.PADDING, fill=theme.PANEL)
        wins = sized(wins, width=theme.COLUMN) if self.shell.landscape else sized(wins, height=300)
        yield self.split(Scroll(trouble, *self._games(games)), wins)

    def _games(self, games: list[GameSummary]) -> Iterator[Widget]:
        if not games:
            yield panel(Text("No games yet. Each one is kept here from its first move.", colour=theme.MIST))
        if self._first:
            yield TextButton("Newer games", partial(self._turn, -PAGE))
        for summary in games[self._first : self._first + PAGE]:
            opening = partial(self.session.attempt, partial(self._open, summary.id or 0))
            yield Choice(f"Game {summary.id}", opening, result(summary), Glyph(icons.NEXT), fill=theme.PANEL)
        if len(games) > self._first + PAGE:
            yield TextButton("Older games", partial(self._turn, PAGE))

    def _turn(self, games: int) -> None:
        self._first += games
        self.rebuild()

    def _open(self, game_id: int) -> None:
        saved = self.session.store.load(game_id)
        tools: list[tuple[str, Icon, Action]] = [("Rematch", icons.AGAIN, partial(self._rematch, saved.settings))]
        # The game on the table would only be stored again by its next move.
        if game_id != self.session.view.game_id:
            if not saved.game.winner:
                tools.append(("Resume", icons.PLAY, partial(self._resume, saved)))
            question = "Delete this game?", "It leaves the history for good.", "Delete"
            tools.append(
                ("Delete", icons.CLOSE, partial(confirm, self.shell, *question, partial(self._delete, game_id)))
            )
        self.shell.push(ReplayScreen(self.session, saved, tools))

    def _delete(self, game_id: int) -> None:
        if self.session.attempt(partial(self.session.store.delete, game_id)):
            if self.session.unfinished and self.session.unfinished.id == game_id:
                self.session.unfinished = None
            self._first = 0
            self.shell.back_to(self)


def _wins(standings: list[Standing], games: list[GameSummary]) -> Iterator[Widget]:
    """Named players and teams first, and then the colours that played without names."""
    tallies = [(team(standing.names), standing.wins, standing.played) for standing in standings]
    for side in Colour:
        played = [game for game in games if game.winner and side in game.score and not game.names.get(side)]
        if played:
            tallies.append((side.capitalize(), sum(game.winner is side for game in played), len(played)))
    if not tallies:
        yield Text("Nobody has won a game yet.", theme.SMALL + 1, theme.MIST)
    for name, wins, played_count in tallies:
        count = sized(Line(str(wins), theme.TITLE, theme.GOLD, bold=True, centred=True), width=52)
        games_played = Line(f"of {counted(played_count, 'game')}", theme.CAPTION, theme.MIST)
        yield row(count, column(Line(name, bold=True), games_played, gap=0, snug=True))
