"""`track`: follows a game without a window."""

import argparse
from typing import TYPE_CHECKING

from companion.cli.output import CommandError, Progress, Status, note, print_json, say

if TYPE_CHECKING:
    from companion.table import Event


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a camera number, a video, a photo or a stream URL")
    parser.add_argument("--sides", type=int, choices=(2, 3), help="without it, the colours in play tell")
    parser.add_argument("--save", action="store_true", help="store the game, move by move")


def run(options: argparse.Namespace) -> int:
    from companion.device import data_folder
    from companion.game import SPACES, board_of
    from companion.table import Ended, Noted, Pipeline, Settings, Started, Store, Table
    from vision.files import MediaError
    from vision.sources import open_source

    found = False

    def tell(event: "Event") -> None:
        nonlocal found
        found = found or isinstance(event, Started)
        if isinstance(event, Noted):
            note(event.sentence)
        else:
            _print(event, as_json=options.json)

    def finish() -> None:
        table.save()
        view = table.view()
        board = view.board if found else tuple(board_of({}, hidden=SPACES))
        tell(Ended(pipeline.time, board, view.score, view.winner, source.frames_read))

    try:
        source, progress = open_source(options.source), Progress(options.source)
        table = Table(Settings(sides=options.sides), Store(data_folder()) if options.save else None)
        table.subscribe(tell)
        pipeline = Pipeline(source, table, on_frame=lambda *_: progress.update(source.progress))
        try:
            pipeline.run()
        except KeyboardInterrupt:  # The only way to end a camera or a stream.
            finish()
            raise
    except MediaError as error:
        raise CommandError(str(error), options.source) from None
    finish()
    for remark in source.remarks:
        note(f"{options.source}: {remark}")
    if not found:
        advice = pipeline.latest[1].advice if pipeline.latest else ()
        unsaid = [sentence for sentence in advice[:1] if sentence not in source.remarks]
        note(" ".join([f"{options.source}: no Sequence board found.", *unsaid]))
    return Status.DONE if found else Status.NO_BOARD


def _print(event: "Event", *, as_json: bool) -> None:
    if as_json:
        print_json(event.to_json())
    else:
        minutes, seconds = divmod(int(event.time), 60)
        say(f"{minutes:3}:{seconds:02}  {event.sentence}")
