"""What the presenter needs of the program that draws it."""

import logging
import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from calibration.pose import Pixels
from companion.answers import Parse, parse
from companion.hearing import Attention
from companion.presenter.blocks import Button, Notice
from companion.table import VideoKeeper

Result = TypeVar("Result")
#: Takes what a question may mean, or None if it couldn't be read.
Parsed = Callable[[Parse | None], object]


class Host:
    """As it stands, a device with a voice and no camera. The app and the page override what they have."""

    has_voice = True
    #: Whether it can take a spoken question, whether it can also wait for "Hey referee", and whether it is to.
    can_listen = can_wait_for_name = hands_free = False
    #: Where this program can keep games' videos.
    videos: VideoKeeper | None = None

    @property
    def videos_place(self) -> str:
        """Where players find the kept videos, as it follows "They are"."""
        return f"in {self.videos.folder}" if self.videos else ""

    @property
    def filming(self) -> bool:
        """Whether this device's camera is on, or being opened."""
        return False

    @property
    def camera_trouble(self) -> str | None:
        """Why this device's frames don't reach the table, where the table can't know."""
        return None

    @property
    def asking_for_camera(self) -> bool:
        """Whether the system's question about the camera is waiting for an answer."""
        return False

    def start_camera(self) -> None:
        """Opens the camera afresh: the front one if the preferences say so."""

    def stop_camera(self) -> None:
        """Leaves the game to be scored by touch, and forgets any trouble."""

    def listen(self, attention: Attention | None) -> None:
        """Has the microphone on, or off with None, and gives `Presenter.hear` the news. Called before each drawing."""

    def camera_buttons(self) -> Iterable[Button]:
        """More for the aiming screen."""
        return ()

    def camera_advice(self) -> Iterable[str]:
        """Sentences for the aiming screen."""
        return ()

    @property
    def can_speak(self) -> bool:
        """Whether a voice is there now. A browser's may come late."""
        return self.has_voice

    def facts(self) -> Iterable[tuple[str, str]]:
        """More for "This app" and its report: headings, each with sentences that hold no name and no path."""
        return ()

    def compress(self, pixels: Pixels, done: Callable[[bytes], object]) -> None:
        """Gives `done` the picture as a JPEG, or no bytes if it can't."""
        done(b"")

    def menu(self) -> Iterable[Button]:
        """More for the menu."""
        return ()

    def notices(self) -> Iterable[Notice]:
        """More for the game screen. One without buttons gets a button that dismisses it."""
        return ()

    @property
    def lookup_trouble(self) -> str:
        """What holds up `parse`, or makes it fail."""
        return ""

    def later(self, job: Callable[[], Result], done: Callable[[Result | None], object]) -> None:
        """Runs a slow job, on any thread. `done` gets None if it failed."""
        done(outcome_of(job))

    def parse(self, question: str, names: Sequence[str], done: Parsed) -> None:
        """Has the model read a question, on any thread or worker."""
        self.later(partial(parse, question, names), done)


def outcome_of(job: Callable[[], Result]) -> Result | None:
    """None if it failed. The log gets where, but not the error's message, which may quote a card in someone's hand."""
    try:
        return job()
    except Exception as error:
        where = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger(__name__).error("A look-up failed with %s.\n%s", type(error).__name__, where)
        return None
