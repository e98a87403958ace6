"""`benchmark`: measures speed, memory and accuracy."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from subprocess import CalledProcessError

from companion.cli.output import CommandError, Status, print_json, say
from companion.hearing import HearingError

Rows = Iterable[Mapping[str, object]]


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(measure=_speed, videos=[])
    kinds = parser.add_subparsers(title="measurements", metavar="MEASUREMENT")
    speed = kinds.add_parser("speed", help="CPU time and memory beside decoding alone (the default)")
    speed.add_argument("videos", nargs="*", type=Path, metavar="VIDEO", help="measure these instead of drawn ones")
    boards = kinds.add_parser("boards", help="accuracy on drawn boards within the stated limits")
    boards.add_argument("--count", type=_whole, default=1000)
    limits = kinds.add_parser("limits", help="accuracy on drawn boards along each limit")
    limits.add_argument("--count", type=_whole, default=20, help="pictures for each value")
    limits.add_argument("--plot", type=Path, metavar="OUT.png", help="needs matplotlib")
    evening = kinds.add_parser("evening", help="false moves and memory over hours of drawn play")
    evening.add_argument("--minutes", type=_whole, default=120)
    evening.add_argument("--restless", action="store_true", help="with a swaying, flickering, grainy camera")
    habits = kinds.add_parser("habits", help="simulated games with people's habits, followed without pixels")
    habits.add_argument("--count", type=_whole, default=1000)
    kept = kinds.add_parser("kept", help="follow the videos of kept games, and score them against their records")
    kept.add_argument("games", nargs="+", type=Path, metavar="FOLDER", help="a game's folder, or a video in it")
    kept.set_defaults(measure=_kept)
    history = kinds.add_parser("history", help="time and memory to load a long history, and a move's wait meanwhile")
    history.add_argument("--games", type=_whole, default=3000)
    history.set_defaults(measure=_history)
    photos = kinds.add_parser("photos", help="accuracy on labelled pictures, turned, shrunk, tinted and darkened")
    photos.add_argument("folder", type=Path, help="pictures with a labels.json")
    site = kinds.add_parser(
        "site", help="the web app in Chromium: its loading, and its frames beside the native core's"
    )
    site.add_argument("videos", nargs="*", type=Path, metavar="VIDEO", help="follow these instead of drawn games")
    site.add_argument("--games", type=_whole, default=20)
    site.set_defaults(measure=_site)
    hearing = kinds.add_parser("hearing", help="spoken questions beside typed ones, and false wakes")
    hearing.add_argument("rooms", nargs="+", type=Path, metavar="FOLDER", help="from scripts/record_table.py")
    hearing.set_defaults(measure=_hearing)
    listening = kinds.add_parser("listening", help="the web app in Chromium with its microphone on")
    listening.add_argument("question", type=Path, help='a recording of "Hey referee" and one question')
    listening.add_argument("talk", type=Path, help="a recording of table talk")
    listening.set_defaults(measure=_listening)
    for kind, measure in ((boards, _boards), (limits, _limits), (evening, _evening), (habits, _habits)):
        kind.add_argument("--seed", type=_whole, default=100_000)
        kind.set_defaults(measure=measure)
    photos.set_defaults(measure=_photos)


def run(options: argparse.Namespace) -> int:
    for row in options.measure(options):
        if options.json:
            print_json(row)
        else:
            name, *figures = row.items()
            say(f"{name[1]}: " + ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in figures))
    return Status.DONE


def _speed(options: argparse.Namespace) -> Rows:
    from companion.benchmark.speed import speed, tracking

    if not options.videos:
        yield from speed()
    for video in options.videos:
        try:
            yield tracking(video)
        except CalledProcessError as error:
            raise CommandError(error.stderr.strip().rpartition(": ")[2], video) from None


def _site(options: argparse.Namespace) -> Rows:
    from companion.benchmark.web_app import web_app

    return _in_chromium(lambda program: web_app(program, options.videos, options.games))


def _listening(options: argparse.Namespace) -> Rows:
    from companion.benchmark.listening import listening

    return _in_chromium(lambda program: listening(program, options.question, options.talk))


def _hearing(options: argparse.Namespace) -> Rows:
    from companion.benchmark.hearing import hearing

    for folder in options.rooms:
        try:
            yield hearing(folder)
        except CalledProcessError as error:
            raise CommandError(error.stderr.strip(), folder) from None
        except (HearingError, OSError, ValueError, KeyError) as error:
            raise CommandError(f"its questions.json and recordings can't be read: {error}", folder) from None


def _in_chromium(measure: Callable[[str], Rows]) -> Rows:
    from companion.benchmark.hosting import find_chromium
    from companion.benchmark.tab import TabError
    from companion.site import SiteError
    from vision.files import MediaError

    program = find_chromium()
    if not (program and Path("/proc/self/schedstat").exists()):
        raise CommandError("this needs Linux, and Chromium on the PATH or in $CHROMIUM")
    try:
        yield from measure(program)
    except (HearingError, MediaError, SiteError, TabError) as error:
        raise CommandError(str(error)) from None


def _boards(options: argparse.Namespace) -> Rows:
    from companion.benchmark.boards import boards

    return boards(options.count, options.seed)


def _limits(options: argparse.Namespace) -> Rows:
    from companion.benchmark.boards import limits

    if options.plot and find_spec("matplotlib") is None:
        raise CommandError("--plot needs matplotlib: pip install matplotlib")
    rows = []
    for row in limits(options.count, options.seed):
        rows.append(row)
        yield row
    if options.plot:
        from companion.benchmark.plot import plot_limits

        try:
            plot_limits(rows, options.plot)
        except (OSError, ValueError) as error:
            raise CommandError(f"the plot can't be written: {error}", options.plot) from None


def _evening(options: argparse.Namespace) -> Rows:
    from companion.benchmark.evening import evening

    return evening(options.minutes, options.seed, restless=options.restless)


def _habits(options: argparse.Namespace) -> Rows:
    from companion.benchmark.habits import habits

    return habits(options.count, options.seed)


def _history(options: argparse.Namespace) -> Rows:
    from companion.benchmark.history import history

    return history(options.games)


def _kept(options: argparse.Namespace) -> Rows:
    from companion.benchmark.kept import kept
    from companion.game import RecordError
    from vision.files import MediaError

    for path in options.games:
        try:
            yield kept(path.parent if path.is_file() else path)
        except (MediaError, RecordError) as error:
            raise CommandError(str(error), path) from None


def _photos(options: argparse.Namespace) -> Rows:
    from companion.benchmark.photos import photos
    from vision.files import MediaError

    try:
        yield from photos(options.folder)
    except (MediaError, OSError, ValueError, KeyError) as error:
        raise CommandError(f"its labels.json and pictures can't be read: {error}", options.folder) from None
