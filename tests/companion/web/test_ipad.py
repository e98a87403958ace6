"""The page in Chromium, made to behave as WebKit's sources and reports say an app on an iPad's Home Screen does."""

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.game import Colour, Place, Space
from tests.companion.web.browser import control, project, tap

ON_AN_IPAD = """
for (const [name, value] of Object.entries({ standalone: true, platform: "MacIntel", maxTouchPoints: 5 }))
  Object.defineProperty(navigator, name, { value });
HTMLAnchorElement.prototype.click = () => { throw new Error("A download saves nothing here."); };
navigator.share = async ({ files: [file] }) => {
  if (window.event?.type !== "click" || window.full) throw new DOMException("It was refused.", "NotAllowedError");
  window.shared = await file.text();
};
window.prompts = 0;
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wanted) => (prompts++, open(wanted));
window.sleep = (asleep) => {
  Object.defineProperty(document, "hidden", { value: asleep, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
MUTE = "(value) => void Object.defineProperty(video.srcObject.getTracks()[0], 'muted', { value, configurable: true })"
WALL = [np.full((240, 320, 3), 128, np.uint8)]


def test_a_file_goes_to_the_share_sheet_with_a_fresh_tap_and_a_failure_is_told(server, table, open_page):
    table.play(Place(Colour.BLUE, Space.parse("D7")))
    page = open_page(server.table_link.url, script=ON_AN_IPAD)
    tap(page, "Score by touch", "Menu", "History", "Backup", "Save history")
    control(page, "Save it").tap()
    page.wait_for_function("() => window.shared?.includes('D7')")
    page.evaluate("window.full = true")
    tap(page, "Save history")
    control(page, "Save it").tap()
    expect(page.locator("#toast")).to_have_text("The file wasn't saved: It was refused.")


@pytest.mark.parametrize(("before_18_4", "notices"), [("delete window.Iterator", 1), ("", 0)])
def test_a_wake_lock_that_would_do_nothing_is_not_trusted(server, open_page, before_18_4, notices):
    page = open_page(server.table_link.url, script=ON_AN_IPAD + before_18_4)
    tap(page, "Score by touch")
    expect(page.get_by_text("Tap the screen once")).to_have_count(0)
    expect(page.get_by_text("Turn off auto-lock")).to_have_count(notices)


def test_a_camera_that_outlives_a_sleep_is_kept_and_one_that_stays_dark_is_opened_again(server, open_page, camera_file):
    project(camera_file, WALL)
    page = open_page(server.table_link.url, camera=True, script=ON_AN_IPAD)
    page.wait_for_event("response", lambda response: response.url.endswith("/frame"))
    page.clock.install()
    page.evaluate("sleep(true)")
    page.evaluate(MUTE, True)
    page.clock.fast_forward("10:00")
    page.evaluate("sleep(false)")
    page.clock.run_for(2000)
    with page.expect_response("**/frame"):
        page.evaluate(MUTE, False)
    assert page.evaluate("prompts") == 1
    page.evaluate(MUTE, True)
    while page.evaluate("prompts") == 1:
        assert page.evaluate("performance.now()") < 900_000
        page.clock.run_for(2000)


def test_center_stage_is_mentioned_for_the_front_camera_only(server, open_page, camera_file):
    project(camera_file, WALL)
    page = open_page(server.table_link.url, camera=True, script=ON_AN_IPAD)
    stands, advice = page.locator(".drawings button"), page.get_by_text("turn Center Stage off")
    stands.last.tap()
    expect(advice).to_be_visible()
    stands.first.tap()
    expect(advice).to_be_hidden()


def test_a_report_says_which_device_it_is_from(server, open_page):
    page = open_page(server.table_link.url, script=ON_AN_IPAD)
    tap(page, "Score by touch", "Menu", "This app", "Report a problem")
    control(page, "Save it").tap()
    page.wait_for_function("() => window.shared?.includes('on an iPad, from the Home Screen')")
