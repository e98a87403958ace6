"""Keeps a table's games in the store, and the history in memory."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.table.storage.database import Result, StoreError
from companion.table.storage.history import History
from companion.table.storage.saved import SavedGame
from companion.table.storage.store import Store

#: Games held in memory while the disk has no room: more than an evening brings.
BACKLOG = 50


class _Unwritten(NamedTuple):
    saved: SavedGame
    closed: bool


class Autosave:
    """`keep` and the attributes never wait. The rest uses the disk, from one thread at a time."""

    def __init__(self, store: Store | None) -> None:
        self._store = store
        self.history = History()
        self._failure: str | None = None
        self._history_is_stale = True
        #: Called once, before anything is written, unless it raises `StoreError`. Then it is tried again.
        self.before_writing: Callable[[], object] | None = None
        self._lock = threading.Lock()
        self._unwritten: dict[str, _Unwritten] = {}

    @property
    def troubles(self) -> list[str]:
        """Sentences for the players."""
        trouble = self._store.trouble if self._store else None
        failure = f"{self._failure} The game goes on." if self._failure not in (None, trouble) else None
        return [sentence for sentence in (trouble, failure) if sentence]

    @property
    def failing(self) -> bool:
        """Whether something is left for another `catch_up` to try."""
        return self._failure is not None

    def keep(self, saved: SavedGame, *, closed: bool = False) -> None:
        """Notes the latest state of a game, for the next `catch_up`."""
        with self._lock:
            latest = _Unwritten(replace(saved, id=None), closed)
            self.history = _including(self.history, latest)
            if self._store:
                earlier = [item for key, item in self._unwritten.items() if key != saved.key and item.saved.begun]
                self._unwritten = {item.saved.key: item for item in (*earlier[-BACKLOG:], latest)}

    def drop(self, key: str) -> None:
        """Leaves that game unwritten."""
        with self._lock:
            self._unwritten.pop(key, None)

    def catch_up(self) -> None:
        """Reads the history if need be, and writes all that is unwritten. What fails is tried again the next time."""
        if self._store is None:
            return
        try:
            if self._history_is_stale:
                self._read_history(self._store)
            if self.before_writing:
                self.before_writing()
                self.before_writing = None
            while item := self._oldest():
                self._write(self._store, item)
        except StoreError as error:
            self._failure = str(error)
        else:
            self._failure = None

    def use(self, work: Callable[[Store], Result]) -> Result:
        """Runs `work` on a store that is up to date, and then reads the history again. Raises `StoreError`."""
        if self._store is None:
            raise StoreError("This table keeps no history.")
        self.catch_up()
        try:
            return work(self._store)
        finally:
            self._history_is_stale = True
            try:
                self._read_history(self._store)
            except StoreError as error:
                self._failure = str(error)

    def _read_history(self, store: Store) -> None:
        history = store.history()
        with self._lock:
            for item in self._unwritten.values():
                history = _including(history, item)
            self.history, self._history_is_stale = history, False

    def _oldest(self) -> _Unwritten | None:
        with self._lock:
            return next(iter(self._unwritten.values()), None)

    def _write(self, store: Store, item: _Unwritten) -> None:
        game_id = None
        if item.saved.begun:
            game_id = store.save(item.saved, closed=item.closed)
        else:
            store.save_next(item.saved)
        with self._lock:
            key = item.saved.key
            if self._unwritten.get(key) is item:
                del self._unwritten[key]
            if game_id:
                self.history = self.history.with_id(key, game_id)


def _including(history: History, item: _Unwritten) -> History:
    history = history.with_people(item.saved.settings.everyone)
    return history.with_game(item.saved.summary) if item.saved.begun else history
