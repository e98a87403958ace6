"""What follows every change to a table's game: a new view, the write to the store, and then the news."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from companion.table.current import CurrentGame
from companion.table.match.commands import Configure
from companion.table.match.events import Event, Noted
from companion.table.match.settings import Settings
from companion.table.notes import PASSED_OVER, Notes
from companion.table.outbox import Listeners, Outbox
from companion.table.storage.autosave import Autosave
from companion.table.storage.database import StoreError
from companion.table.storage.saved import SavedGame
from companion.table.storage.store import Store
from companion.table.view import TableView, build_view

#: Seconds after which a table in the background tries a failing store again, with no change to prompt it.
RETRY = 3.0


class Publisher:
    """`current` and `notes` are read under `lock`, and changed only within `changing`."""

    def __init__(self, settings: Settings, store: Store | None, *, background: bool) -> None:
        self.lock = threading.Lock()
        self.current, self.notes = CurrentGame(settings), Notes()
        self.autosave, self.outbox = Autosave(store), Outbox(background=background)
        self.listeners, self.watchers = Listeners[[Event]](), Listeners[[TableView]]()
        self.game_watchers = Listeners[[SavedGame]]()
        #: What the store and the view were last made from.
        self._stored: object = None if settings.everyone else self._storable()
        self._shown: object = None
        self.view = build_view(self.current, self.autosave.history, ())
        with self.changing():
            self.store_soon()

    @contextmanager
    def changing(self) -> Iterator[CurrentGame]:
        """Lends the game under the lock. Storing and telling follow once that is released."""
        with self.lock:
            before = self.view
            yield self.current
            self._publish()
            changed = self.view is not before
        self.outbox.drain()
        if changed:
            self.watchers.tell(self.view)

    def refresh(self) -> None:
        """Brings the view up to date with the history and the store's troubles, and has a failure tried again."""
        if self.autosave.failing:
            self.outbox.post_later(self._store, RETRY)
        with self.changing():
            pass

    def store_soon(self) -> None:
        self.outbox.post(self._store)

    def take_up(self, saved: SavedGame) -> None:
        """Puts a stored game on a table that nobody has used."""
        with self.changing():
            self._take_up(saved)

    def take_up_later(self, store: Store, find: Callable[[], SavedGame | None]) -> None:
        """Does so once the store can be read, and before anything is written that would displace the game."""
        with self.changing() as current:
            self.autosave.before_writing = partial(self._take_up_if_unused, store, find, current.snapshot())
            self.store_soon()

    def _take_up_if_unused(self, store: Store, find: Callable[[], SavedGame | None], at_first: SavedGame) -> None:
        saved = find()
        if store.outage:
            raise StoreError(store.outage)
        with self.changing() as current:
            if saved and current.is_unused_since(at_first):
                chosen = current.match.settings
                self._take_up(saved)
                if chosen != at_first.settings:
                    switched = replace(saved.settings, teaching=chosen.teaching, first_game=chosen.first_game)
                    current.do(Configure(switched))
            elif saved and saved.begun and not saved.game.winner and saved.key != current.key:
                self.notes.tell_once(PASSED_OVER)

    def _take_up(self, saved: SavedGame) -> None:
        """Nothing is written: a game that was only looked at must not pass for the later of two copies."""
        self.autosave.drop(self.current.key)
        self.current.resume(saved)
        self.current.left.clear()
        self._stored = self._storable()

    def _storable(self) -> object:
        current = self.current
        if current.match.begun:
            return current.key, current.match, current.tracker.memory
        return current.key, current.match.settings, current.tracker.memory.clearing

    def _publish(self) -> None:
        current, autosave, post = self.current, self.autosave, self.outbox.post
        if (storable := self._storable()) != self._stored:
            for saved in current.left:
                if saved.begun:
                    autosave.keep(saved, closed=True)
            autosave.keep(current.snapshot())
            self._stored = storable
            self.store_soon()
        for saved in current.left:
            post(partial(self.game_watchers.tell, saved))
        shown = (storable, current.appearance, autosave.history, autosave.troubles, self.notes.shown)
        if shown != self._shown:
            self.notes.review(current.match, autosave.troubles)
            self._shown, view = shown, build_view(current, autosave.history, self.notes.shown)
            self.view = self.view if view == self.view else view
        if self.listeners:  # Trouble with the store is known before anyone can listen.
            current.events += [Noted(current.time, note) for note in self.notes.take_untold()]
        for event in current.events:
            post(partial(self.listeners.tell, event))
        current.events, current.left = [], []

    def _store(self) -> None:
        self.autosave.catch_up()
        self.refresh()
