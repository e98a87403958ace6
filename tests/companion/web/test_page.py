"""The page in real Chromium, over HTTPS on loopback."""

import re
import time

import cv2
import numpy as np
import pytest
import zxingcpp
from playwright.sync_api import expect

from companion.table import Pipeline, Settings, Table
from companion.web import camera, start_server, state
from companion.web.routes import PAGE
from tests.companion.web.client import wait_until
from tests.companion.web.games import ENDING, ENDING_MOVES, lift, play

SIZES = [(1280, 800), (800, 1280), (1024, 600), (390, 700), (844, 370), (360, 640)]
CORNER_SEQUENCE = "B9 G2 C8 G3 D7 G4 E6"


class Projector:
    """Plays pictures into Chromium's fake camera, which loops over a file of one frame and reads it anew each time.

    The film waits for the page, where a whole video would run ahead of a slow machine and then start again.
    """

    def __init__(self, path, first):
        height, width = first.shape[:2]
        self.path, self.header = path, f"YUV4MPEG2 W{width} H{height} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
        path.touch()
        self.play([first])

    def play(self, pictures):
        for picture in pictures:
            with self.path.open("r+b") as file:
                file.write(self.header + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
            time.sleep(0.1)


def space(page, code):
    return page.locator(f"[data-space={code}]")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def ask(page, question):
    tap(page, "Rules")
    page.get_by_label("Your question").fill(question)
    tap(page, "Ask")
    return page.locator(".answer")


def expect_score(page, *scores):
    expect(page.locator(".score b")).to_have_text([str(score) for score in scores])


def test_a_drawn_game_is_played_to_the_win(server, table, open_page, camera_file, reels, monkeypatch):
    monkeypatch.setattr(camera, "LEASE", 1000)  # A loaded machine may pause for longer than the real one.
    projector = Projector(camera_file, reels[0][0])
    tablet = open_page(server.table_link.url, camera=True)
    expect_score(tablet, 1, 0)
    phone = open_page(server.scoreboard_link.url, (390, 700))

    rival = open_page(server.table_link.url, camera=True)
    expect(rival.locator("#camera-status")).to_have_text("Another device is the camera.")
    rival.close()

    for move, (reel, (colour, code)) in enumerate(zip(reels[1:], ENDING, strict=True)):
        if move == 1:
            tablet.reload()
            expect_score(tablet, 1, 0)
        projector.play(reel)
        expect(space(tablet, code).locator(f".chip.{colour}")).to_have_count(1)

    assert table.view().moves == ENDING_MOVES
    for page in (tablet, phone):
        expect(page.locator("#headline")).to_have_text("Blue wins!")
        expect_score(page, 2, 1)
        expect(page.locator("#lines .blue")).to_have_count(2)
        expect(space(page, "A10")).to_have_accessible_name("corner, used by blue")
    tablet.wait_for_function("() => spoken.includes('Blue wins!')")
    assert phone.evaluate("spoken") == []
    assert tablet.evaluate("awake.kind") == "screen"

    tablet.keyboard.press("Escape")
    space(tablet, "G2").tap()
    tap(tablet, "No chip")
    expect_score(tablet, 1, 1)
    expect_score(phone, 1, 1)
    tap(tablet, "Undo")
    expect_score(tablet, 2, 1)

    expect(ask(tablet, "Can I take a chip out of a finished Sequence?")).to_contain_text(re.compile(r"^No\."))
    tablet.wait_for_function("() => spoken.some((words) => words.startsWith('No.'))")

    tap(tablet, "Close")
    with tablet.expect_response(lambda response: response.url.endswith("/picture") and response.status == 200):
        tablet.locator("#camera-status").tap()
    expect(tablet.locator("#picture")).to_be_visible()


def test_tapped_corners_reach_the_tracker_and_the_camera_can_change_hands(server, open_page, camera_file, monkeypatch):
    monkeypatch.setattr(camera, "LEASE", 1000)
    hints = []
    monkeypatch.setattr(Pipeline, "hint_corners", lambda _, points: hints.append(points))
    Projector(camera_file, np.full((540, 960, 3), (60, 90, 130), np.uint8))
    page = open_page(server.table_link.url, camera=True)
    tap(page, "Tap the corners")
    wait_until(lambda: server.pipeline.latest, "the first frame")
    picture = page.locator("#picture")
    width, height = (picture.bounding_box()[side] for side in ("width", "height"))
    corners = [(200, 100), (800, 120), (850, 450), (150, 470)]
    for x, y in corners:
        picture.tap(position={"x": x * width / 960, "y": height / 2 + (y - 270) * width / 960})
    assert np.allclose(wait_until(lambda: hints, "the corners")[0], corners, atol=3)

    def accepted(response):
        return response.url.endswith("/frame") and response.ok

    rival = open_page(server.table_link.url, camera=True)
    tap(rival, "Another device is the camera.")
    with page.expect_response("**/release"):
        tap(page, "Stop camera")
    with rival.expect_response(accepted):
        tap(rival, "Use this camera")
    with rival.expect_response("**/release"):
        tap(rival, "Switch camera")
    with rival.expect_response(accepted):
        pass


def test_look_ups_are_silent_and_clear_themselves(server, table, open_page, monkeypatch):
    monkeypatch.setattr(state, "PRIVATE_SECONDS", 1000)  # The page's clock is wound on, so a slow machine has time.
    play(table, "D6 I5")
    page = open_page(server.table_link.url)
    page.clock.install()
    expect(ask(page, "Is the 7 of hearts dead?")).to_contain_text("Yes")
    expect(page.locator(".lit")).to_have_count(2)
    tap(page, "Close")
    expect(page.locator(".lit")).to_have_count(0)

    for name in ("Cards", "clubs", "Q"):
        tap(page, name)
    expect(page.locator(".answer")).to_contain_text("queen of clubs")
    page.clock.fast_forward(1000 * state.PRIVATE_SECONDS)
    expect(page.locator(".answer, .lit")).to_have_count(0)
    assert page.evaluate("spoken") == []
    assert not re.search("queen|hearts|QC", page.evaluate("JSON.stringify([localStorage, sessionStorage])"))


def test_names_and_questions_stay_text(server, open_page):
    names = ["<i>Zoë</i> &amp;", "O'Neil; -- 小明"]
    page = open_page(server.table_link.url)
    tap(page, "More")
    tap(page, "Players")
    for seat, name in enumerate(names, start=1):
        page.get_by_label(f"Name in seat {seat}").fill(name)
    tap(page, "Save")
    expect(page.locator(".side .name")).to_have_text(names)
    ask(page, "<i>Who</i> deals?")
    expect(page.locator(".asked")).to_have_text("<i>Who</i> deals?")
    assert page.locator("i").count() == 0


def test_a_warning_is_spoken_explained_and_dismissed(server, table, open_page):
    play(table, CORNER_SEQUENCE)
    page = open_page(server.table_link.url)
    expect_score(page, 1, 0)
    lift(table, "C8")
    expect(page.locator(".warning")).to_contain_text("put the chip back")
    page.wait_for_function("() => spoken.length")
    assert page.evaluate("spoken") == [table.view().warnings[0].message]
    tap(page, "The rule")
    expect(page.locator(".answer")).to_contain_text("Sequence")
    tap(page, "Close")
    tap(page, "Dismiss")
    expect(page.locator(".warning")).to_have_count(0)


def test_a_refused_camera_is_explained_and_touch_still_scores(server, open_page):
    page = open_page(server.table_link.url)
    expect(page.locator("#camera-status")).to_contain_text(re.compile("may not use the camera|has no camera"))
    space(page, "D7").tap()
    tap(page, "Blue")
    expect(page.locator("#headline")).to_have_text("Green to play")


def test_the_game_outlasts_dropped_wifi_and_a_restarted_server(server, table, open_page):
    play(table, "D7 E7")
    page = open_page(server.scoreboard_link.url)
    chips, offline = page.locator(".space .chip"), page.locator("#offline")
    expect(chips).to_have_count(2)

    page.context.set_offline(True)
    play(table, "D8 E8")
    expect(offline).to_be_visible()
    page.context.set_offline(False)
    expect(offline).to_be_hidden()
    expect(chips).to_have_count(4)

    server.stop()
    expect(offline).to_be_visible()
    resumed = Table.resuming(table.store)
    play(resumed, "D9")
    again = start_server(resumed, host="127.0.0.1", port=server.port)
    try:
        expect(chips).to_have_count(5)
    finally:
        again.stop()


def test_without_the_secret_the_page_shows_no_game(server, open_page):
    page = open_page(server.table_link.url.partition("#")[0])
    expect(page.locator("#door")).to_contain_text("Scan the QR code")
    assert page.locator(".space").count() == 0


def test_the_invitation_on_the_tablet_scans_as_the_scoreboard(server, open_page):
    page = open_page(server.table_link.url)
    tap(page, "More")
    tap(page, "Invite phones")
    expect(page.locator(".qr")).to_have_attribute("width", str(len(server.scoreboard_link.qr)))
    picture = cv2.imdecode(np.frombuffer(page.locator(".qr").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert zxingcpp.read_barcode(picture).text == server.scoreboard_link.url


#: Controls that are too small, cut off at a side, or too narrow for their words. A phone's spaces can't be 48 px.
MISFITS = """() => [...document.querySelectorAll("button, input, select, .side, #board")].filter((node) => {
  const { width, height, left, right, bottom } = node.getBoundingClientRect();
  const exempt = node.matches(".side") || (node.matches(".space") && Math.min(innerWidth, innerHeight) < 600);
  const small = !exempt && Math.min(width, height) < 47.9;
  const outside = left < 0 || right > innerWidth || (bottom > innerHeight && !node.closest("#panel-body, #notices"));
  return width && (small || outside || (!node.matches(".space, input") && node.scrollWidth > node.clientWidth + 1));
}).map((node) => node.outerHTML.slice(0, 120))"""


def test_three_teams_with_long_names_are_named_and_their_win_is_not_cut_off(server, table, open_page):
    table.configure(Settings(players=6, sides=3, names=("Grandma Josephine", "Isabella", "Wolfgang", "Bartholomew")))
    play(table, "B1 C4 C1 D4 D1 A8 E1")
    page = open_page(server.table_link.url, (800, 1280))
    expect(page.locator("#headline")).to_have_text("Blue wins!")
    for whole in (".side.green .name", ".side.red .name", ".side.blue .note"):
        assert page.locator(whole).evaluate("(words) => words.scrollWidth <= words.clientWidth"), whole


def test_every_panel_fits_tablets_and_phones(server, table, open_page):
    table.configure(Settings(players=3, names=("Wilhelmina-Alexandra the Second", "Bo", "小明")))
    play(table, "D7 E7")
    page = open_page(server.table_link.url)
    for taps in ([], ["Cards", "clubs"], ["Rules"], ["More"], ["More", "Players"], ["More", "Camera"]):
        expect(page.locator(".side")).to_have_count(3)
        for name in taps:
            tap(page, name)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
            assert page.evaluate(MISFITS) == [], (taps, width, height)
        page.keyboard.press("Escape")


@pytest.mark.parametrize("script", sorted(PAGE.glob("*.js")), ids=lambda path: path.name)
def test_no_script_turns_text_into_markup(script):
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", script.read_text("utf-8"))
