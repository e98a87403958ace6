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
        self._lock = threading.Lock()
        self._unwritten: dict[str, _Unwritten] = {}

    @property
    def troubles(self) -> list[str]:
        """Sentences for the players."""
        trouble = self._store.trouble if self._store else None
        failure = f"{self._failure} The game goes on." if self._failure not in (None, trouble) else None
        return [sentence for sentence in (trouble, failure) if sentence]

    def keep(self, saved: SavedGame, *, closed: bool = False) -> None:
        """Notes the latest state of a game, for the next `write`."""
        with self._lock:
            latest = _Unwritten(replace(saved, id=None), closed)
            self.history = _including(self.history, latest)
            if self._store:
                earlier = [item for key, item in self._unwritten.items() if key != saved.key and item.saved.begun]
                self._unwritten = {item.saved.key: item for item in (*earlier[-BACKLOG:], latest)}

    def write(self) -> None:
        """Writes all that is unwritten, in order. What fails is tried again the next time."""
        try:
            while self._store and (item := self._oldest()):
                saved, game_id = item.saved, None
                if saved.begun:
                    game_id = self._store.save(saved, closed=item.closed)
                else:
                    self._store.save_next(saved)
                self._written(item, game_id)
        except StoreError as error:
            self._failure = str(error)
        else:
            self._failure = None

    def use(self, work: Callable[[Store], Result]) -> Result:
        """Runs `work` on a store that is up to date, and then reads the history again. Raises `StoreError`."""
        if self._store is None:
            raise StoreError("This table keeps no history.")
        self.write()
        try:
            return work(self._store)
        finally:
            self.reload()

    def reload(self) -> None:
        if self._store is None:
            return
        try:
            history = self._store.history()
        except StoreError as error:
            self._failure = str(error)
            return
        with self._lock:
            for item in self._unwritten.values():
                history = _including(history, item)
            self.history = history

    def _oldest(self) -> _Unwritten | None:
        with self._lock:
            return next(iter(self._unwritten.values()), None)

    def _written(self, item: _Unwritten, game_id: int | None) -> None:
        with self._lock:
            key = item.saved.key
            if self._unwritten.get(key) is item:
                del self._unwritten[key]
            if game_id:
                self.history = self.history.with_id(key, game_id)


def _including(history: History, item: _Unwritten) -> History:
    history = history.with_people(item.saved.settings.everyone)
    return history.with_game(item.saved.summary, closed=item.closed) if item.saved.begun else history
