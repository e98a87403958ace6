"""Names for files that the app writes."""

from itertools import count
from pathlib import Path


def unused_path(wanted: Path) -> Path:
    """`wanted`, with a number added where that is needed to overwrite nothing."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in numbered if not path.exists()) if wanted.exists() else wanted
