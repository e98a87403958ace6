"""The history as one file, to keep or to carry to another device."""

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from companion.game import counted
from companion.table.match.names import check_name
from companion.table.storage.database import SQLITE_HEADER, StoreError
from companion.table.storage.saved import MALFORMED, SavedGame

HISTORY_FILE = "sequence-history.json"
FORMAT, VERSION = "Sequence Companion history", 1
#: Bytes: about 10,000 games.
MAX_HISTORY_BYTES = 20 * 1024 * 1024
#: Characters. The app's own keys have 32.
MAX_KEY = 64


class Copy(NamedTuple):
    saved: SavedGame
    #: Unix time of its last change. Of two copies of a game, the later stands.
    changed: float


@dataclass(frozen=True)
class Imported:
    """How many games of a file were new, were newer than the copy here, were here already, or couldn't be read."""

    added: int = 0
    updated: int = 0
    known: int = 0
    damaged: int = 0

    @property
    def sentence(self) -> str:
        counts = {"brought up to date": self.updated, "already here": self.known, "damaged and left out": self.damaged}
        parts = [f"{count} {what}" for what, count in counts.items() if count]
        return ", ".join([f"{counted(self.added, 'game')} added", *parts]) + "."


def write_history(copies: Iterable[Copy], people: Iterable[str]) -> bytes:
    games = [{"key": saved.key, "changed": changed, "state": saved.to_json()} for saved, changed in copies]
    return json.dumps({"format": FORMAT, "version": VERSION, "people": list(people), "games": games}).encode()


def read_history(data: bytes) -> tuple[list[Copy | None], tuple[str, ...]]:
    """The games, with None for each that is damaged, and the people. Raises `StoreError`."""
    if len(data) > MAX_HISTORY_BYTES:
        raise StoreError(f"The file is over the limit of {MAX_HISTORY_BYTES // 2**20} MB for a history.")
    try:
        content = json.loads(data)
        if content["format"] != FORMAT:
            raise ValueError
        if content["version"] > VERSION:
            raise StoreError("This history was saved by a newer version of Sequence Companion. Update the app first.")
        people = tuple(map(str, content["people"]))
        for name in people:
            check_name(name)
        return [_copy(game) for game in content["games"]], people
    except MALFORMED:
        raise StoreError(_why_unreadable(data)) from None


def _why_unreadable(data: bytes) -> str:
    if not data.strip():
        return "The file is empty. Save the history again."
    if data.startswith(SQLITE_HEADER):
        return "This is a database, not a saved history. Save the history on the device that it came from."
    if FORMAT.encode() in data:
        return "This history has been edited, or part of it is missing. Save it again."
    return "This is not a history saved by Sequence Companion."


def _copy(game: dict[str, object]) -> Copy | None:
    with suppress(*MALFORMED):
        match game:
            case {"key": str(key), "changed": int(changed) | float(changed), "state": dict(state)}:
                if key.isalnum() and len(key) <= MAX_KEY and math.isfinite(changed):
                    saved = SavedGame.from_json(None, state | {"undo": (), "redo": (), "begun": True}, key)
                    return Copy(saved, float(changed))
    return None
