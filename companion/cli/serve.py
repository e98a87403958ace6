"""`serve`: a tablet's browser becomes the camera, and phones become scoreboards."""

import argparse
import signal
import sys
import time
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from companion.cli.output import CommandError, note, print_json, say
from companion.device import allow_colour
from companion.web import DEFAULT_PORT, EVERY_INTERFACE, ServeError, start_server

if TYPE_CHECKING:
    from companion.web.server import Server

#: Seconds that the last move gets to reach a slow disk when the server stops.
LAST_SAVE = 10.0
#: Indexed by 2 for a dark upper half plus 1 for a dark lower half.
_HALF_BLOCKS = " ▄▀█"
_BLACK_ON_WHITE, _DARK, _LIGHT, _PLAIN = "\x1b[30;107m", "\x1b[40m", "\x1b[107m", "\x1b[0m"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default=EVERY_INTERFACE, help="the address to listen on (default: all of them)")
    parser.add_argument("--port", type=_port, help=f"0 picks a free one (default: {DEFAULT_PORT} if it is free)")
    parser.add_argument("--new-game", action="store_true", help="don't resume the unfinished game")
    parser.add_argument("--new-secrets", action="store_true", help="shut out the devices that were paired before")


def run(options: argparse.Namespace) -> int:
    from companion.device import data_folder
    from companion.presenter import PreferencesFile
    from companion.table import Store, Table, VideoKeeper

    store = Store(data_folder())
    table = Table(store=store, background=True) if options.new_game else Table.resuming(store, background=True)
    preferences = PreferencesFile(data_folder())
    preferences.apply_to(table)
    videos = VideoKeeper(table, data_folder(), lambda: preferences.chosen.keep_video)
    try:
        server = start_server(
            table,
            host=options.host,
            port=options.port,
            new_secrets=options.new_secrets,
            preferences=preferences,
            videos=videos,
        )
    except ServeError as error:
        raise CommandError(str(error)) from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        if store.trouble:
            note(store.trouble)
        if table.view().game_id is not None and not table.view().winner:
            note(f"Resuming game {table.view().game_id}. For a new one, use Menu on the page, or --new-game.")
        if options.json:
            links = {"url": server.table_link.url, "scoreboard_url": server.scoreboard_link.url}
            print_json({**links, "fingerprint": server.fingerprint})
        else:
            _invite(server)
        while True:
            time.sleep(3600)  # Unlike a lock's wait, Ctrl-C ends this on Windows too.
    finally:
        server.stop()
        videos.close()
        table.flush(LAST_SAVE)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


def _invite(server: "Server") -> None:
    """The tablet's code comes last, so that it is the one left on a short screen."""
    say(f"The browser will warn about this computer's own certificate. Its SHA-256 is\n{server.fingerprint}")
    if others := server.addresses[1:]:
        say(f"If a link doesn't open, try --host with another of this computer's addresses: {', '.join(others)}")
    for title, link in (
        ("Scoreboard, for phones", server.scoreboard_link),
        ("Camera, for the tablet", server.table_link),
    ):
        print("", *_drawn(link.qr), sep="\n")
        say(f"{title}: {link.url}")
    say("Join the same Wi-Fi and scan the code. Ctrl-C stops the server.")


def _drawn(qr: Sequence[Sequence[bool]]) -> list[str]:
    """Lines that show a QR code dark on light, whatever the terminal's colours."""
    in_colour = sys.stdout.isatty() and allow_colour()
    if sys.stdout.isatty() and not in_colour:  # An old Windows console, which prints light on dark.
        qr = [[not dark for dark in row] for row in qr]
    try:
        _HALF_BLOCKS.encode(sys.stdout.encoding)
    except UnicodeError:
        return ["".join(f"{_DARK if dark else _LIGHT}  " for dark in row) + _PLAIN for row in qr]
    pairs = zip_longest(qr[::2], qr[1::2], fillvalue=[False] * len(qr))
    lines = ["".join(_HALF_BLOCKS[2 * upper + lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs]
    return [f"{_BLACK_ON_WHITE}{line}{_PLAIN}" for line in lines] if in_colour else lines
