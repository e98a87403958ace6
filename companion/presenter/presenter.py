"""One device's view of a table: which screen it is on, and what it still has to say."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from calibration.pose import Pixels
from companion.hearing import Heard
from companion.presenter.announcer import Announcer
from companion.presenter.asking import Owner
from companion.presenter.blocks import Screen, controls
from companion.presenter.commentary import Commentary
from companion.presenter.cues import Chime, Cue, Say, Toast
from companion.presenter.host import Host
from companion.presenter.inputs import given_to
from companion.presenter.lesson import LessonPage
from companion.presenter.listening import Listening
from companion.presenter.page import Page
from companion.presenter.pages.aiming import AimingPage, is_good
from companion.presenter.pages.game import GamePage
from companion.presenter.picture import Picturing
from companion.presenter.preferences import Preferences, PreferencesFile
from companion.table import Event, Refused, StoreError, Table, TableView

Result = TypeVar("Result")

#: Seconds after which an event is no longer news: the device was asleep, and shouldn't cheer when it wakes.
OLD_NEWS = 30.0


class Presenter:
    """Safe from any thread. `on_change` is called on any thread when there may be something new to draw.

    A device that is not `in_charge` is somebody's phone: it is offered nothing that changes the game.
    """

    def __init__(
        self,
        table: Table,
        preferences: PreferencesFile,
        host: Host,
        *,
        in_charge: bool = True,
        on_change: Callable[[], object] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.table, self.host, self.in_charge, self.clock = table, host, in_charge, clock
        self.preferences_file = preferences
        #: Whose phone this is, once it has been told.
        self.owner: Owner | None = None
        #: The sentences of this device's own notices that have been read.
        self.dismissed: set[str] = set()
        #: The step of the lesson that is open, from which a page that is reloaded goes on.
        self.lesson_step: int | None = None
        #: When a control was last used, on `clock`.
        self.touched = clock()
        self.picturing = Picturing(table)
        self._on_change = on_change
        self._lock = threading.RLock()
        self._pages: list[Page] = [GamePage(self)]
        self._announcer = Announcer(table.view())
        self.commentary, self.listening = Commentary(table.view()), Listening(self)
        self._cues: list[Cue] = []
        #: Work from other threads, to be done before the next drawing.
        self._inbox: deque[Callable[[], object]] = deque()
        self._wake_at: float | None = None
        self._drawn: Screen | None = None
        self._subscriptions = [table.subscribe(self._hear), table.subscribe(lambda _: on_change(), TableView)]

    def screen(self) -> Screen:
        with self._lock:
            self._catch_up()
            revision, screen = self.table.view().revision, self.page.screen()
            self._drawn = replace(screen, foot=(*self.listening.blocks(), *screen.foot), revision=revision)
            return self._drawn

    def cues(self) -> list[Cue]:
        """Each is given once. Speech waits while somebody is speaking to the app."""
        with self._lock:
            self._catch_up()
            cues, waiting = self._cues, self.listening.spoken_to
            self._cues = [cue for cue in cues if waiting and isinstance(cue, Say)]
            return [cue for cue in cues if cue not in self._cues]

    @property
    def wake_in(self) -> float | None:
        """Seconds after which the screen changes by itself, as of the last drawing."""
        return None if self._wake_at is None else max(0.0, self._wake_at - self.clock())

    def picture(self) -> Pixels | None:
        """What may be shown of the camera's newest frame."""
        return self.picturing.pixels() if self.in_charge else None

    def act(self, key: str, value: object = None, tapped: Screen | None = None) -> bool:
        """Uses a control of the `tapped` screen, or else of the last that was drawn. Returns whether it was done.

        A control that has gone does nothing, and a command is refused if the screen showed a game that has changed.
        Raises `ValueError` for a `value` that the control can't have given.
        """
        with self._lock:
            self.touched, tapped = self.clock(), tapped or self._drawn
            screen = self.screen()
            control = next((each for each in controls(screen) if each.key == key), None)
            with self.table.as_of(tapped.revision if tapped and tapped != screen else screen.revision):
                done = bool(control and control.do and self._attempt(partial(control.do, *given_to(control, value))))
            self._drawn = None  # A second tap before the next drawing builds on this one.
        self._on_change()
        return done

    def hear(self, heard: Heard) -> None:
        """Takes the news from the microphone that `Host.listen` has turned on."""
        with self._lock:
            self._catch_up()
            self._attempt(partial(self.listening.take, heard))
        self._on_change()

    def back(self) -> bool:
        """Closes the screen on top, unless that asks first. False at the game, which has none under it."""
        with self._lock:
            self.touched = self.clock()
            if len(self._pages) == 1:
                return False
            self._pages[-1].go_back()
        return True

    def aim(self) -> None:
        """For a camera that has just started: shows how to stand it, unless it stands well or the players are busy."""
        with self._lock:
            if len(self._pages) == 1 and not is_good(self.table.view()):
                self.open(AimingPage(self, opening=True))

    def go_on_with_lesson(self, step: int) -> None:
        self.open(LessonPage(self, step))

    def close(self) -> None:
        for end in self._subscriptions:
            end()

    # What pages use.

    @property
    def page(self) -> Page:
        """The one on top."""
        return self._pages[-1]

    @property
    def preferences(self) -> Preferences:
        return self.preferences_file.chosen

    def prefer(self, **changes: Any) -> None:
        if not self.preferences_file.change(**changes):
            self.cue(Toast("This setting can't be stored, so it lasts until the app is closed."))

    def open(self, page: Page) -> None:
        with self._lock:
            self._pages[-1].leave()
            self._pages.append(page)
        self._on_change()

    def shows(self, page: Page) -> bool:
        """Whether it is open, if only under another."""
        return page in self._pages

    def dismiss(self, page: Page) -> None:
        """Closes a page and those over it."""
        with self._lock:
            while page in self._pages[1:]:
                self._pages.pop().leave()
        self._on_change()

    def return_to(self, page: Page | None = None) -> None:
        """Closes all that is over `page`, or over the game."""
        with self._lock:
            above = self._pages[(self._pages.index(page) if page in self._pages else 0) + 1 :]
            if above:
                self.dismiss(above[0])

    def cue(self, cue: Cue) -> None:
        if isinstance(cue, Say | Chime) and (self.preferences.muted or not self.in_charge):
            return
        if isinstance(cue, Chime) and not self.preferences.sounds:
            return
        with self._lock:
            self._cues.append(cue)
        self._on_change()

    def say(self, text: str) -> None:
        if text:
            self.cue(Say(text))

    def listen(self) -> None:
        """Takes one spoken request, which needs no "Hey referee"."""
        self.listening.invite()

    def soon(self, work: Callable[[], object]) -> None:
        """Has `work` done before the next drawing. It never waits, so any thread may call it."""
        self._inbox.append(work)
        self._on_change()

    def when_done(self, future: Future[Result], then: Callable[[Result], object] = lambda _: None) -> None:
        """Goes on with what the archive gives, or tells why it failed."""
        future.add_done_callback(lambda _: self.soon(lambda: then(future.result())))

    def _hear(self, event: Event) -> None:
        heard = self.clock()

        def announce() -> None:
            if self.clock() - heard < OLD_NEWS:
                view, chosen = self.table.view(), self.preferences
                quiet = self.commentary.quiet_in == view.game_key
                for cue in self._announcer.of_event(
                    event, view, replace(chosen, speak_moves=False) if quiet else chosen
                ):
                    self.cue(cue)

        self.soon(announce)

    def _catch_up(self) -> None:
        for cue in self._announcer.of_change(self.table.view()):
            self.cue(cue)
        page, times = None, []
        while self._inbox or page is not self._pages[-1]:
            while self._inbox:
                self._attempt(self._inbox.popleft())
            page, now = self._pages[-1], self.clock()
            for remark in self.commentary.remarks(self.table.view(), self.preferences, now):
                self.say(remark)
            times = [page.advance(now), self.listening.advance(now), self.commentary.due]
        self._wake_at = min((at for at in times if at is not None and at != math.inf), default=None)

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except (Refused, StoreError) as refusal:
            self.cue(Toast(str(refusal)))
            return False
        return True
