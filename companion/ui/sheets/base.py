"""What the sheets about the game in progress have in common."""

from collections.abc import Callable, Iterable

from kivy.uix.widget import Widget

from companion.ui.session import Session
from companion.ui.shell import Sheet


class GameSheet(Sheet):
    """The game goes on behind it, so it is made again at each change, and never offers what no longer applies."""

    def __init__(
        self, session: Session, title: str, contents: Callable[[], Iterable[Widget | None]], width: float = 520
    ) -> None:
        super().__init__(title, contents, width)
        self.session = session
        self._shown = self._state()

    def refresh(self) -> None:
        if self._state() != self._shown:
            self._shown = self._state()
            self.update()

    def _state(self) -> object:
        view = self.session.view
        return view.chips, view.moves, view.players, view.turn, view.outlook.unsure
