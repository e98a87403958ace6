"""The server for other devices' browsers, which runs only while the players have asked for it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion import device
from companion.table import Pipeline, Table
from companion.ui.background import in_background

if TYPE_CHECKING:
    from companion.web.server import Server


def can_share() -> bool:
    """The Android app is built without the server."""
    return not device.is_android()


class Sharing:
    def __init__(self) -> None:
        self.server: Server | None = None
        #: Why it couldn't be started.
        self.trouble: str | None = None
        self._wanted: object | None = None

    @property
    def pipeline(self) -> Pipeline | None:
        """What follows a browser's camera, once one is sending."""
        return self.server.pipeline if self.server else None

    def start(self, table: Table, on_camera: Callable[[], object], then: Callable[[], object]) -> None:
        """Calls `then` on the window's thread once the server listens or has failed. Does nothing if it runs."""
        if self._wanted:
            return
        wanted = self._wanted = object()
        self.trouble = None

        def serve() -> "Server | str":
            from companion import web

            try:
                return web.start_server(table, on_camera=on_camera)
            except web.ServeError as error:
                return str(error)

        def started(outcome: "Server | str") -> None:
            if wanted is not self._wanted:
                if not isinstance(outcome, str):
                    outcome.stop()
            elif isinstance(outcome, str):
                self._wanted, self.trouble = None, outcome
            else:
                self.server = outcome
            then()

        in_background(serve, started)

    def stop(self) -> None:
        server, self.server, self._wanted = self.server, None, None
        if server:
            server.stop()
