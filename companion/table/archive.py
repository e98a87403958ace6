"""What players do with the history, without making a screen wait for the disk."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future

from companion.table.current import CurrentGame
from companion.table.match.commands import Configure
from companion.table.match.names import person, tidy
from companion.table.match.refusals import Refused
from companion.table.publisher import Publisher
from companion.table.storage.database import Result
from companion.table.storage.history_file import Imported
from companion.table.storage.saved import SavedGame
from companion.table.storage.spreadsheet import as_csv
from companion.table.storage.store import Store


class Archive:
    """Each method returns a future, which is done already unless the table works in the background.

    It raises `Refused` or `StoreError`, and by the time it is done the table's `view().history` is up to date.
    """

    def __init__(self, publisher: Publisher) -> None:
        self._publisher, self._autosave = publisher, publisher.autosave

    def load(self, game_id: int) -> Future[SavedGame]:
        return self._later(lambda store: store.load(game_id))

    def add(self, saved: SavedGame) -> Future[None]:
        """Puts a game from another table, such as a video's, in the history. The game on this one stays as it is."""
        return self._later(lambda store: store.add(saved))

    def delete(self, game_id: int) -> Future[bool]:
        """If that game is on the table, a rematch takes its place."""

        def leave(current: CurrentGame) -> None:
            if self._is_current(current, game_id):
                current.rematch(current.same_players)

        return self._later(lambda store: store.delete(game_id), leave)

    def name_players(self, game_id: int, names: Sequence[str]) -> Future[None]:
        """Gives a game its players afterwards, clockwise from the first seat."""

        def name(current: CurrentGame) -> None:
            if self._is_current(current, game_id):
                current.do(Configure(current.match.settings.with_names(names, len(current.match.game.sides))))

        return self._later(lambda store: store.name_players(game_id, names), name)

    def rename(self, old: str, new: str) -> Future[None]:
        """Renames someone in every game. If somebody has the new name already, the two become one."""

        def rename(current: CurrentGame) -> None:
            self._autosave.history.check_rename(old, new)
            settings = current.match.settings
            if person(old) != person(new) and {person(old), person(new)} <= set(map(person, settings.everyone)):
                raise Refused(f"{tidy(old)} and {tidy(new)} are both at the table, so they are two people.")
            if (renamed := settings.renamed(old, tidy(new))) != settings:
                current.do(Configure(renamed))

        return self._later(lambda store: store.rename(old, new), rename)

    def forget(self, name: str) -> Future[None]:
        """Stops offering someone as a player. Their games stay as they are."""
        return self._later(lambda store: store.forget(name))

    def export_history(self) -> Future[bytes]:
        return self._later(Store.export_history)

    def import_history(self, data: bytes) -> Future[Imported]:
        with self._publisher.changing() as current:
            in_play = current.key
        return self._later(lambda store: store.import_history(data, in_play=in_play))

    def csv(self) -> Future[bytes]:
        return self._later(lambda store: as_csv(store.games()))

    def _is_current(self, current: CurrentGame, game_id: int) -> bool:
        summary = self._autosave.history.find(current.key)
        return summary is not None and summary.id == game_id

    def _later(
        self, work: Callable[[Store], Result], first: Callable[[CurrentGame], None] = lambda _: None
    ) -> Future[Result]:
        """`first` does at once the same to the game on the table, which would otherwise be saved over the change."""
        future: Future[Result] = Future()

        def job() -> None:
            try:
                try:
                    result = self._autosave.use(work)
                finally:
                    self._publisher.refresh()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        try:
            with self._publisher.changing() as current:
                first(current)
        except Refused as error:
            future.set_exception(error)
        else:
            self._publisher.outbox.post(job)
            self._publisher.outbox.drain()
        return future
