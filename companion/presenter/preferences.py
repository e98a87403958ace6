"""What the players have chosen, kept from one evening to the next as versioned JSON."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from itertools import count
from pathlib import Path
from typing import Any

from companion.table import Settings, Table

VERSION = 1
#: Bytes. The file holds a few switches, so anything larger is not the app's.
MAX_SIZE = 64 * 1024


@dataclass(frozen=True)
class Preferences:
    muted: bool = False
    sounds: bool = True
    speak_moves: bool = False
    call_turns: bool = False
    #: For the app. Each browser keeps its own, since each has its own microphone.
    hands_free: bool = False
    #: Hints are coaching, which the sheet forbids.
    teaching: bool = False
    #: Teaches during play, and leaves out the table-talk penalty.
    first_game: bool = False
    #: The number of the camera last picked in the app; -1 for whichever suits best.
    camera: int = -1
    #: Whether the tablet stands upright and films with its front camera.
    front_camera: bool = False
    #: Whether the game is shown as a scoreboard rather than as a board.
    scoreboard: bool = False
    keep_video: bool = False

    def table_settings(self) -> Settings:
        """What a table starts with."""
        return Settings(teaching=self.teaching, first_game=self.first_game)


class PreferencesFile:
    """The preferences in `folder`, or in memory alone with None. Trouble never stops the app: `trouble` says it."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / "settings.json" if folder else None
        self._writable = True
        self.trouble: str | None = None
        self.chosen = self._load(self._path) if self._path else Preferences()

    def change(self, **changes: Any) -> bool:
        """They apply at once. Returns whether they will also last."""
        self.chosen = replace(self.chosen, **changes)
        if self._path is None or not self._writable:
            return self._writable
        draft = self._path.with_suffix(".new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps({"version": VERSION, **asdict(self.chosen)}, indent=2), encoding="utf-8")
            draft.replace(self._path)
        except OSError:
            return False
        return True

    def apply_to(self, table: Table) -> None:
        """Gives a table that has just been resumed the switches that are the table's to keep."""
        settings = table.view().settings
        wanted = replace(settings, teaching=self.chosen.teaching, first_game=self.chosen.first_game)
        if wanted != settings:
            table.configure(wanted)

    def _load(self, path: Path) -> Preferences:
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(MAX_SIZE))
            if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
                raise ValueError("no version")
        except (FileNotFoundError, NotADirectoryError):
            return Preferences()
        except (OSError, ValueError, RecursionError):
            self._set_aside(path)
            return Preferences()
        if stored["version"] > VERSION:
            self._writable = False
            self.trouble = "The settings are from a newer version of the app, so changes to them won't be kept."
        known = (each.name for each in fields(Preferences) if type(stored.get(each.name)) is each.type)
        return Preferences(**{name: stored[name] for name in known})

    def _set_aside(self, path: Path) -> None:
        self._writable, self.trouble = False, "The settings couldn't be read, so the usual ones apply."
        names = (path.with_name(f"settings{f'-{number}' if number > 1 else ''}.damaged") for number in count(1))
        with suppress(OSError):
            path.replace(next(name for name in names if not name.exists()))
            self._writable = True
