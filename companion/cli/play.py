"""`play`: opens the app on the camera, or on a source that is given."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.output import PROGRAM, CommandError, Status, note
from companion.ui.window import NoWindow, check_libraries

if TYPE_CHECKING:
    from vision.frames import FrameSource

#: Pixels. In less, no text can be read; more than this is past what many graphics cards can draw.
SMALLEST_SIDE, LARGEST_SIDE = 240, 4096
_JPEG = (".jpg", ".jpeg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", metavar="S", help="a camera number, a video, a photo or a stream URL")
    add_window_arguments(parser)


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, metavar="WxH", help="the window's size in pixels, such as 1280x800")
    parser.add_argument(
        "--screenshot",
        type=Path,
        metavar="OUT.png",
        help="run the source to its end as fast as possible, save the window and quit",
    )


def run(options: argparse.Namespace) -> int:
    prepare(options.screenshot, options.source)
    if options.source is None:
        return show(None, options)
    from vision.sources import MediaError, open_source

    try:
        source = open_source(options.source)
    except MediaError as error:
        raise CommandError(str(error), options.source) from None
    with source:
        status = show(source, options, options.source, reopen=partial(open_source, options.source))
    for remark in source.remarks:
        note(f"{options.source}: {remark}")
    return status


def prepare(screenshot: Path | None, source: str | None = None) -> None:
    """Refuses what is bound to fail before any source is run. OpenCV can't even be imported without libGL."""
    try:
        check_libraries()
    except NoWindow as error:
        raise CommandError(str(error)) from None
    if screenshot is None:
        return
    with suppress(OSError, ValueError):
        if screenshot.is_dir():
            raise CommandError("the screenshot can't be saved: this is a folder", screenshot)
        if not screenshot.parent.is_dir():
            raise CommandError("the screenshot can't be saved: its folder doesn't exist", screenshot)
        if source and screenshot.samefile(source):
            raise CommandError("the screenshot would overwrite the source", screenshot)


def show(
    source: "FrameSource | None",
    options: argparse.Namespace,
    name: str = "",
    *,
    reopen: "Callable[[], FrameSource] | None" = None,
    stored: bool = True,
) -> int:
    """Runs the window, saves its screenshot if one is wanted, and returns the exit status."""
    from companion.ui.launch import launch

    try:
        outcome = launch(
            source,
            label=Path(name).name,
            reopen=reopen,
            stored=stored,
            size=options.size,
            for_picture=options.screenshot is not None,
        )
    except NoWindow as error:
        raise CommandError(str(error)) from None
    if outcome.picture:
        try:
            outcome.picture.save(options.screenshot, "JPEG" if options.screenshot.suffix.lower() in _JPEG else "PNG")
        except OSError as error:
            raise CommandError(
                f"the screenshot can't be saved: {error.strerror or error}", options.screenshot
            ) from None
    if source and outcome.trouble:
        raise CommandError(outcome.trouble, name)
    if source and outcome.no_board:
        note(f"{PROGRAM}: {name}: {outcome.no_board}")
        return Status.NO_BOARD
    return Status.DONE


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*[x×]\s*([0-9]{1,6})\s*", text, re.IGNORECASE)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size: write it as 1280x800")
    width, height = int(found[1]), int(found[2])
    if min(width, height) < SMALLEST_SIDE or max(width, height) > LARGEST_SIDE:
        raise argparse.ArgumentTypeError(f"each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels")
    return width, height
