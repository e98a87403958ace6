"""Follows the board from game to game: waits for a first reading, then has the rules weigh each change."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.game import SPACES, Chips, Colour, Space, board_of, chips_of
from companion.table.match.commands import Begin, CallFoul
from companion.table.match.events import Event, Started, letter
from companion.table.match.fouls import FoulCode
from companion.table.match.state import Match
from companion.table.match.transitions import UNTIMED, Outcome
from companion.table.tracking.changes import Changes
from companion.table.tracking.differences import Differences
from companion.table.tracking.evidence import Doubts, Evidence, Ruling
from companion.table.tracking.moves import doubt_the_turn
from companion.table.tracking.rules import first_ruling
from companion.table.tracking.sweep import is_ready_for_rematch
from companion.table.tracking.thresholds import (
    AIMING_WAIT,
    BLIND_TURNS,
    LONGEST_WAIT,
    NEARLY_READ,
    PATIENCE,
    START_SPACES,
    START_WAIT,
)
from vision.reading import HIDDEN, OPEN, STATES, Rows, Sight


class Phase(Enum):
    #: The board has yet to be read.
    WAITING = auto()
    #: The last game's chips must leave the board before this one can begin.
    CLEARING = auto()
    FOLLOWING = auto()
    #: The board has been cleared, and this game is over.
    SWEPT = auto()


@dataclass(frozen=True)
class Memory:
    """What the tracker needs to carry on after a restart."""

    #: What the camera had last settled on, which differs from the game where a player overruled it.
    seen: Rows | None = None
    #: Whether `seen` is the last game's board, which is to be cleared.
    clearing: bool = False
    #: The differences between camera and game that the players have settled in the game's favour.
    overruled: frozenset[Space] = frozenset()


class Tracker:
    """Holds no match: each call is given the present one, and returns the next."""

    def __init__(self, memory: Memory | None = None) -> None:
        self._camera = Changes()
        self._reset()
        if memory and (rows := memory.seen):
            self._camera.seen = {space: rows[space.row][space.column] for space in SPACES}
            self.phase = Phase.CLEARING if memory.clearing else Phase.FOLLOWING
            self._differences = Differences({space: self._camera.seen[space] for space in memory.overruled})

    @property
    def memory(self) -> Memory:
        if self.phase is Phase.WAITING:
            return Memory()
        return Memory(self._camera.seen_rows, self.phase is Phase.CLEARING, self._differences.overruled)

    @property
    def differing(self) -> dict[Space, Colour | None]:
        """What the camera steadily sees, wherever the game holds something else."""
        return self._differences.lasting

    def missed(self, match: Match) -> Colour | None:
        """The side whose move seems to be missing, and may lie on a space that can't be read."""
        log, excused = match.log, self._doubts.excused
        gaps = [gap for gap in log.gaps if log.entries[gap.index] in excused] if excused else []
        return gaps[-1].skipped[0] if gaps else None

    def look(self, match: Match, sight: Sight) -> Outcome:
        camera = self._camera
        if self.phase is not Phase.FOLLOWING and match.begun and (match.game.chips or match.log.entries):
            # Scored by touch until now, so the camera has only to catch up, and to overlook any old chips.
            if self.phase is Phase.WAITING:
                self._expect(match.game.chips)
            self.phase = Phase.FOLLOWING
        camera.update(sight)
        if len(camera.hidden) == len(SPACES):
            if self.phase is Phase.WAITING:  # What was read before may have been read with the grid astray.
                camera.restart(keep="")
                self._most_read = (0, camera.clock)
            return Outcome(match)
        if self.phase is Phase.WAITING:
            return self._begin(match, announce=True) if self._is_read(sight) else Outcome(match)
        if camera.blind_for >= BLIND_TURNS:
            match = self._adopt(doubt_the_turn(Ruling(match, self._doubts)))
        return self._rule(match)

    def finish(self, match: Match) -> Outcome:
        """The source has run out, so whatever was waiting is ruled on."""
        camera = self._camera
        if self.phase is Phase.WAITING and len(camera.hidden) < len(SPACES):
            return self._begin(match, announce=True)
        if self.phase is not Phase.FOLLOWING or camera.busy:
            return Outcome(match)
        camera.wait(PATIENCE)
        return self._rule(match)

    def lose_sight(self) -> None:
        self._camera.lose_sight()

    def next_game(self, match: Match, *, seeing: bool, old_chips: Chips | None = None) -> Outcome:
        """Turns to a new match. With `old_chips`, it begins only when the board is clear of the last game's."""
        was_read = self.phase is not Phase.WAITING
        self._reset()
        if old_chips and not (seeing and was_read):
            self._expect(old_chips)
        if old_chips is not None and (old_chips or was_read) and self._camera.shows_chips:
            self.phase = Phase.CLEARING
        elif seeing and was_read:
            return self._begin(match, announce=False)
        return Outcome(match)

    def overrule(self, space: Space, chip: Colour | None, *, for_good: bool = False) -> None:
        """A player has said what is on a space. `for_good`, a different reading of it is no longer pointed out."""
        if self.phase is Phase.FOLLOWING:
            self._camera.overrule(space, chip)
            if for_good:
                self._differences.overrule(space, self._camera.seen[space])

    def compare(self, match: Match) -> None:
        """Brings `differing` up to date."""
        if self.phase is Phase.FOLLOWING:
            self._differences.update(match.game, self._camera)

    def _reset(self) -> None:
        self.phase = Phase.WAITING
        self._doubts, self._differences = Doubts(), Differences()
        #: The most spaces that have been read while waiting to start, and since when.
        self._most_read = (0, self._camera.clock)
        self._news: tuple[Match, float] | None = None
        self._news_until = self._last_ruled = 0.0

    def _expect(self, chips: Chips) -> None:
        self._camera.expect({space: letter(chips.get(space)) for space in SPACES})

    def _is_read(self, sight: Sight) -> bool:
        """Whether the board has been read as far as it will be. A chip on an unread space can't be told for a move."""
        camera = self._camera
        read = len(SPACES) - sum(camera.reading(space) == HIDDEN for space in camera.hidden)
        if read > self._most_read[0]:
            self._most_read = (read, camera.clock)
        stalled = camera.clock - self._most_read[1] >= (START_WAIT if sight.whole else AIMING_WAIT)
        # An arm over a board that is all but read is making the first move, which must not become part of the start.
        first_move = sight.whole and sight.busy and read >= NEARLY_READ and len(camera.hidden) > len(SPACES) - read
        return read == len(SPACES) or first_move or (read >= START_SPACES and stalled)

    def _begin(self, match: Match, *, announce: bool) -> Outcome:
        """Takes the board as it lies now for the start."""
        camera = self._camera
        # After another game, the chips that were last seen on hidden spaces may be gone by now.
        camera.restart(keep=STATES if announce else OPEN)
        self.phase, chips = Phase.FOLLOWING, chips_of(camera.seen_rows)
        unread = [space for space in camera.hidden if camera.seen[space] == HIDDEN]
        started = Started(UNTIMED, tuple(board_of(chips, unread)))
        ruling = Ruling(match, Doubts(follows_a_game=not announce), (started,) if announce or chips else ())
        ruling = ruling.then(Begin(chips))
        for space in SPACES:
            if (chip := Colour.from_letter(camera.seen[space])) and space not in ruling.match.game.chips:
                code = FoulCode.CHIP_ON_CORNER if space.is_corner else FoulCode.COLOUR_NOT_IN_PLAY
                ruling = ruling.then(CallFoul(code, space, chip))
        return Outcome(self._adopt(ruling), _named("first_reading", ruling))

    def _rule(self, match: Match) -> Outcome:
        """Rules on every change whose evidence is in."""
        camera, events = self._camera, list[Event]()
        if self.phase is Phase.CLEARING:
            ready = self._has_news(match) and is_ready_for_rematch(camera)
            return self._begin(match, announce=False) if ready else Outcome(match)
        due = (camera.pending or camera.blinks or self._doubts.excused) and self._has_news(match)
        while due and (found := first_ruling(Evidence(Ruling(match, self._doubts), camera))):
            match, due = self._adopt(found[1]), not found[1].swept
            events += _named(*found)
        return Outcome(match, tuple(events))

    def _adopt(self, ruling: Ruling) -> Match:
        self._doubts = ruling.doubts
        for change in ruling.settled:
            self._camera.accept(change)
        for change in ruling.handless:
            change.touched = False
        if ruling.played:
            self._camera.blinks.clear()
        if ruling.swept:
            self.phase = Phase.SWEPT
        return ruling.match

    def _has_news(self, match: Match) -> bool:
        """False once board and game have been still for so long that another look would rule the same."""
        clock, news = self._camera.clock, (match, self._camera.stirred)
        if news != self._news:
            self._news, self._news_until = news, clock + LONGEST_WAIT
        elif self._last_ruled > self._news_until:
            return False
        self._last_ruled = clock
        return True


def unread(memory: Memory) -> list[Space]:
    """The spaces that have never been in view in this game."""
    rows = None if memory.clearing else memory.seen
    return [space for space in SPACES if rows[space.row][space.column] == HIDDEN] if rows else []


def _named(rule: str, ruling: Ruling) -> tuple[Event, ...]:
    return tuple(replace(event, rule=rule) for event in ruling.events)
