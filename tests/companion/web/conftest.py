import os

import pytest

from companion.table import Store, Table
from companion.web import start_server
from tests.companion.web.client import PATIENCE, Client

for library in ("aiohttp", "cryptography", "ifaddr", "segno"):
    pytest.importorskip(library, reason="the web extra is not installed")


@pytest.fixture
def table(home):
    return Table(store=Store(home))


@pytest.fixture
def server(table):
    server = start_server(table, host="127.0.0.1", port=0)
    yield server
    server.stop()


@pytest.fixture
def tablet(server):
    return Client(server.table_link.url)


@pytest.fixture
def phone(server):
    return Client(server.scoreboard_link.url)


@pytest.fixture(scope="session")
def reels():
    from tests.companion.web.games import ending_reels

    return ending_reels()


@pytest.fixture(scope="module")
def camera_file(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "camera.y4m"


@pytest.fixture(scope="module")
def microphone_file(camera_file):
    return camera_file.with_suffix(".wav")


@pytest.fixture(scope="module")
def chromium(camera_file):
    from playwright.sync_api import expect, sync_playwright

    from companion.benchmark.hosting import fake_camera, fake_microphone, find_chromium
    from tests.companion.web.browser import FLAGS

    program = find_chromium()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=[*FLAGS, *fake_camera(camera_file), fake_microphone(camera_file.with_suffix(".wav"))],
        )
        yield browser
        browser.close()


#: Notes what a page says, and whether it asks to stay awake. A headless browser has neither voice nor screen.
LISTEN = """
window.spoken = [];
speechSynthesis.speak = ({ text }) => (text ? spoken.push(text) : (window.unlocked = true));
navigator.wakeLock.request = async (kind) => (window.awake = { kind, released: false });
"""


@pytest.fixture
def open_page(chromium):
    """Opens a link on a device of its own, and afterwards checks that no script failed and nothing else was fetched."""
    contexts, faults = [], []

    def open_link(url, size=(1280, 800), *, camera=False, script=""):
        viewport = {"width": size[0], "height": size[1]}
        context = chromium.new_context(
            ignore_https_errors=True, viewport=viewport, has_touch=True, reduced_motion="reduce"
        )
        contexts.append(context)
        context.grant_permissions(["camera"] if camera else [])
        context.set_default_timeout(1000 * PATIENCE)
        context.add_init_script(LISTEN + script)
        page = context.new_page()
        origin = url.partition("#")[0]
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith((origin, "data:", "blob:")) or faults.append(request.url)
        )
        page.goto(url)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert faults == []
