"""Keeps a table and its store in step: the table's games go to the store, and what changes there comes back."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.table.current import CurrentGame, News, SavePoint
from companion.table.match.commands import Configure
from companion.table.match.names import person
from companion.table.match.settings import Settings
from companion.table.outbox import Outbox
from companion.table.storage.database import Result, StoreError
from companion.table.storage.history import History
from companion.table.storage.saved import SavedGame
from companion.table.storage.store import Receipt, Saving, Store, Update

#: Games held in memory while the disk has no room: more than an evening brings.
BACKLOG = 50
#: Seconds after which a table in the background tries a failing store again, with no change to prompt it.
RETRY = 3.0

PASSED_OVER = "The stored games can be read again. The one that was in progress can be resumed from the history."
CONTINUED = "This game was played on or corrected elsewhere. The table now shows it as it stands there."
DIVERGED = "Another program has played this game on in a different way. The history keeps both."
DELETED = "Another program has deleted the game that was on the table, so a new one begins."


class _Unwritten(NamedTuple):
    saved: SavedGame
    closed: bool


class Autosave:
    """A method that takes the `current` game runs within a `change` of the table, and never waits.

    The others use the disk, from one thread at a time. `tell` gives the players a note.
    """

    def __init__(
        self,
        store: Store | None,
        change: Callable[[Callable[[CurrentGame], News]], object],
        outbox: Outbox,
        tell: Callable[[str], object],
        *,
        resumable: bool,
    ) -> None:
        self._store, self._change, self._tell, self._resumable = store, change, tell, resumable
        self._outbox = outbox
        self.history = History()
        self._failure: str | None = None
        self._point: SavePoint | None = None
        #: The oldest first. It is replaced and never changed, so that the disk's thread can read it.
        self._unwritten: tuple[_Unwritten, ...] = ()
        #: Each game as it was last read or written.
        self._bases: dict[str, SavedGame] = {}
        self._seated: set[str] = set()
        self._newcomers: frozenset[str] = frozenset()
        #: The store's count of changes, as far as `history` has them. None until it has been read.
        self._changes: int | None = None
        self._outdated = True
        #: Work under way, after which the history is read anyway.
        self._using = 0
        #: The table as it began, if that was without its last game because the store couldn't be read.
        self._stand_in: SavedGame | None = None

    @property
    def troubles(self) -> list[str]:
        """Sentences for the players."""
        trouble = self._store.trouble if self._store else None
        failure = f"{self._failure} The game goes on." if self._failure not in (None, trouble) else None
        return [sentence for sentence in (trouble, failure) if sentence]

    def keep(self, current: CurrentGame, left: Iterable[SavedGame]) -> None:
        """Has the game written if it has changed, and those that have `left` the table."""
        if (point := current.save_point) == self._point:
            return
        names = point.settings.everyone
        self._newcomers |= {name for name in names if person(name) not in self._seated}
        # Who is one person with whom depends on who sits together.
        self._outdated |= self._seated != set(map(person, names))
        self._point, self._seated = point, set(map(person, names))
        for item in (*(_Unwritten(it, True) for it in left if it.begun), _Unwritten(current.snapshot(), False)):
            self.history = self._including(self.history, item.saved)
            earlier = [it for it in self._unwritten if it.saved.key != item.saved.key and it.saved.begun]
            self._unwritten = (*earlier[-BACKLOG:], item) if self._store else ()
        self._outbox.post(self.catch_up)

    def start_from(self, saved: SavedGame) -> None:
        """Within a change: this stored game is about to be put on the table."""
        self._bases.setdefault(saved.key, saved)
        self._seated = set(map(person, saved.settings.everyone))

    def agree(self, current: CurrentGame) -> News:
        """The table holds nothing that the store lacks."""
        saved = current.snapshot()
        self._point, self._unwritten, self._bases = current.save_point, (), {saved.key: saved}
        self._seated, self._newcomers = set(map(person, saved.settings.everyone)), frozenset()
        return ()

    def reopen(self, saved: SavedGame, current: CurrentGame) -> News:
        """Puts the store's last game on a table that nobody has used."""
        current.reopen(saved)
        return self.agree(current)

    def reopen_later(self, current: CurrentGame) -> News:
        self._stand_in = current.snapshot()
        return ()

    def catch_up(self, *, asked: bool = False) -> None:
        """What fails is tried again the next time. What has changed in the store is no news if it was `asked` for."""
        if (store := self._store) is None:
            return
        try:
            if self._changes is None:
                self._change(partial(self._read_first, store.update("")))
            if self._stand_in:
                saved = store.last_table()
                if store.outage:
                    raise StoreError(store.outage)
                self._change(partial(self._reopen_late, saved, self._stand_in))
            while self._unwritten or self._outdated:
                if item := next(iter(self._unwritten), None):
                    self._change(partial(self._written, item, store.save(self._saving(item))))
                else:
                    key = self._point.key if self._point else ""
                    self._change(partial(self._adopt, key, store.update(key), asked))
        except StoreError as error:
            self._failure = str(error)
        else:
            self._failure = None
        if self._failure:
            self._outbox.post_later(self.catch_up, RETRY)
        self._change(lambda _: ())

    def using(self, work: Callable[[Store], Generator[None, None, Result]]) -> Generator[None, None, Result]:
        """Does `work` on a store that has the table's games. Afterwards the table has the store's."""
        if self._store is None:
            raise StoreError("This table keeps no history.")
        self.catch_up()
        self._using += 1
        try:
            return (yield from work(self._store))
        finally:
            self._using, self._outdated = self._using - 1, True
            self.catch_up(asked=True)

    def _saving(self, item: _Unwritten) -> Saving:
        base = self._bases.get(item.saved.key)
        return Saving(item.saved, base, self.history.everybody, self._newcomers, item.closed, self._resumable)

    def _including(self, history: History, saved: SavedGame) -> History:
        return history.with_people(saved.settings.everyone, self._newcomers).with_game(saved)

    def _read_first(self, update: Update, _: CurrentGame) -> News:
        self.history, self._changes, self._outdated = update.history, update.changes, False
        for item in self._unwritten:
            self.history = self._including(self.history, item.saved)
        return ()

    def _written(self, item: _Unwritten, receipt: Receipt, current: CurrentGame) -> News:
        key = item.saved.key
        self._unwritten = tuple(it for it in self._unwritten if it is not item)
        self._newcomers -= set(item.saved.settings.everyone)
        self._bases.pop(key, None)
        if item.saved.begun and (not item.closed or current.key == key):
            self._bases[receipt.key] = item.saved
        self._outdated |= not receipt.as_given or (receipt.changes - 1 != self._changes and not self._using)
        self._changes = receipt.changes
        if receipt.key != key:
            self._tell(DIVERGED)
            current.key = receipt.key if current.key == key else current.key
            self._unwritten = tuple(
                it._replace(saved=replace(it.saved, key=receipt.key)) if it.saved.key == key else it
                for it in self._unwritten
            )
        elif receipt.id:
            self.history = self.history.with_id(key, receipt.id)
        return ()

    def _adopt(self, key: str, update: Update, asked: bool, current: CurrentGame) -> News:
        """Gives the table what the store holds, unless the table has changed since that was read."""
        if self._unwritten or current.key != key:
            return ()
        ours, stored = current.match.settings, update.game
        renamed = ours.renamed(update.history.everybody.spellings(self.history.everybody.ids(ours.everyone)))
        self.history, self._changes, self._outdated = update.history, update.changes, False
        self._seated = set(map(person, renamed.everyone))
        if update.deleted:
            if not asked:
                self._tell(DELETED)
            return current.rematch(replace(renamed, dealer=None))
        news: News = ()
        if stored and stored.begun and not stored.plays_as(current.match):
            self._tell(CONTINUED)
            news = current.take_over(stored)
        elif (settings := stored.settings.switched_as(ours) if stored else renamed) != ours:
            news = current.do(Configure(settings))
        self.agree(current)
        return news

    def _reopen_late(self, saved: SavedGame | None, stand_in: SavedGame, current: CurrentGame) -> News:
        """Once the store can be read, and before anything is written that would displace its game."""
        self._stand_in, now = None, current.match.settings
        unused = current.key == stand_in.key and _seats(now) == _seats(stand_in.settings) and not current.match.begun
        if saved and unused:
            self.reopen(saved, current)
            if now != stand_in.settings:
                return current.do(Configure(saved.settings.switched_as(now)))
        elif saved and saved.listed and not saved.game.winner:
            self._tell(PASSED_OVER)
        return ()


def _seats(settings: Settings) -> tuple[object, ...]:
    return settings.players, settings.everyone
