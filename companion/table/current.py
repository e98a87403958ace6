"""The game that is on the table: its match and tracker, its timing, and the change to the next game.

Nothing else talks to the tracker.
"""

import time
from dataclasses import dataclass, field, replace

from companion.game import Chips, Colour, Space, chips_of
from companion.table.camera_status import CameraMonitor, CameraState, CameraStatus
from companion.table.match.apply import apply
from companion.table.match.commands import Begin, Command, Correct, Keep
from companion.table.match.events import Event, Placed, Removed, Swept
from companion.table.match.refusals import Refused
from companion.table.match.settings import Settings
from companion.table.match.state import Match
from companion.table.match.transitions import Outcome
from companion.table.storage.saved import GameSummary, SavedGame, new_key, now
from companion.table.tracking.differences import Difference
from companion.table.tracking.doubts import Doubt
from companion.table.tracking.tracker import Memory, Phase, Tracker, unread
from vision.sight import Sight

#: Seconds. A longer wait for a move is a break, and only this much of it counts as play.
LONGEST_TURN = 600

#: What a change gave, in order: its events, and the last state of any game that left the table.
News = tuple[Event | SavedGame, ...]


@dataclass
class Timing:
    started: str | None = None
    seconds: float | None = None
    #: The wall's clock and the source's at the last move.
    _moved: tuple[float, float] | None = field(default=None, init=False)

    def note_move(self, source_time: float) -> None:
        """A video may be followed faster than it was played, so the clock that has run further counts."""
        before, self._moved = self._moved, (time.time(), source_time)
        if before:
            waited = max(0.0, self._moved[0] - before[0], source_time - before[1])
            self.seconds = (self.seconds or 0.0) + min(waited, LONGEST_TURN)


@dataclass(frozen=True)
class TableState:
    """All that a view is made from. Making and comparing one is quick enough for every frame."""

    key: str
    match: Match
    seconds: float | None
    #: The spaces that have never been in view in this game.
    unread: tuple[Space, ...]
    missed: Colour | None
    differing: dict[Space, Difference]
    doubt: Doubt | None
    clearing: bool
    started: bool
    camera_status: CameraStatus
    swept: GameSummary | None


@dataclass(frozen=True)
class SavePoint:
    """Equal for as long as the stored game would be."""

    key: str
    settings: Settings
    #: None until the game has begun: chips that the camera merely found can be read again.
    match: Match | None
    memory: Memory


class CurrentGame:
    """Knows no locks, disks or listeners. Each change returns its news."""

    def __init__(self, settings: Settings) -> None:
        self.match, self.key, self.timing = Match.new(settings), new_key(), Timing()
        self.tracker, self.monitor = Tracker(), CameraMonitor()
        #: The game that was last swept off the board.
        self.swept: GameSummary | None = None
        #: The source's clock, which stamps the events.
        self.time = 0.0
        #: A match that was reopened, with the chips that the camera has yet to find of it.
        self._unconfirmed: tuple[Match, Chips] = self.match, {}

    def snapshot(self) -> SavedGame:
        match, memory, timing = self.match, self.tracker.memory, self.timing
        return SavedGame(
            id=None,
            started=timing.started or now(),
            settings=match.settings,
            game=match.game.copy(),
            penalties=match.log.penalties,
            fouls=match.called,
            standing=match.fouls,
            seen=memory.seen,
            turn_open=match.log.turn_open,
            guessed=match.log.guessed,
            past=match.past,
            undone=match.undone,
            overruled=memory.overruled,
            clearing=memory.clearing,
            begun=match.begun,
            quarter_turns=self.monitor.status.quarter_turns,
            seconds=None if timing.seconds is None else round(timing.seconds),
            key=self.key,
        )

    @property
    def save_point(self) -> SavePoint:
        match, memory = self.match, self.tracker.memory
        if match.begun:
            return SavePoint(self.key, match.settings, match, memory)
        return SavePoint(self.key, match.settings, None, Memory(clearing=memory.clearing))

    @property
    def scene(self) -> TableState:
        tracker, camera_status = self.tracker, self.monitor.status
        has_looked = camera_status.state in (CameraState.SEEING, CameraState.LOST, CameraState.ENDED)
        return TableState(
            key=self.key,
            match=self.match,
            seconds=self.timing.seconds,
            unread=tuple(unread(tracker.memory)),
            missed=tracker.missed,
            differing=self._differing,
            doubt=tracker.doubt,
            clearing=tracker.phase is Phase.CLEARING and self._seeing,
            started=has_looked and tracker.phase is not Phase.WAITING,
            camera_status=camera_status,
            swept=self.swept,
        )

    def do(self, command: Command, *, for_good: bool = False) -> News:
        """Raises `Refused`. `for_good`, a correction also settles its difference from the camera."""
        before, outcome = self.match.game.chips, apply(self.match, command)
        if isinstance(command, Correct):
            self.tracker.overrule(outcome.match, command.space, for_good=for_good)
            self.monitor.answer(command.space)
        news = self._take(outcome)
        for space, _ in before.items() ^ self.match.game.chips.items():
            self.monitor.answer(space)
        return news

    def settle(self, space: Space, *, camera: bool, third_side: bool) -> News:
        if space not in self._differing:
            raise Refused(f"The camera and the game no longer differ on {space.name}.")
        chip = self._differing[space].camera if camera else self.match.game.chips.get(space)
        return self.do(Correct(space, chip, third_side), for_good=True)

    def settle_doubt(self, *, yes: bool) -> News:
        if not self.tracker.doubt:
            raise Refused("That question has been settled already.")
        return self._take(self.tracker.answer(self.match, yes=yes))

    def see(self, sight: Sight, *, live: bool) -> News:
        self.time, missed = sight.time, self.tracker.missed
        event = self.monitor.look(sight, live=live)
        news = self._leave_if_elsewhere(sight) + self._take(self.tracker.look(self.match, sight))
        if self.tracker.missed not in (None, missed):  # It may lie where a player said nothing was.
            self.monitor.forget_answers()
        return (event, *news) if event else news

    def lose_source(self, camera: CameraState, trouble: str | None = None, remarks: tuple[str, ...] = ()) -> News:
        news = self._take(self.tracker.finish(self.match)) if camera is CameraState.ENDED else ()
        self.tracker.lose_sight()
        self.monitor.pause(camera, trouble, remarks)
        return news

    def new_game(self, settings: Settings | None = None) -> News:
        return self.rematch(settings) if self.match.game.winner else self._start_as_it_lies(settings)

    def rematch(self, settings: Settings | None = None) -> News:
        left = self._leave(settings)
        return left, *self._take(self.tracker.next_game(self.match, seeing=self._seeing, old_chips=left.game.chips))

    def take_over(self, saved: SavedGame) -> News:
        """Carries on a stored game, with the switches as they are now."""
        return self.resume(replace(saved, settings=saved.settings.switched_as(self.match.settings)), laying_out=True)

    def reopen(self, saved: SavedGame) -> None:
        """Takes up the game that was on the table when the app last closed. The board may be another by now."""
        self.resume(saved)
        seen = chips_of(saved.seen) if saved.seen else saved.game.chips
        self._unconfirmed = self.match, dict(saved.game.chips.items() & seen.items()) if saved.begun else {}

    def resume(self, saved: SavedGame, *, laying_out: bool = False) -> News:
        """When `laying_out`, a board that lacks its chips is waited for, and not taken for another game."""
        match, memory = saved.match, Memory(saved.seen, saved.clearing, saved.overruled)
        if not match.begun:  # Whatever lay on the board is read again.
            match, memory = Match.new(saved.settings), memory if saved.clearing else Memory()
        news = (self._leave(),) if saved.key != self.key else ()
        self.match, self.key, self.tracker = match, saved.key, Tracker(memory, laying_out=laying_out)
        self.timing = Timing(saved.started if match.begun else None, saved.seconds)
        self.monitor.turn(saved.quarter_turns)
        return news

    @property
    def _differing(self) -> dict[Space, Difference]:
        camera_status = self.monitor.status
        if camera_status.state not in (CameraState.SEEING, CameraState.ENDED):
            return {}
        return {space: each for space, each in self.tracker.differing.items() if space not in camera_status.unreadable}

    @property
    def _seeing(self) -> bool:
        return self.monitor.status.state is CameraState.SEEING

    def _leave_if_elsewhere(self, sight: Sight) -> News:
        """A board without most of a reopened game's chips is another game's, and holds no move of this one."""
        match, chips = self._unconfirmed
        if not (chips and sight.rows and match.game is self.match.game):
            return ()
        read = ((sight.rows[at.row][at.column], chip.letter) for at, chip in chips.items())
        found = [state == chip for state, chip in read if state != "?"]
        if 2 * sum(found) >= len(chips):
            self._unconfirmed = match, {}
        if 2 * found.count(False) <= len(chips):
            return ()
        left, self.tracker = self._leave(), Tracker()
        self.swept = left.summary
        return Swept(self.time, rule="board_cleared"), left

    def _start_as_it_lies(self, settings: Settings | None = None) -> News:
        """The camera tells how it lies, or else the game that is left does."""
        left = self._leave(settings)
        news = self._take(self.tracker.next_game(self.match, seeing=self._seeing))
        if left.game.chips and not self._seeing:
            news += self._take(apply(apply(self.match, Keep()).match, Begin(left.game.chips)))
        return left, *news

    def _leave(self, settings: Settings | None = None) -> SavedGame:
        """Turns to a new game, for the same players unless there are `settings`. Returns the one that is left."""
        left = self.snapshot()
        self.match = Match.new(settings or replace(left.settings, dealer=None))
        self.key, self.timing, self.swept = new_key(), Timing(), None
        self.monitor.forget_answers()
        return left

    def _take(self, outcome: Outcome) -> News:
        match, timing = outcome.match, self.timing
        if any(isinstance(event, Placed | Removed) for event in outcome.events):
            timing.note_move(self.time)
        if match.begun and not timing.started:
            timing.started = now()
        self.match = match
        news: News = tuple(replace(event, time=self.time) for event in outcome.events)
        self.tracker.compare(match)
        if self.tracker.phase is Phase.SWEPT:
            swept = self.snapshot().summary
            news += (Swept(self.time, rule="board_cleared"), *self._start_as_it_lies())
            self.swept = swept
        return news
