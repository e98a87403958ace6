"""For a board that isn't found: the players show where its corner spaces are."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from companion.ui import icons, theme
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.widgets.boxes import sized, spacer
from companion.ui.widgets.buttons import TextButton, large
from companion.ui.widgets.corner_picker import START, CornerPicker
from companion.ui.widgets.picture import Shot
from companion.ui.widgets.text import Text

CARDS_DOWN = "To see the whole picture, put your cards face down"


class CornersScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._handles = list(START)
        self._allowed = not session.cards_may_show
        #: The picture stands still, so that the rings stay on what they were dragged to.
        self._shot: Shot | None = None

    def build(self) -> Iterator[Widget]:
        self.picker = CornerPicker(self._handles)
        if not self._allowed:
            ready = sized(large(TextButton("Show the picture", self._allow, icons.CAMERA, theme.PRIMARY)), width=360)
            warning = Text(f"{CARDS_DOWN}.", theme.HEADING, centred=True)
            yield from (self.header("Set the corners"), spacer(), warning, ready, spacer())
            return
        done = TextButton("Done", self._finish, icons.CHECK, theme.PRIMARY)
        yield self.header("Set the corners", sized(done, width=140))
        yield Text("Drag a ring onto the middle of each of the board’s four corner spaces.", centred=True)
        yield self.picker

    def refresh_picture(self) -> None:
        if self._allowed:
            self._shot = self._shot or self.session.feed.whole_picture()
            self.picker.show(self._shot, "Waiting for a picture")

    def _allow(self) -> None:
        self._allowed = True
        self.rebuild()

    def _finish(self) -> None:
        if self._shot:
            self.session.feed.hint_corners(self.picker.points)
        self.go_back()
