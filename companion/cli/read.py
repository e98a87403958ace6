"""`read`: the chips and the score in photos of a board."""

import argparse
import os
from pathlib import Path

from companion.cli.output import CommandError, Status, print_json, report_error, say

ANNOTATION_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="a JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP or GIF")
    parser.add_argument(
        "--annotate",
        type=Path,
        metavar="OUT.png",
        help="draw what was seen; further photos go to OUT-2.png, OUT-3.png and so on",
    )


def run(options: argparse.Namespace) -> int:
    annotations = _annotation_paths(options.annotate, options.photos)
    statuses: list[Status] = []
    for name, annotation in zip(options.photos, annotations, strict=True):
        if statuses and not options.json:
            say()
        statuses.append(_read(name, annotation, as_json=options.json))
    return max(statuses)


def _annotation_paths(first: Path | None, photos: list[str]) -> list[Path] | list[None]:
    if first is None:
        return [None] * len(photos)
    if first.suffix.lower() not in ANNOTATION_SUFFIXES:
        raise CommandError(f"an annotated picture's name must end in one of {', '.join(ANNOTATION_SUFFIXES)}", first)
    paths = [first, *(first.with_stem(f"{first.stem}-{number}") for number in range(2, len(photos) + 1))]
    originals = {os.path.realpath(photo) for photo in photos}
    for path in paths:
        if os.path.realpath(path) in originals:
            raise CommandError("the annotated picture would overwrite a photo", path)
    return paths


def _read(name: str, annotation: Path | None, *, as_json: bool) -> Status:
    from companion.cli.photo_report import read_photo
    from vision.files import MediaError
    from vision.pictures import save_picture

    try:
        report = read_photo(name)
    except MediaError as error:
        return report_error(error, name, as_json=as_json)
    if annotation is not None:
        try:
            save_picture(annotation, report.annotated())
        except OSError as error:
            return report_error(f"{annotation} can't be written: {error.strerror}", name, as_json=as_json)
    if as_json:
        print_json({"file": name, **report.to_json()})
    else:
        say(f"{name}: " + "\n".join(report.sentences()))
    return report.status
