"""The codes that let phones be scoreboards, and another tablet the camera."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.presenter import Page, PageContext
from companion.presenter.blocks import Code, Screen, Text, button, row
from companion.presenter.cues import Toast

if TYPE_CHECKING:
    from companion.web.server import Server

_HOW = (
    "Scan the code with a phone or tablet on the same Wi-Fi. The first time, it warns that the connection isn’t "
    "private. That is expected: tap Advanced or Show Details, and go on to the page."
)


class PhonesPage(Page):
    def __init__(self, presenter: PageContext, server: "Server", stop: Callable[[], object]) -> None:
        super().__init__(presenter)
        self._stop = stop
        self._invitations = {
            "Scoreboard": (server.scoreboard_link.url, Code("For everyone’s phone", server.scoreboard_link.qr)),
            "Camera": (server.table_link.url, Code("For a tablet by the board", server.table_link.qr)),
        }
        self._shown = "Scoreboard"

    def screen(self) -> Screen:
        address, code = self._invitations[self._shown]
        tabs = (button(tab, partial(self._show, tab), selected=tab == self._shown) for tab in self._invitations)
        copied = partial(self.presenter.cue, Toast("The link is copied."))
        copy = button("Copy the link", copied, icon="copy", device="copy", text=address)
        return Screen(
            "phones",
            "Phones and tablets",
            stage=code,
            head=(row(*tabs),),
            body=(Text(_HOW, "small"), Text(address, "small", "quiet")),
            foot=(row(copy, button("Stop sharing", self._end)),),
            layout="column",
        )

    def _show(self, tab: str) -> None:
        self._shown = tab

    def _end(self) -> None:
        self.close()
        self._stop()
