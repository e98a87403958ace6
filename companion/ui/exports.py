"""Hands a file to the players, off the window's thread, and tells them how it went."""

from collections.abc import Callable
from pathlib import Path

from companion import device
from companion.ui.background import in_background


def export(name: str, write: device.Writer, media_type: str, tell: Callable[[str], object]) -> None:
    """`tell` is called on any thread."""

    def done(outcome: Path | OSError) -> None:
        if isinstance(outcome, Path):
            tell(f"Saved as {outcome}")
        else:
            tell(f"It couldn’t be saved: {outcome.strerror or outcome}.")

    in_background(lambda: device.export_file(name, write, media_type, done))
