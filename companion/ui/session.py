"""What every screen shares: the table, the store, the feed, the settings and the voice."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kivy.clock import Clock

from companion import device
from companion.table import Camera, Event, Refused, SavedGame, Store, StoreError, Table, TableView
from companion.table import Settings as TableSettings
from companion.ui.announcer import Announcer
from companion.ui.background import in_background
from companion.ui.battery import BatteryWatch
from companion.ui.feed import Feed
from companion.ui.settings import Settings, SettingsFile
from companion.ui.sharing import Sharing
from companion.ui.shell import Shell
from vision.frames import FrameSource
from vision.sources import MediaError

#: Seconds between pictures on the screen: enough to follow a hand, at a third of the cost of every frame.
PICTURE_INTERVAL = 0.12


class Session:
    def __init__(self, shell: Shell, folder: Path) -> None:
        self.shell = shell
        self.store = Store(folder)
        self._settings_file = SettingsFile(folder)
        self.settings = self._settings_file.load()
        self._dismissed: set[str] = set()
        self.announcer = Announcer(shell, lambda: self.settings)
        self.sharing = Sharing()
        self._watching_browser = Clock.create_trigger(self._watch_browser, PICTURE_INTERVAL, interval=True)
        #: Has the screen brought up to date, soon. Safe from any thread.
        self.changed = Clock.create_trigger(self._catch_up)
        self.feed = Feed(self.changed, Clock.create_trigger(self._show_picture, PICTURE_INTERVAL))
        #: None until they have been listed.
        self.cameras: list[device.Camera] | None = None
        #: The device's camera that is being followed, if it is one of those.
        self.camera: device.Camera | None = None
        #: Why the camera couldn't be opened, the last time it was tried.
        self.camera_trouble: str | None = None
        #: The game to offer for resuming.
        self.unfinished: SavedGame | None = self.store.unfinished()
        self._events: deque[Event] = deque()
        self._unsubscribe: list[Callable[[], None]] = []
        self._battery = BatteryWatch()
        self._source_ended = False
        self.table = self._watched(Table(self.table_settings(TableSettings()), self.store))

    @property
    def view(self) -> TableView:
        return self.table.view()

    @property
    def has_camera(self) -> bool:
        return bool(self.cameras) and self.camera_trouble is None

    @property
    def is_demo(self) -> bool:
        return self.table.store is None

    @property
    def is_recording(self) -> bool:
        """Whether the table shows the demo, a photo or a video, and so no game that is being played now."""
        return self.is_demo or bool(self.feed.pipeline and not self.feed.pipeline.source.live)

    @property
    def cards_may_show(self) -> bool:
        """Whether people may be holding cards round the board, so that the whole picture must be asked for."""
        return self.feed.found or bool(self.view.chips)

    @property
    def standing_notes(self) -> list[str]:
        """The table's, the source's and the app's own sentences for the players, until each is dismissed."""
        notes = (self._battery.note, *self.view.notes, *self.feed.remarks, self._settings_file.trouble)
        return [note for note in notes if note and not self.is_dismissed(note)]

    def table_settings(self, chosen: TableSettings) -> TableSettings:
        return replace(chosen, teaching=self.settings.teaching, first_game=self.settings.first_game)

    def lay_table(self, chosen: TableSettings, *, stored: bool = True) -> None:
        """Puts a new table, with no source yet, in the old one's place. The old game stays in the history."""
        self.stop_sharing()
        self.stop_source()
        self.announcer.hush()
        self._events.clear()
        self.feed.found, self.unfinished = False, None
        self.table = self._watched(Table(self.table_settings(chosen), self.store if stored else None))

    def clear_table(self, chosen: TableSettings) -> None:
        """A new game with no source yet. Phones that show the score stay with it, unless it shows a recording."""
        if self.sharing.server is None or self.is_recording:
            self.lay_table(chosen)
        else:
            self.stop_source()
            self.unfinished = None
            self.table.rematch(self.table_settings(chosen))

    def end_demo(self) -> None:
        self.lay_table(TableSettings())
        self.unfinished = self.store.unfinished()

    def follow(self, open_source: Callable[[], FrameSource], *, pace: bool = True) -> None:
        self.stop_source()
        self.feed.follow(self.table, open_source, pace=pace)

    def follow_camera(self, camera: device.Camera | None = None) -> None:
        """Follows `camera`, or else the first that opens, starting with the one picked last time."""
        ranked = [camera] if camera else sorted(self.cameras or (), key=lambda it: it.number != self.settings.camera)

        def open_first() -> FrameSource:
            failure = MediaError("no camera was found")
            for candidate in ranked:
                if self.camera in ranked:
                    self.camera = candidate
                try:
                    return candidate.open()
                except MediaError as error:
                    failure = error
            raise failure

        self.stop_source()
        device.ask_for_camera()
        self.camera, self.camera_trouble = next(iter(ranked), None), None
        self.feed.follow(self.table, open_first)

    def stop_source(self) -> None:
        if self.sharing.pipeline:
            self.stop_sharing()
        self._release_camera()

    def share(self, then: Callable[[], object]) -> None:
        self.sharing.start(self.table, self._release_camera, then)
        self._watching_browser()

    def stop_sharing(self) -> None:
        self._watching_browser.cancel()
        self.sharing.stop()
        if self.feed.is_borrowed:
            self.feed.stop()

    def find_cameras(self, then: Callable[[], object] = lambda: None) -> None:
        """Lists them on a worker, since some systems open each one, and calls `then` on the window's thread."""

        def found(cameras: list[device.Camera]) -> None:
            self.cameras, self.camera_trouble = cameras, None
            then()
            self.changed()

        in_background(device.list_cameras, found)

    def change_settings(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if not self._settings_file.save(settings):
            self.shell.toast("This setting can't be stored, so it lasts until the app is closed.")
        if settings.muted:
            self.announcer.hush()
        if (before.teaching, before.first_game) != (settings.teaching, settings.first_game):
            self.table.configure(self.table_settings(self.view.settings))

    def toggle_mute(self) -> None:
        self.change_settings(replace(self.settings, muted=not self.settings.muted))

    def attempt(self, action: Callable[[], object]) -> bool:
        """Does what a player asked, or tells them why it can't be done."""
        try:
            action()
        except (Refused, StoreError) as error:
            self.shell.toast(str(error))
            return False
        return True

    def dismiss(self, note: str) -> None:
        if note in self.view.notes:
            self.table.dismiss(note)
        else:
            self._dismissed.add(note)
        self.changed()

    def is_dismissed(self, note: str) -> bool:
        return note in self._dismissed

    def check_battery(self, *_: object) -> None:
        if self._battery.check():
            self.announcer.say(self._battery.note or "")
        self.changed()

    def pause(self) -> None:
        """The system may give the camera to another app, or end this one without a word."""
        self.announcer.hush()
        if self.camera:
            self.feed.stop()

    def resume(self) -> None:
        if self.camera:
            self.feed.follow(self.table, self.camera.open)

    def close(self) -> None:
        self.stop_sharing()
        self.stop_source()
        self.announcer.hush()

    def _release_camera(self) -> None:
        self.camera = None
        self.feed.stop()

    def _watch_browser(self, _: float) -> None:
        if pipeline := self.sharing.pipeline:
            self.feed.look_in_on(pipeline)
        elif self.feed.is_borrowed:
            self.feed.stop()

    def _close_finished_file(self) -> None:
        """A video that has run to its end leaves no game to resume."""
        ended = self.view.outlook.camera is Camera.ENDED
        if ended and not self._source_ended and self.view.game_id:
            with suppress(StoreError):
                self.store.decline(self.view.game_id)
        self._source_ended = ended

    def _watched(self, table: Table) -> Table:
        for unsubscribe in self._unsubscribe:
            unsubscribe()
        self._unsubscribe = [table.subscribe(self._queue), table.watch(lambda _: self.changed())]
        self.changed()
        return table

    def _queue(self, event: Event) -> None:
        self._events.append(event)
        self.changed()

    def _catch_up(self, _: float) -> None:
        self._close_finished_file()
        if self.camera and self.feed.trouble and self.feed.pipeline is None:
            self.camera_trouble = self.feed.trouble
        while self._events:
            self.announcer.announce(self._events.popleft(), self.view)
        self.announcer.follow(self.view)
        self.shell.refresh()

    def _show_picture(self, _: float) -> None:
        self.shell.screen.refresh_picture()
