"""The SQLite file: transactions that survive a power cut, and what to do with a file that is damaged or newer."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TypeVar

from companion.table.storage.migrations import SCHEMA_VERSION, migrate

#: Seconds to wait for another program that is writing. An announcement must not wait for longer.
BUSY_WAIT = 2.0

SQLITE_HEADER = b"SQLite format 3\0"
_VERSION_BYTES = slice(60, 64)
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

Result = TypeVar("Result")


class StoreError(Exception):
    """The store can't do what was asked. The message says why, in words for the players."""


class _Damaged(Exception):
    pass


class Database:
    """Safe from any thread. The whole file is checked the first time that it can be read.

    Text comes back as bytes, so that one bad byte spoils only its own row.
    """

    def __init__(self, path: Path, on_trouble: Callable[[str], object]) -> None:
        self.path, self._on_trouble = path, on_trouble
        self._lock = threading.Lock()
        self._checked = False

    def read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Creates and changes nothing: a file that is missing or older is brought up to date in memory."""
        return self._use(lambda: self._read(work))

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Runs `work` in one transaction, which is on the disk when this returns."""
        return self._use(lambda: self._write(work))

    def _use(self, attempt: Callable[[], Result]) -> Result:
        with self._lock:
            try:
                try:
                    if not self._checked:
                        _telling_damage(lambda: self._read(_check_integrity))
                        self._checked = True
                    return _telling_damage(attempt)
                except _Damaged:
                    self._set_aside()
                    return _telling_damage(attempt)
            except (OSError, sqlite3.Error, _Damaged) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise StoreError(f"Games can't be kept in {self.path}: {cause}.") from None

    def _read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        with closing(_connect(":memory:")) as copy:
            version = 0
            if self.path.exists():
                with closing(self._open()) as database:
                    database.execute("BEGIN")
                    if (version := self._version(database)) == SCHEMA_VERSION:
                        return work(database)
                    database.backup(copy)
            migrate(copy, version)
            return work(copy)

    def _write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._open()) as database, database:
            # Less than EXTRA leaves the journal's removal unsynced, and a power cut then rolls the last move back.
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
            database.execute("BEGIN IMMEDIATE")
            if (version := self._version(database)) != SCHEMA_VERSION:
                migrate(database, version)
            return work(database)

    def _open(self) -> sqlite3.Connection:
        """The header is read without SQLite, which may write to a newer file merely by opening it."""
        if self.path.exists():
            with self.path.open("rb") as file:
                header = file.read(_VERSION_BYTES.stop)
            if header and not (header.startswith(SQLITE_HEADER) and len(header) == _VERSION_BYTES.stop):
                raise _Damaged("it is not a database")
            self._refuse_newer(int.from_bytes(header[_VERSION_BYTES], signed=True))
        return _connect(self.path)

    def _version(self, database: sqlite3.Connection) -> int:
        version, tables = database.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        self._refuse_newer(version)
        if version < 0 or (version == 0 and tables):
            raise _Damaged("it is some other program's database")
        return int(version)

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
        self._on_trouble(f"The stored games were damaged. The file is kept as {aside}, and a new history begins.")


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=BUSY_WAIT, isolation_level=None)
    database.text_factory = bytes
    return database


def _telling_damage(attempt: Callable[[], Result]) -> Result:
    try:
        return attempt()
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF in _DAMAGE_CODES:
            raise _Damaged(str(error)) from None
        raise


def _check_integrity(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
        raise _Damaged("it failed its check")
