"""Follows the board from game to game: waits for a first reading, then has each batch of changes explained."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from calibration.pose import SIDE
from companion.game import SPACES, Chips, Colour, Space, board_of, chips_of
from companion.table.match.apply import apply
from companion.table.match.commands import Begin, CallFoul, Redo, Revise
from companion.table.match.events import Event, Noted, Started, Won, letter
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.state import Match
from companion.table.match.transitions import UNTIMED, Outcome
from companion.table.tracking.changes import Changes
from companion.table.tracking.differences import Difference, Differences
from companion.table.tracking.doubts import Doubt
from companion.table.tracking.narrator import Narrator
from companion.table.tracking.palette import Palette
from companion.table.tracking.story import Story, Why
from companion.table.tracking.sweep import is_cleared, went_with_the_rest
from vision.reading import HIDDEN, OPEN, STATES, Rows
from vision.sight import Sight

#: Spaces that must have been read to start, and for an arm's arrival to end the wait for the rest.
_ENOUGH_READ, _NEARLY_READ = 50, 85
#: Seconds without one more space being read, after which the rest is taken to be hidden for now.
#: The wait is longer while part of the board is outside the picture, as the tablet is probably being aimed.
_START_WAIT, _AIMING_WAIT = 1.0, 3.0
#: Seconds that are let pass at the end of a source, a few times over, so that every wait runs out.
_LAST_WAITS = (3.0, 3.0, 3.0, 3.0)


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

    #: The board that the game accounts for, which differs from it where a player overruled the camera.
    seen: Rows | None = None
    #: Whether `seen` is the last game's board, which is to be cleared.
    clearing: bool = False
    #: The differences between camera and game that the players have settled in the game's favour.
    overruled: frozenset[Space] = frozenset()


class Tracker:
    """Holds no match: each call is given the present one, and returns the next."""

    def __init__(self, memory: Memory | None = None, *, laying_out: bool = False) -> None:
        """When `laying_out`, chips that are missing at the first sight are still to be put on the board."""
        self._camera, self._palette = Changes(), Palette()
        #: The last game's chips, while they are being cleared.
        self._old: Chips = {}
        self._reset()
        self._laying_out = laying_out
        if memory and (rows := memory.seen):
            self._camera.rewind(dict(zip(SPACES, "".join(rows), strict=True)))
            self.phase = Phase.CLEARING if memory.clearing else Phase.FOLLOWING
            self._old = chips_of(rows)
            self._differences = Differences({space: self._camera.seen[space] for space in memory.overruled})

    @property
    def memory(self) -> Memory:
        if self.phase is Phase.WAITING:
            return Memory()
        letters = "".join((self._narrator.board if self._narrator else self._camera.seen).values())
        rows = tuple(letters[start : start + SIDE] for start in range(0, len(letters), SIDE))
        return Memory(rows, self.phase is Phase.CLEARING, self._differences.overruled)

    @property
    def differing(self) -> dict[Space, Difference]:
        """Where the camera steadily sees something other than the game holds."""
        return self._differences.lasting

    @property
    def doubt(self) -> Doubt | None:
        return self._narrator.doubt if self._narrator else None

    @property
    def missed(self) -> Colour | None:
        """The side whose move seems to be missing, and may lie on a space that can't be read."""
        debts = self._narrator.told.debts if self._narrator else ()
        return debts[-1].side if debts else None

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
        return self._follow(match)

    def finish(self, match: Match) -> Outcome:
        """The source has run out, so whatever was waiting is decided."""
        camera, events = self._camera, list[Event]()
        if self.phase is Phase.WAITING and len(camera.hidden) < len(SPACES):
            return self._begin(match, announce=True)
        for seconds in _LAST_WAITS:
            if self.phase is Phase.FOLLOWING and len(camera.hidden) < len(SPACES):
                camera.clock += seconds
                match, more = self._follow(match)
                events += more
        return Outcome(match, tuple(events))

    def lose_sight(self) -> None:
        self._camera.lose_sight()

    def next_game(self, match: Match, *, seeing: bool, old_chips: Chips | None = None) -> Outcome:
        """Turns to a new match. With `old_chips`, it begins only when the board is clear of the last game's."""
        was_read, camera = self.phase is not Phase.WAITING, self._camera
        self._reset()
        self._palette.next_game()
        if old_chips and not (seeing and was_read):
            self._expect(old_chips)
        self._old = {space: chip for space in SPACES if (chip := Colour.from_letter(camera.reading(space)))}
        if old_chips is not None and (old_chips or was_read) and self._old:
            self.phase = Phase.CLEARING
        elif seeing and was_read:
            return self._begin(match, announce=False)
        return Outcome(match)

    def overrule(self, match: Match, space: Space, *, for_good: bool = False) -> None:
        """A player has said that the match is right about a space. `for_good`, that is no longer questioned."""
        if self.phase is Phase.FOLLOWING:
            self._narrating(match).take_word(match, [space])
            if for_good:
                self._differences.overrule(space, self._camera.seen[space])

    def answer(self, match: Match, *, yes: bool) -> Outcome:
        """Settles the `doubt`."""
        return self._narrating(match).answer(match, yes=yes)

    def compare(self, match: Match) -> None:
        """Takes in what players have done to the match, and brings `differing` up to date."""
        if self.phase is Phase.FOLLOWING:
            narrator = self._narrating(match)
            self._differences.update(narrator.told, self._camera, mending=narrator.mending)

    def _reset(self) -> None:
        self.phase, self._laying_out = Phase.WAITING, False
        self._narrator: Narrator | None = None
        self._differences = Differences()
        #: The most spaces that have been read while waiting to start, and since when.
        self._most_read = (0, self._camera.clock)

    def _narrating(self, match: Match) -> Narrator:
        self._narrator = self._narrator or Narrator(match, self._camera)
        self._narrator.keep_up(match)
        return self._narrator

    def _expect(self, chips: Chips) -> None:
        self._camera.lose_sight()
        self._camera.restart(keep="")
        self._camera.rewind({space: letter(chips.get(space)) for space in SPACES})
        for space, chip in chips.items():
            self._camera.vouch(space, chip)

    def _is_read(self, sight: Sight) -> bool:
        """Whether the board has been read as far as it will be. A chip on an unread space can't be told for a move."""
        camera = self._camera
        read = len(SPACES) - sum(camera.reading(space) == HIDDEN for space in camera.hidden)
        if read > self._most_read[0]:
            self._most_read = (read, camera.clock)
        stalled = camera.clock - self._most_read[1] >= (_START_WAIT if sight.whole else _AIMING_WAIT)
        # An arm over a board that is all but read is making the first move, which must not become part of the start.
        first_move = sight.whole and sight.busy and read >= _NEARLY_READ and len(camera.hidden) > len(SPACES) - read
        return read == len(SPACES) or first_move or (read >= _ENOUGH_READ and stalled)

    def _begin(self, match: Match, *, announce: bool) -> Outcome:
        """Takes the board as it lies now for the start."""
        camera = self._camera
        # After another game, the chips that were last seen on hidden spaces may be gone by now.
        camera.restart(keep=STATES if announce else OPEN)
        self.phase = Phase.FOLLOWING
        lying = {space: chip for space, state in camera.seen.items() if (chip := Colour.from_letter(state))}
        chips = {space: chip for space, chip in lying.items() if not space.is_corner}
        board = board_of(chips, [space for space, state in camera.seen.items() if state == HIDDEN])
        match, scored = apply(match, Begin(chips))
        # The score is the most that fits, but a win that hangs on the unseen past is asked about, not announced.
        sure = (it for it in scored if not (isinstance(it, Won) and it.colour in match.game.could_be_fewer))
        events = [Started(UNTIMED, tuple(board)), *sure] if announce or chips else []
        for space in sorted(lying.keys() - match.game.chips.keys()):
            code = FoulCode.CHIP_ON_CORNER if space.is_corner else FoulCode.COLOUR_NOT_IN_PLAY
            match, warned = apply(match, CallFoul(Foul(code, space, lying[space])))
            events += warned
        return Outcome(match, tuple(replace(event, rule="first_reading") for event in events))

    def _follow(self, match: Match) -> Outcome:
        camera = self._camera
        if self.phase is Phase.CLEARING:
            camera.take()
            bare = not camera.pending and not any(map(Colour.from_letter, camera.seen.values()))
            ready = bare or is_cleared(self._old, camera, at_least=1)
            return self._begin(match, announce=False) if ready else Outcome(match)
        narrator = self._narrating(match)
        batch = [self._palette.recognise(change) for change in camera.take()]
        if self._laying_out and any(not change.arrives for change in batch):
            self._laying_out = False
            camera.restart(keep=STATES)
            return narrator.tell(match, narrator.begin(Story.of(match, camera.seen, Why.KNOCKED)))
        self._laying_out &= bool(camera.pending or not camera.hidden.keys().isdisjoint(match.game.chips)) and not batch
        if (batch or narrator.told.loose) and is_cleared(narrator.best.game.chips, camera, at_least=2):
            self.phase = Phase.SWEPT
            return self._swept(match, narrator.best)
        outcome = narrator.hear(match, batch)
        if outcome.match is not match:
            self._palette.learn(outcome.match.log)
        return outcome

    def _swept(self, match: Match, story: Story) -> Outcome:
        """The first chips to be picked off may have been taken for Jacks, and are given back to the game that ends."""
        undone = match.undone[-1].log.game if match.undone else match.game
        lying = undone.chips.keys() - match.game.chips.keys()
        if undone.winner and lying and all(went_with_the_rest(at, match.game.chips, self._camera) for at in lying):
            note = f"The winning chip was still on the board when it was cleared, so {undone.winner}'s win is kept."
            match, events = apply(match, Redo())
            return Outcome(match, (*events, Noted(UNTIMED, note)))
        entries, moves = list(match.log.entries), set(story.log.entries)
        while entries and entries[-1] not in moves and match.log.chip_taken(len(entries) - 1):
            entries.pop()
        match, events = apply(match, Revise(match.log.rescored(entries)))
        return Outcome(match, tuple(replace(event, rule="board_cleared") for event in events))


def unread(memory: Memory) -> list[Space]:
    """The spaces that have never been in view in this game."""
    rows = None if memory.clearing else memory.seen
    return [space for space in SPACES if rows[space.row][space.column] == HIDDEN] if rows else []
