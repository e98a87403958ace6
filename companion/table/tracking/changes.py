"""From a stream of sights to the changes that await a ruling, each with what was seen of the hands around it."""

import math
from dataclasses import dataclass

from calibration.pose import SIDE
from companion.game import SPACES, Colour, Move, Space
from companion.table.match.log import Entry
from companion.table.tracking.thresholds import FINGERTIPS, LONG_COVER, PATIENCE, RESTING, SETTLING
from vision.reading import HIDDEN, OPEN, OTHER, Rows, Sight

_BLIND: Rows = (HIDDEN * SIDE,) * SIDE
_NEIGHBOURS = {space: [other for other in SPACES if space.distance(other) == 1] for space in SPACES}
#: In a blurred frame, a row of spaces between the fingers and the arm can pass for untouched.
_FINGERS_REACH = {space: {other for other in SPACES if space.distance(other) <= 2} for space in SPACES}
_OUTER = frozenset(space for space in SPACES if not {space.row, space.column}.isdisjoint((0, SIDE - 1)))


@dataclass(eq=False)
class Change:
    """A space that reads differently from when it was last ruled on. Times are on the tracker's clock."""

    space: Space
    was: str
    now: str
    #: When the space was last seen as it was. The change happened between this and `rested`.
    hidden: float
    rested: float
    noticed: float
    #: Whether a hand, or a loss of the view, could have caused it.
    touched: bool
    #: Whether the whole board was out of view meanwhile.
    blind: bool
    #: When the hands that were last over the board arrived.
    hands_came: float
    #: The first moment, once it was at rest, at which no hand moved.
    calm: float | None = None
    #: Whether the space was seen open between two chips.
    emptied: bool = False

    @property
    def chip(self) -> Colour | None:
        return Colour.from_letter(self.now)

    @property
    def covered(self) -> bool:
        """Whether it was out of sight for so long that little is known of how it came about."""
        return self.blind or self.noticed - self.hidden >= LONG_COVER

    @property
    def swapped(self) -> bool:
        """Whether one chip became another in one go, which is too quick for a Jack and another player's move."""
        return bool(self.chip and Colour.from_letter(self.was)) and not (self.emptied or self.covered)

    def entry(self, move: Move) -> Entry:
        return Entry(move, self.rested, doubtful=not self.touched, unseen=self.covered)

    def surely_before(self, other: "Change") -> bool:
        return self.noticed <= other.hidden


class Changes:
    """Remembers what the camera last settled on for each space, which after a correction differs from the game."""

    def __init__(self) -> None:
        #: Seconds. It follows the source's clock, but never runs back when the source changes.
        self.clock = 0.0
        #: The reading of each space when it was last ruled on; "?" if it has never been read.
        self.seen = dict.fromkeys(SPACES, HIDDEN)
        self.pending: dict[Space, Change] = {}
        #: Chips that were seen gone and then back before any ruling: a flip, or a Jack and a quick reply.
        self.blinks: dict[Space, Change] = {}
        #: When each space that can't be read now was last read.
        self.hidden = dict.fromkeys(SPACES, 0.0)
        #: When each space last came back into view, and when frames last paused for long enough to miss a hand.
        self._shown, self._paused = dict.fromkeys(SPACES, 0.0), 0.0
        #: Spaces that a player spoke for while the camera could not read them, until it has.
        self._vouched: set[Space] = set()
        self.busy = False
        #: In the frame in which the board comes back into view, the seconds for which it was gone.
        self.blind_for = 0.0
        #: When the rows, or whether hands are moving, last changed.
        self.stirred = 0.0
        self._rows, self._rows_changed = _BLIND, 0.0
        self._unsure: frozenset[tuple[int, int]] = frozenset()
        self._time: float | None = None
        self._touched: set[Space] = set(SPACES)
        self._blinded: set[Space] = set(SPACES)
        self._resting: set[Space] = set()
        self._hands_seen = False
        self._last_calm = self._hands_came = -math.inf

    def update(self, sight: Sight) -> None:
        earlier, was_busy = self.clock, self.busy
        self.clock += 0.0 if self._time is None else max(0.0, sight.time - self._time)
        if self.clock - earlier > FINGERTIPS:
            self._paused = self.clock
        self._time, self._unsure = sight.time, sight.unsure
        rows = tuple(row.replace(OTHER, HIDDEN) for row in sight.rows or _BLIND)
        blind = rows == _BLIND
        # Whatever has moved for this long without hiding a single space is no hand.
        clear = not self.hidden and rows == self._rows and self.clock - self._rows_changed >= SETTLING
        self.busy = blind or (sight.busy and not clear)
        if self.busy and not was_busy and not blind:
            self._hands_came = earlier
        self.blind_for = self.clock - self._rows_changed if self._rows == _BLIND and not blind else 0.0
        if rows != self._rows:
            self._read(rows, sight, earlier)
            self._rows, self._rows_changed, self.stirred = rows, self.clock, self.clock
        if self.busy != was_busy:
            self.stirred = self.clock
        if self.busy:
            if self.stirred == self.clock:
                # A hand hides more than one space. A lone one is just being read again.
                under_hand = [at for at in self.hidden if not self.hidden.keys().isdisjoint(_NEIGHBOURS[at])]
                self._touched.update(at for at in self.hidden if not _FINGERS_REACH[at].isdisjoint(under_hand))
                self._hands_seen |= bool(under_hand) and not blind
            if blind:
                self._blinded.update(SPACES)
                self._resting.clear()
            return
        self._last_calm = self.clock
        for change in self.pending.values():
            if change.calm is None:
                change.calm = self.clock
        if self.clock - self.stirred >= RESTING and len(self._resting) != len(self.hidden):
            self._resting = set(self.hidden)

    def wait(self, seconds: float) -> None:
        """Lets time pass as if the last sight had lasted."""
        self.clock += seconds

    @property
    def seen_rows(self) -> Rows:
        letters = "".join(map(self.seen.__getitem__, SPACES))
        return tuple(letters[start : start + SIDE] for start in range(0, len(letters), SIDE))

    @property
    def shows_chips(self) -> bool:
        return any(Colour.from_letter(self.reading(space)) for space in SPACES)

    def count(self, chip: Colour) -> int:
        """How many chips of a colour are on the board."""
        return sum(self.reading(space) == chip.letter for space in SPACES)

    def reading(self, space: Space) -> str:
        """The last state in which a space was read, ruled on or not."""
        return self.pending[space].now if space in self.pending else self.seen[space]

    def accept(self, change: Change) -> None:
        self.seen[change.space] = change.now
        self.pending.pop(change.space, None)

    def overrule(self, space: Space, chip: Colour | None) -> None:
        """A player has said what is on this space, so only a hand that comes after now can change it."""
        if space in self._unsure or self.reading(space) == HIDDEN:
            self.seen[space] = chip.letter if chip else OPEN
            self._vouched.add(space)
        else:
            self.seen[space] = self.reading(space)
        self.pending.pop(space, None)
        self.blinks.pop(space, None)
        self._touched.discard(space)

    def expect(self, seen: dict[Space, str]) -> None:
        """Takes these states as last seen, so that whatever is read differently from now on is a change."""
        self.seen = seen
        self.pending.clear()
        self.lose_sight()

    def lose_sight(self) -> None:
        self.update(Sight(self._time or 0.0))

    def restart(self, keep: str) -> None:
        """Takes what is in view as given, and of the rest those last readings that are among the states to `keep`."""
        kept = {space: self.reading(space) for space in self.hidden if self.reading(space) in keep}
        self.seen = {space: self._rows[space.row][space.column] for space in SPACES} | kept
        self._vouched.clear()
        self.pending.clear()
        self.blinks.clear()

    def is_settling(self, space: Space) -> bool:
        """Whether a space is hidden by something that will probably be gone in a moment."""
        return space in self.hidden and space not in self._resting and space not in self._unsure

    def may_be_reached(self, space: Space, since: float) -> bool:
        """Whether a hand may have come to a hidden space. To reach an inner patch, it must hide a space around it."""
        if not self._hands_seen or self._paused >= since:
            return True
        patch = [space]
        for inside in patch:
            if inside in _OUTER or any(self._shown[near] >= since for near in (inside, *_NEIGHBOURS[inside])):
                return True
            patch += [near for near in _NEIGHBOURS[inside] if near in self.hidden and near not in patch]
        return False

    def is_ripe(self, change: Change) -> bool:
        """Whether everything that the same hand did must be in view by now."""
        age = self.clock - change.noticed
        if age >= PATIENCE:
            return True
        if change.calm is None or (change.covered and age < SETTLING):
            return False
        if self.busy:
            return self.clock - change.calm >= SETTLING
        return self.clock - change.calm >= RESTING or not any(map(self.is_settling, self.hidden))

    def _read(self, rows: Rows, sight: Sight, earlier: float) -> None:
        for space in SPACES:
            state = rows[space.row][space.column]
            if state == self._rows[space.row][space.column]:
                continue
            if state == HIDDEN:
                self.hidden[space] = earlier
                continue
            hidden, self._shown[space] = self.hidden.pop(space, None), self.clock
            if space in self._vouched and space not in self._touched:
                self.seen[space] = state
            elif state != self.reading(space):
                # A source that shows no hands at all, such as a series of stills, is given the benefit of the doubt.
                touched = space in self._touched or not self._hands_seen or self._was_reached(space, hidden)
                rested = self.clock - max(0.0, sight.time - float(sight.since[space]))
                self._note(space, state, earlier if hidden is None else hidden, rested, touched)
            for marks in (self._touched, self._blinded, self._resting, self._vouched):
                marks.discard(space)

    def _was_reached(self, space: Space, hidden: float | None) -> bool:
        """Whether a hand came to an outer space from beside the board, where it hides no other."""
        return space in _OUTER and hidden is not None and self._last_calm <= hidden <= self.clock - FINGERTIPS

    def _note(self, space: Space, state: str, hidden: float, rested: float, touched: bool) -> None:
        first, rested = self.pending.pop(space, None), max(rested, hidden)
        blind = space in self._blinded
        change = Change(space, self.seen[space], state, hidden, rested, self.clock, touched, blind, self._hands_came)
        if self._last_calm > max(rested, self.clock - SETTLING):
            change.calm = self._last_calm
        if first:
            change.hidden, change.emptied = first.hidden, first.now == OPEN
            change.touched, change.blind = touched or first.touched, blind or first.blind
        if state != change.was:
            self.pending[space] = change
            self.blinks.pop(space, None)
        elif change.emptied and change.touched:
            self.blinks[space] = change
