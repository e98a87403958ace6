"""The table: the one object that screens, servers and commands talk to."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self, TypeVar, overload

from companion.game import Colour, Move, Pick, Space, caveats
from companion.table.archive import Archive
from companion.table.autosave import Autosave
from companion.table.camera_log import CameraLog
from companion.table.camera_status import CameraState
from companion.table.current import CurrentGame, News, TableState
from companion.table.feed import Feed, Sighting
from companion.table.match import commands as do
from companion.table.match.events import Event, Noted
from companion.table.match.fouls import Foul
from companion.table.match.refusals import Refused
from companion.table.match.settings import Settings
from companion.table.notes import Notes
from companion.table.outbox import Listeners, Outbox
from companion.table.storage.history import History
from companion.table.storage.saved import GameSummary, SavedGame
from companion.table.storage.store import Store
from companion.table.view import TableView, build_view
from vision.frames import Frame, Outage
from vision.sight import Sight

Events = tuple[Event, ...]
Kind = TypeVar("Kind", Event, TableView, Sighting, SavedGame)
Unsubscribe = Callable[[], object]

STALE = "The game has just changed, so that wasn't done. Please look again."

#: The revision of the game that the caller has before their eyes, within `Table.as_of`.
_seen_revision: ContextVar[int | None] = ContextVar("seen_revision", default=None)


@dataclass(frozen=True)
class _Shown:
    """What the view was last made from."""

    scene: TableState
    history: History
    troubles: list[str]
    notes: tuple[str, ...]


class Table:
    """One game in progress, and the next when the board is cleared. Every method is safe from any thread.

    Each change returns its events. What players can't do raises `Refused` and changes nothing. With a `store`, a change
    is on the disk before listeners hear its events; trouble with the store becomes a note and never stops the game. A
    call does all that before it returns, unless the table works in the `background`: then a thread does the rest.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        store: Store | None = None,
        *,
        background: bool = False,
        resumable: bool = True,
    ) -> None:
        """The games of a table that is not `resumable` go into the history, but `resuming` takes up none of them."""
        self.store = store
        #: The newest frame. None before the first, and during an outage.
        self.latest: Sighting | None = None
        self.camera_log = CameraLog()
        #: Guards the attributes below. It is never held for the watcher, the disk or a listener.
        self._lock = threading.Lock()
        self._current, self._notes = CurrentGame(settings or Settings()), Notes()
        self._feed: Feed | None = None
        self.outbox, self._listeners = Outbox(background=background), Listeners()
        self._autosave = Autosave(store, self._change, self.outbox, self._notes.tell_once, resumable=resumable)
        if not (settings and settings.everyone):
            self._autosave.agree(self._current)
        self._shown = _Shown(self._current.scene, self._autosave.history, [], ())
        self._view = build_view(self._shown.scene, self._shown.history, (), revision=0)
        self.archive = Archive(self._autosave, self.outbox)
        self.outbox.post(self._autosave.catch_up)
        self._change()

    @classmethod
    def resuming(cls, store: Store, *, background: bool = False) -> Self:
        """A table as the store last knew it.

        If the store can't be read, the table starts empty. It takes up the game later, unless it is in use by then.
        """
        saved = None if store.outage else store.last_table()
        unread = store.outage is not None
        table = cls(None, store, background=background)
        if saved:
            table._change(partial(table._autosave.reopen, saved))
            for note in caveats(table.view().game):  # They were shown when they arose.
                table.dismiss(note)
        elif unread:
            table._change(table._autosave.reopen_later)
            table.outbox.post(table._autosave.catch_up)
        table.flush()
        return table

    def view(self) -> TableView:
        """Never waits, and gives the very same object until something changes, so it can be polled."""
        return self._view

    @property
    def store_troubles(self) -> list[str]:
        """Sentences, whether or not their notes were dismissed."""
        return self._shown.troubles

    def snapshot(self) -> SavedGame:
        """The game in progress as it would be stored, for its `record` or a replay."""
        with self._lock:
            return replace(self._current.snapshot(), id=self._view.game_id)

    @overload
    def subscribe(self, listener: Callable[[Event], object]) -> Unsubscribe: ...
    @overload
    def subscribe(self, listener: Callable[[Kind], object], kind: type[Kind]) -> Unsubscribe: ...
    def subscribe(self, listener: Callable[[Any], object], kind: type = Event) -> Unsubscribe:
        """Calls `listener` with each event in order, on any thread. Returns the function that ends this.

        Another `kind` gives it each new `TableView`, each `Sighting` on the thread that called `step`, or each game
        that leaves the table as a `SavedGame`. A listener that raises is logged.
        """
        return self._listeners.add(listener, kind)

    def flush(self, timeout: float | None = None) -> bool:
        """Waits until every change so far is stored and told. False if the seconds ran out first."""
        self.outbox.drain()
        return self.outbox.wait(timeout)

    # The camera. Given a `feed`, a call does nothing once another source has taken that one's place.

    def connect(self, feed: Feed) -> Events:
        """Makes way for a source that is being opened."""

        def connect(current: CurrentGame) -> News:
            self._feed, self.latest = feed, None
            self.camera_log.interrupt()
            return current.lose_source(CameraState.OPENING)

        return self._change(connect)

    def follows(self, feed: Feed) -> bool:
        return feed is self._feed

    def step(self, frame: Frame | Outage | Sight, feed: Feed | None = None) -> Events:
        """Looks at the next frame and rules on it, in the caller's thread."""
        feed, began = feed or self._own_feed(), time.perf_counter()
        sight = feed.look(frame)
        sighting = Sighting(frame, sight) if isinstance(frame, Frame) else None

        def see(current: CurrentGame) -> News:
            if feed is not self._feed:
                return ()
            self.latest = sighting
            key, begun, news = current.key, current.match.begun, current.see(sight, live=feed.live)
            if sighting:
                self.camera_log.add(sighting, time.perf_counter() - began, key, begun=begun)
            else:
                self.camera_log.interrupt()
            return news

        events = self._change(see)
        if sighting and sighting is self.latest:
            self._listeners.tell(sighting)
        return events

    def see(self, sight: Sight) -> Events:
        """Takes what some other watcher saw. A sight with neither pose nor rows says the board is out of view."""
        return self._change(lambda current: current.see(sight, live=True))

    def hint_corners(self, points: Sequence[tuple[float, float]]) -> None:
        """Takes a player's word for the pixel centres of the corner spaces, in ring order."""
        self._own_feed().hint_corners(points)

    def reset_camera(self) -> None:
        """Drops the calibration, because another camera now feeds the same source."""
        self._own_feed().reset()

    def source_ended(
        self,
        *,
        ran_out: bool = False,
        trouble: str | None = None,
        remarks: Iterable[str] = (),
        feed: Feed | None = None,
    ) -> Events:
        """No more frames will come from this source. If it `ran_out`, changes that were waiting are ruled on."""

        def end(current: CurrentGame) -> News:
            # Stopping a source that has ended or failed leaves the table to be scored by touch.
            if feed not in (None, self._feed) and (self._feed or ran_out or trouble):
                return ()
            self._feed, self.latest = None, self.latest if ran_out else None
            self.outbox.post(self._autosave.catch_up)  # A last try for whatever the disk refused.
            self.camera_log.interrupt()
            camera = CameraState.FAILED if trouble else CameraState.ENDED if ran_out else CameraState.OFF
            return current.lose_source(camera, trouble, tuple(remarks))

        return self._change(end)

    @contextmanager
    def as_of(self, revision: int | None) -> Iterator[None]:
        """Within this, the players' commands are refused if the game has changed since the view with that revision."""
        token = _seen_revision.set(revision)
        try:
            yield
        finally:
            _seen_revision.reset(token)

    # The players. `third_side` is their yes to the question that a `ThirdSide` refusal asks.

    def play(self, move: Move, *, third_side: bool = False) -> Events:
        """Scores a move by touch. It may be out of turn, and raises no warning."""
        return self._do(do.Play(move, third_side))

    def jack(self, space: Space) -> Events:
        """The side to move takes this chip with a one-eyed Jack."""
        return self._do(do.Jack(space))

    def correct(self, space: Space, colour: Colour | None, *, third_side: bool = False) -> Events:
        """Says what is really on a space, None for open. The camera accepts that until a hand changes the space.

        A chip of the side to move counts as its move. Any other is entered where the turns were missing one.
        """
        return self._do(do.Correct(space, colour, third_side))

    def settle(self, space: Space, *, camera: bool, third_side: bool = False) -> Events:
        """Ends one of the view's `differs`, by taking the word of the `camera` or else that of the game."""
        return self._command(lambda current: current.settle(space, camera=camera, third_side=third_side))

    def settle_doubt(self, *, yes: bool) -> Events:
        """Answers the view's `doubt`."""
        return self._command(lambda current: current.settle_doubt(yes=yes))

    def move_chip(self, origin: Space, space: Space) -> Events:
        """The chip on `origin` was really played on `space`. Its move keeps its place."""
        return self._do(do.MoveChip(origin, space))

    def skip(self) -> Events:
        """Passes over the side whose turn it is."""
        return self._do(do.Skip())

    def pick(self, five: Iterable[Space]) -> Events:
        """Fixes which five of a longer run count."""
        return self.play(Pick(tuple(five)))

    def take_back(self, space: Space | None = None) -> Events:
        """Withdraws the chip just placed on `space`. Without one, the last removal was no Jack but a take-back."""
        return self._do(do.TakeBack(space))

    def edit(self, index: int, move: Move | None, *, third_side: bool = False) -> Events:
        """Replaces `view().moves[index]`, or deletes it with None. Later moves that become impossible are dropped."""
        return self._do(do.Edit(index, move, third_side))

    def undo(self) -> Events:
        """Takes back the last move, correction or penalty. The camera does not play it again."""
        return self._do(do.Undo())

    def redo(self) -> Events:
        return self._do(do.Redo())

    def forgot_draw(self, seat: int) -> Events:
        """The player in `seat`, from 0, plays on with one card fewer."""
        return self._do(do.ForgotDraw(seat))

    def table_talk(self, side: Colour) -> Events:
        """Each member of the team loses a card."""
        return self._do(do.TableTalk(side))

    def configure(self, settings: Settings) -> Events:
        """Changes names, teaching and the like in mid-game. Other sides need a new game once a move is made."""
        return self._do(do.Configure(settings))

    def dismiss(self, shown: Foul | str | GameSummary) -> Events:
        """Hides one of the view's `warnings` or `notes`, or its `swept` game."""

        def dismiss(current: CurrentGame) -> News:
            if isinstance(shown, Foul):
                return current.do(do.DismissFoul(shown.space))
            if isinstance(shown, GameSummary):
                current.swept = None
            else:
                self._notes.dismiss(shown)
            return ()

        return self._change(dismiss)

    def new_game(self, settings: Settings | None = None) -> Events:
        """Keeps the old game and starts another, from the board as it lies unless that shows a game just won."""
        return self._command(lambda current: current.new_game(settings))

    def rematch(self, settings: Settings | None = None) -> Events:
        """A new game on an empty board. A camera waits until the old chips are cleared."""
        return self._command(lambda current: current.rematch(settings))

    def resume(self, saved: SavedGame) -> Events:
        """Carries on a game from `Store.load`, unless it has changed since, and catches up with the board."""

        def resume(current: CurrentGame) -> News:
            if (known := self._view.history.find(saved.key)) and known != replace(saved.summary, id=known.id):
                raise Refused(STALE)
            self._autosave.start_from(saved)
            return current.take_over(saved)

        return self._command(resume)

    def save(self) -> Events:
        """Stores a game that has chips but no move yet. After its first move a game is stored without asking."""
        return self._change(lambda current: current.do(do.Keep()) if current.match.game.chips else ())

    def _own_feed(self) -> Feed:
        with self._lock:
            self._feed = self._feed or Feed()
            return self._feed

    def _do(self, command: do.Command) -> Events:
        return self._command(lambda current: current.do(command))

    def _command(self, work: Callable[[CurrentGame], News]) -> Events:
        def if_fresh(current: CurrentGame) -> News:
            if _seen_revision.get() not in (None, self._view.revision):
                raise Refused(STALE)
            _seen_revision.set(None)  # What follows in the same tap builds on this change.
            return work(current)

        return self._change(if_fresh)

    def _change(self, work: Callable[[CurrentGame], News] = lambda _: ()) -> Events:
        """The one way in which anything changes: the work, then a new view, the write to the store, and the news."""
        with self._lock:
            before, news = self._view, work(self._current)
            self._autosave.keep(self._current, [each for each in news if isinstance(each, SavedGame)])
            self._show()
            if self._listeners.want(Event):  # Trouble with the store is known before anyone can listen.
                news += tuple(Noted(self._current.time, note) for note in self._notes.take_untold())
            for each in news:
                self.outbox.post(partial(self._listeners.tell, each))
            changed = self._view is not before
        self.outbox.drain()
        if changed:
            self._listeners.tell(self._view)
        return tuple(each for each in news if isinstance(each, Event))

    def _show(self) -> None:
        old, autosave = self._shown, self._autosave
        new = _Shown(self._current.scene, autosave.history, autosave.troubles, self._notes.shown)
        if new != old:
            was, now = old.scene.match, new.scene.match
            moved = old.scene.key != new.scene.key or was.log is not now.log or was.settings != now.settings
            self._notes.review(now, new.troubles)
            self._shown = replace(new, notes=self._notes.shown)
            view = build_view(new.scene, new.history, self._notes.shown, self._view.revision + moved)
            self._view = self._view if view == self._view else view
