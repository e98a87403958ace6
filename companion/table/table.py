"""The table: the one object that screens, servers and commands talk to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Self

from companion.game import Colour, Move, Pick, Space
from companion.table.archive import Archive
from companion.table.feed import Feed
from companion.table.match import commands as do
from companion.table.match.events import Event
from companion.table.match.fouls import Foul
from companion.table.match.refusals import Refused
from companion.table.match.settings import Settings
from companion.table.outbox import Listeners
from companion.table.publisher import Publisher
from companion.table.storage.saved import GameSummary, SavedGame
from companion.table.storage.store import Store
from companion.table.tracking.outlook import Camera
from companion.table.view import TableView
from vision.frames import Frame, Outage
from vision.reading import Sight

Unsubscribe = Callable[[], None]


class Table:
    """One game in progress, and the next when the board is cleared. Every method is safe from any thread.

    What players can't do raises `Refused` and changes nothing. With a `store`, each change is on the disk before
    its events are told; trouble with the store becomes a note and never stops the game. A call does all that before
    it returns, unless the table works in the `background`: then only the view has changed, and a thread does the rest.
    """

    def __init__(
        self, settings: Settings | None = None, store: Store | None = None, *, background: bool = False
    ) -> None:
        self.store = store
        #: The newest frame with what was seen in it. None before the first, and during an outage.
        self.latest: tuple[Frame, Sight] | None = None
        self._publisher = Publisher(settings or Settings(), store, background=background)
        self._lock, self._changing = self._publisher.lock, self._publisher.changing
        self._feed: Feed | None = None
        self._frame_watchers = Listeners[[Frame, Sight]]()
        self.archive = Archive(self._publisher)

    @classmethod
    def resuming(cls, store: Store, settings: Settings | None = None, *, background: bool = False) -> Self:
        """A table as the store last knew it. With `settings`, they are taken unless a game is unfinished.

        If the store can't be read, the table starts empty. It takes up the game later, unless it is in use by then.
        """
        find = store.unfinished if settings else store.last_table
        saved = None if store.outage else find()
        unread = store.outage is not None
        table = cls(None if saved else settings, store, background=background)
        if saved:
            table._publisher.take_up(saved)
        elif unread:
            table._publisher.take_up_later(store, find)
        table.flush()
        return table

    # Showing and telling. Each listener is called on any thread, outside every lock. One that raises is logged.

    def view(self) -> TableView:
        """Never waits, and gives the very same object until something changes, so it can be polled."""
        return self._publisher.view

    def snapshot(self) -> SavedGame:
        """The game in progress as it would be stored, for its `record` or a replay."""
        with self._lock:
            return replace(self._publisher.current.snapshot(), id=self.view().game_id)

    def subscribe(self, listener: Callable[[Event], object]) -> Unsubscribe:
        """Calls `listener` with each event, in order. Returns the function that ends this."""
        return self._publisher.listeners.add(listener)

    def watch(self, watcher: Callable[[TableView], object]) -> Unsubscribe:
        """Calls `watcher` with the newest view whenever that has changed."""
        return self._publisher.watchers.add(watcher)

    def watch_frames(self, watcher: Callable[[Frame, Sight], object]) -> Unsubscribe:
        """Calls `watcher` with each frame once it has been ruled on, on the thread that called `step`."""
        return self._frame_watchers.add(watcher)

    def watch_games(self, watcher: Callable[[SavedGame], object]) -> Unsubscribe:
        """Calls `watcher` with each game's final state as the table leaves it for another."""
        return self._publisher.game_watchers.add(watcher)

    def flush(self, timeout: float | None = None) -> bool:
        """Waits until every change so far is stored and told. False if the seconds ran out first."""
        self._publisher.outbox.drain()
        return self._publisher.outbox.wait(timeout)

    # The camera. Given a `feed`, a call does nothing once another source has taken that one's place.

    def connect(self, feed: Feed) -> None:
        """Makes way for a source that is being opened."""
        with self._changing() as current:
            if not feed.ended:
                self._switch_feed(feed)
                current.lose_source(Camera.OPENING)

    def step(self, frame: Frame | Outage, feed: Feed | None = None) -> Sight:
        """Looks at the next frame and rules on it, in the caller's thread."""
        with self._lock:
            feed = feed or self._own_feed()
        sight = feed.look(frame)
        with self._changing() as current:
            if feed is not self._feed:
                return sight
            self.latest = (frame, sight) if isinstance(frame, Frame) else None
            current.see(sight, live=feed.live)
        if isinstance(frame, Frame):
            self._frame_watchers.tell(frame, sight)
        return sight

    def see(self, sight: Sight) -> None:
        """Takes what some other watcher saw. A sight with neither pose nor rows says the board is out of view."""
        with self._changing() as current:
            current.see(sight, live=True)

    def hint_corners(self, points: Sequence[tuple[float, float]]) -> None:
        """Takes a player's word for the pixel centres of the corner spaces, in ring order."""
        with self._lock:
            self._own_feed().hint_corners(points)

    def reset_camera(self) -> None:
        """Drops the calibration, because another camera now feeds the same source."""
        with self._lock:
            self._own_feed().reset()

    def source_ended(
        self,
        *,
        ran_out: bool = False,
        trouble: str | None = None,
        remarks: Iterable[str] = (),
        feed: Feed | None = None,
    ) -> None:
        """No more frames will come from this source. If it `ran_out`, changes that were waiting are ruled on."""
        with self._changing() as current:
            if feed:
                feed.ended = True
            # Stopping a source that has ended or failed leaves the table to be scored by touch.
            if feed in (None, self._feed) or not (self._feed or ran_out or trouble):
                self._switch_feed(None, keep_picture=ran_out)
                camera = Camera.FAILED if trouble else Camera.ENDED if ran_out else Camera.OFF
                current.lose_source(camera, trouble, tuple(remarks))
                self._publisher.store_soon()  # A last try for whatever the disk refused.

    # The players. `third_side` is their yes to the question that a `ThirdSide` refusal asks.

    def play(self, move: Move, *, third_side: bool = False) -> None:
        """Scores a move by touch. It may be out of turn, and raises no warning."""
        self._do(do.Play(move, third_side))

    def jack(self, space: Space) -> None:
        """The side to move takes this chip with a one-eyed Jack."""
        self._do(do.Jack(space))

    def correct(self, space: Space, colour: Colour | None, *, third_side: bool = False) -> None:
        """Says what is really on a space, None for open. The camera accepts that until a hand changes the space.

        A chip of the side to move counts as its move. Any other is entered where the turns were missing one.
        """
        self._do(do.Correct(space, colour, third_side))

    def settle(self, space: Space, *, camera: bool, third_side: bool = False) -> None:
        """Ends one of the view's `differs`, by taking the word of the `camera` or else that of the game."""
        with self._changing() as current:
            if space not in current.differing:
                raise Refused(f"The camera and the game no longer differ on {space.name}.")
            chip = current.differing[space] if camera else current.match.game.chips.get(space)
            current.do(do.Correct(space, chip, third_side), for_good=True)

    def skip(self) -> None:
        """Passes over the side whose turn it is."""
        self._do(do.Skip())

    def pick(self, five: Iterable[Space]) -> None:
        """Fixes which five of a longer run count."""
        self.play(Pick(tuple(five)))

    def take_back(self, space: Space | None = None) -> None:
        """Withdraws the chip just placed on `space`. Without one, the last removal was no Jack but a take-back."""
        self._do(do.TakeBack(space))

    def edit(self, index: int, move: Move | None, *, third_side: bool = False) -> None:
        """Replaces `view().moves[index]`, or deletes it with None. Later moves that become impossible are dropped."""
        self._do(do.Edit(index, move, third_side))

    def undo(self) -> None:
        """Takes back the last move, correction or penalty. The camera does not play it again."""
        self._do(do.Undo())

    def redo(self) -> None:
        self._do(do.Redo())

    def forgot_draw(self, seat: int) -> None:
        """The player in `seat`, from 0, plays on with one card fewer."""
        self._do(do.ForgotDraw(seat))

    def table_talk(self, side: Colour) -> None:
        """Each member of the team loses a card."""
        self._do(do.TableTalk(side))

    def configure(self, settings: Settings) -> None:
        """Changes names, teaching and the like in mid-game. Other sides need a new game once a move is made."""
        self._do(do.Configure(settings))

    def dismiss(self, shown: Foul | str | GameSummary) -> None:
        """Hides one of the view's `warnings` or `notes`, or its `swept` game."""
        with self._changing() as current:
            if isinstance(shown, GameSummary):
                current.swept = None
            elif isinstance(shown, Foul):
                current.do(do.DismissFoul(shown.space))
            else:
                self._publisher.notes.dismiss(shown)

    def new_game(self, settings: Settings | None = None) -> None:
        """Keeps the old game and starts another, from the board as it lies unless that shows a game just won."""
        with self._changing() as current:
            start = current.rematch if current.match.game.winner else current.start_as_it_lies
            start(settings or current.same_players)

    def rematch(self, settings: Settings | None = None) -> None:
        """A new game on an empty board. A camera waits until the old chips are cleared."""
        with self._changing() as current:
            current.rematch(settings or current.same_players)

    def resume(self, saved: SavedGame) -> None:
        """Carries on a game from `Store.unfinished` or `Store.load`, and catches up with the board."""
        with self._changing() as current:
            current.resume(saved)

    def save(self) -> None:
        """Stores a game that has chips but no move yet. After its first move a game is stored without asking."""
        with self._changing() as current:
            if current.match.game.chips:
                current.do(do.Keep())

    def _own_feed(self) -> Feed:
        self._feed = self._feed or Feed()
        return self._feed

    def _switch_feed(self, feed: Feed | None, *, keep_picture: bool = False) -> None:
        if self._feed:
            self._feed.ended = True
        self._feed, self.latest = feed, self.latest if keep_picture else None

    def _do(self, command: do.Command) -> None:
        with self._changing() as current:
            current.do(command)
