"""What the players have chosen, kept from one evening to the next as versioned JSON."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from companion.device import unused_path

VERSION = 1
#: Bytes. The file holds a few switches, so anything larger is not the app's.
MAX_SIZE = 64 * 1024


@dataclass(frozen=True)
class Settings:
    muted: bool = False
    speak_moves: bool = False
    #: Hints are coaching, which the sheet forbids.
    teaching: bool = False
    #: Leaves out the table-talk penalty.
    first_game: bool = False
    #: The number of the camera last picked; -1 for whichever suits best.
    camera: int = -1


class SettingsFile:
    """Reads and writes the settings. Trouble never stops the app: `trouble` then says what happened."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"
        self._writable = True
        self.trouble: str | None = None

    def load(self) -> Settings:
        try:
            with self._path.open("rb") as file:
                stored = json.loads(file.read(MAX_SIZE))
            if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
                raise ValueError("no version")
        except (FileNotFoundError, NotADirectoryError):
            return Settings()
        except (OSError, ValueError, RecursionError):
            self._set_aside()
            return Settings()
        if stored["version"] > VERSION:
            self._writable = False
            self.trouble = "The settings are from a newer version of the app, so changes to them won't be kept."
        known = {
            field.name: stored[field.name] for field in fields(Settings) if type(stored.get(field.name)) is field.type
        }
        return Settings(**known)

    def save(self, settings: Settings) -> bool:
        """Whether they were kept."""
        if not self._writable:
            return False
        draft = self._path.with_suffix(".new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps({"version": VERSION, **asdict(settings)}, indent=2), encoding="utf-8")
            draft.replace(self._path)
        except OSError:
            return False
        return True

    def _set_aside(self) -> None:
        self._writable, self.trouble = False, "The settings couldn't be read, so the usual ones apply."
        with suppress(OSError):
            self._path.replace(unused_path(self._path.with_suffix(".damaged")))
            self._writable = True
