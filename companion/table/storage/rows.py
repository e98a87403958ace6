"""The database's rows as values, within one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.table.match.names import tidy
from companion.table.storage.copies import Copy, Deletion, Reseated, origin_of
from companion.table.storage.people import Edited, Identity, People
from companion.table.storage.saved import MALFORMED, SavedGame, settings_from_json

_GAMES = "SELECT id, key, listed, people, lineage, summary, state FROM games"


class Rows:
    """What is damaged is passed over, and the numbers of such games are noted in `damaged`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.execute = database.execute
        self.damaged: list[int] = []

    def copies(self, condition: str, *values: object) -> Iterator[Copy]:
        for game_id, key, listed, people, lineage, summary, state in self.execute(
            f"{_GAMES} WHERE {condition} ORDER BY id", values
        ).fetchall():
            try:
                data = json.loads(state)
                line = _or_none(summary) or SavedGame.from_json(None, data).summary.to_json()
                copy = Copy(key.decode(), data, line, json.loads(people), listed=bool(listed), id=game_id)
                copy = with_lineage(copy, json.loads(lineage))
            except MALFORMED:
                self.damaged.append(game_id)
            else:
                yield copy

    def copy(self, key: str) -> Copy | None:
        return next(self.copies("key = ?", key), None)

    def family(self, key: str) -> list[Copy]:
        """Every copy of a game. "." follows "-", so the range holds the keys of those that have diverged."""
        return list(self.copies("key >= ? AND key < ?", origin_of(key), f"{origin_of(key)}."))

    def put(self, copy: Copy) -> int:
        """A damaged row with its key is written over."""
        (game_id,) = self.execute("SELECT coalesce(?, (SELECT id FROM games WHERE key = ?))", (copy.id, copy.key))
        parts = map(as_text, (copy.people, lineage_of(copy), copy.summary, copy.state))
        row = (*game_id, copy.key, copy.listed, *parts)
        return self.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0

    def drop(self, game_id: int | None) -> None:
        self.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def deletions(self, key: str | None = None) -> list[Deletion]:
        """Those of one game, or all."""
        query, values = "SELECT key, marks, times FROM deletions", () if key is None else (origin_of(key),)
        rows = self.execute(query + " WHERE key = ?" * len(values), values)
        return [Deletion(_text(key), frozenset(_text(marks).split()), times) for key, marks, times in rows]

    def put_deletion(self, deletion: Deletion) -> None:
        row = (deletion.key, " ".join(sorted(deletion.marks)), deletion.times)
        self.execute("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", row)

    def people(self) -> People:
        query = "SELECT people FROM games WHERE listed OR key = ? UNION SELECT people FROM status"
        games = (_or_none(people) or {} for (people,) in self.execute(query, (self.on_table,)))
        return People(tuple(self.identities()), frozenset(frozenset(map(str, ids.values())) for ids in games if ids))

    def identities(self, condition: str = "1", *values: object) -> list[Identity]:
        found = []
        for (text,) in self.execute(f"SELECT identity FROM people WHERE {condition} ORDER BY seen DESC, rowid", values):
            with suppress(*MALFORMED):
                found.append(Identity.from_json(json.loads(text)))
        return found

    def put_identities(self, identities: Iterable[Identity], *, only_new: bool = False) -> None:
        conflict = "NOTHING" if only_new else "UPDATE SET identity = excluded.identity"
        for each in identities:
            row = (each.id, as_text(each.to_json()))
            self.execute(f"INSERT INTO people VALUES (?, 0, ?) ON CONFLICT (id) DO {conflict}", row)

    def meet(self, people: dict[str, str]) -> None:
        """Gives an identity to those of a game's people who have none here."""
        self.put_identities((Identity(id, Edited(0, tidy(name))) for name, id in people.items()), only_new=True)

    @property
    def changes(self) -> int:
        """Counts the transactions, so that a program can tell when another has written."""
        return int(self.execute("SELECT changes FROM status").fetchone()[0])

    @property
    def on_table(self) -> str | None:
        """The key of the game that was last at a table."""
        (key,) = self.execute("SELECT key FROM status").fetchone()
        return key and _text(key)

    @property
    def waiting(self) -> Copy | None:
        """That game, if it has not begun."""
        key, people, state = self.execute("SELECT key, people, state FROM status").fetchone()
        return Copy(_text(key), data, {}, _or_none(people) or {}) if (data := _or_none(state)) else None

    def put_on_table(self, copy: Copy, *, waiting: bool) -> None:
        row = (copy.key, *((as_text(copy.people), as_text(copy.state)) if waiting else (None, None)))
        self.execute("UPDATE status SET key = ?, people = ?, state = ?", row)

    def clear_table(self, copy: Copy) -> None:
        """If that game was on the table, its players are left there."""
        if self.on_table == copy.key:
            settings = replace(settings_from_json(copy.state["settings"]), dealer=None)
            self.put_on_table(Copy.of(SavedGame.new(settings), copy.people), waiting=True)


def lineage_of(copy: Copy) -> dict[str, object]:
    return {"reseated": copy.reseated, "former": sorted(copy.former), "revived": copy.revived}


def with_lineage(copy: Copy, data: dict[str, Any]) -> Copy:
    """Raises one of `MALFORMED`, also for a copy that lacks a part by which copies are compared."""
    reseated, former = Reseated(*map(whole, data["reseated"])), frozenset(map(mark, data["former"]))
    copy = replace(copy, reseated=reseated, former=former, revived=whole(data["revived"]))
    _ = copy.play, copy.seating, copy.supersedes(copy)
    return copy


def whole(number: int) -> int:
    """Raises for what no count comes to."""
    if not 0 <= number < 2**31:
        raise ValueError("no count")
    return int(number)


def mark(text: str) -> str:
    if not (text.isascii() and text.isalnum()):
        raise ValueError("no mark")
    return text


def as_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")


def _or_none(text: bytes | None) -> dict[str, Any] | None:
    with suppress(*MALFORMED):
        return dict(json.loads(text or b""))
    return None
