"""The window's own part: taps, typing, what is drawn, and that it never waits."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
import zxingcpp
from kivy.core.window import Window

from companion.game import Card, Space
from companion.presenter import Presenter
from companion.table import MAX_NAME, Store
from companion.ui.driver import FAULT
from companion.ui.widgets.buttons import ListLine
from companion.ui.widgets.inputs import SliderView
from companion.ui.widgets.text import TextEntry, Words
from tests.companion.ui.tour import LONG_NAMES, TO_THE_WIN


def typed(tablet):
    return tablet.widgets(TextEntry)[0].text


def pixel_at(tablet, code, across=0.0):
    picture, (x, y) = tablet.picture(), tablet.stage.centre_of(Space.parse(code))
    return picture.getpixel((round(x + min(tablet.stage.pitch) * across), round(picture.height - y)))


def ask(tablet, question):
    tablet.type(question)
    tablet.wait(lambda: not tablet.says("Looking it up"))


def test_chips_are_drawn_in_their_colours_where_they_were_tapped(tablet):
    tablet.score_by_touch("D7 G3")
    for code, channel in (("D7", 2), ("G3", 1)):
        pixel = pixel_at(tablet, code, 0.3)
        assert pixel[channel] == max(pixel) > 2 * pixel[0]


def test_a_spotlight_dims_the_lines_between_spaces_as_much_as_the_spaces(tablet):
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1")
    tablet.tap_moment_away()
    spots = [("C1", 0.3), ("C1", 0.5), ("H8", 0.4)]
    bright = [max(pixel_at(tablet, *spot)) for spot in spots]
    tablet.stage.show(replace(tablet.stage.block, lit=frozenset({Space.parse("F6")}), spotlight=True))
    assert [max(pixel_at(tablet, *spot)) / before for spot, before in zip(spots, bright, strict=True)] == pytest.approx(
        [0.44] * 3, abs=0.04
    )


def test_a_double_tap_reaches_nothing_that_its_first_half_brought_up(tablet):
    tablet.tap_spaces("D7")
    tablet.double_tap("Blue")
    assert (len(tablet.view.moves), tablet.screen) == (1, "game")
    tablet.double_tap("Menu")
    assert tablet.screen == "menu"
    tablet.tap("Back")
    tablet.tap_spaces("E3 E4")
    tablet.double_tap("Undo")
    assert len(tablet.view.moves) == 1, "the same button is meant twice"


def test_a_moment_hides_the_board_from_the_tap_that_ends_it_and_also_ends_by_itself(tablet, monkeypatch):
    monkeypatch.setattr("companion.presenter.announcer.SEQUENCE_SECONDS", 1e9)
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1")
    moment = tablet.shell.flash
    assert (tablet.moment, moment.size) == ("Sequence for blue!", tablet.shell.size)
    tablet.drag(tablet.stage.centre_of(Space.parse("F5")))
    assert (tablet.moment, len(tablet.view.moves)) == (None, 7)
    tablet.shell.show_flash(replace(moment.flash, seconds=0.01))
    tablet.wait(lambda: not tablet.moment)


def test_enter_adds_a_name_as_typed_and_keeps_the_keyboard_for_the_next(tablet, home):
    tablet.tap("Players")
    tablet.type(LONG_NAMES[4])
    assert (typed(tablet), tablet.widgets(TextEntry)[0].focus) == ("", True)
    tablet.type("x" * MAX_NAME)
    tablet.tap("Done", "Pick the dealer", "x" * MAX_NAME)
    assert tablet.says(f"{LONG_NAMES[4]} to play")
    assert not any(words.markup or words.is_shortened for words in tablet.widgets(Words))
    tablet.tap_spaces("D7")
    assert Store(home).load(1).settings.names == (LONG_NAMES[4], "x" * MAX_NAME)


def test_names_typed_faster_than_the_screen_follows_stay_apart(tablet):
    tablet.tap("Players")
    tablet.type("Ann", "Tom", "ann", "Bo")
    assert typed(tablet) == "ann"
    tablet.tap("Done")
    assert tablet.view.settings.names == ("Ann", "Tom", "Bo")


def test_typing_outlasts_a_turned_tablet_a_move_and_a_refusal_but_not_its_screen(tablet):
    tablet.tap("Players")
    tablet.type("Ann")
    tablet.type("ann", enter=False)
    tablet.resize((800, 1280))
    Window.dispatch("on_textinput", "unseen")
    tablet.table.skip()
    tablet.tap("Add")
    assert typed(tablet) == "ann"
    tablet.tap("Back", "Discard the names", "Menu", "Players")
    assert typed(tablet) == ""


def test_the_back_key_loses_no_name_not_even_one_still_in_the_field(tablet):
    tablet.tap("Players")
    tablet.type("Ann", enter=False)
    assert (tablet.back_key(), tablet.screen, tablet.back_key()) == (True, "confirm", True)
    tablet.tap("Done")
    assert tablet.view.settings.everyone == ("Ann",)


def test_the_slider_follows_a_finger_and_the_list_follows_it(tablet):
    tablet.score_by_touch(TO_THE_WIN)
    tablet.tap("Replay")
    (slider,), scroll = tablet.widgets(SliderView), tablet.shell.view.scroll
    for start, end in ((17, 3), (3, 12)):
        tablet.drag((slider.x_of(start), slider.center_y), (slider.x_of(end), slider.center_y))
        line = tablet.widgets(ListLine)[end - 1]
        assert len(tablet.stage.block.chips) == end
        assert scroll.y < line.to_window(*line.center)[1] < scroll.top


def test_a_question_about_a_chip_is_asked_back_and_answered_by_tapping_it(tablet, voice):
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1 A9 F6")
    tablet.tap("Ask")
    for code, verdict in (("C1", "Yes"), ("F6", "No")):
        ask(tablet, "Is that chip locked?")
        tablet.tap_spaces(code)
        assert verdict in tablet.words() and tablet.says(f"at {code} locked?")
    tablet.tap("Read it out")
    assert "not locked" in voice.said[-1] and tablet.says(voice.said[-1])


def test_who_we_are_is_asked_back_and_answered_by_a_button(tablet):
    tablet.score_by_touch(TO_THE_WIN)
    tablet.tap("Ask")
    ask(tablet, "Have we won?")
    tablet.tap("Green")
    assert "No" in tablet.words() and tablet.says("Has green won?")


def test_an_answer_about_a_card_in_hand_lights_up_is_silent_and_clears_itself(tablet, voice):
    tablet.score_by_touch("D7")
    tablet.tap("Ask")
    tablet.session.presenter.clock = lambda: now
    now = tablet.session.presenter.touched
    ask(tablet, "Where can the queen of clubs go?")
    assert (tablet.stage.block.lit, voice.said, typed(tablet)) == (set(Card.parse("QC").spaces), [], "")
    now += 10
    tablet.settle()
    assert not tablet.says("queen")


def test_a_replay_plays_on_with_nobody_touching_it(tablet, monkeypatch):
    monkeypatch.setattr("companion.presenter.pages.moves.PACE", 0.01)
    tablet.score_by_touch(TO_THE_WIN)
    tablet.tap("Replay", "Previous move", "Previous move", "Play")
    tablet.wait(lambda: len(tablet.stage.block.chips) == 17)


def test_the_back_key_closes_a_screen_and_then_belongs_to_the_system(tablet):
    tablet.tap("Menu")
    assert (tablet.back_key(), tablet.screen) == (True, "game")
    assert not tablet.back_key()


def test_a_move_is_drawn_while_another_program_holds_the_database(tablet, home):
    tablet.score_by_touch("D7")
    tablet.settle = lambda: None
    with closing(sqlite3.connect(home / "games.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        tablet.tap_spaces("E3")
        tablet.wait(lambda: len(tablet.stage.block.chips) == 2)
        assert not tablet.view.notes, "the save is still waiting, and hasn't given up"
    tablet.table.flush()
    assert Store(home).games()[0].moves == 2


def test_a_fault_in_the_presenter_is_told_and_the_app_goes_on(tablet, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(Presenter, "act", lambda *_: 1 / 0)
        tablet.tap("Menu")
    assert (tablet.says(FAULT), "ZeroDivisionError" in caplog.text) == (True, True)
    tablet.tap("Menu")
    assert tablet.screen == "menu"


def test_a_screen_that_cant_be_made_is_told_and_gives_way_to_the_game(tablet, monkeypatch):
    monkeypatch.setattr("companion.presenter.pages.settings.SettingsPage.screen", lambda _: 1 / 0)
    tablet.tap("Menu", "Settings")
    assert (tablet.screen, tablet.says(FAULT)) == ("game", True)


def test_a_device_with_no_voice_says_so(open_app, voice):
    voice.available = False
    tablet = open_app()
    tablet.tap("Menu", "Settings")
    assert tablet.says("no voice")


def test_the_server_runs_only_when_asked_for_and_its_codes_scan(tablet):
    assert tablet.session.server is None
    tablet.tap("Menu", "Phones")
    server = tablet.session.server
    for tab, link in (("Camera", server.table_link), ("Scoreboard", server.scoreboard_link)):
        tablet.tap(tab)
        assert zxingcpp.read_barcode(np.asarray(tablet.picture())).text == link.url
    tablet.tap("Stop sharing")
    assert tablet.session.server is None


def test_android_has_no_server_button(tablet, monkeypatch):
    monkeypatch.setattr("companion.device.is_android", lambda: True)
    tablet.tap("Menu")
    assert not tablet.says("Phones")
