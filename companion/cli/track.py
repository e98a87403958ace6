"""`track`: follows a game without a window."""

import argparse
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.output import CommandError, Progress, Status, note, print_json, say

if TYPE_CHECKING:
    from companion.game import Colour, Space
    from companion.table import Event, TableView


class _Blindspots:
    """Says once what the app would mark on its board."""

    def __init__(self) -> None:
        self._unreadable: set[Space] = set()
        self._missed: Colour | None = None

    def tell(self, view: "TableView") -> None:
        if new := {at: cause for at, cause in view.camera_status.unreadable.items() if at not in self._unreadable}:
            self._unreadable.update(new)
            spaces = ", ".join(f"{space} ({cause.value.replace('_', ' ')})" for space, cause in new.items())
            note(f"The camera can't read {spaces}.")
        if view.missed not in (None, self._missed):
            note(f"A move of {view.missed}'s may have been missed.")
        self._missed = view.missed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a camera number, a video, a photo or a stream URL")
    parser.add_argument("--sides", type=int, choices=(2, 3), help="without it, the colours in play tell")
    parser.add_argument("--save", action="store_true", help="store the game, move by move")
    parser.add_argument("--explain", action="store_true", help="name the explanation behind each event")
    parser.add_argument("--record", type=Path, metavar="OUT.jsonl", help="write what was seen, to be tracked again")


def run(options: argparse.Namespace) -> int:
    from companion.device import data_folder
    from companion.game import SPACES, board_of
    from companion.table import Ended, Noted, Pipeline, Settings, Started, Store, Table
    from vision.files import MediaError
    from vision.recording import Recorder
    from vision.sources import open_source

    found, events, blindspots = False, deque["Event"](), _Blindspots()

    def tell() -> None:
        """Not from within a listener, where a closed pipe would only be logged."""
        nonlocal found
        while events:
            event = events.popleft()
            found = found or isinstance(event, Started)
            if isinstance(event, Noted):
                note(event.sentence)
            else:
                _print(event, as_json=options.json, explain=options.explain)

    def finish() -> None:
        table.save()
        tell()
        view = table.view()
        # A move that went missing may lie on any open space that can't be read.
        unknown = set(unreadable if view.missed else ())
        unknown |= {space for space in SPACES if not found or view.board[space.row][space.column] == "?"}
        board = tuple(board_of(view.chips, hidden=unknown))
        events.append(Ended(pipeline.time, board, view.score, view.winner, source.frames_read))
        tell()

    try:
        with open_source(options.source) as source, ExitStack() as files:
            store = Store(data_folder()) if options.save else None
            table = Table(Settings(sides=options.sides), store, resumable=False)
            table.subscribe(events.append)
            pipeline, progress = Pipeline(source, table), Progress(options.source)
            recording, recorder = options.record and files.enter_context(options.record.open("x")), Recorder()
            unreadable = table.view().camera_status.unreadable
            try:
                for _ in pipeline.steps():
                    if recording and table.latest:
                        recording.write(recorder.line(table.latest.sight))
                    tell()
                    unreadable = table.view().camera_status.unreadable
                    blindspots.tell(table.view())
                    progress.update(source.progress)
            except KeyboardInterrupt:  # The only way to end a camera or a stream.
                pipeline.stop()
                finish()
                raise
    except MediaError as error:
        raise CommandError(str(error), options.source) from None
    except OSError as error:
        if not options.record or isinstance(error, BrokenPipeError):
            raise
        raise CommandError(f"it can't be written: {error.strerror}", options.record) from None
    finish()
    for remark in source.remarks:
        note(f"{options.source}: {remark}")
    if not found:
        note(" ".join([f"{options.source}: no Sequence board found.", *table.view().camera_status.advice[:1]]))
    return Status.DONE if found else Status.NO_BOARD


def _print(event: "Event", *, as_json: bool, explain: bool) -> None:
    rule = event.rule if explain else None
    if as_json:
        print_json(event.to_json() | ({"rule": rule} if rule else {}))
    elif not getattr(event, "explained", False):
        minutes, seconds = divmod(int(event.time), 60)
        say(f"{minutes:3}:{seconds:02}  {event.sentence}" + (f"  [{rule}]" if rule else ""))
