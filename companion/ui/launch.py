"""Opens the app. Nothing here loads Kivy until the window is wanted."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion import device
from companion.ui.window import open_window
from vision.frames import FrameSource

if TYPE_CHECKING:
    from PIL.Image import Image

    from companion.ui.screens.home import HomeScreen


@dataclass(frozen=True)
class Outcome:
    """How things stood when the window closed."""

    picture: "Image | None"
    #: Why a photo or a video showed no board.
    no_board: str | None
    #: Why the source couldn't be followed.
    trouble: str | None


def launch(
    source: FrameSource | None = None,
    *,
    stored: bool = True,
    size: tuple[int, int] | None = None,
    for_picture: bool = False,
) -> Outcome:
    """Runs the app on `source`, or else on the device's camera, until it is closed. Raises `NoWindow`.

    With `for_picture`, it runs the source to its end as fast as it can, and returns a picture of the window.
    """
    open_window(size, hidden=for_picture)
    from companion.ui.app import CompanionApp

    def opening(home: "HomeScreen") -> None:
        if source is None:
            home.look_for_camera()
        else:
            home.open_source(source, stored=stored, pace=not for_picture)

    app = CompanionApp(opening, device.data_folder(), for_picture=for_picture)
    try:
        app.run()
    finally:
        app.on_stop()
    return Outcome(app.picture, app.no_board, app.trouble)
