"""What players do with the history, without making a screen or a move wait for the disk."""

from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import Future

from companion.table.autosave import Autosave
from companion.table.outbox import Outbox
from companion.table.storage.database import Result
from companion.table.storage.feats import Feats, count_feats
from companion.table.storage.loading import Imported, Undoable
from companion.table.storage.saved import SavedGame
from companion.table.storage.spreadsheet import as_csv
from companion.table.storage.store import Store


class Archive:
    """Each method is the store's of that name, and returns a future. That raises `Refused` or `StoreError`.

    By the time that it is done, the table's view has the new history, and the game on the table has followed it.
    """

    def __init__(self, autosave: Autosave, outbox: Outbox) -> None:
        self._autosave, self._outbox = autosave, outbox

    def load(self, game_id: int) -> Future[SavedGame]:
        return self._later(lambda store: store.load(game_id))

    def add(self, saved: SavedGame) -> Future[None]:
        return self._later(lambda store: store.add(saved))

    def delete(self, game_id: int) -> Future[bool]:
        """If that game is on the table, a rematch takes its place."""
        return self._later(lambda store: store.delete(game_id))

    def name_players(self, game_id: int, names: Sequence[str]) -> Future[None]:
        return self._later(lambda store: store.name_players(game_id, names))

    def rename(self, old: str, new: str) -> Future[None]:
        return self._later(lambda store: store.rename(old, new))

    def merge(self, name: str, into: str) -> Future[None]:
        return self._later(lambda store: store.merge(name, into))

    def forget(self, name: str) -> Future[None]:
        return self._later(lambda store: store.forget(name))

    def export_history(self) -> Future[bytes]:
        return self._later(Store.export_history)

    def import_history(self, data: bytes, bring_back: Collection[Undoable] = ()) -> Future[Imported]:
        return self._in_steps(lambda store: store.importing(data, bring_back))

    def feats(self, name: str) -> Future[Feats]:
        return self._in_steps(lambda store: count_feats(store, name))

    def csv(self) -> Future[bytes]:
        return self._later(lambda store: as_csv(store.games()))

    def _later(self, work: Callable[[Store], Result]) -> Future[Result]:
        def steps(store: Store) -> Generator[None, None, Result]:
            yield from ()
            return work(store)

        return self._in_steps(steps)

    def _in_steps(self, work: Callable[[Store], Generator[None, None, Result]]) -> Future[Result]:
        """Each step after the first is a chore, which gives way to moves."""
        future, steps = Future[Result](), self._autosave.using(work)

        def step() -> None:
            try:
                next(steps)
            except StopIteration as end:
                future.set_result(end.value)
            except Exception as error:
                future.set_exception(error)
            else:
                self._outbox.post_chore(step)

        self._outbox.post(step)
        self._outbox.drain()
        return future
