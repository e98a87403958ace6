"""Decides when each space's state can be believed: it is still, sure and clear of hands. Spaces are judged apart."""

from collections.abc import Callable

import cv2
import numpy as np

from calibration.pose import CORNERS, SIDE, Floats
from vision.chips import EVERY_SPACE, SURE, Looks
from vision.glance import Flags, Glance
from vision.patches import Indices
from vision.reading import HIDDEN, OPEN, STATES

_OPEN, _HIDDEN = STATES.index(OPEN), STATES.index(HIDDEN)
_CORNER = np.isin(EVERY_SPACE, [row * SIDE + column for column, row in CORNERS.values()])

# Times are in seconds.
_REST = 0.12  # without movement before a space is read, and between two readings of it
_RESTLESS = 1.5  # of unending movement, as under a hand-held camera, after which a space is read anyway
_RETRY = 0.5  # between readings of a space that is restless, or in view but not yet believed
_SLOW_RETRY = 3.0  # the same, once it has been still for _MISTAKEN
_ARM_AT_REST = 2.0  # after which a still hand is resting, and no longer in the middle of a move
_MISTAKEN = 6.0  # after which a perfectly still "hand" that hides nothing is part of the table
_UNSURE_AFTER = 1.5  # in plain view and undecided, before the players are asked
_AUDIT_EVERY, _AUDITED = 1.0, 4  # so many spaces are read again, in turn, in case a change was too faint for a glance

_CERTAIN = 0.97  # probability at which two agreeing readings make a change
_READINGS, _DOUBTFUL_READINGS, _RESTLESS_READINGS = 2, 5, 3
_SURROUNDED = 5  # covered neighbours; an arm that only lies beside a space covers three or four
_HANDLED = 0.3  # probability of a hand at a space above which its chip may be held rather than placed
_PLAINLY_HANDLED = 0.9  # the same, which fingers on a chip exceed and the table beside the board seldom does
_NO_HAND = 0.03  # the same, below which nothing beside the space looks like a hand any more


def _nearby(values: Floats) -> Floats:
    """The greatest value among each space and its eight neighbours."""
    return np.asarray(cv2.dilate(values.reshape(SIDE, SIDE), np.ones((3, 3), np.uint8)), np.float64).ravel()


def _count_nearby(flags: Flags) -> Floats:
    grid = flags.reshape(SIDE, SIDE).astype(np.float64)
    counts = cv2.boxFilter(grid, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(counts, np.float64).ravel()


class Settler:
    """All arrays hold a value for each space, row by row."""

    def __init__(self, glance: Glance, time: float) -> None:
        count = SIDE * SIDE
        #: The last state that was believed, and whether it is believed now.
        self._known = np.full(count, _HIDDEN)
        self._believed = np.zeros(count, bool)
        self._known_look, self._resting_look = glance.copy(), glance.copy()
        self._moved_at = np.full(count, time)
        self._disturbed_at = np.full(count, time)
        self._read_at = np.full(count, -np.inf)
        #: What the latest readings said, how many in a row said it, and whether that is a change awaiting more.
        self._seen = np.full(count, _HIDDEN)
        self._streak = np.zeros(count, int)
        self._confirming = np.zeros(count, bool)
        self._handled = np.zeros(count, bool)
        self._hand_like = np.zeros(count, bool)
        self._undecided = np.zeros(count, bool)
        self._readable = np.ones(count, bool)
        self._audit_at, self._audits = time + _AUDIT_EVERY, 0
        self.since = np.full(count, time)

    @property
    def states(self) -> Indices:
        return np.where(self._believed, self._known, _HIDDEN)

    @property
    def sees_anything(self) -> bool:
        return bool(self._believed.any())

    def busy(self, time: float) -> bool:
        waiting = (self._read_at <= self._moved_at) | self._confirming
        hands = self._handled & (time - self._moved_at < _ARM_AT_REST)
        return bool(((waiting | hands) & ~self._believed & self._readable).any())

    def unsure(self, time: float) -> Flags:
        """The still spaces that can't be told. One or two hidden on their own are a chip between them, not an arm."""
        unread = ~self._believed & self._readable
        if not unread.any():
            return unread
        lone = (self._seen == _HIDDEN) & ~self._handled & (_count_nearby(unread) <= 2)
        return np.asarray((self._undecided | lone) & unread & (time - self._moved_at >= _UNSURE_AFTER))

    def start_over(self, glance: Glance, readable: Flags, time: float) -> None:
        """The board has a new pose. Every space is read again, and what was known makes that quick."""
        self._resting_look, self._readable = glance.copy(), readable
        self._disturb(np.ones_like(readable), time)

    def notice(self, glance: Glance, time: float) -> None:
        moved = glance.differs_from(self._resting_look)
        if moved.any():
            self._resting_look.adopt(glance, moved)
            self._disturb(moved, time)

    def _disturb(self, spaces: Flags, time: float) -> None:
        was_calm = self._believed | ((time - self._moved_at > _RETRY) & ~self._confirming)
        self._disturbed_at[spaces & was_calm] = time
        self._streak[spaces & (time - self._disturbed_at < _RESTLESS)] = 0
        self._moved_at[spaces] = time
        self._believed &= ~spaces

    def due(self, time: float) -> Flags:
        """The spaces to read in this frame."""
        due = np.zeros_like(self._believed)
        if not self._believed.all():
            still, unread = time - self._moved_at >= _REST, time - self._read_at
            round_about = _nearby(self._moved_at)
            fresh = (self._read_at < self._moved_at + _REST) & still
            calm = time - round_about >= _REST
            again = calm & (self._confirming | (self._read_at < round_about + _REST)) & (unread >= _REST)
            restless = ~calm & (time - self._disturbed_at >= _RESTLESS) & (~still | (self._seen != _HIDDEN))
            pause = np.where(time - round_about > _MISTAKEN + _RETRY, _SLOW_RETRY, _RETRY)
            retry = (restless | (calm & ((self._seen != _HIDDEN) | self._undecided))) & (unread >= pause)
            due = ~self._believed & (fresh | again | retry)
        if time >= self._audit_at:
            due[(self._audits * _AUDITED + np.arange(_AUDITED)) % len(due)] = True
        return np.asarray(due & self._readable)

    def read(self, due: Flags, glance: Glance, time: float, look_at: Callable[[Indices], Looks]) -> None:
        if time >= self._audit_at:
            self._audit_at, self._audits = time + _AUDIT_EVERY, self._audits + 1
        # Most spaces that an arm passes over are just as they were, which takes no network to see.
        as_before = due & ~self._believed & ~self._confirming & (self._known != _HIDDEN)
        as_before &= ~glance.differs_from(self._known_look)
        self._read_at[due] = time
        self._believe(as_before)
        self._handled &= ~as_before
        asked = due & ~as_before
        if asked.any():
            self._weigh(asked, look_at(EVERY_SPACE[asked]), glance, time)

    def _believe(self, spaces: Flags) -> None:
        self._believed |= spaces
        self._confirming &= ~spaces
        self._undecided &= ~spaces

    def _hands(self, asked: Flags, handled: Floats, rested: Floats) -> Flags:
        """Where a hand is. Bare wood beside the board can pass for one, but it never moves and hides nothing."""
        hides_nothing = _count_nearby(~self._believed & self._readable & (self._seen == _HIDDEN)) == 0
        patience = np.where((self._known == _HIDDEN) | (handled < _PLAINLY_HANDLED), _RETRY, _MISTAKEN)
        mistaken = asked & (handled > _HANDLED) & hides_nothing & (rested >= patience)
        self._hand_like = mistaken | (self._hand_like & ~(asked & (handled < _NO_HAND)))
        return np.asarray(~mistaken & (handled > np.where(self._hand_like, _CERTAIN, _HANDLED)))

    def _cover(self, time: float) -> tuple[Flags, Flags]:
        """The spaces in the midst of something that covers the board, and those beside a part of it that still moves.

        A dot on a sleeve or a painted nail can pass for a chip, but the rest of the arm lies round it.
        """
        covered = ~self._believed & ((self._seen == _HIDDEN) | self._handled) & ~self._undecided & self._readable
        covered &= np.isfinite(self._read_at)
        moving = covered & (time - self._moved_at < _ARM_AT_REST)
        return _count_nearby(covered) >= _SURROUNDED, (_count_nearby(moving) > 0) & (self._known != _HIDDEN)

    def _weigh(self, asked: Flags, looks: Looks, glance: Glance, time: float) -> None:
        likeliest, confidence, handled = np.full(len(asked), _HIDDEN), np.zeros(len(asked)), np.zeros(len(asked))
        handled[asked] = looks.handled
        likeliest[asked], confidence[asked] = looks.odds.argmax(axis=1), looks.odds.max(axis=1)
        certain = confidence >= _CERTAIN
        asked = asked & ~(self._believed & ~certain)  # only a certain audit upsets a space that looks unchanged
        # A white-faced chip looks much like the roundel printed on a corner.
        sure = np.where(_CORNER & (likeliest != _OPEN), certain, confidence >= SURE)
        seen = np.where(sure, likeliest, _HIDDEN)
        self._streak[asked] = np.where(seen == self._seen, self._streak + 1, 1)[asked]
        self._seen[asked] = seen[asked]

        rested = time - _nearby(self._moved_at)
        hand = self._hands(asked, handled, rested)
        self._handled[asked] = hand[asked]
        self._undecided[asked] = (~sure & ~hand & (likeliest != _HIDDEN))[asked]

        unchanged = asked & (seen != _HIDDEN) & (seen == self._known)
        surrounded, beside_hand = self._cover(time)
        changing = asked & (seen != _HIDDEN) & ~unchanged & ~hand & ~surrounded
        calm = rested >= _REST
        self._streak[asked & (hand | ~(calm | (time - self._disturbed_at >= _RESTLESS)))] = 0
        needed = np.where(certain, np.where(calm, _READINGS, _RESTLESS_READINGS), _DOUBTFUL_READINGS)
        changed = changing & (self._streak >= needed) & ~beside_hand
        self._believed &= ~(asked & ~unchanged & (seen != _HIDDEN))
        self._confirming[asked] = changing[asked]
        self._known[changed], self.since[changed] = seen[changed], self._moved_at[changed]
        self._known_look.adopt(glance, (unchanged & ~hand) | changed)
        self._believe(unchanged | changed)
