"""What players do with the history, without making a screen wait for the disk."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from companion.table.current import CurrentGame, News
from companion.table.match.commands import Configure
from companion.table.match.names import person, tidy
from companion.table.match.refusals import Refused
from companion.table.storage.autosave import Autosave
from companion.table.storage.database import Result
from companion.table.storage.history_file import Imported
from companion.table.storage.saved import SavedGame
from companion.table.storage.spreadsheet import as_csv
from companion.table.storage.store import Store


class Archive:
    """Each method returns a future, which is done already unless the table works in the background.

    It raises `Refused` or `StoreError`, and by the time it is done the table's `view().history` is up to date.
    """

    def __init__(
        self,
        autosave: Autosave,
        change: Callable[[Callable[[CurrentGame], News]], object],
        submit: Callable[[Callable[[Store], Any]], Future[Any]],
        key: Callable[[], str],
    ) -> None:
        self._autosave, self._change, self._submit, self._key = autosave, change, submit, key

    def load(self, game_id: int) -> Future[SavedGame]:
        return self._later(lambda store: store.load(game_id))

    def add(self, saved: SavedGame) -> Future[None]:
        """Puts a game from another table, such as a video's, in the history. The game on this one stays as it is."""
        return self._later(lambda store: store.add(saved))

    def delete(self, game_id: int) -> Future[bool]:
        """If that game is on the table, a rematch takes its place."""

        def leave(current: CurrentGame) -> News:
            if self._is_current(current, game_id):
                return current.rematch()
            return ()

        return self._later(lambda store: store.delete(game_id), leave)

    def name_players(self, game_id: int, names: Sequence[str]) -> Future[None]:
        """Gives a game its players afterwards, clockwise from the first seat."""

        def name(current: CurrentGame) -> News:
            if self._is_current(current, game_id):
                return current.do(Configure(current.match.settings.with_names(names, len(current.match.game.sides))))
            return ()

        return self._later(lambda store: store.name_players(game_id, names), name)

    def rename(self, old: str, new: str) -> Future[None]:
        """Renames someone in every game. If somebody has the new name already, the two become one."""

        def rename(current: CurrentGame) -> News:
            self._autosave.history.check_rename(old, new)
            settings = current.match.settings
            if person(old) != person(new) and {person(old), person(new)} <= set(map(person, settings.everyone)):
                raise Refused(f"{tidy(old)} and {tidy(new)} are both at the table, so they are two people.")
            if (renamed := settings.renamed(old, tidy(new))) != settings:
                return current.do(Configure(renamed))
            return ()

        return self._later(lambda store: store.rename(old, new), rename)

    def forget(self, name: str) -> Future[None]:
        """Stops offering someone as a player. Their games stay as they are."""
        return self._later(lambda store: store.forget(name))

    def export_history(self) -> Future[bytes]:
        return self._later(Store.export_history)

    def import_history(self, data: bytes) -> Future[Imported]:
        in_play = self._key()
        return self._later(lambda store: store.import_history(data, in_play=in_play))

    def csv(self) -> Future[bytes]:
        return self._later(lambda store: as_csv(store.games()))

    def _is_current(self, current: CurrentGame, game_id: int) -> bool:
        summary = self._autosave.history.find(current.key)
        return summary is not None and summary.id == game_id

    def _later(
        self, work: Callable[[Store], Result], first: Callable[[CurrentGame], News] = lambda _: ()
    ) -> Future[Result]:
        """`first` does at once the same to the game on the table, which would otherwise be saved over the change."""
        try:
            self._change(first)
        except Refused as error:
            future: Future[Result] = Future()
            future.set_exception(error)
            return future
        return self._submit(work)
