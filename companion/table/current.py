"""The game that is on the table: its match and tracker, its timing, and the change to the next game."""

import time
from dataclasses import dataclass, field, replace

from companion.game import Colour, Space
from companion.table.match.apply import apply
from companion.table.match.commands import Begin, Command, Correct, Keep
from companion.table.match.events import Event, Placed, Removed, Swept
from companion.table.match.settings import Settings
from companion.table.match.state import Match
from companion.table.match.transitions import Outcome
from companion.table.storage.saved import GameSummary, SavedGame, new_key, now
from companion.table.tracking.outlook import Camera, Lookout
from companion.table.tracking.tracker import Memory, Phase, Tracker
from vision.reading import Sight

#: Seconds. A longer wait for a move is a break, and only this much of it counts as play.
LONGEST_TURN = 600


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


class CurrentGame:
    """Knows no locks, disks or listeners. What happens collects in `events` and `left`, for the table to pass on."""

    def __init__(self, settings: Settings) -> None:
        self.match, self.key, self.timing = Match.new(settings), new_key(), Timing()
        self.tracker, self.lookout = Tracker(), Lookout()
        #: The game that was last swept off the board.
        self.swept: GameSummary | None = None
        self.events: list[Event] = []
        self.left: list[SavedGame] = []
        #: The source's clock, which stamps the events.
        self.time = 0.0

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
            past=match.past,
            undone=match.undone,
            overruled=memory.overruled,
            clearing=memory.clearing,
            begun=match.begun,
            quarter_turns=self.lookout.outlook.quarter_turns,
            seconds=None if timing.seconds is None else round(timing.seconds),
            key=self.key,
        )

    def do(self, command: Command, *, for_good: bool = False) -> None:
        """Raises `Refused`. `for_good`, a correction also settles its difference from the camera."""
        before, outcome = self.match.game.chips, apply(self.match, command)
        if isinstance(command, Correct):
            self.tracker.overrule(command.space, command.colour, for_good=for_good)
            self.lookout.answer(command.space)
        self._take(outcome)
        for space, _ in before.items() ^ self.match.game.chips.items():
            self.lookout.answer(space)

    def see(self, sight: Sight, *, live: bool) -> None:
        self.time, missed = sight.time, self.tracker.missed(self.match)
        if event := self.lookout.look(sight, live=live):
            self.events.append(event)
        self._take(self.tracker.look(self.match, sight))
        if self.tracker.missed(self.match) not in (None, missed):  # It may lie where a player said nothing was.
            self.lookout.forget_answers()

    def lose_source(self, camera: Camera, trouble: str | None = None, remarks: tuple[str, ...] = ()) -> None:
        if camera is Camera.ENDED:
            self._take(self.tracker.finish(self.match))
        self.tracker.lose_sight()
        self.lookout.pause(camera, trouble, remarks)

    def rematch(self, settings: Settings) -> None:
        old_chips = self.match.game.chips
        self._leave(Match.new(settings))
        self._take(self.tracker.next_game(self.match, seeing=self._seeing, old_chips=old_chips))

    def start_as_it_lies(self, settings: Settings) -> None:
        """The camera tells how it lies, or else the game that is left does."""
        chips, seeing = self.match.game.chips, self._seeing
        self._leave(Match.new(settings))
        self._take(self.tracker.next_game(self.match, seeing=seeing))
        if chips and not seeing:
            self._take(apply(apply(self.match, Keep()).match, Begin(chips)))

    def resume(self, saved: SavedGame) -> None:
        match, memory = saved.match, Memory(saved.seen, saved.clearing, saved.overruled)
        if not match.begun:  # Whatever lay on the board is read again.
            match, memory = Match.new(saved.settings), memory if saved.clearing else Memory()
        if saved.key != self.key:
            self._leave(match)
        self.match, self.key, self.tracker = match, saved.key, Tracker(memory)
        self.timing = Timing(saved.started if match.begun else None, saved.seconds)
        self.lookout.turn(saved.quarter_turns)

    def is_unused_since(self, before: SavedGame) -> bool:
        """Whether nobody has played or been seated. Chips that the camera merely found can be read again."""
        then, match = before.settings, self.match
        same_seats = (then.players, then.everyone) == (match.settings.players, match.settings.everyone)
        return self.key == before.key and same_seats and not match.begun

    @property
    def same_players(self) -> Settings:
        """The settings for a next game, whose dealer is yet to be cut for."""
        return replace(self.match.settings, dealer=None)

    @property
    def appearance(self) -> object:
        """Equal for as long as a view of this game would be. It is quick enough for every frame."""
        match, tracker = self.match, self.tracker
        return match, tracker.memory, tracker.missed(match), self.differing, self.lookout.outlook, self.swept

    @property
    def differing(self) -> dict[Space, Colour | None]:
        """What the camera steadily sees, wherever the game holds something else."""
        outlook = self.lookout.outlook
        if outlook.camera not in (Camera.SEEING, Camera.ENDED):
            return {}
        return {space: chip for space, chip in self.tracker.differing.items() if space not in outlook.unreadable}

    @property
    def clearing(self) -> bool:
        return self.tracker.phase is Phase.CLEARING and self._seeing

    @property
    def started(self) -> bool:
        has_looked = self.lookout.outlook.camera in (Camera.SEEING, Camera.LOST, Camera.ENDED)
        return has_looked and self.tracker.phase is not Phase.WAITING

    @property
    def _seeing(self) -> bool:
        return self.lookout.outlook.camera is Camera.SEEING

    def _leave(self, match: Match) -> None:
        self.left.append(self.snapshot())
        self.match, self.key, self.timing, self.swept = match, new_key(), Timing(), None
        self.lookout.forget_answers()

    def _take(self, outcome: Outcome) -> None:
        match, timing = outcome.match, self.timing
        if any(isinstance(event, Placed | Removed) for event in outcome.events):
            timing.note_move(self.time)
        if match.begun and not timing.started:
            timing.started = now()
        self.match = match
        self.events += [replace(event, time=self.time) for event in outcome.events]
        self.tracker.compare(match)
        if self.tracker.phase is Phase.SWEPT:
            self.events.append(Swept(self.time, rule="board_cleared"))
            self.start_as_it_lies(self.same_players)
            self.swept = self.left[-1].summary
