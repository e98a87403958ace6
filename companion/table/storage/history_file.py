"""The history as one file, to keep or to carry to another device."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from companion.table.match.names import person, tidy
from companion.table.storage.copies import Copy, Deletion, Reseated, origin_of
from companion.table.storage.database import SQLITE_HEADER, StoreError
from companion.table.storage.people import Edited, Identity, checked_id
from companion.table.storage.rows import as_text, lineage_of, mark, whole, with_lineage
from companion.table.storage.saved import MALFORMED, GameSummary, Json, SavedGame, settings_from_json

HISTORY_FILE = "sequence-history.json"
FORMAT, VERSION = "Sequence Companion history", 2
#: Bytes: about 40,000 games.
MAX_HISTORY_BYTES = 64 * 2**20
#: Characters. The app's own keys have 32.
MAX_KEY = 64
_TOO_LARGE = f"is over the limit of {MAX_HISTORY_BYTES // 2**20} MB"


@dataclass(frozen=True)
class HistoryFile:
    version: int
    #: For `copy_in`, which takes time.
    games: list[Any]
    deletions: list[Deletion]
    identities: list[Identity]

    def copy_in(self, game: Json) -> Copy | None:
        """One of `games`, or None if it is damaged. Unless it is just as it was saved, it is replayed to find out."""
        with suppress(*MALFORMED):
            key, state = _key(game["key"]), game["state"]
            names = settings_from_json(state["settings"]).everyone
            people = {name: checked_id(game["people"][name] if self.version > 1 else person(name)) for name in names}
            if len(set(people.values())) < len(names):
                return None
            if game.get("checksum") == _checksum(state, game.get("summary")):
                GameSummary.from_json(0, game["summary"])
                copy = Copy(key, state, game["summary"], people)
            else:
                saved = SavedGame.from_json(None, state | {"undo": (), "redo": (), "begun": True}, key)
                copy = replace(Copy.of(saved, people), listed=True)
            # Version 1 can't tell when its names were given, so any that were given here outrank them.
            return with_lineage(copy, game) if self.version > 1 else replace(copy, reseated=Reseated())
        return None


def write_history(copies: Iterable[Copy], deletions: Iterable[Deletion], identities: Iterable[Identity]) -> bytes:
    """Raises `StoreError` rather than write what `read_history` would refuse."""
    games = list(map(_game, copies))
    deleted = [{"key": each.key, "marks": sorted(each.marks), "times": each.times} for each in deletions]
    people = [each.to_json() for each in identities]
    data = as_text({"format": FORMAT, "version": VERSION, "people": people, "deleted": deleted, "games": games})
    if len(data) > MAX_HISTORY_BYTES:
        raise StoreError(f"The history {_TOO_LARGE} for one file. Delete some games first.")
    return data.encode()


def read_history(data: bytes) -> HistoryFile:
    """Raises `StoreError`."""
    if len(data) > MAX_HISTORY_BYTES:
        raise StoreError(f"The file {_TOO_LARGE} for a history.")
    try:
        content = json.loads(data)
        version, games = content["version"], content["games"]
        if content["format"] != FORMAT or not isinstance(games, list):
            raise ValueError
        if version > VERSION:
            raise StoreError("This history was saved by a newer version of Sequence Companion. Update the app first.")
        if version == 1:
            people = (Identity(person(name), Edited(0, tidy(name))).to_json() for name in content["people"])
            return HistoryFile(version, games, [], [Identity.from_json(each) for each in people if each["id"]])
        deleted = content["deleted"]
        deletions = [Deletion(_key(it["key"]), frozenset(map(mark, it["marks"])), whole(it["times"])) for it in deleted]
        return HistoryFile(version, games, deletions, list(map(Identity.from_json, content["people"])))
    except MALFORMED:
        raise StoreError(_why_unreadable(data)) from None


def _game(copy: Copy) -> Json:
    state = {name: value for name, value in copy.state.items() if name not in ("undo", "redo")}
    content = {"summary": copy.summary, "state": state, "checksum": _checksum(state, copy.summary)}
    return {"key": origin_of(copy.key), "people": copy.people, **lineage_of(copy), **content}


def _checksum(state: object, summary: object) -> str:
    return sha256(as_text([state, summary]).encode()).hexdigest()[:16]


def _key(text: str) -> str:
    if not (text.isalnum() and len(text) <= MAX_KEY):
        raise ValueError("no key")
    return text


def _why_unreadable(data: bytes) -> str:
    if not data.strip():
        return "The file is empty. Save the history again."
    if data.startswith(SQLITE_HEADER):
        return "This is a database, not a saved history. Save the history on the device that it came from."
    if FORMAT.encode() in data:
        return "This history has been edited, or part of it is missing. Save it again."
    return "This is not a history saved by Sequence Companion."
