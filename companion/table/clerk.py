"""Writes a table's games to the store, and keeps the notes that the players are shown."""

from collections import deque

from companion.table.saved import SavedGame
from companion.table.sitting import RED_NOTE, Sitting
from companion.table.store import Store, StoreError

#: Past games held in memory while the disk has no room: more than an evening brings.
BACKLOG = 50


class Clerk:
    def __init__(self, store: Store | None) -> None:
        self._store = store
        #: Why the last save failed; None once one succeeds.
        self.save_trouble: str | None = None
        self._backlog: deque[SavedGame] = deque(maxlen=BACKLOG)
        #: Each note that applies, and whether it is still shown.
        self._notes: dict[str, bool] = {}

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note for note, shown in self._notes.items() if shown)

    def dismiss(self, note: str) -> None:
        if note in self._notes:
            self._notes[note] = False

    def review_notes(self, sitting: Sitting) -> list[str]:
        """Drops the notes that no longer apply, and returns those that are new."""
        troubles = (self._store.trouble if self._store else None, self.save_trouble)
        due = list(dict.fromkeys(note for note in (*troubles, *sitting.remarks()) if note))
        new = [note for note in due if note not in self._notes]
        # The sheet's choice of colours is mentioned once, however many games follow.
        said = {RED_NOTE: False} if RED_NOTE in self._notes else {}
        self._notes = said | {note: self._notes.get(note, True) for note in due}
        return new

    def save(self, sitting: Sitting) -> None:
        if self._store and self._save_backlog(self._store):
            try:
                sitting.id = self._store.save(sitting.snapshot())
            except StoreError as error:
                self._complain(self._store, error)

    def close(self, sitting: Sitting) -> None:
        """Stores a game that is being left, now or as soon as the store can take it."""
        if self._store and sitting.has_begun:
            self._backlog.append(sitting.snapshot())
            self._save_backlog(self._store)

    def _save_backlog(self, store: Store) -> bool:
        try:
            while self._backlog:
                store.save(self._backlog[0], closed=True)
                self._backlog.popleft()
        except StoreError as error:
            self._complain(store, error)
            return False
        self.save_trouble = None
        return True

    def _complain(self, store: Store, error: StoreError) -> None:
        self.save_trouble = str(error) if str(error) == store.trouble else f"{error} The game goes on."
