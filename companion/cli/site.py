"""`site`: writes the web app that runs on a tablet alone."""

import argparse
from pathlib import Path

from companion.cli.output import CommandError, Progress, Status, note, print_json, say
from companion.site import SiteError


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return Path(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=_folder, metavar="FOLDER", help="new, empty, or holding an earlier site")
    parser.add_argument(
        "--cache", type=_folder, metavar="FOLDER", help="where the downloaded runtimes and models are kept"
    )


def run(options: argparse.Namespace) -> int:
    from companion.site.build import build_site

    try:
        built = build_site(options.folder, options.cache, note, Progress("Downloading the speech model").update)
    except SiteError as error:
        raise CommandError(str(error)) from None
    if options.json:
        print_json({"folder": str(options.folder), "version": built.version, "files": built.files, "bytes": built.size})
    else:
        say(f"Wrote the web app to {options.folder}: {built.files} files, {built.size / 1e6:.0f} MB.")
        say("Put the folder on any static host with HTTPS.")
    return Status.DONE
