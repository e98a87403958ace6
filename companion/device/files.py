"""Files that come from people and go to them. An Android app reaches those only through the system's own screens."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import IO

from companion.device.folders import export_folder
from companion.device.host import is_android

#: Writes a file's contents. A video is too large to be handed over as bytes.
Writer = Callable[[IO[bytes]], object]


def has_picker() -> bool:
    """Whether `pick_file` works. Elsewhere the app lists the folders itself."""
    return is_android()


def pick_file(media_types: Sequence[str], picked: Callable[[Path | OSError], object]) -> None:
    """Opens the system's picker. Unless it is cancelled, `picked` gets a copy of the file, on another thread."""
    from companion.device.android import documents

    documents.pick(media_types, picked)


def export_file(name: str, write: Writer, media_type: str, done: Callable[[Path | OSError], object]) -> None:
    """Saves a file where people can find it. `done` hears where, or why not, on any thread.

    Android offers the file to other apps instead, and `done` hears only of a failure.
    """
    try:
        if is_android():
            from companion.device.android import documents

            documents.share(name, write, media_type, done)
            return
        folder = export_folder()
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_path(folder / name)
        write_new(path, write)
    except OSError as error:
        done(error)
    else:
        done(path)


def write_new(path: Path, write: Writer) -> None:
    """Overwrites nothing, and leaves no part of a file behind. Raises `OSError`."""
    file = path.open("xb")
    try:
        with file:
            write(file)
    except BaseException:
        path.unlink()
        raise


def unused_path(wanted: Path) -> Path:
    """`wanted`, with a number added where that is needed to overwrite nothing."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in numbered if not path.exists()) if wanted.exists() else wanted
