"""The page in real Chromium, over HTTPS on loopback."""

import re

import cv2
import numpy as np
import pytest
import zxingcpp
from playwright.sync_api import expect

from companion.game import Colour, Pass, Place, Space
from companion.presenter import asking
from companion.table import Settings, Store, Table
from companion.web import camera, start_server
from companion.web.app import PAGE
from tests.companion.web.browser import (
    ask,
    control,
    drawn,
    enter,
    expect_score,
    expect_screen,
    headline,
    project,
    space,
    tap,
    tap_spaces,
    touch,
    wave_away_moments,
)
from tests.companion.web.client import wait_until
from tests.companion.web.games import ENDING, ENDING_MOVES, lift, play

CORNER_SEQUENCE = "B9 G2 C8 G3 D7 G4 E6"
#: Of three sides, the first to move completes the top row's left end, and wins.
FIRST_OF_THREE_WINS = "B1 B3 B5 C1 C3 C5 D1 D3 D5 E1"

#: As in Safari: a wake lock only during a tap, and no click for a listener on the window.
LIKE_SAFARI = """
navigator.wakeLock.request = async (kind) => {
  if (window.event?.type !== "click" || window.forbidden) throw new DOMException("", "NotAllowedError");
  return (window.awake = { kind, released: false });
};
const listen = addEventListener;
window.addEventListener = (type, ...rest) => type === "click" || listen(type, ...rest);
"""


def test_a_drawn_game_is_played_to_the_win(server, table, open_page, camera_file, reels, monkeypatch):
    monkeypatch.setattr(camera, "LEASE", 1000)  # A loaded machine may pause for longer than the real one.
    project(camera_file, reels[0])
    tablet = open_page(server.table_link.url, camera=True)
    expect_score(tablet, 1, 0)
    phone = open_page(server.scoreboard_link.url, (390, 700))

    for move, (reel, (colour, code)) in enumerate(zip(reels[1:], ENDING, strict=True)):
        if move == 1:
            tablet.reload()
            expect_score(tablet, 1, 0)
        project(camera_file, reel)
        expect(space(tablet, code)).to_have_accessible_name(re.compile(f"{colour} chip"))

    assert table.view().moves == ENDING_MOVES
    for page in (tablet, phone):
        expect(headline(page)).to_have_text("Blue wins!")
        expect(page.locator("#flash h2")).to_have_text("Blue wins!")
        expect_score(page, 2, 1)
        expect(page.locator("#screen .line.blue")).to_have_count(2)
        expect(space(page, "A10")).to_have_accessible_name("corner, used by blue")
    tablet.wait_for_function("() => spoken.includes('Blue wins!')")
    assert phone.evaluate("spoken") == []
    assert tablet.evaluate("awake.kind") == "screen"

    wave_away_moments(tablet)
    tap(tablet, "Undo")
    expect_score(phone, 1, 1)
    expect(tablet.get_by_text("If the camera is right, blue has won.")).to_be_visible()
    expect(tablet.locator("[data-marks=G2] .differs")).to_be_visible()
    tap(tablet, "The camera is right")
    expect_score(tablet, 2, 1)

    tap(tablet, "Menu", "Camera")
    tablet.wait_for_function("() => document.querySelector('#picture').width > 100")


def test_tapped_corners_reach_the_tracker_and_the_camera_can_change_hands(
    server, table, open_page, camera_file, monkeypatch
):
    monkeypatch.setattr(camera, "LEASE", 1000)
    hints = []
    monkeypatch.setattr(table, "hint_corners", hints.append)
    project(camera_file, [np.full((540, 960, 3), (60, 90, 130), np.uint8)])
    page = open_page(server.table_link.url, camera=True)
    tap(page, "Corners", "Show the picture")
    page.wait_for_function("() => document.querySelector('#picture').width > 100")
    picture = page.locator("#picture")
    width, height = (picture.bounding_box()[side] for side in ("width", "height"))
    corners = [(200, 100), (800, 120), (850, 450), (150, 470)]
    for x, y in corners:
        picture.tap(position={"x": x * width / 960, "y": height / 2 + (y - 270) * width / 960})
    assert np.allclose(wait_until(lambda: hints, "the corners")[0], corners, atol=3)
    tap(page, "Back")

    def accepted(response):
        return response.url.endswith("/frame") and response.ok

    asked = "const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);"
    asked += "navigator.mediaDevices.getUserMedia = (wish) => open((window.wish = wish));"
    rival = open_page(server.table_link.url, camera=True, script=asked)
    tap(rival, "Aim the camera")
    expect(rival.get_by_text("Another device is the camera.")).to_be_visible()
    with page.expect_response("**/release"):
        tap(page, "No camera")
    with rival.expect_response(accepted):
        tap(rival, "Try again")
    with rival.expect_response("**/release"):
        touch(rival, rival.locator(".drawing").last)
    with rival.expect_response(accepted):
        pass
    rival.wait_for_function("() => wish.video.facingMode === 'user' && wish.video.height.ideal === 1080")


def test_six_people_play_two_games_by_touch_across_a_restart(server, table, open_page, home, tmp_path):
    page = open_page(server.table_link.url)
    wave_away_moments(page)
    tap(page, "Score by touch", "Players")
    page.get_by_label("Add a name").tap()
    page.keyboard.type("Ann\nBo\nCy\nDi\nEve\nGrandma\n")
    expect(page.locator(".seat")).to_have_text(["Ann", "Bo", "Cy", "Di", "Eve", "Grandma"])
    tap(page, "3 teams of 2", "Done", "Grandma")
    expect(headline(page)).to_have_text("Ann to play")
    tap_spaces(page, FIRST_OF_THREE_WINS)
    expect(headline(page)).to_have_text("Ann & Di win!")
    expect(page.get_by_text("Di made the winning Sequence")).to_be_visible()
    tap(page, "Share picture")
    with page.expect_download() as picture:
        tap(page, "Share it")
    pixels = cv2.imread(str(picture.value.path()))
    assert pixels.shape[1] == 1080 and (pixels == (0xE8, 0x74, 0x2F)).all(axis=2).sum() > 10_000, "blue's chips"
    tap(page, "Back", "Rematch")

    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    again = start_server(Table.resuming(Store(home)), host="127.0.0.1", port=server.port)
    try:
        expect(page.locator("#offline")).to_be_hidden()
        expect(page.locator(".side .detail")).to_have_text(["1 win tonight", "0 wins tonight", "0 wins tonight"])
        tap(page, "Ann")
        tap_spaces(page, FIRST_OF_THREE_WINS)
        expect(headline(page)).to_have_text("Bo & Eve win!")
        expect(page.locator(".side .detail")).to_have_text(
            ["1 win tonight", "1 corner used · 1 win tonight", "0 wins tonight"]
        )
        assert [said for said in page.evaluate("spoken") if "win" in said] == ["Ann & Di win!", "Bo & Eve win!"]

        tap(page, "Menu", "History", "Teams")
        teams = [
            "Ann & Di1 win in 2 games (50%)",
            "Bo & Eve1 win in 2 games (50%)",
            "Cy & Grandma0 wins in 2 games (0%)",
        ]
        expect(page.locator(".item")).to_have_text(teams)
        touch(page, page.locator(".item").first)
        expect(page.locator("td")).to_have_text(["Bo & Eve", "2", "1", "1", "Cy & Grandma", "2", "1", "0"])
        tap(page, "Back", "Backup")
        with page.expect_download() as saved:
            tap(page, "Save history")
        tap(page, "Games")
        touch(page, page.locator(".item").last)
        tap(page, "Delete", "Delete this game")
        expect(page.locator(".item")).to_have_count(1)
        tap(page, "Backup")
        with page.expect_file_chooser() as chooser:
            control(page, "Load history").tap()
        chooser.value.set_files(saved.value.path())
        tap(page, "Bring the games back")
        expect(page.locator(".item .name")).to_have_text([re.compile("Bo & Eve|Ann & Di")] * 2)
    finally:
        again.stop()


def test_a_secret_is_silent_and_clears_itself_even_with_no_link(server, table, open_page, monkeypatch):
    monkeypatch.setattr(asking, "PRIVATE_SECONDS", 1000)  # The page's clock is wound on, so a slow machine has time.
    play(table, "D6 I5")
    page = open_page(server.table_link.url)
    page.clock.install()
    answer = ask(page, "Is the 7 of hearts dead?")
    expect(answer).to_contain_text("is dead")
    expect(page.locator(".lit")).to_have_count(2)
    page.context.set_offline(True)
    page.clock.fast_forward(1010_000)
    expect(answer).to_be_hidden()
    expect(page.locator(".lit").first).to_be_hidden()
    assert page.evaluate("spoken") == []
    assert "hearts" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_question_that_could_not_be_sent_stays_in_its_field(server, open_page):
    page = open_page(server.scoreboard_link.url)
    tap(page, "Ask")
    field = page.get_by_label("Ask in your own words")
    page.context.set_offline(True)
    field.fill("Who deals?")
    field.press("Enter")
    expect(page.locator("#toast")).to_contain_text("didn't reach")
    expect(field).to_have_value("Who deals?")
    page.context.set_offline(False)
    field.press("Enter")
    expect(page.locator(".as-lead")).to_contain_text("lowest")
    expect(field).to_have_value("")
    tap(page, "Back")
    assert not page.locator("#toast").is_visible()


def test_a_double_tap_repeats_a_button_but_never_lands_on_what_takes_its_place(server, table, open_page):
    def double_tap(target):
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.clock.run_for(1000)
        with page.expect_response("**/act") as answer:
            page.touchscreen.tap(*spot)
        drawn(page, answer.value)
        page.touchscreen.tap(*spot)
        page.clock.run_for(1000)

    play(table, "D7 E7 D8 E8")
    page = open_page(server.table_link.url, (375, 553))
    tap(page, "Score by touch")
    page.clock.install(time=0)
    page.clock.pause_at(60)  # However slow the machine, the second tap is then in time.
    double_tap(control(page, "Undo"))
    expect(page.locator("#screen .board .disc")).to_have_count(2)
    tap(page, "Menu")
    double_tap(control(page, "Skip turn"))
    double_tap(space(page, "B2"))
    tap(page, "Ask")
    assert table.view().moves[2:] == (Pass(Colour.BLUE), Place(Colour.GREEN, Space.parse("B2")))


def test_names_and_questions_stay_text(server, open_page):
    names = ["<i>Zoë</i> &amp", "O'Neil -- 小明"]
    page = open_page(server.table_link.url)
    tap(page, "Players")
    enter(page, "Add a name", names[0])
    page.get_by_label("Add a name").fill(names[1])
    page.keyboard.press("Escape")  # It loses neither the name that was added nor the one in the field.
    tap(page, "Cancel", "Done")
    expect(page.locator(".side .name")).to_have_text(names)
    ask(page, "<i>Ile kart dostaje gracz?</i>")
    expect(page.get_by_text("<i>Ile kart dostaje gracz?</i>")).to_be_visible()
    assert page.locator("i").count() == 0


def test_a_warning_is_spoken_explained_and_dismissed_and_the_browsers_back_closes_a_screen(server, table, open_page):
    play(table, CORNER_SEQUENCE)
    page = open_page(server.table_link.url)
    wave_away_moments(page)
    expect_score(page, 1, 0)
    lift(table, "C8")
    expect(page.locator(".notice.urgent")).to_contain_text("put the chip back")
    page.wait_for_function("() => spoken.length")
    assert page.evaluate("spoken") == [table.view().warnings[0].message]
    tap(page, "The rule")
    expect_screen(page, "rule locked_sequence")
    page.go_back()
    tap(page, "Dismiss", "Menu", "Rulebook", "Jokers")
    assert not table.view().warnings
    for name in ("rulebook", "game"):
        page.evaluate("history.back()")
        expect_screen(page, name)


def test_in_safari_a_tap_on_the_background_brings_the_voice_and_the_wake_lock(server, open_page, home):
    page = open_page(server.table_link.url, script=LIKE_SAFARI)
    tap(page, "Score by touch", "Menu", "Settings", "Voice")
    page.reload()
    hint = page.get_by_text("Tap the screen once")
    expect(hint).to_be_visible()
    headline(page).tap()
    expect(hint).to_be_hidden()
    assert page.evaluate("[awake.kind, unlocked]") == ["screen", True], "also on a page that loaded muted"
    tap(page, "Menu", "Settings", "Voice")
    assert page.evaluate("spoken") == ["The voice is on."]

    page.evaluate("window.forbidden = awake.released = true")
    tap(page, "Back")
    expect(page.get_by_text("won't keep the screen on")).to_be_visible()


def test_the_game_outlasts_dropped_wifi(server, table, open_page):
    play(table, "D7 E7")
    page = open_page(server.scoreboard_link.url)
    chips, offline = page.locator("#screen .board .disc"), page.locator("#offline")
    expect(chips).to_have_count(2)
    page.context.set_offline(True)
    play(table, "D8 E8")
    expect(offline).to_be_visible()
    page.context.set_offline(False)
    expect(offline).to_be_hidden()
    expect(chips).to_have_count(4)


def test_without_the_secret_the_page_shows_no_game(server, open_page):
    page = open_page(server.table_link.url.partition("#")[0])
    expect(page.locator("#door")).to_contain_text("Scan the QR code")
    assert page.locator(".space").count() == 0


def test_the_invitation_is_scanned_or_copied(server, open_page):
    page = open_page(server.table_link.url)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tap(page, "Menu", "Invite phones")
    picture = cv2.imdecode(np.frombuffer(page.locator(".code").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert zxingcpp.read_barcode(picture).text == server.scoreboard_link.url
    tap(page, "Copy the link")
    assert page.evaluate("navigator.clipboard.readText()") == server.scoreboard_link.url


def test_a_replay_plays_by_itself_and_follows_its_slider(server, table, open_page):
    table.configure(Settings(players=2))
    play(table, "B1 B3 C1 C3 D1 D3 E1 H8 A2 I8 A3 H6 A4 I6 A5")
    page = open_page(server.scoreboard_link.url)
    tap(page, "Replay")
    page.get_by_label("Move", exact=True).fill("13")
    expect(page.locator(".item[aria-pressed] .figure")).to_have_text("13")
    tap(page, "Play")
    expect(page.get_by_label("Move", exact=True)).to_have_value("15")
    expect(page.locator(".item[aria-pressed]")).to_be_in_viewport()


@pytest.mark.parametrize("script", sorted(PAGE.glob("*.js")), ids=lambda path: path.name)
def test_no_script_turns_text_into_markup(script):
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", script.read_text("utf-8"))
