"""Lets a tablet's browser be a table's camera, and any phone its scoreboard.

    server = start_server(table)
    print(server.table_link.url, server.scoreboard_link.url)
    server.stop()

This module imports without the `web` extra, so that a caller can tell people what to install.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from companion.web.errors import ServeError

if TYPE_CHECKING:
    from companion.presenter import PreferencesFile
    from companion.table import Runner, Table, VideoKeeper
    from companion.web.server import Server

__all__ = ["DEFAULT_PORT", "EVERY_INTERFACE", "ServeError", "start_server"]

EVERY_INTERFACE = "0.0.0.0"
#: The same port every evening lets an open page find a restarted server.
DEFAULT_PORT = 8443

_EXTRA = ("aiohttp", "cryptography", "ifaddr", "segno")


def start_server(
    table: "Table",
    *,
    host: str = EVERY_INTERFACE,
    port: int | None = None,
    new_secrets: bool = False,
    runner: "Runner | None" = None,
    preferences: "PreferencesFile | None" = None,
    videos: "VideoKeeper | None" = None,
) -> "Server":
    """Serves `table` from a thread of its own, and returns once it listens. Raises `ServeError` with the cause.

    With no `port` it takes the default, or any free one if that is in use. `new_secrets` shuts out the devices that
    were paired before. An app that shows the same table shares its `runner` and its `preferences`.
    With `videos`, the page offers to keep them.
    """
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise ServeError(
            f"Serving a browser needs the web extra (missing: {', '.join(missing)}). "
            'In the project\'s folder, run: pip install ".[web]"'
        )
    from companion.web.server import Server

    ports = (DEFAULT_PORT, 0) if port is None else (port,)
    return Server(
        table,
        host,
        ports,
        new_secrets=new_secrets,
        runner=runner,
        preferences=preferences,
        videos=videos,
    )
