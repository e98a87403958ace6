"""The stored games and people. A game is one row, rewritten in one transaction after every change."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.table.match.names import person, tidy
from companion.table.storage.database import Database, Result, StoreError
from companion.table.storage.history import History, Standing, ranked
from companion.table.storage.history_file import Copy, Imported, read_history, write_history
from companion.table.storage.migrations import remember
from companion.table.storage.saved import MALFORMED, GameSummary, SavedGame

FILE_NAME = "games.sqlite3"
_LARGEST_ID = 2**63 - 1


class Store:
    """The games in `folder`. Safe from any thread. Opening never fails: see `trouble`. Methods raise `StoreError`.

    `on_write` is called after each change, when the file at `path` is whole, and may raise `StoreError` too.
    """

    def __init__(self, folder: Path | str, *, on_write: Callable[[], object] | None = None) -> None:
        self.path = Path(folder) / FILE_NAME
        #: Why the file can't be read, for as long as that lasts.
        self.outage: str | None = None
        self._damage: str | None = None
        self._on_write = on_write
        self._database = Database(self.path, self._note_damage)
        self._guarded(lambda _: None)

    @property
    def trouble(self) -> str | None:
        """What the user should be told: the file can't be read, or it or a game in it was damaged."""
        return self.outage or self._damage

    def games(self) -> list[GameSummary]:
        """Every game, the oldest first."""
        return list(self.history().games)

    def standings(self) -> list[Standing]:
        """Wins in finished games for each named player and team, the most wins first."""
        history = self.history()
        return list(ranked((*history.player_standings, *history.team_standings)))

    def history(self) -> History:
        return self._read(self._history)

    def load(self, game_id: int) -> SavedGame:
        return self._read(lambda database: self._load(database, game_id))

    def unfinished(self) -> SavedGame | None:
        """The game to offer for resuming: the last one played, unless it was won, cleared away or declined."""
        saved, closed = self._guarded(self._last_played) or (None, True)
        return saved if saved and not closed and not saved.game.winner else None

    def last_table(self) -> SavedGame | None:
        """What was on the table last: a game that is not cleared away yet, or else a new one for the same players."""

        def find(database: sqlite3.Connection) -> SavedGame | None:
            last, closed = self._last_played(database)
            waiting = None
            with suppress(*MALFORMED):
                for key, state in database.execute("SELECT key, state FROM next_game"):
                    waiting = SavedGame.from_json(None, json.loads(state), key.decode())
            if last and not closed and not (waiting and (waiting.settings.players or waiting.settings.everyone)):
                return last
            return waiting or (last and SavedGame.new(replace(last.settings, dealer=None)))

        return self._guarded(find)

    def save(self, saved: SavedGame, *, closed: bool = False) -> int:
        """Writes a game through to the disk and returns its id. A `closed` game is not offered for resuming."""

        def write(database: sqlite3.Connection) -> int:
            now = _now(database)
            database.execute("DELETE FROM next_game")
            remember(database, saved.settings.everyone, now)
            return _put(database, replace(saved, past=(), undone=()) if closed else saved, now, (now, closed))

        return self._write(write)

    def add(self, saved: SavedGame) -> None:
        """Writes a game that was played elsewhere, and so is neither the last one played nor one to resume."""
        self._write(lambda database: _put(database, replace(saved, id=None, past=(), undone=()), _now(database)))

    def save_next(self, saved: SavedGame) -> None:
        """Keeps the players of a game that has not begun, and so is not in the history. `last_table` has it."""

        def write(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM next_game")
            database.execute("INSERT INTO next_game VALUES (?, ?)", (saved.key, _text(saved.to_json())))
            remember(database, saved.settings.everyone, _now(database))

        self._write(write)

    def decline(self, game_id: int) -> None:
        """Keeps a game in the history, but stops offering to resume it."""
        self._change_row("UPDATE games SET closed = 1 WHERE id = ?", game_id)

    def delete(self, game_id: int) -> bool:
        """False if there was no such game."""
        return self._change_row("DELETE FROM games WHERE id = ?", game_id)

    def name_players(self, game_id: int, names: Sequence[str]) -> None:
        """Gives a stored game its players, clockwise from the first seat. Raises `Refused` if they don't fit it."""

        def write(database: sqlite3.Connection) -> None:
            saved, now = self._load(database, game_id), _now(database)
            settings = saved.settings.with_names(names, len(saved.game.sides))
            remember(database, settings.everyone, now)
            _put(database, replace(saved, settings=settings), now)

        self._write(write)

    def rename(self, old: str, new: str) -> None:
        """Renames someone in every game. If somebody has the new name already, the two become one."""

        def write(database: sqlite3.Connection) -> None:
            history, now = self._history(database), _now(database)
            history.check_rename(old, new)
            for game in history.games:
                if game.id and {person(old), person(new)} & set(map(person, (*game.players, *game.sitting_out))):
                    with suppress(StoreError):  # A damaged game stays as it is.
                        saved = self._load(database, game.id)
                        _put(database, replace(saved, settings=saved.settings.renamed(old, tidy(new))), now)
            both = (person(old), person(new))
            (when,) = database.execute("SELECT max(updated) FROM people WHERE person IN (?, ?)", both).fetchone()
            database.execute("DELETE FROM people WHERE person IN (?, ?)", both)
            remember(database, (new,), when or now)

        self._write(write)

    def forget(self, name: str) -> None:
        """Stops offering someone as a player. Their games stay as they are."""
        self._write(lambda database: database.execute("DELETE FROM people WHERE person = ?", (person(name),)))

    def export_history(self) -> bytes:
        """Every game that can be read, and everyone who is remembered, for `import_history`."""
        return self._read(lambda database: write_history(self._copies(database), _people(database)))

    def import_history(self, data: bytes, *, in_play: str | None = None) -> Imported:
        """Adds the games that are missing here, and takes the later copy of the others, but for the one `in_play`."""
        copies, people = read_history(data)

        def write(database: sqlite3.Connection) -> Imported:
            counts = Counter(damaged=copies.count(None))
            for saved, changed in filter(None, copies):
                here = database.execute("SELECT changed FROM games WHERE key = ?", (saved.key,)).fetchone()
                if here and (here[0] >= changed or saved.key == in_play):
                    counts["known"] += 1
                else:
                    counts["updated" if here else "added"] += 1
                    _put(database, saved, changed)
            remember(database, people, 0.0)
            return Imported(**counts)

        return self._write(write)

    def _note_damage(self, sentence: str) -> None:
        self._damage = sentence

    def _read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        result = self._database.read(work)
        self.outage = None
        return result

    def _write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        result = self._database.write(work)
        self.outage = None
        if self._on_write:
            self._on_write()
        return result

    def _change_row(self, statement: str, game_id: int) -> bool:
        if not 0 < game_id <= _LARGEST_ID or not self.path.exists():
            return False
        return self._write(lambda database: database.execute(statement, (game_id,)).rowcount > 0)

    def _guarded(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        try:
            return self._read(work)
        except StoreError as error:
            self.outage = str(error)
            return None

    def _last_played(self, database: sqlite3.Connection) -> tuple[SavedGame | None, bool]:
        """The game, and whether it is closed."""
        row = database.execute("SELECT id, closed FROM games ORDER BY updated DESC, id DESC LIMIT 1").fetchone()
        try:
            return (self._load(database, row[0]), bool(row[1])) if row else (None, True)
        except StoreError as error:
            self._note_damage(str(error))
            return None, True

    def _load(self, database: sqlite3.Connection, game_id: int) -> SavedGame:
        query = "SELECT key, state FROM games WHERE id = ?"
        row = database.execute(query, (game_id,)).fetchone() if 0 < game_id <= _LARGEST_ID else None
        if row is None:
            raise StoreError(f"There is no game {game_id} in {self.path}.")
        try:
            return SavedGame.from_json(game_id, json.loads(row[1]), row[0].decode())
        except MALFORMED:
            raise StoreError(f"Game {game_id} in {self.path} is damaged.") from None

    def _history(self, database: sqlite3.Connection) -> History:
        games = []
        for game_id, key, summary in database.execute("SELECT id, key, summary FROM games ORDER BY id").fetchall():
            try:
                games.append(GameSummary.from_json(game_id, json.loads(summary), key.decode()))
            except MALFORMED:
                try:
                    games.append(self._load(database, game_id).summary)
                except StoreError:
                    self._note_damage(f"Game {game_id} in {self.path} is damaged, and is left out.")
        return History(tuple(sorted(games, key=lambda game: game.start_time)), _people(database))

    def _copies(self, database: sqlite3.Connection) -> Iterator[Copy]:
        for game_id, changed in database.execute("SELECT id, changed FROM games ORDER BY id").fetchall():
            try:
                yield Copy(replace(self._load(database, game_id), past=(), undone=()), changed)
            except StoreError:
                self._note_damage(f"Game {game_id} in {self.path} is damaged, and is left out.")


def _now(database: sqlite3.Connection) -> float:
    """A flat battery can set the clock back, and the last game played must still sort last."""
    (latest,) = database.execute("SELECT coalesce(max(updated), 0) FROM games").fetchone()
    return max(time.time(), float(latest) + 0.001)


def _put(
    database: sqlite3.Connection, saved: SavedGame, changed: float, played: tuple[float, bool] | None = None
) -> int:
    """`played` is the game's `updated` and `closed`, if it is at this table. Any other keeps those that it has."""
    known = database.execute("SELECT id, updated, closed FROM games WHERE key = ?", (saved.key,)).fetchone()
    game_id, *standing = known or (saved.id, 0.0, True)
    summary = {name: value for name, value in saved.summary.to_json().items() if name != "id"}
    row = (game_id, *(played or standing), _text(summary), _text(saved.to_json()), saved.key, changed)
    return database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0


def _people(database: sqlite3.Connection) -> tuple[str, ...]:
    rows = database.execute("SELECT name FROM people ORDER BY updated DESC, rowid")
    return tuple(name.decode(errors="replace") for (name,) in rows)


def _text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)
