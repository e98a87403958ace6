"""Using the page as a player would."""

import time

import cv2
from playwright.sync_api import expect


def space(page, code):
    return page.locator(f"[data-space={code}]")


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
    page.add_locator_handler(page.locator("#moment"), lambda it: it.dispatch_event("click"))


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
