"""The stored games and people. A game is one row, rewritten in one transaction after every change."""

import json
import sqlite3
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.table.storage.copies import Copy, Deletion, is_deleted, played_on, revived
from companion.table.storage.database import Database, Result, StoreError
from companion.table.storage.history import History
from companion.table.storage.history_file import read_history, write_history
from companion.table.storage.loading import Imported, Load, Undoable
from companion.table.storage.people import Identity, People
from companion.table.storage.rows import Rows
from companion.table.storage.saved import MALFORMED, GameSummary, SavedGame

FILE_NAME = "games.sqlite3"
_LARGEST_ID = 2**63 - 1


class Saving(NamedTuple):
    """A table's game, to be written."""

    saved: SavedGame
    #: The game as the table last read or wrote it.
    base: SavedGame | None
    #: Who is who, as the table knows it.
    people: People
    #: The names of those who have just been seated, and so are remembered even if they had been forgotten.
    newcomers: Collection[str]
    #: Whether it has left the table.
    closed: bool
    #: Whether it is the one to come back after a restart.
    resumable: bool


class Receipt(NamedTuple):
    #: A new one if the game has diverged from the stored one.
    key: str
    #: None for a game that has not begun, or has been deleted.
    id: int | None
    changes: int
    #: Whether the store now holds the moves that it was given.
    as_given: bool = True


class Update(NamedTuple):
    """All that a table needs to know when the store has changed."""

    history: History
    changes: int
    #: Its own game.
    game: SavedGame | None
    deleted: bool


class Store:
    """The games in `folder`. Safe from any thread, and beside other programs.

    Opening never fails: see `trouble`. Methods raise `StoreError`. `on_write` is called after each change.
    """

    def __init__(self, folder: Path | str, *, on_write: Callable[[], object] = lambda: None) -> None:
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

    def history(self) -> History:
        return self._read(self._history)

    def load(self, game_id: int) -> SavedGame:
        return self._read(lambda rows: self._saved(self._listed(rows, game_id), rows.people()))

    def last_table(self) -> SavedGame | None:
        """What was on the table last: a game that is not cleared away yet, or else a new one for the same players."""

        def find(rows: Rows) -> SavedGame | None:
            copy = rows.waiting or rows.copy(rows.on_table or "")
            return self._readable(copy, rows.people())

        return self._guarded(find)

    def update(self, key: str) -> Update:
        """For the table that has the game with this key."""

        def read(rows: Rows) -> Update:
            history, copy = self._history(rows), rows.copy(key) or (rows.waiting if key == rows.on_table else None)
            deleted = _is_gone(copy, rows.deletions(key))
            return Update(history, rows.changes, self._readable(copy, history.everybody), deleted)

        return self._read(read)

    def save(self, saving: Saving) -> Receipt:
        """Writes a table's game through to the disk, and never over what another program has made of it."""
        saved, people = saving.saved, saving.people
        ours = _copy(saved, people, steps=not saving.closed)

        def write(rows: Rows) -> Receipt:
            stored, deletions = rows.copy(saved.key), rows.deletions(saved.key)
            if _is_gone(stored, deletions):
                return Receipt(saved.key, None, rows.changes, as_given=False)
            _seat(rows, ours.people, people.ids(saving.newcomers).values())
            if not saved.begun:
                if saving.resumable and (ours.people or saved.settings.players or not rows.copy(rows.on_table or "")):
                    rows.put_on_table(ours, waiting=True)
                return Receipt(saved.key, None, rows.changes)
            base = _copy(saving.base or SavedGame.new(saved.settings), people)
            copy = revived(played_on(stored, base, ours) if stored else ours, deletions)
            game_id = rows.put(copy)
            if saving.closed:
                rows.clear_table(copy)
                if not copy.listed:
                    rows.drop(game_id)
            elif saving.resumable:
                rows.put_on_table(copy, waiting=False)
            return Receipt(copy.key, game_id, rows.changes, (copy.key, copy.play) == (ours.key, ours.play))

        return self._write(write)

    def add(self, *games: SavedGame) -> None:
        """Writes new games that were played elsewhere, and so are not the one to resume."""

        def write(rows: Rows) -> None:
            people = rows.people()
            for copy in (_copy(saved, people) for saved in games if saved.listed and not rows.copy(saved.key)):
                rows.meet(copy.people)
                rows.put(copy)

        self._write(write)

    def delete(self, game_id: int) -> bool:
        """False if there was no such game. No load brings it back unasked, and no table that still has it."""

        def write(rows: Rows) -> bool:
            if not rows.execute("SELECT 1 FROM games WHERE id = ? AND listed", (game_id,)).fetchone():
                return False
            for copy in rows.copies("id = ?", game_id):
                deletion = Deletion.of(copy)
                rows.put_deletion(deletion)
                rows.clear_table(copy)
                for other in rows.family(copy.key):
                    if other.listed:
                        rows.put(revived(other, [deletion]))
            rows.drop(game_id)
            rows.damaged.clear()
            return True

        return 0 < game_id <= _LARGEST_ID and self.path.exists() and self._write(write)

    def name_players(self, game_id: int, names: Sequence[str]) -> None:
        """Gives a stored game its players, clockwise from the first seat. Raises `Refused` if they don't fit it."""

        def write(rows: Rows) -> None:
            stored, people = self._listed(rows, game_id), rows.people()
            saved = self._saved(stored, people)
            new = _copy(saved.seated(saved.settings.with_names(names, len(saved.game.sides))), people, steps=True)
            _seat(rows, new.people, ())
            rows.put(replace(played_on(stored, _copy(saved, people), new), listed=True))

        self._write(write)

    def rename(self, old: str, new: str) -> None:
        """Raises `Refused` for a name that somebody else has, even somebody who is forgotten."""
        self._edit_people(lambda people: people.renamed(old, new))

    def merge(self, name: str, into: str) -> None:
        """The two are one person, with the name of the second. Raises `Refused` if they were ever in one game."""
        self._edit_people(lambda people: people.merged(name, into))

    def forget(self, name: str) -> None:
        """Stops offering someone as a player. Their games stay as they are."""
        self._edit_people(lambda people: people.without(name))

    def export_history(self) -> bytes:
        """Every game that can be read, what has been deleted, and everybody, for `import_history`."""
        return self._read(lambda rows: write_history(rows.copies("listed"), rows.deletions(), rows.identities()))

    def import_history(self, data: bytes, bring_back: Collection[Undoable] = ()) -> Imported:
        steps = self.importing(data, bring_back)
        while True:
            try:
                next(steps)
            except StopIteration as end:
                imported: Imported = end.value
                return imported

    def importing(self, data: bytes, bring_back: Collection[Undoable] = ()) -> Generator[None, None, Imported]:
        """Like `import_history`, with pauses in which other work can use the store."""
        return (yield from Load(read_history(data), bring_back).steps(self._read, self._write))

    def _note_damage(self, sentence: str) -> None:
        self._damage = sentence

    def _with_rows(self, work: Callable[[Rows], Result], database: sqlite3.Connection) -> Result:
        rows = Rows(database)
        result = work(rows)
        if rows.damaged:
            self._note_damage(f"Game {rows.damaged[-1]} in {self.path} is damaged, and is left out.")
        return result

    def _read(self, work: Callable[[Rows], Result]) -> Result:
        result = self._database.read(lambda database: self._with_rows(work, database))
        self.outage = None
        return result

    def _write(self, work: Callable[[Rows], Result]) -> Result:
        def write(database: sqlite3.Connection) -> Result:
            database.execute("UPDATE status SET changes = changes + 1")
            return self._with_rows(work, database)

        result = self._database.write(write)
        self.outage = None
        self._on_write()
        return result

    def _guarded(self, work: Callable[[Rows], Result]) -> Result | None:
        try:
            return self._read(work)
        except StoreError as error:
            self.outage = str(error)
            return None

    def _edit_people(self, edit: Callable[[People], list[Identity]]) -> None:
        self._write(lambda rows: rows.put_identities(edit(rows.people())))

    def _listed(self, rows: Rows, game_id: int) -> Copy:
        if copy := next(rows.copies("id = ? AND listed", game_id if 0 < game_id <= _LARGEST_ID else 0), None):
            return copy
        if rows.damaged:
            raise StoreError(f"Game {game_id} in {self.path} is damaged.")
        raise StoreError(f"There is no game {game_id} in {self.path}.")

    def _saved(self, copy: Copy, people: People) -> SavedGame:
        try:
            saved = SavedGame.from_json(copy.id, copy.state, copy.key)
            return replace(saved, settings=saved.settings.renamed(people.spellings(copy.people)))
        except MALFORMED:
            raise StoreError(f"Game {copy.id or 'in waiting'} in {self.path} is damaged.") from None

    def _readable(self, copy: Copy | None, people: People) -> SavedGame | None:
        try:
            return self._saved(copy, people) if copy else None
        except StoreError as error:
            self._note_damage(str(error))
            return None

    def _history(self, rows: Rows) -> History:
        people, games, spellings = rows.people(), [], dict[bytes, dict[str, str]]()
        query = "SELECT id, key, people, summary FROM games WHERE listed ORDER BY id"
        for game_id, key, ids, text in rows.execute(query).fetchall():
            try:
                spellings[ids] = spellings.get(ids) or people.spellings(json.loads(ids))
                games.append(GameSummary.from_json(game_id, json.loads(text), key.decode()).renamed(spellings[ids]))
            except MALFORMED:
                with suppress(StoreError):
                    games.append(self._saved(self._listed(rows, game_id), people).summary)
        return History(tuple(sorted(games, key=lambda game: game.start_time)), people)


def _copy(saved: SavedGame, people: People, *, steps: bool = False) -> Copy:
    """With `steps`, it has those of undo and redo."""
    copy = Copy.of(saved if steps else replace(saved, past=(), undone=()), people.ids(saved.settings.everyone))
    return replace(copy, listed=saved.listed)


def _is_gone(copy: Copy | None, deletions: list[Deletion]) -> bool:
    return is_deleted(copy, deletions) if copy else bool(deletions)


def _seat(rows: Rows, people: dict[str, str], newcomers: Collection[str]) -> None:
    rows.meet(people)
    for id in reversed(people.values()):
        rows.execute("UPDATE people SET seen = (SELECT max(seen) + 1 FROM people) WHERE id = ?", (id,))
        if id in newcomers:
            rows.put_identities(each.remembered() for each in rows.identities("id = ?", id))
