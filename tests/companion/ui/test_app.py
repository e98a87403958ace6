"""The app with its camera: the real tracker looks at a drawn game."""

import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from kivy.core.window import Window

from companion.device import Battery
from companion.game import Colour, Place, Space
from companion.presenter.chimes import GOOD_VIEW_CHIME, SEQUENCE, TICK
from companion.table import CameraState, Store
from companion.ui.app import BACK_KEY
from companion.ui.filming import NOT_ALLOWED
from tests.companion.ui.lens import Lens, Photo
from tests.companion.ui.tablet import PATIENCE, SIZES
from tests.companion.ui.tour import board_with
from tests.companion.web.client import Client, jpeg
from vision.drawn.steps import CoverLens, Put, Take, Wait
from vision.drawn.tables import draw_table
from vision.reading import Cause
from vision.sight import Sight
from vision.watcher import Watcher

BLUE, GREEN = Colour.BLUE, Colour.GREEN


def moves(view):
    return [str(move) for move in view.moves]


def test_a_game_is_followed_with_no_tap_and_a_wrong_undo_is_marked_and_settled(open_app, voice, home):
    start = board_with(blue="B9 C8 D7", green="G3 G4 G5")
    lens = Lens(Wait(1), Put("G", "H6"), Put("B", "E6"), start=start)
    tablet = open_app(lens)
    assert tablet.screen == "aiming"
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    assert (tablet.screen, voice.chimes) == ("game", [GOOD_VIEW_CHIME, TICK, TICK, SEQUENCE])
    assert voice.said[-1] == "Sequence for blue, through a corner."
    assert {"Green to play", "1 corner used", "Watching the board"} <= set(tablet.words())

    tablet.tap("Undo")
    tablet.watch(lens, lambda: tablet.view.differs)
    assert tablet.stage.block.differs == {Space.parse("E6"): BLUE}
    assert tablet.says("blue has a Sequence")
    tablet.tap("The camera is right")
    assert (moves(tablet.view), tablet.stage.block.differs) == (["green H6", "blue E6"], {})
    assert not [path for path in home.rglob("*") if path.suffix in (".jpg", ".png", ".mp4", ".avi")]


def test_one_tap_turns_a_removal_into_a_take_back(open_app):
    lens = Lens(Wait(1), Put("B", "D7"), Take("D7"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    assert moves(tablet.view) == ["blue D7", "green removes D7"]
    tablet.tap("It was a take-back")
    assert moves(tablet.view) == []


def test_a_space_that_cant_be_read_is_marked_with_its_cause_and_told_by_a_tap(tablet):
    rows = tuple("...?......" if row == 6 else "." * 10 for row in range(10))
    for time in range(12):
        tablet.table.see(Sight(time, rows=rows, unreadable={(6, 3): Cause.GLARE}))
    tablet.settle()
    assert (tablet.stage.block.unsure, tablet.says("Glare")) == ({Space.parse("D7")}, True)
    tablet.tap_spaces("D7")
    tablet.tap("Green")
    assert (tablet.view.chips, tablet.says("Glare")) == ({Space.parse("D7"): GREEN}, False)


def test_aiming_stays_open_while_part_of_the_board_is_missing(open_app, monkeypatch):
    lens, look = Lens(), Watcher.look
    monkeypatch.setattr("companion.presenter.pages.aiming.LINGER", 0)
    with mock.patch.object(Watcher, "look", lambda *given: replace(look(*given), whole=False)):
        tablet = open_app(lens)
        tablet.watch(lens, lambda: lens.time > 2)
        assert (tablet.screen, tablet.says("Part of the board is missing")) == ("aiming", True)
    tablet.watch(lens, lambda: tablet.screen == "game")


def test_a_still_table_draws_nothing(open_app):
    lens = Lens(Wait(6), start=board_with(blue="D7"))
    tablet = open_app(lens)
    tablet.tap("Start")
    tablet.watch(lens, lambda: lens.time >= 3)
    tablet.picture()
    tablet.watch(lens, lambda: lens.time >= 5)
    assert not Window.canvas.needs_redraw
    tablet.table.play(Place(GREEN, Space.parse("E5")))
    tablet.settle()
    assert Window.canvas.needs_redraw


def test_a_lost_board_is_as_plain_as_the_turn_and_leads_to_aiming(open_app):
    lens = Lens(Wait(2), CoverLens(Wait(6)), start=board_with(blue="D7"))
    tablet = open_app(lens)
    tablet.tap("Start")
    tablet.watch(lens, lambda: tablet.view.camera_status.state is CameraState.LOST)
    tablet.tap("Aim the camera")
    assert (tablet.screen, tablet.stage.pixels is None) == ("aiming", False)


def test_corners_that_are_pointed_out_reach_the_watcher(open_app, monkeypatch):
    hints, lens = [], Lens()
    monkeypatch.setattr(Watcher, "look", lambda _, frame: Sight(frame.time))
    monkeypatch.setattr(Watcher, "hint_corners", lambda _, points: hints.append(points))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: lens.time > 0.3)
    tablet.tap("Corners", "Show the picture")
    wanted = [(200, 70), (780, 90), (860, 480), (110, 450)]
    for x, y in wanted:
        tablet.drag(tablet.stage.center, tablet.stage.to_screen((x / 960, y / 540)))
    tablet.watch(lens, lambda: hints)
    assert np.allclose(hints[0], wanted, atol=2)


def test_frames_are_analysed_off_the_windows_thread(open_app, monkeypatch):
    threads, look = set(), Watcher.look
    monkeypatch.setattr(Watcher, "look", lambda *arguments: threads.add(threading.get_ident()) or look(*arguments))
    lens = Lens()
    open_app(lens).watch(lens, lambda: lens.time > 0.3)
    assert threads
    assert threading.get_ident() not in threads


def test_the_camera_is_released_on_pause_and_the_game_goes_on_after_it(open_app):
    lens = Lens(Wait(1), Put("B", "D7"), Wait(2), Put("G", "E3"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: tablet.view.moves)
    assert tablet.app.dispatch("on_pause") is True
    assert lens.opened[0].closed.is_set()
    tablet.app.dispatch("on_resume")
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    assert (len(lens.opened), moves(tablet.view)) == (2, ["blue D7", "green E3"])


def test_a_camera_that_wont_open_gives_its_cause_and_a_button_that_mends_it(open_app):
    lens = Lens(refusal="camera 0 is in use")
    tablet = open_app(lens)
    tablet.wait(lambda: tablet.screen == "game" and tablet.says("Camera 0 is in use"))
    lens.refusal = None
    tablet.tap("Try again")
    tablet.watch(lens, lambda: tablet.view.started)


def test_the_permission_is_asked_for_on_the_windows_thread_and_again_on_a_tap(open_app, monkeypatch):
    lens, asked = Lens(), []

    def ask(answered, again):
        asked.append((threading.current_thread() is threading.main_thread(), again))
        monkeypatch.setattr("companion.device.camera_is_allowed", lambda: again)
        answered(again)

    monkeypatch.setattr("companion.device.camera_is_allowed", lambda: False)
    monkeypatch.setattr("companion.device.ask_for_camera", ask)
    tablet = open_app(lens)
    assert (tablet.says(NOT_ALLOWED), lens.opened) == (True, [])
    tablet.tap("Try again")
    tablet.wait(lambda: lens.opened)
    assert (asked, tablet.screen) == ([(True, False), (True, True)], "aiming")


def test_the_way_that_the_tablet_stands_picks_the_camera_and_is_remembered(open_app):
    back, front = Lens(front=False), Lens(number=1, front=True)
    tablet = open_app(back, front)
    tablet.wait(lambda: back.opened)
    tablet.tap("Upright, facing everyone")
    tablet.wait(lambda: front.opened and back.opened[0].closed.is_set())
    open_app(back, front).wait(lambda: len(front.opened) == 2)
    assert len(back.opened) == 1


def test_the_first_camera_that_opens_is_used_until_another_is_picked(open_app):
    cameras = broken, second, third = Lens(refusal="there is none"), Lens(number=1), Lens(number=2)
    tablet = open_app(*cameras)
    tablet.wait(lambda: second.opened)
    tablet.tap("Switch camera")
    tablet.wait(lambda: tablet.says(third.label))
    tablet.tap(third.label)
    tablet.wait(lambda: third.opened)
    open_app(*cameras).wait(lambda: len(third.opened) == 2)
    assert (len(second.opened), broken.opened) == (1, [])


def test_a_game_scored_by_touch_is_resumed_without_the_camera(open_app):
    open_app().score_by_touch("D7 E3")
    lens = Lens()
    tablet = open_app(lens)
    assert (moves(tablet.view), tablet.screen, lens.opened) == (["blue D7", "green E3"], "game", [])


def test_a_missing_camera_is_an_offer_for_a_new_game_and_trouble_for_one_that_it_was_following(open_app, monkeypatch):
    tablet, lens = open_app(), Lens(Wait(1), Put("B", "D7"))
    tablet.tap("Look again")
    assert {"There is still no camera.", "Demo", "Open a file", "Scoring by touch"} <= set(tablet.words())
    assert tablet.says("tap the space where each chip goes")
    monkeypatch.setattr("companion.device.list_cameras", lambda: [lens])
    tablet.tap("Look again")
    tablet.watch(lens, lambda: tablet.view.moves)
    assert {"No camera", "Try again", "Score by touch"} <= set(open_app().words())


def test_a_live_source_from_the_command_line_carries_on_the_game_and_can_be_opened_again(open_app):
    open_app().score_by_touch("D7 E3")
    lens = Lens(start=board_with(blue="D7", green="E3"))
    tablet = open_app(opening=lambda session: session.start_live(lens.open(), lens.open))
    tablet.watch(lens, lambda: tablet.view.camera_status.state is CameraState.SEEING)
    assert moves(tablet.view) == ["blue D7", "green E3"]
    tablet.tap("No camera", "Menu", "Camera", "Turn camera on")
    tablet.wait(lambda: len(lens.opened) == 2)


def test_a_browser_takes_over_from_the_devices_camera_and_its_picture_is_shown(open_app):
    lens = Lens()
    tablet = open_app(lens)
    tablet.tap("Start", "Menu", "Phones", "Back", "Menu", "Camera")
    assert not lens.opened[0].closed.is_set(), "scoreboards alone leave the camera running"
    browser, frame = Client(tablet.session.server.table_link.url), jpeg(draw_table(4).pixels)

    def sent_and_shown():
        browser.frame(frame)
        return tablet.stage.pixels is not None

    tablet.wait(sent_and_shown)
    assert lens.opened[0].closed.is_set()
    tablet.tap("Back", "Menu", "Phones", "Stop sharing")
    tablet.wait(lambda: tablet.says("Scoring by touch"))


def test_the_demo_is_not_stored_and_gives_way_to_the_family_game(tablet, home):
    tablet.score_by_touch("D7 E3")
    tablet.tap("Menu", "Demo")
    tablet.wait(lambda: tablet.view.camera_status.found)
    assert tablet.says("This is the demo")
    tablet.tap("Watch")
    assert tablet.stage.pixels.any()
    tablet.tap("Back")
    runner = tablet.session.recording.runner
    assert tablet.back_key()
    assert (runner.running, moves(tablet.view)) == (False, ["blue D7", "green E3"])
    assert [game.moves for game in Store(home).games()] == [2]


def test_a_recording_shows_its_picture_beside_the_game_and_closing_it_starts_the_camera(open_app):
    lens, photo = Lens(), Photo(draw_table(4, board_with(blue="D7")).pixels)
    tablet = open_app(lens, opening=lambda session: session.play(photo, "last.jpg", kept=True))
    tablet.wait(lambda: tablet.view.camera_status.state is CameraState.ENDED)
    for size in SIZES:
        tablet.resize(size)
        assert tablet.layout_faults() == []
    tablet.resize(SIZES[0])
    inset = tablet.shell.view.picture
    assert (tablet.screen, inset.parent, inset.pixels.any(), lens.opened) == ("game", tablet.shell.view, True, [])
    tablet.tap("Close")
    tablet.watch(lens, lambda: tablet.screen == "aiming" and tablet.view.started)
    tablet.tap("Start")
    assert tablet.shell.view.picture.parent is None


def test_the_outcome_is_that_of_the_source_that_was_named(open_app):
    photo = Photo(draw_table(4).pixels)
    tablet = open_app(Lens(refusal="it is busy"), opening=lambda session: session.play(photo, "last.jpg", kept=True))
    tablet.tap("Close")
    tablet.wait(lambda: tablet.says("It is busy"))
    tablet.app.dispatch("on_stop")
    assert tablet.app.camera_status.trouble is None


def test_the_window_shows_while_the_store_is_busy_and_then_has_the_game(open_app, home, monkeypatch):
    open_app().score_by_touch("D7 E5")
    monkeypatch.setattr("companion.table.storage.database.BUSY_WAIT", PATIENCE)
    with closing(sqlite3.connect(Store(home).path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        tablet = open_app(wait=False)
        tablet.app.dispatch("on_resume")
        assert (tablet.words(), tablet.app._on_key(Window, BACK_KEY)) == (["Opening the stored games…"], False)
    tablet.settle()
    assert (tablet.screen, len(tablet.view.moves), tablet.view.notes) == ("game", 2, ())


def test_an_app_that_cant_be_set_up_ends_with_the_cause(open_app, monkeypatch):
    monkeypatch.setattr("companion.ui.session.PreferencesFile", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        open_app(wait=False).wait(lambda: False)


def test_a_low_battery_is_mentioned_once_at_each_level(tablet, voice, monkeypatch):
    tablet.score_by_touch("D7")
    for percent, charging, shown in [(50, 0, 0), (20, 0, 20), (15, 0, 20), (9, 0, 9), (9, 1, 0)]:
        monkeypatch.setattr("companion.device.battery", lambda state=Battery(percent, charging): state)  # noqa: B008
        tablet.app.driver.do(tablet.session.check_battery)
        tablet.settle()
        assert tablet.says(f"battery is down to {shown}%") if shown else not tablet.says("battery")
    assert len(voice.said) == 2


def test_the_screen_is_kept_awake_while_the_app_is_open(open_app, monkeypatch):
    calls = []
    monkeypatch.setattr("companion.device.keep_awake", calls.append)
    open_app().app.dispatch("on_stop")
    assert calls == [True, False]
