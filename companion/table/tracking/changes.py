"""From a stream of sights to batches of changes, each with what was seen of the hand that made it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from calibration.pose import SIDE
from companion.game import SPACES, Colour, Space
from companion.table.match.events import letter
from companion.table.match.log import Glimpse
from vision.reading import HIDDEN, OPEN, OTHER, Cause, Rows
from vision.sight import Sight

# Times are in seconds.
_LONGEST_GAP = 0.6  # between frames, beyond which a hand may have come and gone
_ABSENCE = 2.0  # of the whole board, in which two quick moves could be made
_SLACK = 0.5  # by which an arm may show before the space that it reaches for is hidden
_LONG_COVER = 3.5  # out of sight, after which little is known of how a space came to change
_VISIT = 1.5  # within which the spaces that one arm hides go out of sight
#: For which a change waits for the rest of what the same hand did, or of what happened out of sight.
_GATHER, _GATHER_UNSEEN = 0.8, 2.0
_HANDLESS = 1.2  # for which a change must last that no hand made: glare and shadows pass, chips stay
_LONGEST_WAIT = 3.0  # for a batch, and for an arm to leave, however restless the table

_BLIND: Rows = (HIDDEN * SIDE,) * SIDE
_AROUND = {(at.row, at.column): [near for near in SPACES if at.distance(near) <= 1] for at in SPACES}


@dataclass(frozen=True, eq=False)
class Change(Glimpse):
    """A disc came to a space or left it, between `since` and `time`."""

    space: Space
    was: str
    now: str
    since: float
    #: No arm came near, though one would have been seen.
    handless: bool = False
    #: The space was out of sight for so long that nothing is known of the hand or the moment.
    unseen: bool = False
    #: That it `was` so is a player's word, and no hand was seen to change it since.
    vouched: bool = False
    #: The disc doesn't look like the other chips of its colour at this table.
    odd: bool = False
    #: The spaces that could not be read meanwhile, and when a hand could last have been at each.
    hidden: Mapping[Space, float] = field(default_factory=dict)

    @property
    def chip(self) -> Colour | None:
        return Colour.from_letter(self.now)

    @property
    def arrives(self) -> bool:
        return self.now != OPEN


class Changes:
    def __init__(self) -> None:
        #: Seconds. It follows the source's clock, but never runs back when the source changes.
        self.clock = 0.0
        #: Each space's state after the batches taken so far; "?" if it has never been read.
        self.seen = dict.fromkeys(SPACES, HIDDEN)
        self.pending: list[Change] = []
        #: The last change that was taken at each space.
        self.latest: dict[Space, Change] = {}
        #: When each space that can't be read now was last read.
        self.hidden = dict.fromkeys(SPACES, 0.0)
        #: When the board last came into view after an absence.
        self.came_back = -math.inf
        self._sight, self._rows, self._time = Sight(0.0), _BLIND, math.inf
        #: When the board was last in view, and when a hand could last have come unseen.
        self._in_view, self._unwatched = -math.inf, 0.0
        #: For each space, when an arm was last at it or beside it, and which.
        self._touched: dict[Space, tuple[float, int]] = {}
        #: When two arms were last at each space in quick succession, so that either may have changed it.
        self._shared: dict[Space, float] = {}
        #: For each recent arm, when it was last seen, and its seat.
        self._arms: dict[int, tuple[float, float | None]] = {}
        #: When a player spoke for a space that no hand has been to since.
        self._vouched: dict[Space, float] = {}

    def update(self, sight: Sight) -> None:
        earlier, rows = self.clock, sight.rows or _BLIND
        self.clock += max(0.0, sight.time - self._time)
        self._sight, self._time = sight, sight.time
        if rows != _BLIND:
            if self._rows == _BLIND or self.clock - earlier > _LONGEST_GAP:
                self._unwatched = self.clock
            if self.clock - self._in_view >= _ABSENCE:
                self.came_back = self.clock
            self._in_view = self.clock
        self._follow_arms(sight)
        if rows != self._rows:
            for space, before, state in zip(SPACES, "".join(self._rows), "".join(rows), strict=True):
                if state == HIDDEN != before:
                    self.hidden[space] = earlier
                elif state != before:
                    self._read(space, state, self.hidden.pop(space, earlier))
            self._rows = rows

    def take(self) -> list[Change]:
        """The changes that belong together, once all of them must be in view. Each is an arrival or a departure."""
        batch = self.pending
        if not batch or (self.clock - batch[0].time < _LONGEST_WAIT and not all(map(self._is_ripe, batch))):
            return []
        # A table that jumps can look like an arm at its edge.
        shaken = len({change.space for change in batch if change.handless}) > 1
        hidden = {space: self._reached(space) for space in self.hidden}
        self.pending, taken = [], list[Change]()
        for change in batch:
            shared = change.since <= self._shared.get(change.space, -math.inf) <= change.time
            seat = None if shared else self._arms.get(change.arm or 0, (0, None))[1]
            taken += _halves(replace(change, seat=seat, hidden=hidden, handless=change.handless or shaken))
            self.seen[change.space], self.latest[change.space] = change.now, taken[-1]
        return taken

    def age(self, change: Change) -> float:
        """Seconds since the hand that made a change has left."""
        left = self._arms.get(change.arm or 0, (change.time,))[0]
        return self.clock - min(max(left, change.time), change.time + _LONGEST_WAIT)

    def reading(self, space: Space) -> str:
        """The last state in which a space was read, taken or not."""
        return next((change.now for change in reversed(self.pending) if change.space == space), self.seen[space])

    def lose_sight(self) -> None:
        self.update(Sight(self._sight.time))
        self._in_view = -math.inf

    def vouch(self, space: Space, chip: Colour | None) -> None:
        """A player has said what is on this space, which stands for a reading while there is none."""
        self.seen[space] = letter(chip) if space in self.hidden else self.reading(space)
        self.pending = [change for change in self.pending if change.space != space]
        self._vouched[space] = self.clock

    def rewind(self, board: Mapping[Space, str]) -> None:
        """Takes these states as last seen. Whatever has been read differently is a change again."""
        for space, state in board.items():
            now, last = self.seen[space], self.latest.get(space)
            if last and last.now == now != state and (now != OTHER or state == OPEN):
                self.pending.insert(0, replace(last, was=state))
            self.seen[space] = state
        self.pending.sort(key=lambda change: change.time)

    def restart(self, keep: str) -> None:
        """Takes what is in view as given, and of the rest those last readings that are among the states to `keep`."""
        kept = {space: self.reading(space) for space in self.hidden if self.reading(space) in keep}
        self.seen = dict(zip(SPACES, "".join(self._rows), strict=True)) | kept
        self.pending, self.latest, self._vouched = [], {}, {}

    def _follow_arms(self, sight: Sight) -> None:
        for arm in sorted(sight.arms, key=lambda arm: arm.moving):
            if arm.number not in self._arms:
                self._arms = dict([*self._arms.items()][-16:])
            self._arms[arm.number], touch = (self.clock, arm.seat), (self.clock, arm.number)
            for space in {near for cell in arm.spaces for near in _AROUND[cell]}:
                if self._touched.get(space, (-math.inf,))[0] < self.clock - _SLACK:
                    self._touched[space] = touch
            for space in map(Space._make, arm.spaces):
                if space in self.hidden and self._touched[space][1] != arm.number and arm.moving:
                    self._shared[space] = self.clock
                self._touched[space] = touch

    def _reached(self, space: Space) -> float:
        """When a hand could last have been at a space."""
        if self._sight.unreadable.get(space) is Cause.OUT_OF_VIEW:
            return self.clock
        return max(self._unwatched, self._touched.get(space, (-math.inf,))[0])

    def _read(self, space: Space, now: str, since: float) -> None:
        touched, arm = self._touched.get(space, (-math.inf, None))
        unseen = self.clock - since >= _LONG_COVER or since <= self.came_back
        arm = arm if touched >= since - 2 * _SLACK and not unseen else None
        # A source that shows changes but never a hand, such as a series of stills, has the benefit of the doubt.
        handless = self._reached(space) < since - 2 * _SLACK and bool(self._arms or not self.latest)
        vouched = space in self._vouched and arm is None
        if self._vouched.get(space, math.inf) < self._reached(space):
            del self._vouched[space]
        if now == (was := self.reading(space)) or (now == OTHER and Colour.from_letter(was)):  # A chip turned over.
            return
        first = next((change for change in reversed(self.pending) if change.space == space), None)
        if first and (None in (arm, first.arm) or first.arm == arm):  # Only what a hand leaves behind counts.
            self.pending.remove(first)
            was, since, arm, handless = first.was, first.since, arm or first.arm, handless and first.handless
        if (was, now) == (HIDDEN, OPEN):
            self.seen[space] = OPEN
        elif now != was:
            read = Change(self.clock, arm, None, self._sight.tints.get(space), space, was, now, since)
            self.pending.append(replace(read, handless=handless, unseen=unseen, vouched=vouched))

    def _is_ripe(self, change: Change) -> bool:
        age = self.clock - change.time
        if change.handless or age >= (_GATHER_UNSEEN if change.unseen else _GATHER):
            return age >= _HANDLESS or not change.handless
        unread = (since for space, since in self.hidden.items() if space not in self._sight.unreadable)
        return not any(change.since - _VISIT <= since <= change.time for since in unread)


def _halves(change: Change) -> Iterator[Change]:
    if change.was not in (OPEN, HIDDEN) and change.arrives:
        yield replace(change, now=OPEN, tint=None)
        change = replace(change, was=OPEN)
    yield change
