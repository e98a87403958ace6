"""The app's side of the presenter: the family's table with its camera and its server, or a recording in its place.

All of it runs on the driver's thread.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from calibration.pose import Pixels
from companion import device
from companion.hearing import Attention
from companion.presenter import Host, PreferencesFile, Presenter
from companion.presenter.blocks import Button, Notice, button
from companion.presenter.cues import Hush
from companion.presenter.host import outcome_of
from companion.table import CameraState, Refused, Runner, SavedGame, Store, Table, VideoKeeper
from companion.ui.background import in_background, on_window_thread
from companion.ui.battery import BatteryWatch
from companion.ui.ears import Ears
from companion.ui.filming import NO_CAMERA, Filming, Opener
from companion.ui.pages.cameras import CamerasPage
from companion.ui.pages.files import HISTORY, MEDIA, choose_file, readable
from companion.ui.pages.phones import PhonesPage
from companion.ui.pages.videos import VideosPage
from companion.ui.pages.watching import WatchingPage
from vision.drawn.demo import demo_film
from vision.frames import FrameSource
from vision.pictures import as_jpeg
from vision.sources import MediaError, open_source

if TYPE_CHECKING:
    from companion.web.server import Server

Result = TypeVar("Result")

#: Bytes read of a history file: past the table's own limit, so that it refuses a larger one in its own words.
_MOST_READ = 256 * 2**20
#: Seconds that a pause or the end waits for the last move to reach the disk.
_SAVE_WAIT = 3.0
_BY_TOUCH = f"{NO_CAMERA} To keep the score, tap the space where each chip goes."


@dataclass(frozen=True)
class Recording:
    """The demo, a photo or a video, on a table of its own, so that the family's game stays as it was."""

    label: str
    runner: Runner
    presenter: Presenter
    #: Whether its games go into the history.
    kept: bool


class Session(Host):
    def __init__(self, folder: Path, do: Callable[[Callable[[], object]], object], voice: device.Voice) -> None:
        """`do` has a job done on the driver's thread, and the screen drawn again after it."""
        self.has_voice, self._do = voice.available, do
        self.can_listen, self.can_wait_for_name = device.can_listen(), not device.is_android()
        self._ears = Ears(voice, lambda heard: do(lambda: self.presenter.hear(heard)))
        self._preferences = PreferencesFile(folder)
        self._table = Table.resuming(Store(folder), background=True)
        self._preferences.apply_to(self._table)
        self._runner = Runner(self._table)
        self._filming = Filming(self._runner)
        self.videos: VideoKeeper = VideoKeeper(self._table, folder, lambda: self._preferences.chosen.keep_video)
        self._presenter = self._present(self._table)
        self.recording: Recording | None = None
        self.server: Server | None = None
        #: What opens the camera or the stream that the command line named, in place of the device's own.
        self._named: Opener | None = None
        self._paused_filming = self._has_no_camera = False
        #: False while the app has shown only a recording that the command line named.
        self._started = False
        self._battery = BatteryWatch()

    @property
    def presenter(self) -> Presenter:
        return self.recording.presenter if self.recording else self._presenter

    # The ways in.

    def start(self) -> None:
        """With the camera, unless the game in progress has been scored by touch. Without one, a new game is too."""
        view = self._table.view()
        in_progress = view.moves and not view.winner
        self._started, self._has_no_camera = True, not device.list_cameras()
        if self._table.snapshot().seen if in_progress else not self._has_no_camera:
            self._film()
            self._aim_or_ask(again=False)

    def start_live(self, source: FrameSource, reopen: Opener | None, *, aim: bool = True) -> None:
        self._started, self._named = True, reopen
        self._filming.start_with(lambda: source)
        if aim:
            self._presenter.aim()

    def play(self, source: FrameSource, label: str, *, kept: bool, pace: bool = True) -> None:
        self._leave_recording(resume=False)
        self._rest_camera()
        table = Table(self._preferences.chosen.table_settings())
        self.recording = recording = Recording(readable(label), Runner(table), self._present(table), kept)
        table.subscribe(lambda saved: self._do(partial(self._game_left, recording, saved)), SavedGame)
        recording.runner.follow(lambda: source, pace=pace)

    def back(self) -> None:
        if not self.presenter.back():
            self._leave_recording()

    # What the presenter asks of its host.

    @property
    def videos_place(self) -> str:
        """On Android, nothing but the app can reach their folder."""
        return "under Menu › Videos" if device.is_android() else super().videos_place

    @property
    def filming(self) -> bool:
        return self._filming.on

    @property
    def camera_trouble(self) -> str | None:
        return None if self.recording else self._filming.trouble

    def start_camera(self) -> None:
        self._leave_recording(resume=False)
        self._film()
        self._aim_or_ask(again=True)

    def stop_camera(self) -> None:
        self._leave_recording(resume=False)
        self._paused_filming = False
        self._filming.stop()

    @property
    def hands_free(self) -> bool:
        return self.can_wait_for_name and self._preferences.chosen.hands_free

    @hands_free.setter
    def hands_free(self, on: bool) -> None:
        if on != self.hands_free:
            self.presenter.prefer(hands_free=on)

    def listen(self, attention: Attention | None) -> None:
        self._ears.attend(attention, self.presenter)

    def camera_buttons(self) -> Iterator[Button]:
        def choose() -> None:
            self.presenter.open(CamerasPage(self.presenter, self._filming.camera, self._use))

        yield button("Switch camera", choose, icon="camera")

    def menu(self) -> Iterator[Button]:
        yield from self._recordings()
        if self._preferences.chosen.keep_video or self.videos.folder.exists():
            videos = partial(VideosPage, self.presenter, self.videos.folder)
            yield button("Videos", lambda: self.presenter.open(videos()), icon="camera")
        if self.recording:
            yield button("Back to our game", self._leave_recording, icon="home")
        elif not device.is_android():  # The Android app is built without the server.
            yield button("Phones", self._share, icon="phone")

    def facts(self) -> Iterator[tuple[str, str]]:
        return device.facts(self._table.store.path if self._table.store else None)

    def compress(self, pixels: Pixels, done: Callable[[bytes], object]) -> None:
        done(as_jpeg(pixels))

    def notices(self) -> Iterator[Notice]:
        if note := self._battery.note:
            yield Notice(text=note, tone="caution")
        view = self._table.view()
        if self.recording:
            watch = button("Watch", partial(self.presenter.open, WatchingPage(self.presenter, self.recording.label)))
            close = button("Close", self._leave_recording)
            yield Notice(
                text=f"This is {'from a file' if self.recording.kept else 'the demo'}.", buttons=(watch, close)
            )
        elif self._has_no_camera and view.camera_status.state is CameraState.OFF and not view.moves:
            buttons = (*self._recordings(), button("Look again", self._look_again))
            yield Notice(text=_BY_TOUCH, buttons=tuple(replace(it, icon="") for it in buttons))

    def later(self, job: Callable[[], Result], done: Callable[[Result | None], object]) -> None:
        in_background(lambda: done(outcome_of(job)))

    # What the window asks for.

    def open_file_for(self, key: str) -> None:
        """Lets the player pick a file, and gives its bytes to that control."""

        def read(path: Path) -> None:
            try:
                with path.open("rb") as file:
                    content = file.read(_MOST_READ)
            except OSError as error:
                raise Refused(f"{readable(path.name)} can’t be read: {error.strerror}.") from error
            self.presenter.act(key, content)

        exports = None if device.has_picker() else device.export_folder()
        choose_file(self.presenter, HISTORY, exports if exports and exports.is_dir() else Path.cwd(), read)

    def check_battery(self) -> None:
        if self._battery.check():
            self.presenter.say(self._battery.note or "")

    def pause(self) -> None:
        """The system may give the camera to another app, or end this one without a word."""
        self._rest_camera()
        self._table.flush(_SAVE_WAIT)

    def resume(self) -> None:
        """The camera may also have been allowed meanwhile, in the system's settings."""
        if not self.recording and (self._paused_filming or self._filming.awaits_permission):
            self._film()

    def close(self) -> None:
        self._leave_recording(resume=False)
        self._stop_sharing()
        self._filming.stop()
        self._ears.close()
        self._presenter.close()
        self._table.flush(_SAVE_WAIT)
        self.videos.close()

    def _present(self, table: Table) -> Presenter:
        return Presenter(table, self._preferences, self, on_change=partial(self._do, lambda: None))

    def _look_again(self) -> None:
        if not device.list_cameras():
            raise Refused("There is still no camera.")
        self.start_camera()

    def _film(self) -> None:
        self._paused_filming = self._has_no_camera = False
        chosen = self._preferences.chosen
        if self._named:
            self._filming.start_with(self._named)
        else:
            self._filming.start(chosen.camera, front=chosen.front_camera)

    def _aim_or_ask(self, *, again: bool) -> None:
        def answered(allowed: bool) -> None:
            if allowed:
                self._do(self.start_camera)

        if self._filming.awaits_permission:
            on_window_thread(partial(device.ask_for_camera, again=again))(answered)
        elif not self._filming.trouble:
            self._presenter.aim()

    def _rest_camera(self) -> None:
        if self._filming.on:
            self._paused_filming = True
            self._filming.stop()

    def _use(self, camera: device.Camera) -> None:
        front = self._preferences.chosen.front_camera if camera.front is None else camera.front
        self.presenter.prefer(camera=camera.number, front_camera=front)
        self._named = None
        self.start_camera()

    def _recordings(self) -> Iterator[Button]:
        yield button("Demo", lambda: self.play(demo_film(), "The demo", kept=False), icon="play")
        choose = partial(choose_file, self.presenter, MEDIA, Path.cwd(), self._open)
        yield button("Open a file", choose, icon="folder")

    def _open(self, path: Path) -> None:
        try:
            source = open_source(path.absolute())
        except MediaError as error:
            raise Refused(f"{readable(path.name)}: {error}") from error
        self._do(partial(self.play, source, path.name, kept=True))

    def _leave_recording(self, *, resume: bool = True) -> None:
        if recording := self.recording:
            self.recording = None
            recording.runner.stop()
            recording.presenter.close()
            self._keep(recording, recording.presenter.table.snapshot())
            self._presenter.cue(Hush())
            if resume and self._started:
                self.resume()
            elif resume:
                self.start()

    def _game_left(self, recording: Recording, saved: SavedGame) -> None:
        """A new game that the players start is their own, and belongs on their table."""
        self._keep(recording, saved)
        view = recording.presenter.table.view()
        if recording is self.recording and not view.swept:
            self._leave_recording()
            self._table.rematch(view.settings)

    def _keep(self, recording: Recording, saved: SavedGame) -> None:
        if recording.kept and saved.begun:
            self._presenter.when_done(self._table.archive.add(saved))

    def _share(self) -> None:
        from companion import web

        try:
            self.server = self.server or web.start_server(
                self._table, runner=self._runner, preferences=self._preferences, videos=self.videos
            )
        except web.ServeError as error:
            raise Refused(str(error)) from error
        self._presenter.open(PhonesPage(self._presenter, self.server, self._stop_sharing))

    def _stop_sharing(self) -> None:
        server, self.server = self.server, None
        if server:
            server.stop()
