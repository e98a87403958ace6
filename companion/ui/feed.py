"""The source that the app follows: opened and analysed off the window's thread, and shown only as far as it may be."""

import threading
from collections.abc import Callable, Sequence

from companion.table import Pipeline, Table
from companion.ui import theme
from companion.ui.widgets.picture import Shot
from companion.ui.words import sentence
from vision.annotate import board_only
from vision.frames import Frame, FrameSource
from vision.reading import HIDDEN, Sight
from vision.sources import MediaError, Source

NO_BOARD = "No Sequence board found"
#: Pixels. No picture is shown much larger, and a larger one takes longer to hand to the graphics card.
_LONGEST = 960
_BLANK = round(255 * theme.PANEL[2]), round(255 * theme.PANEL[1]), round(255 * theme.PANEL[0])


class Feed:
    """Follows one source at a time. `on_change` and `on_frame` are called on any thread."""

    def __init__(self, on_change: Callable[[], object], on_frame: Callable[[], object]) -> None:
        self._on_change, self._on_frame = on_change, on_frame
        self._lock = threading.Lock()
        #: Stands for the source that is wanted, so that one which opens too late is closed again.
        self._wanted: object | None = None
        self.pipeline: Pipeline | None = None
        #: Why the source couldn't be opened or followed.
        self.trouble: str | None = None
        #: Whether the board has been found at this table. From then on, players may be holding cards around it.
        self.found = False
        self._changed: tuple[Frame, Sight] | None = None
        self._shown: tuple[Frame, Shot] | None = None

    @property
    def running(self) -> bool:
        """Whether a source is being opened or followed."""
        pipeline = self.pipeline
        return self._wanted is not None and not (pipeline and pipeline.finished.is_set())

    @property
    def live(self) -> bool:
        return self.running and (self.pipeline is None or self.pipeline.source.live)

    @property
    def is_borrowed(self) -> bool:
        """Whether the pipeline is somebody else's, as given to `look_in_on`."""
        return self.pipeline is not None and self.pipeline is self._wanted

    @property
    def remarks(self) -> list[str]:
        """What the source has to say once it has ended, such as that a video was cut off."""
        source = self.pipeline.source if self.pipeline else None
        return list(map(sentence, source.remarks)) if isinstance(source, Source) and not self.running else []

    @property
    def no_board(self) -> str | None:
        """Why no board was found, once a photo or a video has ended without one."""
        if self.pipeline is None or self.pipeline.source.live or self.running or self.found or self.trouble:
            return None
        advice = self.pipeline.latest[1].advice if self.pipeline.latest else ()
        reason = advice[0] if advice else ""
        return reason if NO_BOARD.lower() in reason.lower() else f"{NO_BOARD}. {reason}".strip()

    def follow(self, table: Table, open_source: Callable[[], FrameSource], *, pace: bool = True) -> None:
        """Returns at once, although a camera or a stream may take seconds to open."""
        self.stop()
        wanted = self._wanted = object()
        threading.Thread(target=self._open, args=(wanted, table, open_source, pace), name="feed", daemon=True).start()
        self._on_change()

    def look_in_on(self, pipeline: Pipeline) -> None:
        """Shows what somebody else's pipeline sees now. That one gives no word of its frames, so call this often."""
        if pipeline is not self.pipeline:
            self.pipeline = self._wanted = pipeline
            self._on_change()
        if latest := pipeline.latest:
            self._seen(*latest)

    def stop(self) -> None:
        with self._lock:
            pipeline, is_own = self.pipeline, not self.is_borrowed
            self.pipeline = self._wanted = None
        if pipeline and is_own:
            pipeline.stop()
        self.trouble, self._changed, self._shown = None, None, None
        self._on_change()

    def hint_corners(self, points: Sequence[tuple[float, float]]) -> None:
        if self.pipeline:
            self.pipeline.hint_corners(points)

    def whole_picture(self) -> Shot | None:
        latest = self.pipeline.latest if self.pipeline else None
        return Shot(latest[0].pixels) if latest else None

    def board_picture(self, *, newest: bool = False) -> Shot | None:
        """The board's part only. While the table is still it is the very same Shot, unless the `newest` is wanted."""
        latest = self.pipeline.latest if self.pipeline else None
        if latest is None or latest[1].pose is None:
            return None
        chosen = latest if newest and _steady(latest[1]) else self._changed
        if chosen is None or (pose := chosen[1].pose) is None:
            return None
        frame = chosen[0]
        if self._shown is None or self._shown[0] is not frame:
            self._shown = frame, Shot(*board_only(frame.pixels, pose, _LONGEST, _BLANK))
        return self._shown[1]

    def _open(self, wanted: object, table: Table, open_source: Callable[[], FrameSource], pace: bool) -> None:
        try:
            source = open_source()
        except MediaError as error:
            with self._lock:
                if wanted is self._wanted:
                    self._wanted, self.trouble = None, sentence(str(error))
        else:
            with self._lock:
                if wanted is self._wanted:
                    self.pipeline = Pipeline(source, table, pace=pace, on_frame=self._seen, on_end=self._ended)
                    self.pipeline.start()
                else:
                    source.close()
        self._on_change()

    def _seen(self, frame: Frame, sight: Sight) -> None:
        self.found |= sight.pose is not None
        before = self._changed[1] if self._changed else None
        if _steady(sight) and (before is None or sight.busy or before.busy or sight.rows != before.rows):
            self._changed = frame, sight
        self._on_frame()

    def _ended(self) -> None:
        if (pipeline := self.pipeline) and pipeline.error:
            self.trouble = sentence(str(pipeline.error) or type(pipeline.error).__name__)
        self._on_change()


def _steady(sight: Sight) -> bool:
    """While the tablet swings, the pose is out of date, and the board's part could show a hand of cards."""
    return sight.pose is not None and (sight.rows is None or any(set(row) != {HIDDEN} for row in sight.rows))
