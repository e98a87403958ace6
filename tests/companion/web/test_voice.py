"""The page's microphone, whose sound the computer listens to."""

import base64

from playwright.sync_api import expect

from companion.benchmark.hosting import play
from companion.hearing.models import load_listener
from tests.companion.hearing.sounds import recording
from tests.companion.web.browser import tap

SOUND = {"device": "tablet", "stream": "1", "speaking": False, "names": [], "invitation": 0, "sound": ""}
#: Notes each microphone that the page opens.
MICROPHONES = """
window.microphones = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => {
    const media = await open(wish);
    microphones.push(...media.getAudioTracks());
    return media;
};
"""


def test_the_button_asks_one_question_and_a_refusal_is_named(server, open_page, microphone_file):
    play(microphone_file, [recording("jack")], 3)
    load_listener()  # So that the recording doesn't have to wait for a download.
    page = open_page(server.table_link.url, script=MICROPHONES)
    tap(page, "Ask", "Ask aloud")
    expect(page.get_by_text("may not use the microphone")).to_be_visible()
    page.context.grant_permissions(["microphone"])
    tap(page, "Try again")
    page.wait_for_function("() => spoken.length > 1")
    assert "? No. " in page.evaluate("spoken[1]")
    expect(page.locator(".as-title")).to_have_text("No")
    page.wait_for_function("() => microphones.every((it) => it.readyState === 'ended')")


def test_only_the_table_s_one_microphone_is_listened_to(tablet, phone):
    assert phone.post("sound", **SOUND).status == 403
    assert tablet.post("sound", **SOUND).json["heard"][0][0] == "fetching"
    assert tablet.post("sound", **SOUND | {"device": "other"}).status == 409
    assert tablet.post("sound", **SOUND | {"sound": base64.b64encode(bytes(99_000)).decode()}).status == 413
    assert tablet.post("hear", viewer="page", heard=[["shout", "", 0]]).status == 400
