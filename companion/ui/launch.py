"""Opens the app. Nothing here loads Kivy until the window is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion import device
from companion.ui.window import open_window
from vision.frames import FrameSource

if TYPE_CHECKING:
    from PIL.Image import Image

    from companion.ui.session import Session


@dataclass(frozen=True)
class Ending:
    """How things stood when the window closed."""

    picture: "Image | None"
    #: Why a photo or a video showed no board.
    no_board: str | None
    #: Why the source couldn't be followed.
    trouble: str | None


def launch(
    source: FrameSource | None = None,
    *,
    label: str = "",
    reopen: Callable[[], FrameSource] | None = None,
    stored: bool = True,
    size: tuple[int, int] | None = None,
    for_picture: bool = False,
) -> Ending:
    """Runs the app on `source`, or else on the device's camera, until it is closed. Raises `NoWindow`.

    `label` names a recording on the screen, and `reopen` gives a live source again after it has been stopped. With
    `for_picture`, it runs the source to its end as fast as it can, and returns a picture of the window.
    """
    open_window(size, hidden=for_picture)
    from companion.table import CameraState
    from companion.ui.app import CompanionApp

    def opening(session: "Session") -> None:
        if source is None:
            session.start()
        elif source.live:
            session.start_live(source, reopen, aim=not for_picture)
        else:
            session.play(source, label, kept=stored, pace=not for_picture)

    app = CompanionApp(opening, device.data_folder(), for_picture=for_picture)
    try:
        app.run()
    finally:
        app.on_stop()
    status, no_board = app.camera_status, None
    if status.state is CameraState.ENDED and not status.found:
        no_board = " ".join(["No Sequence board found.", *status.advice[:1]])
    return Ending(app.picture, no_board, status.trouble)
