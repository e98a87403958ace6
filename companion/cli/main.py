"""Chooses the subcommand, runs it, and turns every way of ending into an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from companion import __version__
from companion.cli.output import PROGRAM, CommandError, Status, prepare_streams, report_error

#: Each is a module of this package, imported only when chosen, so that no command waits for another's libraries.
COMMANDS = {
    "play": "open the app (the default)",
    "demo": "open the app on a game that it draws itself",
    "read": "read boards from photos",
    "track": "follow a game from a camera, a video or a stream, without a window",
    "score": "replay game records under the rules",
    "ask": "answer a rules question",
    "games": "list, export, delete, save or load the stored games",
    "serve": "let a tablet's browser be the camera and the scoreboard",
    "site": "write the web app that runs on a tablet alone, as a static site",
    "benchmark": "measure speed and memory on drawn pictures and video",
}
DEFAULT_COMMAND = "play"

#: The arrays are small, so pools of threads would spend more time spinning than working.
SINGLE_THREADED = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")

INSTALL_LIBRARIES = "On Debian or Ubuntu: sudo apt-get install libgl1 libegl1 libgl1-mesa-dri libglib2.0-0"


class Command(Protocol):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, options: argparse.Namespace) -> int:
        """Returns the exit status. `options.json` is set for every command."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, `sys.argv` by default, and returns the exit status."""
    try:
        prepare_streams()
        for variable in SINGLE_THREADED:
            os.environ.setdefault(variable, "1")
        # With these transforms, Windows takes seconds to open many cameras. OpenCV reads this as it is imported.
        os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        print(end="", flush=True)
    except KeyboardInterrupt:
        return int(Status.INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        return int(Status.PIPE_CLOSED)
    except OSError as error:  # Such as a full disk under a redirection.
        _drop_output()
        return int(report_error(error, as_json=False))
    return int(status)


def _drop_output() -> None:
    """Python flushes standard output again as it exits, and would complain of the same fault."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(arguments: list[str]) -> int:
    arguments, as_json = _take_json_flag(arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = [DEFAULT_COMMAND, *arguments]
    name = _choose_command(arguments[0])
    command = cast(Command, import_module(f"{__package__}.{name}"))
    parser = argparse.ArgumentParser(prog=f"{PROGRAM} {name}", description=COMMANDS[name].capitalize() + ".")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    command.add_arguments(parser)
    options, strays = parser.parse_known_args(arguments[1:])
    if strays:
        options = _parse_intermixed(parser, arguments[1:])
    options.json = as_json
    try:
        return command.run(options)
    except CommandError as error:
        return report_error(error, error.file, as_json=as_json)
    except ImportError as error:
        if "cannot open shared object file" not in str(error):
            raise
        return report_error(f"a system library is missing ({error}). {INSTALL_LIBRARIES}", as_json=as_json)


def _take_json_flag(arguments: list[str]) -> tuple[list[str], bool]:
    """Takes --json from wherever it stands, which argparse can't do across nested subcommands."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    kept = [argument for argument in arguments[:end] if argument != "--json"]
    return kept + arguments[end:], len(kept) < end


def _parse_intermixed(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    """Accepts an option between two files, and otherwise exits with the usage."""
    try:
        return parser.parse_intermixed_args(arguments)
    except TypeError:  # Raised for a parser with subcommands.
        return parser.parse_args(arguments)


def _choose_command(word: str) -> str:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="Watches a real Sequence board, keeps the score and settles rules questions.",
        epilog="Every command takes --help and --json. Exit status: 0 done, 1 no board found, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return str(parser.parse_args([word]).command)
