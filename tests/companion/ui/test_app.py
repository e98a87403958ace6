"""Whole evenings, by touch, with the real tracker looking at a drawn game."""

import sqlite3
import threading
from contextlib import closing

import numpy as np
import pytest
from kivy.core.window import Window

from companion.device import Battery
from companion.game import Colour, Place, Space
from companion.table import Camera, Store
from companion.ui.screens.aim import AimScreen
from companion.ui.screens.game import GameScreen
from companion.ui.screens.home import HomeScreen
from tests.companion.ui.lens import Lens
from tests.companion.ui.tour import board_with
from tests.companion.web.client import Client, jpeg
from vision.drawn.steps import CoverLens, Put, Sweep, Take, Wait
from vision.drawn.tables import draw_table
from vision.reading import Sight
from vision.watcher import Watcher

BLUE, GREEN = Colour.BLUE, Colour.GREEN


def moves(view):
    return [str(move) for move in view.moves]


def test_an_evening_from_set_up_to_replay(open_app, voice, home):
    start = board_with(blue="B9 C8 D7 E5 E4 E3", green="G3 G4 G5 B4 I8 C2")
    lens = Lens(Put("B", "E6"), Put("G", "H6"), Wait(3), Put("B", "C5"), Put("G", "H7"), Put("B", "E2"), start=start)
    tablet = open_app(lens)
    assert isinstance(tablet.screen, AimScreen)
    tablet.tap("Players")
    tablet.type("Seat 1", "[b]Zoë[/b]")
    tablet.type("Seat 2", "小明")
    tablet.tap("Done")

    tablet.watch(lens, lambda: tablet.view.moves)
    assert isinstance(tablet.screen, GameScreen), "the first move opens the game, with nobody touching the tablet"
    assert {"小明 to play", "1 of 2", "Uses 1 corner", "Sequence!", "Watching the board"} <= set(tablet.words())
    assert tablet.screen.board.scene.corners_used == {Space.parse("A10"): (BLUE,)}
    assert [sentence[:17] for sentence in voice.said] == ["Sequence for blue"]

    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    tablet.tap_spaces("J5")
    tablet.tap("Blue")
    assert moves(tablet.view) == ["blue E6", "green H6", "blue J5"]
    corrected_at = lens.time
    tablet.watch(lens, lambda: lens.time > corrected_at + 2.5)
    assert Space.parse("J5") in tablet.view.chips, "the camera sees an open space, but doesn't overrule the table"
    tablet.tap("Undo")
    assert moves(tablet.view) == ["blue E6", "green H6"]
    tablet.tap("Redo")
    assert moves(tablet.view)[-1] == "blue J5"
    tablet.tap("Undo")
    locked = tablet.view.locked

    tablet = open_app(lens)
    assert tablet.says("Carry on with this game?")
    for frame in lens.film:  # Blue moves while the app is closed.
        if frame.time > corrected_at + 6.2:
            break
    tablet.tap("Resume")
    assert tablet.view.locked == locked
    tablet.watch(lens, lambda: tablet.view.winner)
    assert moves(tablet.view) == ["blue E6", "green H6", "blue C5", "green H7", "blue E2"]
    assert tablet.says("[b]Zoë[/b] wins!")
    assert voice.said[-1] == "Blue wins!"
    assert [(game.winner, game.names) for game in Store(home).games()] == [
        (BLUE, {BLUE: ("[b]Zoë[/b]",), GREEN: ("小明",)})
    ]
    assert [path.name for path in home.iterdir()] == ["games.sqlite3"], "no camera picture is stored"

    tablet.tap("Replay")
    slider = tablet.screen.slider
    tablet.drag((slider.right - 20, slider.center_y), (slider.x + slider.width * 0.42, slider.center_y))
    assert tablet.says("Move 2 of 5")
    assert len(tablet.screen.board.scene.chips) == 14
    tablet.tap("Back", "Rematch")
    assert (tablet.view.chips, tablet.view.players[1].name) == ({}, "小明")
    assert tablet.says("Clear the last game’s chips")


def test_one_tap_turns_a_removal_into_a_take_back(open_app):
    lens = Lens(Put("B", "D7"), Take("D7"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    assert moves(tablet.view) == ["blue D7", "green removes D7"]
    tablet.tap("Take-back")
    assert moves(tablet.view) == []


def test_a_warning_is_spoken_links_to_its_rule_and_is_dismissed(open_app, voice):
    lens = Lens(Put("B", "D7"), Put("G", "A1"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: tablet.view.warnings)
    message = tablet.view.warnings[0].message
    assert tablet.says(message)
    assert voice.said == [message]
    tablet.tap("See the rule")
    assert tablet.screen.rule.topic == "corners"
    tablet.tap("Back", "Dismiss")
    assert not tablet.says(message)


def test_a_swept_board_offers_a_new_game_and_keeps_the_old_one(open_app, home):
    lens = Lens(Put("B", "D7"), Wait(1), Sweep(), start=board_with(blue="C3 D3 E4 F6", green="G3 G4 H5 B4"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: tablet.view.swept)
    assert tablet.says("ready for a new game")
    tablet.tap("Play again")
    assert not tablet.says("ready for a new game")
    assert (tablet.view.chips, [game.moves for game in Store(home).games()]) == ({}, [1])


@pytest.fixture
def watching(open_app):
    """The game screen, on a still table with a chip, before a lens that is about to be covered."""
    lens = Lens(Wait(6), CoverLens(Wait(4)), start=board_with(blue="D7"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: lens.time >= 3)
    tablet.tap("Start")
    return tablet, lens


def test_a_still_table_draws_nothing(watching):
    tablet, lens = watching
    tablet.pause(0.3)
    tablet.picture()
    tablet.watch(lens, lambda: lens.time >= 6)
    tablet.pause(0.3)
    assert not Window.canvas.needs_redraw
    tablet.session.table.play(Place(GREEN, Space.parse("E5")))
    tablet.settle()
    assert Window.canvas.needs_redraw


def test_nothing_outside_the_board_is_shown_once_it_has_been_found(watching):
    tablet, lens = watching
    shot = tablet.screen.picture.shot
    assert shot.pixels.shape[1] < 960
    assert len(np.unique(shot.pixels[[0, 0, -1], [0, -1, 0]], axis=0)) == 1, "the picture's corners are blanked"
    tablet.watch(lens, lambda: tablet.view.outlook.camera is Camera.LOST)
    assert tablet.says("Can’t see the board")
    assert tablet.screen.picture.shot is None
    tablet.tap("Aim the camera")
    assert tablet.screen.picture.shot is None
    tablet.tap("Picture")
    assert tablet.screen.picture.shot.pixels.shape[1] == 960
    tablet.tap("Set corners")
    assert tablet.screen.picker.shot is None
    tablet.tap("Show the picture")
    assert tablet.screen.picker.shot.pixels.shape[1] == 960
    tablet.tap("Back")
    assert tablet.screen.picture.shot is None


def test_corners_cant_be_set_while_the_board_is_in_view(watching):
    tablet, _ = watching
    tablet.tap("Menu", "Camera", "Set corners")
    assert isinstance(tablet.screen, AimScreen)


def test_a_resumed_game_shows_no_hands_while_the_board_is_looked_for(open_app, monkeypatch):
    monkeypatch.setattr(Watcher, "look", lambda _, frame: Sight(frame.time))
    open_app().score_by_touch("D7 E3")
    lens = Lens()
    tablet = open_app(lens)
    tablet.tap("Resume", "Menu", "Camera", "Cameras")
    tablet.tap("Test camera 0")
    tablet.watch(lens, lambda: lens.time > 0.3)
    assert tablet.session.feed.whole_picture()
    assert tablet.screen.picture.shot is None


def test_a_followed_game_goes_on_by_touch_from_the_first_screen(watching):
    tablet, _ = watching
    tablet.tap("Menu", "Home", "Score by touch")
    assert tablet.says("Scoring by touch")
    assert tablet.view.chips == {Space.parse("D7"): BLUE}


def test_phones_keep_their_link_from_one_game_to_the_next(open_app):
    open_app().score_by_touch("D7")
    tablet = open_app()
    tablet.tap("Use a tablet")
    tablet.wait(lambda: tablet.session.sharing.server)
    phone = Client(tablet.session.sharing.server.scoreboard_link.url)
    assert phone.state["chips"] == {"D7": "blue"}, "the game that was cut short is taken up"
    tablet.tap("Done", "Menu", "Home", "New game", "3", "Start")
    assert (phone.state["chips"], len(phone.state["sides"])) == ({}, 3)
    tablet.tap("Menu", "Home", "History", "Game 1", "Resume")
    assert phone.state["chips"] == {"D7": "blue"}


def test_the_drawn_board_lies_as_the_real_one_does(watching):
    tablet, _ = watching
    board, pose = tablet.screen.board, tablet.screen.picture.shot.pose
    for name, pixel in pose.corners.items():
        x, y = board.centre_of(Space.parse(name))
        assert (x < board.center_x, y > board.center_y) == tuple(np.less(pixel, pose.to_pixels((4.5, 4.5))))


def test_frames_are_analysed_off_the_windows_thread(open_app, monkeypatch):
    threads, look = set(), Watcher.look
    monkeypatch.setattr(Watcher, "look", lambda *arguments: threads.add(threading.get_ident()) or look(*arguments))
    lens = Lens()
    open_app(lens).watch(lens, lambda: lens.time > 0.3)
    assert threads
    assert threading.get_ident() not in threads


def test_the_camera_is_released_on_pause_and_the_game_goes_on_after_it(open_app):
    lens = Lens(Put("B", "D7"), Wait(1), Put("G", "E3"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: tablet.view.moves)
    assert tablet.app.dispatch("on_pause") is True
    assert lens.opened[0].closed.is_set()
    tablet.app.dispatch("on_resume")
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    assert (len(lens.opened), moves(tablet.view)) == (2, ["blue D7", "green E3"])


def test_without_a_camera_it_offers_the_demo_a_file_or_touch(tablet):
    assert {"No camera was found.", "Watch the demo", "Open a file", "Score by touch"} <= set(tablet.words())


def test_a_camera_that_wont_open_gives_its_cause_and_the_same_offers(open_app):
    tablet = open_app(Lens(refusal="camera 0 is in use"))
    tablet.wait(lambda: isinstance(tablet.screen, HomeScreen))
    assert {"Camera 0 is in use.", "Watch the demo", "Open a file", "Score by touch"} <= set(tablet.words())


def test_the_picked_camera_is_opened_next_time(open_app):
    first, second = Lens(), Lens(number=2)
    tablet = open_app(first, second)
    tablet.wait(lambda: first.opened)
    tablet.tap("Cameras", "Test camera 2")
    tablet.wait(lambda: second.opened)
    assert first.opened[0].closed.is_set()
    open_app(first, second).wait(lambda: len(second.opened) == 2)
    assert len(first.opened) == 1


def test_dragged_corners_reach_the_watcher(open_app, monkeypatch):
    hints, lens = [], Lens()
    monkeypatch.setattr(Watcher, "look", lambda _, frame: Sight(frame.time))
    monkeypatch.setattr(Watcher, "hint_corners", lambda _, points: hints.append(points))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: lens.time > 0.3)
    tablet.tap("Set corners")
    picker, wanted = tablet.screen.picker, [(200, 70), (780, 90), (860, 480), (110, 450)]
    for start, end in zip(picker.points, wanted, strict=True):
        tablet.drag(*picker.to_screen([start, end]))
    tablet.tap("Done")
    tablet.watch(lens, lambda: hints)
    assert np.allclose(hints[0], wanted, atol=2)


def test_a_live_source_that_was_given_waits_for_the_answer_about_resuming(open_app):
    open_app().score_by_touch("D7 E3")
    lens = Lens(start=board_with(blue="D7", green="E3"))
    tablet = open_app(opening=lambda home: home.open_source(lens.open()))
    tablet.tap("Resume")
    tablet.watch(lens, lambda: tablet.view.outlook.camera is Camera.SEEING)
    assert moves(tablet.view) == ["blue D7", "green E3"]


def test_a_browser_takes_over_from_the_devices_camera_and_its_picture_is_shown(open_app):
    lens = Lens()
    tablet = open_app(lens)
    tablet.tap("Start", "Menu", "Phones")
    tablet.wait(lambda: tablet.session.sharing.server)
    tablet.tap("Done")
    assert not lens.opened[0].closed.is_set(), "scoreboards alone leave the camera running"
    browser, frame = Client(tablet.session.sharing.server.table_link.url), jpeg(draw_table(4).pixels)

    def sent_and_shown():
        browser.frame(frame)
        return tablet.screen.picture.shot

    tablet.wait(sent_and_shown)
    assert lens.opened[0].closed.is_set()
    browser.request("POST", "/api/release", headers={"X-Camera": "tablet"})
    tablet.wait(lambda: tablet.session.feed.whole_picture() is None)
    tablet.wait(sent_and_shown)
    tablet.tap("Menu", "Phones", "Stop sharing")
    assert tablet.says("Scoring by touch")


def test_the_demo_is_not_stored_and_leaves_the_family_game_to_resume(tablet, home):
    tablet.score_by_touch("D7 E3")
    tablet.tap("Menu", "Home", "Watch the demo")
    tablet.wait(lambda: tablet.view.moves)
    assert tablet.says("Demo of a drawn game")
    tablet.back_key()
    assert not tablet.session.feed.running
    assert [game.moves for game in Store(home).games()] == [2]
    tablet.tap("Resume")
    assert moves(tablet.view) == ["blue D7", "green E3"]


def test_the_back_key_closes_a_sheet_then_a_screen_and_then_belongs_to_the_system(tablet):
    tablet.tap("Score by touch", "Menu")
    assert tablet.back_key()
    assert (tablet.shell.overlay, type(tablet.screen)) == (None, GameScreen)
    assert tablet.back_key()
    assert isinstance(tablet.screen, HomeScreen)
    assert not tablet.back_key()


def test_a_low_battery_is_mentioned_once_at_each_level(tablet, voice, monkeypatch):
    tablet.tap("Score by touch")
    for percent, charging, shown in [(50, 0, 0), (20, 0, 20), (15, 0, 20), (9, 0, 9), (9, 1, 0)]:
        monkeypatch.setattr("companion.device.battery", lambda state=Battery(percent, charging): state)  # noqa: B008
        tablet.session.check_battery()
        tablet.settle()
        assert tablet.says(f"battery is down to {shown}%") if shown else not tablet.says("battery")
    assert len(voice.said) == 2


def test_the_screen_is_kept_awake_while_the_app_is_open(open_app, monkeypatch):
    calls = []
    monkeypatch.setattr("companion.device.keep_awake", calls.append)
    open_app().app.dispatch("on_stop")
    assert calls == [True, False]


def test_a_damaged_store_is_mentioned_and_the_game_goes_on(open_app, home):
    (home / "games.sqlite3").write_bytes(b"not a database at all" * 20)
    tablet = open_app()
    assert tablet.says("The stored games were damaged")
    tablet.score_by_touch("D7 E3")
    assert [game.moves for game in Store(home).games()] == [2]


def test_a_newer_store_is_mentioned_and_left_alone_while_the_game_goes_on(open_app, home):
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (home / "games.sqlite3").read_bytes()
    tablet = open_app()
    tablet.tap("History")
    assert tablet.says("newer version")
    tablet.tap("Back")
    tablet.score_by_touch("D7 E3")
    assert (moves(tablet.view), tablet.says("newer version")) == (["blue D7", "green E3"], True)
    assert tablet.layout_faults() == []
    assert (home / "games.sqlite3").read_bytes() == before
