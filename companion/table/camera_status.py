"""Follows whether the camera sees the board, and which spaces it can't read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.game import Space
from companion.table.match.events import Event, Found, Lost
from vision.advice import Obstacle
from vision.reading import HIDDEN, Cause
from vision.sight import Sight

#: Seconds for which a space must stay undecided in plain view, or unread for any other cause, before a tap is
#: asked for. A player's arm seldom rests for longer.
_UNCLEAR_WAIT, _UNREADABLE_WAIT = 2.0, 4.0


class CameraState(StrEnum):
    #: No source is running: the game is scored by touch.
    OFF = "off"
    #: A source has been asked for, and has given no frame yet.
    OPENING = "opening"
    SEARCHING = "searching"
    SEEING = "seeing"
    LOST = "lost"
    #: A video or a photo has run to its end.
    ENDED = "ended"
    #: The source couldn't be opened or followed. `CameraStatus.trouble` says why.
    FAILED = "failed"


@dataclass(frozen=True)
class CameraStatus:
    """How things stand with the camera."""

    state: CameraState = CameraState.OFF
    #: Sentences for the players, the most pressing first. After a file has ended, why it showed no board.
    advice: tuple[str, ...] = ()
    #: Clockwise quarter turns from row 1 on top to the way the real board lies.
    quarter_turns: int = 0
    #: The spaces that have been unread for a while, with the cause. Ask for a tap on them.
    unreadable: Mapping[Space, Cause] = field(default_factory=dict)
    #: False while the board is in view, but not all of it.
    whole: bool = True
    #: Whether the board has ever been found at this table. From then on, players may be holding cards around it.
    found: bool = False
    #: Whether the source is a camera or a stream, and no file.
    live: bool = False
    trouble: str | None = None
    #: What the source had to say at its end, such as that the video was cut off.
    remarks: tuple[str, ...] = ()

    @property
    def recorded(self) -> bool:
        """Whether the table follows a photo or a video, or has followed one to its end."""
        return not self.live and self.state not in (CameraState.OFF, CameraState.FAILED)

    @property
    def further_advice(self) -> tuple[str, ...]:
        """The advice that doesn't repeat what `unreadable` tells."""
        told = self.unreadable.values()
        return tuple(it for it in self.advice if not (isinstance(it, Obstacle) and it.cause in told))


class CameraMonitor:
    def __init__(self) -> None:
        self.status = CameraStatus()
        self._lost = False
        #: For each space that is unread for a known cause: since when, and the latest cause.
        self._unread: dict[Space, tuple[float, Cause]] = {}
        #: Unread spaces that a player has answered for. They are not asked about again until they have been read.
        self._answered: set[Space] = set()
        self._pose: object = None

    def look(self, sight: Sight, *, live: bool) -> Event | None:
        """Updates `status`, and returns the event if the board has left the view or come back."""
        before = self.status
        event: Event | None = None
        if sight.pose is None and sight.rows is None:
            if before.state is CameraState.SEEING:
                self._lost, event = True, Lost(sight.time)
            state = CameraState.LOST if self._lost else CameraState.SEARCHING
        elif before.state is not CameraState.SEEING and not "".join(sight.rows or ()).strip(HIDDEN):
            state = CameraState.LOST if self._lost else CameraState.SEARCHING
        else:
            state, event = CameraState.SEEING, Found(sight.time) if self._lost else None
            self._lost = False
        turns = sight.pose.quarter_turns if sight.pose and sight.pose is not self._pose else before.quarter_turns
        self._pose = sight.pose
        unreadable = self._unreadable(sight)
        whole, found = sight.whole or sight.pose is None, before.found or sight.pose is not None
        status = CameraStatus(state, sight.advice, turns, unreadable, whole, found, live)
        if status != before:
            self.status = status
        return event

    def answer(self, space: Space) -> None:
        self._answered.add(space)
        unreadable = {at: cause for at, cause in self.status.unreadable.items() if at != space}
        self.status = replace(self.status, unreadable=unreadable)

    def forget_answers(self) -> None:
        self._answered.clear()

    def turn(self, quarter_turns: int) -> None:
        """Takes the way that the board lay, until the camera shows it."""
        if self._pose is None:
            self.status = replace(self.status, quarter_turns=quarter_turns)

    def pause(self, state: CameraState, trouble: str | None = None, remarks: tuple[str, ...] = ()) -> None:
        """No frames are coming, for this reason."""
        before, self._pose = self.status, None
        self._unread.clear()
        self.status = CameraStatus(
            state,
            advice=before.advice if state is CameraState.ENDED and before.state is CameraState.SEARCHING else (),
            quarter_turns=before.quarter_turns,
            found=before.found,
            live=state is CameraState.OPENING or (before.live and state is not CameraState.OFF),
            trouble=trouble,
            remarks=remarks,
        )

    def _unreadable(self, sight: Sight) -> dict[Space, Cause]:
        rows, time = sight.rows, sight.time
        if rows is None:
            self._unread.clear()
            return {}
        self._answered = {space for space in self._answered if rows[space.row][space.column] == HIDDEN}
        # A hand that passes over the glare takes its cause away for a moment, but the space stays unread.
        unread = {space: known for space, known in self._unread.items() if rows[space.row][space.column] == HIDDEN}
        for at, cause in sight.unreadable.items():
            space = Space(*at)
            unread[space] = (min(unread[space][0], time) if space in unread else time, cause)
        self._unread = unread
        return {
            space: cause
            for space, (since, cause) in unread.items()
            if time - since >= (_UNCLEAR_WAIT if cause is Cause.UNCLEAR else _UNREADABLE_WAIT)
            if space not in self._answered and not space.is_corner
        }
