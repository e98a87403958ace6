"""Decides which spaces to read, and when a space's state can be believed: it is proven, and clear of hands."""

from collections.abc import Callable

import numpy as np

from calibration.pose import SIDE, Floats
from vision.chips import EVERY_SPACE, SURE, Likelihoods
from vision.evidence import Evidence
from vision.exposure import LongExposure
from vision.following import View
from vision.glance import SPACES, Flags
from vision.hands import HANDS, Hands
from vision.motion import Motion, as_cells, nearby
from vision.patches import Indices
from vision.reading import HIDDEN, STATES
from vision.sight import Arm, Cell
from vision.tints import Tint

_HIDDEN = STATES.index(HIDDEN)

# Times are in seconds.
_RETRY, _SLOW_RETRY = 0.4, 2.5  # between readings of a space that was just disturbed, and of one long unread
_UNREAD_AFTER = 1.5  # still and unread, before a space is reported
_AUDIT_EVERY, _AUDITED = 1.0, 3  # so many spaces are read again, in turn, in case a change was too faint for a glance

_REFRESHED = 3  # faintly altered spaces read in one frame, which bounds what drifting light costs
_PLAUSIBLE = 0.3  # probability of the known state that is enough to keep it where nothing has come between
_RECOGNISED = 0.5  # support that is enough for the state that a space had before


class Settler:
    """All arrays hold a value for each space, row by row."""

    def __init__(self, view: View, time: float) -> None:
        count = SIDE * SIDE
        self._motion, self._evidence, self._exposure = Motion(view.glance, time), Evidence(), LongExposure()
        self._hands, self._readable = Hands(self._motion), view.readable
        #: The last state that was believed, and whether it is believed now.
        self._known = np.full(count, _HIDDEN)
        self._believed = np.zeros(count, bool)
        self._believed_at = np.full(count, time, float)
        #: Whether the space's background is its look in the known state, which then needs no reading to be told.
        self._familiar = np.zeros(count, bool)
        #: What the latest reading said: nothing to be seen, a hand, or another state that awaits its proof.
        self._read_at = np.full(count, -np.inf)
        self._hidden, self._handled, self._confirming = np.zeros((3, count), bool)
        #: The spaces that took on a new look on the word of one reading, and are owed a second.
        self._unchecked = np.zeros(count, bool)
        self._audit_at, self._audits = time + _AUDIT_EVERY, 0
        self._interrupted = False
        #: The colour of each disc when it was proven. A change makes a new mapping, so that a sight can keep one.
        self.tints: dict[Cell, Tint] = {}

    @property
    def states(self) -> Indices:
        return np.where(self._believed, self._known, _HIDDEN)

    @property
    def _moved_at(self) -> Floats:
        return self._motion.moved_at[SPACES]

    @property
    def stirred_at(self) -> float:
        """When anything last moved on the board or beside it."""
        return float(self._motion.moved_at.max())

    def busy(self, time: float) -> bool:
        """Whether a hand is at work, or what it left is still being read."""
        open_question = ~self._believed & self._readable
        waiting = (self._read_at <= self._moved_at) | self._confirming
        hands = self._handled & (time - self._moved_at < HANDS.rests)
        return bool(((waiting | hands) & open_question).any())

    def unread(self, time: float) -> Flags:
        """The spaces that can't be told, though nothing has moved there for a while."""
        still = time - np.maximum(self._moved_at, self._believed_at) >= _UNREAD_AFTER
        return np.asarray(~self._believed & (still | ~self._readable))

    def arms(self, view: View, time: float) -> tuple[Arm, ...]:
        return self._hands.follow(self._handled & ~self._believed, view.pose, time)

    def interrupt(self, time: float) -> None:
        """The board was out of sight, so anything may have happened to any space."""
        self._motion.moved_at[:] = time
        self._believed[:], self._interrupted = False, True
        self._evidence.forget(~self._believed)

    def look(self, view: View, time: float, judge_spaces: Callable[[Indices, LongExposure], Likelihoods]) -> None:
        motion, reframed = self._motion, (view.readable != self._readable).any()
        self._familiar &= view.readable
        self._readable = view.readable
        if view.uncorrected:
            motion.rebase(view.uncorrected, view.glance)
        motion.notice(view.glance, view.readable, time)
        if reframed or self._interrupted:
            # A background that was never seen properly would make an arm of all that has come into view.
            motion.accept(~as_cells(self._familiar | self._believed))
            self._interrupted = False
        moved = self._moved_at == time
        self._evidence.forget(moved)
        self._exposure.forget(moved | self._believed | view.jumped)
        self._confirming &= ~moved
        self._believed &= view.readable & ~motion.intruded[SPACES]
        # Most spaces that an arm passes over are just as they were, which takes no network to see.
        as_before = self._familiar & ~motion.altered[SPACES] & ~motion.blank
        self._believe(as_before & view.readable & ~self._confirming, time)
        if motion.soft:
            return
        if (due := self._due(time)).any():
            self._weigh(due, judge_spaces(EVERY_SPACE[due], self._exposure), time)
        if (scenery := motion.scenery(time) & ~as_cells(self._believed)).any():
            motion.accept(scenery)
            self._familiar &= ~scenery[SPACES]

    def _believe(self, spaces: Flags, time: float) -> None:
        self._believed |= spaces
        self._believed_at[self._believed] = time
        for flags in (self._hidden, self._handled, self._confirming):
            flags &= ~spaces

    def _due(self, time: float) -> Flags:
        motion, unread = self._motion, time - self._read_at
        due = np.zeros_like(self._believed)
        if not self._believed.all() or self._confirming.any():
            stirred_at = nearby(np.where(motion.intruded, motion.moved_at, -np.inf))
            under_arm = self._hands.crowded
            stirred_at = np.maximum(stirred_at, np.where(motion.intruded[SPACES], self._moved_at, -np.inf))
            at_rest = np.where(under_arm, time - stirred_at >= HANDS.passes, self._moved_at < time)
            news = self._confirming | (self._read_at <= nearby(motion.moved_at))
            lately = time - np.maximum(self._moved_at, self._believed_at) < HANDS.mistaken
            # Something small that has just arrived is most likely a chip, so each frame's evidence is wanted.
            arrived = motion.intruded[SPACES] & ~under_arm & (time - self._moved_at < HANDS.rests)
            retry = arrived | (unread >= np.where(lately & (~self._hidden | ~under_arm), _RETRY, _SLOW_RETRY))
            # Whatever never rests is still read now and then, so that no space is shut out for good.
            overdue = np.minimum(unread, time - self._believed_at) >= _SLOW_RETRY
            due = (~self._believed | self._confirming) & ((at_rest & (news | retry)) | overdue)
        # A chip comes with a hand, so a space that has altered without one is in no hurry.
        stale = (motion.altered[SPACES] & (unread >= _SLOW_RETRY)) | (motion.blank & (unread >= 2 * _SLOW_RETRY))
        stale |= self._unchecked & (unread >= _RETRY)
        altered = np.flatnonzero(self._believed & stale)
        altered = altered[~self._hands.crowded[altered]] if len(altered) else altered
        due[altered[np.argsort(-unread[altered])[:_REFRESHED]]] = True
        if time >= self._audit_at:
            audited = (self._audits * _AUDITED + np.arange(_AUDITED)) % len(due)
            due[audited] |= self._believed[audited]
            self._audit_at, self._audits = time + _AUDIT_EVERY, self._audits + 1
        return np.asarray(due & self._readable)

    def _weigh(self, asked: Flags, likelihoods: Likelihoods, time: float) -> None:
        motion = self._motion
        odds, handled = np.zeros((len(asked), len(STATES))), np.zeros(len(asked))
        odds[asked], handled[asked] = likelihoods.odds, likelihoods.handled
        state = odds.argmax(axis=1)
        self._read_at[asked] = time
        self._hidden[asked] = state[asked] == _HIDDEN
        was_read = self._known != _HIDDEN
        self._handled[asked] = self._hands.at(handled, self._hidden & ~self._familiar, was_read, time)[asked]
        # Only a chip's colour is worth averaging for. Fingers or the bare card would leave their ghost on it.
        self._exposure.forget(asked & ((odds[:, 1:_HIDDEN].sum(axis=1) < SURE) | (handled > HANDS.likely)))
        self._evidence.add(asked, likelihoods.odds)
        support = self._evidence.support(state)

        as_known = odds[EVERY_SPACE, self._known]
        kept = asked & self._believed & (as_known >= _PLAUSIBLE) & ((state == self._known) | (support == 0))
        told = asked & (state != _HIDDEN) & (support > 0)
        back = told & (state == self._known) & (support >= _RECOGNISED)
        new = told & (state != self._known)
        covered = (self._hidden | self._handled) & self._readable
        unexplained = covered | ((self._read_at <= self._moved_at) & self._readable)
        held = new & (self._handled | self._hands.amid(unexplained, covered & was_read, time))
        self._evidence.forget(held)
        proven = new & ~held & (support >= 1)

        # A space that looks as it did is upset only by proof. One that looks different is in doubt until it is told.
        upset = (support >= 1) & (state != self._known)
        doubted = asked & ~kept & ~back & (motion.altered[SPACES] | upset)
        self._believed &= ~doubted
        self._familiar &= ~(doubted & ~motion.altered[SPACES])
        contested = self._believed & ~kept & (support > 0)
        self._confirming[asked] = ((told & ~held) | contested)[asked]
        self._known[proven] = state[proven]
        if proven.any():
            read = zip(EVERY_SPACE[proven].tolist(), likelihoods.tints[proven[asked]].round(1).tolist(), strict=True)
            tints = self.tints | {divmod(space, SIDE): (a, b, c) for space, (a, b, c) in read}
            self.tints = {cell: tint for cell, tint in tints.items() if any(tint)}
        settled = kept | back | proven
        clear = settled & ~self._handled
        self._unchecked[asked] = (clear & ~proven & motion.intruded[SPACES])[asked]
        motion.accept(as_cells(clear))
        self._familiar |= clear
        self._believe(clear | kept, time)
