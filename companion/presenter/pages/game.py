"""The game, as a board or as a scoreboard, and its recap once it is won."""

from dataclasses import replace
from functools import partial

from companion.game import Place, Space
from companion.presenter import boards, recap, standing
from companion.presenter.blocks import (
    Block,
    Buttons,
    Item,
    Notice,
    Scoreboard,
    Scores,
    Screen,
    Text,
    blocks,
    button,
    row,
)
from companion.presenter.game_log import game_log
from companion.presenter.lineup import for_a_rematch
from companion.presenter.page import Page
from companion.presenter.pages.ask import AskPage
from companion.presenter.pages.find import FindPage
from companion.presenter.pages.menu import MenuPage
from companion.presenter.pages.moves import ReplayPage
from companion.presenter.pages.naming import NamingPage
from companion.presenter.pages.notices import notices
from companion.presenter.pages.share import SharePage
from companion.presenter.pages.space import SpacePage
from companion.table import CameraState, Settings, TableView

#: Notices shown at a time beside the board. The others wait, so that the score keeps its place.
MOST_NOTICES = 2
_BY_TOUCH = (CameraState.OFF, CameraState.FAILED)


class GamePage(Page):
    def screen(self) -> Screen:
        view = self.view
        shown = list(notices(self.presenter, view))
        banner, sides = standing.banner(view), standing.table_sides(view)
        if self.presenter.preferences.scoreboard and not view.winner:
            board = Scoreboard(banner, sides, standing.last_move(view))
            return Screen("scoreboard", stage=board, body=tuple(shown[:1]), foot=(self._tools(view),), layout="across")
        pressing = [notice for notice in shown[:MOST_NOTICES] if notice.tone != "plain"]
        others = [notice for notice in shown[:MOST_NOTICES] if notice not in pressing]
        rest = recap.recap_blocks(view.recap, view.game, self._replay) if view.recap else (self._last_move(view),)
        drawn = boards.of_table(view)
        return Screen(
            "game",
            stage=boards.tappable(drawn, self._tapped) if self.presenter.in_charge else drawn,
            head=blocks(banner, self._after_the_win(view)),
            body=blocks(*pressing, Scores(sides), *others, *rest, self._log(view) or self._hint(view, shown)),
            foot=(self._tools(view),),
            # On a phone the recap needs the board's room, unless a notice points at the board.
            layout="stage" if not view.recap else "column" if pressing or view.open_runs else "backdrop",
        )

    def _tapped(self, space: Space) -> None:
        view = self.view
        if view.camera_status.state in _BY_TOUCH and view.turn and space.card and space not in view.chips:
            self.table.play(Place(view.turn, space))
        else:
            self.presenter.open(SpacePage(self.presenter, space))

    def _last_move(self, view: TableView) -> Item | None:
        item = standing.last_move(view)
        if item and view.can_take_back and self.presenter.in_charge:
            return replace(item, buttons=(button("It was a take-back", self.table.take_back),))
        return item

    def _hint(self, view: TableView, shown: list[Notice]) -> Block | None:
        if shown or view.winner or not self.presenter.in_charge:
            return None
        if view.camera_status.state in _BY_TOUCH:
            return Text("Tap the space where a chip goes. Tap a chip to take it or correct it.", "small", "quiet")
        return Text("Play as always. Tap a space to correct it.", "small", "quiet")

    def _log(self, view: TableView) -> Block | None:
        return None if view.winner else game_log(view)

    def _replay(self, position: int | None = None) -> None:
        self.presenter.open(ReplayPage(self.presenter, self.table.snapshot(), position))

    def _after_the_win(self, view: TableView) -> Buttons | None:
        if not view.winner:
            return None
        presenter, table = self.presenter, self.table
        unnamed = not any(player.name for player in view.players)
        tool = partial(button, style="tool")
        return row(
            tool("Rematch", self._rematch, icon="again", selected=True) if presenter.in_charge else None,
            tool("Replay", self._replay, icon="play"),
            tool("Share picture", lambda: presenter.open(SharePage(presenter, table.snapshot())), icon="picture"),
            tool("Add names", self._add_names, icon="people") if unnamed and presenter.in_charge else None,
        )

    def _add_names(self) -> None:
        saved = self.table.snapshot()

        def name(settings: Settings) -> None:
            if self.view.game_key == saved.key:
                self.table.configure(settings)
            elif stored := self.view.history.find(saved.key):  # The board was swept while the names were typed.
                self.presenter.when_done(self.table.archive.name_players(stored.id or 0, settings.names))

        self.presenter.open(NamingPage(self.presenter, saved, name))

    def _rematch(self) -> None:
        self.table.rematch(for_a_rematch(self.view.settings, self.view.history))

    def _tools(self, view: TableView) -> Buttons:
        presenter, tool = self.presenter, partial(button, style="tool")
        across = presenter.preferences.scoreboard and not view.winner
        other_view = None if view.winner else partial(presenter.prefer, scoreboard=not across)
        return row(
            tool("Undo", self.table.undo if view.can_undo else None, icon="undo") if presenter.in_charge else None,
            tool("Redo", self.table.redo if view.can_redo else None, icon="redo") if presenter.in_charge else None,
            tool("Cards", lambda: presenter.open(FindPage(presenter)), icon="find"),
            tool("Ask", lambda: presenter.open(AskPage(presenter)), icon="ask"),
            tool("Board", other_view, icon="board") if across else tool("Scores", other_view, icon="scoreboard"),
            tool("Menu", lambda: presenter.open(MenuPage(presenter)), icon="menu"),
        )
