"""Using the page as a player would."""

import time

from playwright.sync_api import expect

from companion.benchmark.hosting import OFFLINE, show

#: The address bar's own pages take a second of work in each window. This list takes the place of Playwright's, so it
#: repeats those features that would use the network or delay a tap.
_UNUSED = """WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess
AimEnabled HttpsUpgrades HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
OptimizationHints PaintHolding PreconnectToSearch"""
FLAGS = (*OFFLINE, f"--disable-features={','.join(_UNUSED.split())}")


def space(page, code):
    return page.locator(f"#screen [data-space={code}]")


def control(page, name):
    return page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("switch", name=name, exact=True))


def touch(page, target):
    """Taps, and waits until the presenter's answer has been drawn."""
    with page.expect_response(lambda response: response.url.endswith(("/act", "/back"))) as answer:
        target.tap()
    drawn(page, answer.value)


def drawn(page, answer):
    page.wait_for_function(f"() => document.querySelector('#screen').dataset.serial >= {answer.json()['serial']}")


def tap(page, *names):
    for name in names:
        touch(page, control(page, name).first)


def tap_spaces(page, codes):
    for code in codes.split():
        touch(page, space(page, code))


def enter(page, hint, text):
    page.get_by_label(hint).fill(text)
    with page.expect_response("**/act"):
        page.keyboard.press("Enter")


def ask(page, question):
    tap(page, "Ask")
    enter(page, "Ask in your own words", question)
    return page.locator(".as-lead:not(.in-quiet)")


def headline(page):
    return page.locator("#head h2, .turn")


def expect_score(page, *scores):
    stars = page.locator(".stars")
    expect(stars).to_have_count(len(scores))
    for side, score in enumerate(scores):
        expect(stars.nth(side).locator(".won")).to_have_count(score)


def expect_screen(page, name):
    expect(page.locator("#screen")).to_have_attribute("data-name", name)


def wave_away_moments(page):
    """A player taps a moment away, rather than wait for it to end."""
    page.add_locator_handler(page.locator("#flash"), lambda it: it.dispatch_event("click"))


def project(camera_file, pictures):
    """The film waits for the page, where a whole video would run ahead of a slow machine and then start again."""
    for picture in pictures:
        show(camera_file, picture)
        time.sleep(0.1)
