"""The table: the one object that screens, servers and commands talk to."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from companion.game import Colour, IllegalMove, Move, Pass, Pick, Space
from companion.table import actions
from companion.table.changes import PATIENCE, ChangeTracker
from companion.table.clerk import Clerk
from companion.table.events import Event, Noted, Swept
from companion.table.outlook import Lookout
from companion.table.referee import Foul
from companion.table.saved import GameSummary, SavedGame
from companion.table.scorekeeper import Scorekeeper
from companion.table.settings import Refused, Settings
from companion.table.sitting import Sitting
from companion.table.store import Store
from companion.table.view import Camera, TableView, build_view
from vision.reading import Sight

Listener = TypeVar("Listener")
_RUNNING = (Camera.SEARCHING, Camera.SEEING, Camera.LOST)


class Table:
    """One game in progress, and the next when the board is cleared. Every method is safe from any thread.

    What players can't do raises `Refused` and changes nothing. With a `store`, each change is on the disk
    before anyone hears of it; trouble with the store becomes a note and never stops the game.
    """

    def __init__(self, settings: Settings | None = None, store: Store | None = None) -> None:
        self.store = store
        self._lock = threading.RLock()
        self._sitting = Sitting(Scorekeeper(settings or Settings()), ChangeTracker())
        self._lookout = Lookout()
        self._listeners: list[Callable[[Event], object]] = []
        self._watchers: list[Callable[[TableView], object]] = []
        self._swept: GameSummary | None = None
        self._clerk = Clerk(store)
        self._sitting.keeper.events += [Noted(0.0, note) for note in self._clerk.review_notes(self._sitting)]
        self._view = self._build_view()

    @classmethod
    def resuming(cls, store: Store, settings: Settings | None = None) -> "Table":
        """A table with the store's unfinished game, or else with a new one."""
        saved, table = store.unfinished(), cls(settings, store)
        if saved:
            table.resume(saved)
        return table

    def view(self) -> TableView:
        """Never waits, and gives the very same object until something changes, so it can be polled."""
        return self._view

    def snapshot(self) -> SavedGame:
        """The game in progress as it would be stored, for its `record` or a replay."""
        with self._lock:
            return self._sitting.snapshot()

    def subscribe(self, listener: Callable[[Event], object]) -> Callable[[], None]:
        """Calls `listener` with each event, in order. Returns the function that ends this.

        It is called on whichever thread made the change, with the table locked: hand slow work to another thread.
        """
        return self._register(self._listeners, listener)

    def watch(self, watcher: Callable[[TableView], object]) -> Callable[[], None]:
        """Like `subscribe`, with the new view whenever it differs from the last."""
        return self._register(self._watchers, watcher)

    def see(self, sight: Sight) -> None:
        """Takes the watcher's sight of one frame. One with neither pose nor rows says the board is out of view."""
        with self._lock:
            sitting = self._sitting
            sitting.keeper.time = sight.time
            if event := self._lookout.look(sight):
                sitting.keeper.events.append(event)
            sitting.judge.look(sight)
            self._publish()

    def source_ended(self, *, ran_out: bool) -> None:
        """No more sights will come from this source. If it `ran_out`, changes that were waiting are ruled on."""
        with self._lock:
            sitting = self._sitting
            if ran_out and sitting.judge.started and not sitting.tracker.busy:
                sitting.tracker.wait(PATIENCE)
                sitting.judge.rule()
            sitting.tracker.update(Sight(sitting.keeper.time))
            self._lookout.stop(Camera.ENDED if ran_out else Camera.OFF)
            sitting.keeper.changed |= self._clerk.save_trouble is not None
            self._publish()

    def play(self, move: Move) -> None:
        """Scores a move by touch. It may be out of turn, and raises no warning."""
        with self._acting() as keeper:
            actions.play(keeper, move)

    def correct(self, space: Space, colour: Colour | None) -> None:
        """Says what is really on a space, None for open. The camera accepts that until a hand changes the space.

        A chip of the side to move counts as its move. Any other is entered where the turns were missing one.
        """
        with self._acting() as keeper:
            actions.correct(keeper, space, colour)
            if self._sitting.judge.started:
                self._sitting.tracker.overrule(space, colour)
            self._sitting.corrected = True
            self._lookout.answer(space)

    def skip(self) -> None:
        """Passes over the side whose turn it is."""
        with self._acting() as keeper:
            actions.play(keeper, Pass(self._view.turn or keeper.game.sides[0]))

    def pick(self, five: Iterable[Space]) -> None:
        """Fixes which five of a longer run count."""
        self.play(Pick(tuple(five)))

    def take_back(self) -> None:
        """The last removal was no Jack: it and the move that placed the chip are both withdrawn."""
        with self._acting() as keeper:
            actions.take_back(keeper)

    def edit(self, index: int, move: Move | None) -> None:
        """Replaces `view().moves[index]`, or deletes it with None. Later moves that become impossible are dropped."""
        with self._acting() as keeper:
            actions.edit(keeper, index, move)

    def undo(self) -> None:
        """Takes back the last move, correction or penalty. The camera does not play it again."""
        with self._acting() as keeper:
            if not self._view.can_undo:
                raise Refused("There is nothing to undo.")
            keeper.undo()

    def redo(self) -> None:
        with self._acting() as keeper:
            if not self._view.can_redo:
                raise Refused("There is nothing to redo.")
            keeper.redo()

    def forgot_draw(self, seat: int) -> None:
        """The player in `seat`, from 0, plays on with one card fewer."""
        with self._acting() as keeper:
            actions.forgot_draw(keeper, seat)

    def table_talk(self, side: Colour) -> None:
        """Each member of the team loses a card."""
        with self._acting() as keeper:
            actions.table_talk(keeper, side)

    def dismiss(self, shown: Foul | str | GameSummary) -> None:
        """Hides one of the view's `warnings` or `notes`, or its `swept` game."""
        with self._acting() as keeper:
            if isinstance(shown, GameSummary):
                self._swept = None
            elif isinstance(shown, Foul):
                if shown.space in keeper.fouls:
                    keeper.fouls[shown.space] = replace(keeper.fouls[shown.space], dismissed=True)
            else:
                self._clerk.dismiss(shown)

    def configure(self, settings: Settings) -> None:
        """Changes names, teaching and the like in mid-game. Other sides need a new game once a move is made."""
        with self._acting() as keeper:
            actions.configure(keeper, settings)

    def new_game(self, settings: Settings | None = None) -> None:
        """Keeps the old game and starts another, from the board as it lies unless that shows a game just won."""
        with self._acting() as keeper:
            self._begin(settings or keeper.settings, clearing=keeper.game.winner is not None)

    def rematch(self) -> None:
        """A new game for the same players. It starts clean: the camera waits until the old chips are cleared."""
        with self._acting() as keeper:
            self._begin(keeper.settings, clearing=True)

    def resume(self, saved: SavedGame) -> None:
        """Carries on a game from `Store.unfinished` or `Store.load`, and catches up with the board."""
        with self._acting():
            self._leave(Sitting.resumed(saved))

    def save(self) -> None:
        """Stores a game that has chips but no move yet. After its first move a game is stored without asking."""
        with self._acting() as keeper:
            if keeper.game.chips:
                self._clerk.save(self._sitting)

    @contextmanager
    def _acting(self) -> Iterator[Scorekeeper]:
        with self._lock:
            try:
                yield self._sitting.keeper
            except IllegalMove as error:
                raise Refused(f"{str(error)[0].upper()}{str(error)[1:]}.") from error
            self._sitting.keeper.changed = True
            self._publish()

    def _register(self, registry: list[Listener], listener: Listener) -> Callable[[], None]:
        def remove() -> None:
            with self._lock:
                if listener in registry:
                    registry.remove(listener)

        with self._lock:
            registry.append(listener)
        return remove

    def _begin(self, settings: Settings, *, clearing: bool) -> None:
        old = self._sitting
        followed = old.judge.started or old.judge.clearing
        clearing = clearing and followed and old.tracker.shows_chips and self._lookout.outlook.camera in _RUNNING
        self._leave(Sitting(Scorekeeper(settings), old.tracker, clearing=clearing))
        if followed and not clearing and self._lookout.outlook.camera is Camera.SEEING:
            self._sitting.judge.begin(announce=False)

    def _leave(self, sitting: Sitting) -> None:
        old = self._sitting
        self._clerk.close(old)
        sitting.keeper.time, sitting.keeper.events = old.keeper.time, old.keeper.events
        sitting.keeper.changed = True
        self._sitting, self._swept = sitting, None
        self._lookout.forget_answers()

    def _publish(self) -> None:
        """Stores what changed, then shows it, then tells of it."""
        if self._sitting.judge.swept:
            old = self._sitting
            old.keeper.events.append(Swept(old.keeper.time))
            self._begin(old.settings, clearing=False)
            self._swept = old.snapshot().summary
        keeper, before = self._sitting.keeper, self._view
        if keeper.changed:
            keeper.changed = False
            if self._sitting.has_begun:
                self._clerk.save(self._sitting)
            keeper.events += [Noted(keeper.time, note) for note in self._clerk.review_notes(self._sitting)]
            view = self._build_view()
            self._view = before if view == before else view
        elif self._lookout.outlook != before.outlook:
            self._view = replace(before, outlook=self._lookout.outlook)
        while keeper.events:
            event = keeper.events.pop(0)
            for listener in self._listeners.copy():
                listener(event)
        if self._view is not before:
            for watcher in self._watchers.copy():
                watcher(self._view)

    def _build_view(self) -> TableView:
        sitting = self._sitting
        return build_view(
            sitting.keeper,
            game_id=sitting.id,
            unread=sitting.unread,
            notes=self._clerk.notes,
            swept=self._swept,
            clearing=sitting.judge.clearing,
            outlook=self._lookout.outlook,
        )
