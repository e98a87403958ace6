"""The game: the board, the score, the camera's picture, and whatever needs attention."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.answers import Rule
from companion.game import Place, Space
from companion.table import Camera, Settings, TableView
from companion.ui import icons, theme
from companion.ui.notices import Notice, notices
from companion.ui.scene import Scene
from companion.ui.screens.aim import AimScreen
from companion.ui.screens.ask import AskScreen
from companion.ui.screens.base import Page
from companion.ui.screens.find import FindScreen
from companion.ui.screens.fives import FivesScreen
from companion.ui.screens.replay import EditScreen, ReplayScreen
from companion.ui.screens.rules import RuleScreen
from companion.ui.screens.setup import SetupScreen
from companion.ui.sharing import can_share
from companion.ui.sheets.penalties import PenaltySheet
from companion.ui.sheets.preferences import preferences_sheet
from companion.ui.sheets.share import ShareSheet
from companion.ui.sheets.space import space_sheet
from companion.ui.shell import Sheet
from companion.ui.theme import px
from companion.ui.widgets import scoreboard
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import Box, Scroll, column, grid, row, sized, spacer
from companion.ui.widgets.buttons import TextButton, Tool, tile
from companion.ui.widgets.picture import BoardPicture
from companion.ui.widgets.text import Text

_NOTICE_PADDING = 10


class GameScreen(Page):
    def build(self) -> Iterator[Widget]:
        session, wide = self.session, self.shell.landscape
        self._shown: object = None
        self._notice: Notice | None = None
        self._notice_text: Scroll | None = None
        self.board = Board(Scene(), self._tapped)
        self.picture = BoardPicture(self.show_camera)
        self._standing, self._last, self._below = column(snug=True), column(snug=True), column()
        self._below.fbind("height", self._fit_notice)
        self._undo = Tool("Undo", partial(session.attempt, lambda: session.table.undo()), icons.UNDO)
        self._redo = Tool("Redo", partial(session.attempt, lambda: session.table.redo()), icons.REDO)
        tools = row(
            self._undo,
            self._redo,
            Tool("Find card", lambda: self.shell.push(FindScreen(session)), icons.FIND),
            Tool("Ask", lambda: self.shell.push(AskScreen(session)), icons.ASK),
            Tool("Menu", lambda: self.shell.open(Sheet("Menu", self._menu)), icons.MENU),
            gap=6,
        )
        if wide:
            yield self.beside(self.board, self._standing, column(self._last, self._below, tools))
        else:
            self._beside_picture = row(snug=False)
            yield self.beside(self.board, self._standing, column(self._beside_picture, tools), height=250)

    def refresh(self) -> None:
        view, feed = self.session.view, self.session.feed
        camera = Camera.SEARCHING if view.outlook.camera is Camera.OFF and feed.running else view.outlook.camera
        notice = next(notices(self.session, self), None)
        if (view, camera, notice) == self._shown:
            return
        self._shown = view, camera, notice
        scene = Scene.of_table(view)
        self.board.show(scene)
        self.picture.mark(scene)
        self._undo.disabled, self._redo.disabled = not view.can_undo, not view.can_redo
        scores = scoreboard.scores(view, across=not self.shell.landscape)
        self._standing.hold([scoreboard.turn_banner(view, camera), scores])
        self._last.hold([self._last_move(view)])
        self._lay_out_rest(notice, with_picture=camera is not Camera.OFF)

    def refresh_picture(self) -> None:
        self.picture.show(self.session.feed.board_picture(), "No board in view")

    def _lay_out_rest(self, notice: Notice | None, *, with_picture: bool) -> None:
        hint = None if with_picture or notice else self._touch_hint()
        self._notice_text = None
        note = self._notice_panel(notice) if notice else None
        picture = self.picture if with_picture else None
        if self.shell.landscape:
            self._below.hold([picture or hint or spacer(), note])
        elif notice and notice.text:
            self._below.hold([note, spacer()])
            self._beside_picture.hold([self._below, sized(picture, 200) if picture and not notice.urgent else None])
        else:
            self._below.hold([self._last, note, hint or spacer()])
            self._beside_picture.hold([self._below, picture and sized(picture, 250)])
        self._fit_notice()

    def _last_move(self, view: TableView) -> Widget | None:
        if view.last_move is None:
            return None
        if not view.can_take_back:
            return scoreboard.move_card(view.last_move, "Last move")
        button = TextButton("Take-back", partial(self.session.attempt, self.session.table.take_back))
        button.type_size = theme.SMALL
        return scoreboard.move_card(view.last_move, "One-eyed Jack", sized(button, width=104))

    def _touch_hint(self) -> Widget:
        hint = "Tap the space where a chip goes. Tap a chip to take it with a Jack, or to correct it."
        words = Text(hint, theme.SMALL + 1, theme.MIST, centred=True)
        return column(spacer(), words, spacer(), gap=0, padding=(theme.PADDING, 0), fill=theme.PANEL)

    def _notice_panel(self, notice: Notice) -> Box:
        looks = [theme.GHOST] * (len(notice.buttons) - 1) + [theme.PRIMARY]
        buttons = [
            TextButton(label, action, look=look) for (label, action), look in zip(notice.buttons, looks, strict=False)
        ]
        if not notice.text:
            return row(*buttons)
        self._notice, self._notice_text = notice, Scroll(Text(notice.text, theme.SMALL + 1), most=0)
        fill = theme.CAUTION if notice.urgent else theme.RAISED
        return column(
            self._notice_text, row(*buttons) if buttons else None, padding=_NOTICE_PADDING, fill=fill, snug=True
        )

    def _fit_notice(self, *_: object) -> None:
        """A long notice scrolls rather than push its buttons out of reach."""
        if self._notice and self._notice_text:
            buttons = theme.TOUCH + theme.GAP if self._notice.buttons else 0
            self._notice_text.limit(self._below.height - px(buttons + 2 * _NOTICE_PADDING + theme.GAP))

    def _tapped(self, space: Space) -> None:
        view = self.session.view
        by_touch = view.outlook.camera is Camera.OFF and not self.session.feed.running
        if by_touch and view.turn and space.card and space not in view.chips:
            self.session.attempt(partial(self.session.table.play, Place(view.turn, space)))
        else:
            self.show_space(space)

    def _menu(self) -> Iterator[Widget]:
        session, shell = self.session, self.shell
        entries = [
            ("Skip turn", icons.SKIP, partial(session.attempt, session.table.skip)),
            ("Edit moves", icons.LIST, lambda: shell.push(EditScreen(session))),
            ("Penalties", icons.FLAG, lambda: shell.open(PenaltySheet(session))),
            ("Camera", icons.CAMERA, self.show_camera),
            ("Players", icons.PEOPLE, lambda: shell.push(SetupScreen.for_this_game(session))),
            ("New game", icons.PLUS, self.show_setup),
            ("Settings", icons.SETTINGS, lambda: shell.open(preferences_sheet(session))),
            *([("Phones", icons.PHONE, lambda: shell.open(ShareSheet(session)))] if can_share() else []),
            ("Home", icons.HOME, self.go_back),
        ]
        yield grid((tile(label, shell.closing(action), icon) for label, icon, action in entries), 3)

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
        self.session.table.new_game(self.session.table_settings(settings))
        self.shell.pop()
