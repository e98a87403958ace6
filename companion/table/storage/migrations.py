"""The database's tables. A new file goes through every step, and an older one through those that it lacks."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from companion.table.match.names import person, tidy
from companion.table.storage.copies import Copy
from companion.table.storage.rows import Rows, as_text
from companion.table.storage.saved import MALFORMED, GameSummary, SavedGame, new_key, settings_from_json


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
            _remember(database, summary.players, updated)
        database.execute("UPDATE games SET key = ?, changed = updated WHERE id = ?", (key, game_id))


def _to_version_3(database: sqlite3.Connection) -> None:
    """Gives people an identity and games a lineage, and drops the clocks."""
    for statement in (
        "ALTER TABLE games RENAME TO old_games",
        "ALTER TABLE people RENAME TO old_people",
        "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, listed INTEGER NOT NULL,"
        " people TEXT NOT NULL, lineage TEXT NOT NULL, summary TEXT NOT NULL, state TEXT NOT NULL)",
        "UPDATE sqlite_sequence SET name = 'games' WHERE name = 'old_games'",
        "CREATE TABLE people (id TEXT PRIMARY KEY, seen INTEGER NOT NULL, identity TEXT NOT NULL)",
        "CREATE TABLE deletions (key TEXT, marks TEXT, times INTEGER, PRIMARY KEY (key, marks, times)) WITHOUT ROWID",
        "CREATE TABLE status (changes INTEGER NOT NULL, key TEXT, people TEXT, state TEXT)",
        "INSERT INTO status (changes) VALUES (0)",
        "INSERT INTO games SELECT id, key, 1, '{}', '{}', summary, state FROM old_games",
    ):
        database.execute(statement)
    rows = Rows(database)
    for (spelling,) in database.execute("SELECT name FROM old_people ORDER BY updated DESC, rowid").fetchall():
        rows.meet(_ids([spelling.decode(errors="replace")]))
    remembered = {each.id for each in rows.identities()}
    for game_id, key, text in database.execute("SELECT id, key, state FROM old_games"):
        with suppress(*MALFORMED):
            state = json.loads(text)
            settings = settings_from_json(state["settings"])
            people = _ids(settings.everyone)
            lineage = {"reseated": [int(bool(people)), 0], "former": [], "revived": 0}
            rows.meet(people)
            row = (as_text(people), as_text(lineage), game_id)
            database.execute("UPDATE games SET people = ?, lineage = ? WHERE id = ?", row)
            typed = [*state["settings"]["names"], *state["settings"].get("sitting_out", ())]
            if typed != [*settings.names, *settings.sitting_out]:  # Two of its players had one name.
                rows.put(replace(Copy.of(SavedGame.from_json(game_id, state, key.decode()), people), listed=True))
    rows.put_identities([each.remembered(False) for each in rows.identities() if each.id not in remembered])
    _find_last_table(rows)
    for table in ("old_games", "old_people", "next_game"):
        database.execute(f"DROP TABLE {table}")


def _ids(names: Iterable[str]) -> dict[str, str]:
    return {name: person(name) for name in names if person(name)}


def _find_last_table(rows: Rows) -> None:
    """Version 2 had the last game by its clock, unless it was closed or others were waiting to play."""
    query = "SELECT id, closed FROM old_games ORDER BY updated DESC, id DESC LIMIT 1"
    game_id, closed = rows.execute(query).fetchone() or (0, True)
    last, waiting = next(rows.copies("id = ?", game_id), None), None
    with suppress(*MALFORMED):
        for key, state in rows.execute("SELECT key, state FROM next_game").fetchall():
            waiting = SavedGame.from_json(None, json.loads(state), key.decode())
    if last and not closed and not (waiting and (waiting.settings.players or waiting.settings.everyone)):
        rows.put_on_table(last, waiting=False)
        return
    if last and not waiting:
        waiting = SavedGame.new(replace(settings_from_json(last.state["settings"]), dealer=None))
    if waiting:
        rows.put_on_table(Copy.of(waiting, _ids(waiting.settings.everyone)), waiting=True)


_STEPS = (_to_version_1, _to_version_2, _to_version_3)
SCHEMA_VERSION = len(_STEPS)


def migrate(database: sqlite3.Connection, version: int) -> None:
    """Runs within the caller's transaction, so a power cut leaves the old version whole."""
    for step in _STEPS[version:]:
        step(database)
    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _remember(database: sqlite3.Connection, names: tuple[str, ...], when: float) -> None:
    """Someone who is known already keeps the spelling that they have."""
    database.executemany(
        "INSERT INTO people VALUES (?, ?, ?)"
        " ON CONFLICT (person) DO UPDATE SET updated = max(updated, excluded.updated)",
        [(person(name), tidy(name), when) for name in names if person(name)],
    )
