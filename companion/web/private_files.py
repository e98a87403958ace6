"""Files that only their owner may read."""

import os
import tempfile
from pathlib import Path


def write_private(path: Path, content: bytes) -> None:
    """Writes the whole file or, after a crash or on a full disk, none of it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent)  # mkstemp's mode is 0600
    try:
        with os.fdopen(handle, "wb") as draft:
            draft.write(content)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
