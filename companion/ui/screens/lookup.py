"""What the screens that look something up in mid-game have in common."""

from kivy.clock import Clock
from kivy.input import MotionEvent

from companion.ui.screens.base import Page
from companion.ui.session import Session

#: Seconds for which anything about a card in someone's hand stays on the screen.
SECRET_SHOWN_FOR = 8
#: Seconds without a touch after which the asker has gone back to their cards: time to read the longest answer twice.
IDLE = 45


class LookupPage(Page):
    """Forgets its secret soon. Left alone it gives way to the game, whose score and warnings it hides."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._forgetting = Clock.create_trigger(self._time_is_up, SECRET_SHOWN_FOR)
        self._idle = Clock.create_trigger(self._left_alone, IDLE)

    def forget(self) -> None:
        """Clears whatever could tell a card in someone's hand."""
        raise NotImplementedError

    def holds_secret(self, secret: bool) -> None:
        self._forgetting.cancel()
        if secret:
            self._forgetting()

    def in_use(self) -> None:
        self._idle.cancel()
        self._idle()

    def enter(self) -> None:
        self.in_use()

    def leave(self) -> None:
        self._idle.cancel()
        self._forgetting.cancel()
        self.forget()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        self.in_use()
        return bool(super().on_touch_down(touch))

    def _time_is_up(self, _: float) -> None:
        self.forget()

    def _left_alone(self, _: float) -> None:
        self.leave()
        if self.session.feed.running or self.session.view.chips:
            self.go_back()
