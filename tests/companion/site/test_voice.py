"""The web app listening to Chromium's fake microphone."""

from playwright.sync_api import expect

from companion.benchmark.hosting import StaticHost, play, show
from companion.presenter.listening import WAITING
from tests.companion.hearing.sounds import recording
from tests.companion.site.test_app import await_mark, expect_chip, opened, tablet, tap  # noqa: F401
from tests.companion.web.browser import project
from tests.companion.web.games import ENDING, ending_reels


def test_offline_it_follows_a_game_and_answers_a_spoken_question_about_it(site, tablet, camera_file, microphone_file):  # noqa: F811
    (still,), *reels = ending_reels(2)
    show(camera_file, still)
    play(microphone_file, [])
    tablet.grant_permissions(["camera", "microphone"])
    tablet.add_init_script("window.spoken = []; speechSynthesis.speak = ({ text }) => spoken.push(text);")
    with StaticHost(site) as host:
        page = opened(tablet, host)
        await_mark(page, "questions ready")
        await_mark(page, "board read")
        assert not [path for path in host.sent if path.parent.name == "speech"]
        for name in ("Menu", "Settings"):
            tap(page, name)
        page.get_by_role("switch", name="Hands-free").tap()
        expect(page.get_by_text(WAITING)).to_be_visible()
    page.close()

    play(microphone_file, [recording("winning"), recording("score")], 4)
    page = opened(tablet, host)
    await_mark(page, "board read")
    project(camera_file, reels[0])
    page.wait_for_function("() => spoken.some((it) => /How many Sequences does blue have\\? 1\\./.test(it))")
    expect_chip(page, ENDING[0][1], ENDING[0][0])
    expect(page.locator(".as-title")).to_have_text("1")
    assert not [said for said in page.evaluate("spoken") if "winning" in said or "lead" in said]
