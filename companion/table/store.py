"""The stored games: one SQLite file, one row a game, rewritten in one transaction after every change."""

import json
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from companion.table.saved import GameSummary, SavedGame

FILE_NAME = "games.sqlite3"
SCHEMA_VERSION = 1
#: Seconds to wait for another program that is writing. A game must not stall for longer.
BUSY_WAIT = 2.0

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    updated REAL NOT NULL,
    closed INTEGER NOT NULL,
    summary TEXT NOT NULL,
    state TEXT NOT NULL
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_SQLITE_HEADER = b"SQLite format 3\0"
_VERSION_BYTES = slice(60, 64)
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError)
_LARGEST_ID = 2**63 - 1

Result = TypeVar("Result")


class StoreError(Exception):
    """The store can't do what was asked. The message says why, in words for the players."""


class _Damaged(Exception):
    pass


@dataclass(frozen=True)
class Standing:
    """The record of one player, or of one team if `names` has several."""

    names: tuple[str, ...]
    wins: int
    played: int


class Store:
    """The games in `folder`. Safe from any thread. Opening never fails: see `trouble`. Methods raise `StoreError`."""

    def __init__(self, folder: Path | str) -> None:
        self.path = Path(folder) / FILE_NAME
        #: What the user should be told: the file was damaged and set aside, or can't be used.
        self.trouble: str | None = None
        self._lock = threading.Lock()
        try:
            self._use(_check_integrity, None)
        except StoreError as error:
            self.trouble = str(error)

    def games(self) -> list[GameSummary]:
        """Every game, the oldest first."""
        games = []
        for game_id, summary in self._query("SELECT id, summary FROM games ORDER BY id"):
            try:
                games.append(GameSummary.from_json(game_id, json.loads(summary)))
            except _MALFORMED:
                self.trouble = f"Game {game_id} in {self.path} is damaged, and is left out."
        return games

    def load(self, game_id: int) -> SavedGame:
        rows = self._query("SELECT state FROM games WHERE id = ?", game_id) if 0 < game_id <= _LARGEST_ID else []
        if not rows:
            raise StoreError(f"There is no game {game_id} in {self.path}.")
        try:
            return SavedGame.from_json(game_id, json.loads(rows[0][0]))
        except _MALFORMED:
            raise StoreError(f"Game {game_id} in {self.path} is damaged.") from None

    def unfinished(self) -> SavedGame | None:
        """The game to offer for resuming: the last one played, unless it was won, cleared away or declined."""
        try:
            rows = self._query("SELECT id, closed FROM games ORDER BY updated DESC, id DESC LIMIT 1")
            saved = self.load(rows[0][0]) if rows and not rows[0][1] else None
        except StoreError as error:
            self.trouble = str(error)
            return None
        return saved if saved and not saved.game.winner else None

    def decline(self, game_id: int) -> None:
        """Keeps a game in the history, but stops offering to resume it."""
        self._query("UPDATE games SET closed = 1 WHERE id = ?", game_id)

    def delete(self, game_id: int) -> None:
        self._query("DELETE FROM games WHERE id = ?", game_id)

    def standings(self) -> list[Standing]:
        """Wins in finished games for each named player and team, the most wins first."""
        wins: Counter[tuple[str, ...]] = Counter()
        played: Counter[tuple[str, ...]] = Counter()
        for game in self.games():
            for side, team in game.names.items():
                if game.winner and team:
                    who = sorted({tuple(sorted(team)), *((name,) for name in team)})
                    played.update(who)
                    wins.update(who if side is game.winner else [])
        standings = [Standing(names, wins[names], games) for names, games in played.items()]
        return sorted(standings, key=lambda standing: (-standing.wins, standing.played, standing.names))

    def save(self, saved: SavedGame, *, closed: bool = False) -> int:
        """Writes a game through to the disk and returns its id. A `closed` game is not offered for resuming."""
        summary = {key: value for key, value in saved.summary.to_json().items() if key != "id"}
        texts = [json.dumps(part, ensure_ascii=False) for part in (summary, saved.to_json())]

        def write(database: sqlite3.Connection) -> int:
            # A flat battery can set the clock back, and the last game played must still sort last.
            (latest,) = database.execute("SELECT coalesce(max(updated), 0) FROM games").fetchone()
            row = (saved.id, max(time.time(), latest + 0.001), closed, *texts)
            return database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?)", row).lastrowid or 0

        return self._use(write, 0, create=True)

    def _query(self, statement: str, *values: object) -> list[Any]:
        return self._use(lambda database: database.execute(statement, values).fetchall(), [])

    def _use(self, work: Callable[[sqlite3.Connection], Result], nothing: Result, *, create: bool = False) -> Result:
        """Runs `work` in a transaction. Gives `nothing` where there is no store yet and none is to be created."""
        with self._lock:
            try:
                try:
                    return self._transact(work) if create or self.path.exists() else nothing
                except _Damaged:
                    self._set_aside()
                    return self._transact(work) if create else nothing
            except (OSError, sqlite3.Error, _Damaged) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise StoreError(f"Games can't be kept in {self.path}: {cause}.") from None

    def _transact(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._refuse_newer(self._version_in_header())
        try:
            with closing(sqlite3.connect(self.path, timeout=BUSY_WAIT)) as database, database:
                version, tables = database.execute(
                    "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
                ).fetchone()
                self._refuse_newer(version)
                if version != SCHEMA_VERSION:
                    if tables:
                        raise _Damaged("it is some other program's database")
                    database.executescript(_SCHEMA)
                return work(database)
        except sqlite3.DatabaseError as error:
            # Python's own errors, such as text that is not UTF-8, carry no code.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE_CODES:
                raise _Damaged(str(error)) from None
            raise

    def _version_in_header(self) -> int:
        """Read without SQLite, which may write to a file merely by opening it."""
        if not self.path.exists():
            return 0
        with self.path.open("rb") as file:
            header = file.read(_VERSION_BYTES.stop)
        if header and not (header.startswith(_SQLITE_HEADER) and len(header) == _VERSION_BYTES.stop):
            raise _Damaged("it is not a database")
        return int.from_bytes(header[_VERSION_BYTES], signed=True)

    def _refuse_newer(self, version: int) -> None:
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"{self.path} was written by a newer version of Sequence Companion, and is left untouched. "
                "Update the app to see those games and to store new ones."
            )

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"games.damaged-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-journal", "-wal", "-shm", ""):
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        self.trouble = f"The stored games were damaged. The file is kept as {aside}, and a new history begins."


def _check_integrity(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _Damaged("it failed its check")
