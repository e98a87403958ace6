import json
import os
import shutil

import pytest

from companion.benchmark.hosting import fake_camera, fake_microphone, find_chromium
from companion.site import SiteError
from companion.site.build import build_site

#: Seconds. Python starts slowly in a browser on a loaded machine.
PATIENCE = 180


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def listed(site):
    return json.loads((site / "files.json").read_text())


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site. Its runtimes are downloaded once, into the user's cache."""
    folder = tmp_path_factory.mktemp("host") / "our table"
    if not shutil.which("npm"):
        missing("npm is not on the PATH")
    try:
        build_site(folder)
    except SiteError as error:
        if "could not fetch" not in str(error):
            raise
        missing(str(error))
    return folder


@pytest.fixture(scope="module")
def camera_file(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "camera.y4m"


@pytest.fixture(scope="module")
def microphone_file(camera_file):
    return camera_file.with_suffix(".wav")


@pytest.fixture(scope="module")
def chromium(camera_file):
    playwright = pytest.importorskip("playwright.sync_api")
    from tests.companion.web.browser import FLAGS

    program = find_chromium() or missing("chromium is not on the PATH")
    playwright.expect.set_options(timeout=1000 * PATIENCE)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=program,
            args=[*FLAGS, *fake_camera(camera_file), fake_microphone(camera_file.with_suffix(".wav"))],
        )
        yield browser
        browser.close()
