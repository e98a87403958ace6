"""The server's life: its files, its port and its thread."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Sequence

from aiohttp import web

from companion.device import data_folder
from companion.presenter import PreferencesFile
from companion.table import Runner, Table, VideoKeeper
from companion.web.app import build_app
from companion.web.camera import BrowserCamera
from companion.web.certificate import load_certificate
from companion.web.errors import ServeError
from companion.web.links import Link, reachable_addresses
from companion.web.pairing import load_pairing

#: Seconds that requests under way get to finish when the server stops.
STOP_WAIT = 0.5
#: Seconds after which an idle connection is closed: a phone that leaves the Wi-Fi never closes its own.
IDLE_TIMEOUT = 60.0

# aiohttp logs a malformed request by quoting it, and it may hold a secret.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class Server:
    """A running server. `companion.web.start_server` makes one."""

    def __init__(
        self,
        table: Table,
        host: str,
        ports: Sequence[int],
        *,
        new_secrets: bool,
        runner: Runner | None,
        preferences: PreferencesFile | None,
        videos: VideoKeeper | None,
    ) -> None:
        listener = _listen(host, ports)
        self.port: int = listener.getsockname()[1]
        #: Where this computer can be reached, the likeliest first. The links use the first.
        self.addresses = reachable_addresses(listener.getsockname()[0])
        try:
            folder = data_folder() / "web"
            certificate = load_certificate(folder, self.addresses)
            pairing = load_pairing(folder, renew=new_secrets)
        except OSError as error:
            listener.close()
            raise ServeError(f"The certificate and secrets can't be kept in {folder}: {error.strerror}.") from None
        except ServeError:
            listener.close()
            raise
        #: The certificate's SHA-256, to compare with the one in the browser's warning.
        self.fingerprint = certificate.fingerprint
        self.table_link = Link(self.addresses[0], self.port, pairing.table)
        self.scoreboard_link = Link(self.addresses[0], self.port, pairing.scoreboard)

        self._camera = BrowserCamera(runner or Runner(table))
        self._runner = web.AppRunner(
            build_app(
                table,
                preferences or PreferencesFile(data_folder()),
                self._camera,
                pairing,
                self.scoreboard_link,
                videos,
            ),
            access_log=None,
            logger=_SILENT,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=IDLE_TIMEOUT,
            shutdown_timeout=STOP_WAIT,
        )
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)
        self._thread.start()

        async def serve() -> None:
            await self._runner.setup()
            await web.SockSite(self._runner, listener, ssl_context=certificate.context).start()

        asyncio.run_coroutine_threadsafe(serve(), self._loop).result()

    def stop(self) -> None:
        """Closes the port and lets go of the table, which carries on. Safe more than once."""
        if self._loop.is_closed():
            return
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._camera.close()

    async def _close(self) -> None:
        connections = self._runner.server.connections if self._runner.server else []
        transports = [connection.transport for connection in connections if connection.transport]
        await self._runner.cleanup()
        for transport in transports:
            transport.abort()  # TLS would wait for a goodbye from a tablet that is asleep.
        await self._loop.shutdown_default_executor()


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    """A socket on the first of `ports` that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((host, port), family=family)
        except (OSError, TypeError) as error:  # TypeError is for a host that can't be encoded.
            code = getattr(error, "errno", None)
            if code == errno.EACCES:
                raise ServeError(f"This user may not listen on port {port}. Choose one above 1023.") from None
            if code != errno.EADDRINUSE:
                raise ServeError(f"Can't listen on {host}: it must be an address of this computer.") from None
    raise ServeError(f"Port {ports[0]} is in use. Choose another, or 0 for any free one.")
