"""The QR codes that let another tablet be the camera, and phones be scoreboards. Opening it starts the server."""

from collections.abc import Iterator, Sequence

from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.session import Session
from companion.ui.shell import Sheet
from companion.ui.widgets.boxes import column, row, sized
from companion.ui.widgets.buttons import TextButton
from companion.ui.widgets.drawings import QrCode
from companion.ui.widgets.text import Line, Text


class ShareSheet(Sheet):
    def __init__(self, session: Session) -> None:
        super().__init__("Tablets and phones", self._lines, width=680)
        self._session = session
        session.share(self.update)

    def _lines(self) -> Iterator[Widget]:
        sharing = self._session.sharing
        if sharing.server is None:
            yield Text(sharing.trouble or "Starting…")
            return
        yield row(
            _code("Camera and table", "For the tablet by the board", sharing.server.table_link.qr),
            _code("Scoreboard", "For everyone’s phone", sharing.server.scoreboard_link.qr),
        )
        yield Text(
            "Scan a code with a device on this computer’s network. The first time, its browser warns that the "
            "connection isn’t private, since this computer made its own certificate. Choose to go on to the page.",
            theme.SMALL,
            theme.MIST,
        )
        yield Text(f"Or type: {sharing.server.table_link.url}", theme.CAPTION, theme.MIST)
        stop = self._session.shell.closing(self._session.stop_sharing)
        yield row(TextButton("Stop sharing", stop), TextButton("Done", self.close, look=theme.PRIMARY))


def _code(title: str, detail: str, modules: Sequence[Sequence[bool]]) -> Widget:
    labels = Line(title, bold=True, centred=True), Line(detail, theme.SMALL, theme.MIST, centred=True)
    return column(sized(QrCode(modules), height=216), *labels, gap=2, snug=True)
