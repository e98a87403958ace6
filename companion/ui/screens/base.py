"""What the screens of a session have in common."""

from kivy.uix.widget import Widget

from companion.ui import icons, theme
from companion.ui.session import Session
from companion.ui.shell import Screen
from companion.ui.widgets.boxes import Box, sized
from companion.ui.widgets.buttons import IconButton


class Page(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session.shell)
        self.session = session

    def beside(self, main: Widget, top: Widget, rest: Box, *, width: float = theme.COLUMN, height: float = 360) -> Box:
        """`top` and `rest` make a column of `width` beside `main`; in portrait they go over and under it."""
        if self.shell.landscape:
            return self.split(main, sized(Box(top, rest, across=False), width=width))
        return Box(top, main, sized(rest, height=height), across=False)

    def mute_button(self) -> IconButton | None:
        """None where there is no voice to mute."""
        if not self.session.announcer.has_voice:
            return None
        muted = self.session.settings.muted

        def flip() -> None:
            self.session.toggle_mute()
            self.rebuild()

        return IconButton("Unmute" if muted else "Mute", flip, icons.MUTED if muted else icons.SOUND, theme.QUIET)
