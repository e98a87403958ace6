"""The game: the board, the score, the camera's picture, and whatever needs attention."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.answers import Rule
from companion.game import Pick, Place, Space
from companion.table import Camera, Settings, TableView
from companion.ui import icons, theme
from companion.ui.icons import Icon
from companion.ui.notices import notices
from companion.ui.scene import Scene
from companion.ui.screens.aim import AimScreen
from companion.ui.screens.ask import AskScreen
from companion.ui.screens.base import Page
from companion.ui.screens.edit import EditScreen
from companion.ui.screens.find import FindScreen
from companion.ui.screens.fives import FivesScreen
from companion.ui.screens.replay import ReplayScreen
from companion.ui.screens.rules import RuleScreen
from companion.ui.screens.setup import SetupScreen
from companion.ui.session import Session
from companion.ui.sharing import can_share
from companion.ui.sheets.penalties import PenaltySheet
from companion.ui.sheets.preferences import preferences_sheet
from companion.ui.sheets.share import ShareSheet
from companion.ui.sheets.space import space_sheet
from companion.ui.shell import Sheet
from companion.ui.theme import px
from companion.ui.widgets import scoreboard
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import column, grid, row, sized, spacer
from companion.ui.widgets.buttons import Action, TextButton, Tool, tile
from companion.ui.widgets.notice import Notice, NoticePanel
from companion.ui.widgets.picture import BoardPicture
from companion.ui.widgets.text import Text


class GameScreen(Page):
    """`start_afresh` lays another table, for a new game after the demo or a file."""

    def __init__(self, session: Session, start_afresh: Callable[[Settings], object]) -> None:
        super().__init__(session)
        self._start_afresh = start_afresh

    def build(self) -> Iterator[Widget]:
        session = self.session
        self._shown: object = None
        self._notice: NoticePanel | None = None
        self.board, self.picture = Board(Scene(), self._tapped), BoardPicture(self.show_camera)
        self._standing, self._rest = column(snug=True), column()
        self._rest.fbind("height", self._fit_notice)
        self._undo = Tool("Undo", partial(session.attempt, session.table.undo), icons.UNDO)
        self._redo = Tool("Redo", partial(session.attempt, session.table.redo), icons.REDO)
        tools = row(
            self._undo,
            self._redo,
            Tool("Find card", lambda: self.shell.push(FindScreen(session)), icons.FIND),
            Tool("Ask", lambda: self.shell.push(AskScreen(session)), icons.ASK),
            Tool("Menu", lambda: self.shell.open(Sheet("Menu", self._menu)), icons.MENU),
            gap=6,
        )
        self._middle = row(snug=False)
        yield self.beside(self.board, self._standing, column(self._middle, tools), height=252)

    def refresh(self) -> None:
        session, view = self.session, self.session.view
        opening = view.outlook.camera is Camera.OFF and session.feed.running
        camera = Camera.SEARCHING if opening else view.outlook.camera
        notice = next(notices(session, self), None)
        if (view, camera, notice) == self._shown:
            return
        self._shown = view, camera, notice
        scene = Scene.of_table(view)
        self.board.show(scene)
        self.picture.mark(scene)
        self._undo.disabled, self._redo.disabled = not view.can_undo, not view.can_redo
        banner = scoreboard.turn_banner(view, camera, demo=session.is_demo, no_board=bool(session.feed.no_board))
        self._standing.hold([banner, scoreboard.scores(view, across=not self.shell.landscape)])
        self._lay_out_middle(view, notice, None if camera is Camera.OFF else self.picture)

    def refresh_picture(self) -> None:
        self.picture.show(self.session.feed.board_picture(), "No board in view")

    def _lay_out_middle(self, view: TableView, notice: Notice | None, picture: Widget | None) -> None:
        """The last move, then the picture and the notice. In portrait the picture stands beside the others."""
        wide, wordy = self.shell.landscape, bool(notice and notice.text)
        last, across = self._last_move(view), not wide and wordy and view.last_move is not None
        self._notice = NoticePanel(notice, across=across) if notice else None
        hint = None if picture or wordy or (notice and not wide) else _hint(view)
        if wide:
            self._rest.hold([picture or hint or spacer(), self._notice])
        else:
            self._rest.hold([self._notice or hint or _move_before(view), None if hint else spacer()])
        beside = sized(picture, width=236) if picture and not (wide or across) else None
        if beside and not (last or notice):
            beside.size_hint_x = 1
            self._middle.hold([beside])
        else:
            self._middle.hold([column(last, self._rest), beside])
        self._fit_notice()

    def _fit_notice(self, *_: object) -> None:
        if self._notice:
            self._notice.fit(self._rest.height - px(theme.GAP))

    def _last_move(self, view: TableView) -> Widget | None:
        if view.last_move is None:
            return None
        if not view.can_take_back:
            return scoreboard.move_card(view.last_move, "Last move")
        button = TextButton("Take-back", partial(self.session.attempt, self.session.table.take_back))
        button.type_size = theme.SMALL
        return scoreboard.move_card(view.last_move, "One-eyed Jack", sized(button, width=104))

    def _tapped(self, space: Space) -> None:
        view = self.session.view
        by_touch = view.outlook.camera is Camera.OFF and not self.session.feed.running
        if by_touch and view.turn and space.card and space not in view.chips:
            self.session.attempt(partial(self.session.table.play, Place(view.turn, space)))
        else:
            self.show_space(space)

    def _menu(self) -> Iterator[Widget]:
        session, shell = self.session, self.shell
        entries: list[tuple[str, Icon, Action]] = [
            ("Skip turn", icons.SKIP, partial(session.attempt, session.table.skip)),
            ("Edit moves", icons.LIST, lambda: shell.push(EditScreen(session))),
            ("Penalties", icons.FLAG, lambda: shell.open(PenaltySheet(session))),
            ("Camera", icons.CAMERA, self.show_camera),
            ("Players", icons.PEOPLE, lambda: shell.push(SetupScreen.for_this_game(session))),
            ("New game", icons.PLUS, self.show_setup),
            ("Settings", icons.SETTINGS, lambda: shell.open(preferences_sheet(session))),
        ]
        if session.announcer.has_voice:
            label, icon = ("Unmute", icons.MUTED) if session.settings.muted else ("Mute", icons.SOUND)
            entries.append((label, icon, session.toggle_mute))
        if can_share() and not session.is_demo:
            entries.append(("Phones", icons.PHONE, lambda: shell.open(ShareSheet(session))))
        yield grid((tile(label, shell.closing(action), icon) for label, icon, action in entries), 3)
        yield TextButton("Home", self.go_back, icons.HOME)

    def go_back(self) -> bool:
        if self.session.is_demo:
            self.session.end_demo()
        return super().go_back()

    def show_rule(self, rule: Rule) -> None:
        self.shell.push(RuleScreen(self.session, rule))

    def show_space(self, space: Space) -> None:
        self.shell.open(space_sheet(self.session, space, self.show_fives))

    def show_fives(self) -> None:
        self.shell.push(FivesScreen(self.session))

    def show_camera(self) -> None:
        self.shell.push(AimScreen(self.session))

    def show_replay(self) -> None:
        self.shell.push(ReplayScreen(self.session, self.session.table.snapshot()))

    def show_setup(self) -> None:
        self.shell.push(SetupScreen(self.session, "New game", "Start", self._start_another))

    def _start_another(self, settings: Settings) -> None:
        if self.session.is_recording:
            self._start_afresh(settings)
        else:
            self.session.table.new_game(self.session.table_settings(settings))
            self.shell.pop()


def _hint(view: TableView) -> Widget:
    if view.winner:
        hint = "The game is over.\nIf that is wrong, Undo takes it back."
    else:
        hint = "Tap the space where a chip goes.\nTap a chip to take it or correct it."
    words = Text(hint, theme.SMALL + 1, theme.MIST, centred=True)
    return column(spacer(), words, spacer(), gap=0, padding=(theme.GAP, 0), fill=theme.PANEL)


def _move_before(view: TableView) -> Widget | None:
    turns = [move for move in view.moves if not isinstance(move, Pick)]
    return scoreboard.move_card(turns[-2], "Before that") if len(turns) > 1 else None
