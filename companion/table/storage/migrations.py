"""The database's tables. A new file goes through every step, and an older one through those that it lacks."""

import json
import sqlite3
from contextlib import suppress
from hashlib import sha256

from companion.table.match.names import person, tidy
from companion.table.storage.saved import MALFORMED, GameSummary, new_key


def _to_version_1(database: sqlite3.Connection) -> None:
    database.execute(
        "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, updated REAL NOT NULL, closed INTEGER NOT NULL,"
        " summary TEXT NOT NULL, state TEXT NOT NULL)"
    )


def _to_version_2(database: sqlite3.Connection) -> None:
    """Adds what lets games travel between devices, and remembers everyone who is named in one."""
    database.execute("ALTER TABLE games ADD COLUMN key TEXT")
    database.execute("ALTER TABLE games ADD COLUMN changed REAL")
    database.execute("CREATE UNIQUE INDEX games_by_key ON games (key)")
    database.execute("CREATE TABLE people (person TEXT PRIMARY KEY, name TEXT NOT NULL, updated REAL NOT NULL)")
    database.execute("CREATE TABLE next_game (key TEXT NOT NULL, state TEXT NOT NULL)")
    for game_id, updated, text in database.execute("SELECT id, updated, summary FROM games ORDER BY id").fetchall():
        key = new_key()
        with suppress(*MALFORMED):
            summary = GameSummary.from_json(game_id, json.loads(text))
            # Every copy of the file must give a game the same key, or loading one into another would double it.
            key = sha256(f"{game_id} {summary.started}".encode()).hexdigest()[: len(key)]
            remember(database, summary.players, updated)
        database.execute("UPDATE games SET key = ?, changed = updated WHERE id = ?", (key, game_id))


_STEPS = (_to_version_1, _to_version_2)
SCHEMA_VERSION = len(_STEPS)


def migrate(database: sqlite3.Connection, version: int) -> None:
    """Runs within the caller's transaction, so a power cut leaves the old version whole."""
    for step in _STEPS[version:]:
        step(database)
    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def remember(database: sqlite3.Connection, names: tuple[str, ...], when: float) -> None:
    """Someone who is known already keeps the spelling that they have."""
    database.executemany(
        "INSERT INTO people VALUES (?, ?, ?)"
        " ON CONFLICT (person) DO UPDATE SET updated = max(updated, excluded.updated)",
        [(person(name), tidy(name), when) for name in names if person(name)],
    )
