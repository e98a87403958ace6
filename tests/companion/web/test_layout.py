"""Every screen of the page, with twelve long names, on tablets either way round and on phones.

With SEQUENCE_COMPANION_SCREENSHOTS set to a folder, each is also saved there, to be looked at.
"""

import os
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from companion.game import Colour
from companion.table import Settings
from tests.companion.web.browser import (
    ask,
    control,
    enter,
    expect_screen,
    headline,
    space,
    tap,
    touch,
    wave_away_moments,
)
from tests.companion.web.games import LONG_NAMES, lift, play, show
from vision.frames import Frame

SIZES = [(1280, 800), (800, 1280), (1024, 600), (375, 553), (667, 331)]

#: What is wrong with the screen: a part that sticks out, overlaps the next, cuts its words or is too small to tap.
MISFITS = """() => {
  document.querySelector("#flash").hidden = true;
  dispatchEvent(new Event("resize")); // The browser's own comes only with the next frame, which is slow to paint.
  const faults = [];
  const note = (what, node) => faults.push(`${what}: ${node.getAttribute("class")} ${node.textContent.slice(0, 40)}`);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.getBoundingClientRect().width);
  for (const node of shown("#screen > *, #screen :is(button, input, p, h1, h2, .fit, .stars, table)")) {
    const { width, height, left, top, right, bottom } = node.getBoundingClientRect();
    const beyond = !node.closest("#body") && (top < -1 || bottom > innerHeight + 1);
    if (left < -1 || right > innerWidth + 1 || beyond) note("outside", node);
    if (!node.matches("input") && node.scrollWidth > node.clientWidth + 1) note("too wide", node);
    if (node.matches("button, .fit") && node.scrollHeight > node.clientHeight + 1) note("too tall", node);
    if (node.matches("button:not(.seat), input") && Math.min(width, height) < 40) note("too small", node);
  }
  for (const node of shown("#screen .name")) {
    const [words, range] = [node.matches("p") ? node.firstChild : null, document.createRange()];
    for (const { index, 0: word } of words?.data.matchAll(/\\p{Script=Latin}+/gu) ?? []) {
      range.setStart(words, index);
      range.setEnd(words, index + word.length);
      if (range.getClientRects().length > 1) note("broken word", node);
    }
  }
  const parts = shown("#screen > *").map((node) => [node, node.getBoundingClientRect()]);
  parts.forEach(([node, one], place) => parts.slice(place + 1).forEach(([, other]) => {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    if (across > 1 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1) note("overlaps", node);
  }));
  for (const body of shown("#body")) if (body.clientHeight < Math.min(40, body.scrollHeight)) note("no room", body);
  return faults;
}"""


class Inspector:
    def __init__(self, page):
        self.page, self.faults, self.sizes = page, [], SIZES[::-1]
        self.folder = os.environ.get("SEQUENCE_COMPANION_SCREENSHOTS")
        if not self.folder:  # Painting takes longer than laying out, and nobody will look.
            page.evaluate("document.body.style.opacity = 0")

    def __call__(self, name, in_sight=None, on=None):
        """`in_sight` selects what was asked for, which must need no scrolling on an upright phone."""
        page = on or self.page
        self.sizes.reverse()  # So that it starts at the size that the page has.
        for width, height in self.sizes:
            page.set_viewport_size({"width": width, "height": height})
            faults = page.evaluate(MISFITS)
            if in_sight and (width, height) == (375, 553):
                wanted, body = page.locator(in_sight).last.bounding_box(), page.locator("#body").bounding_box()
                faults += ["below the fold"] * (wanted["y"] + wanted["height"] > body["y"] + body["height"] + 1)
            self.faults += [(name, width, height, fault) for fault in faults]
            if self.folder:
                page.screenshot(path=Path(self.folder) / f"{name}-{width}x{height}.png", animations="disabled")


def test_every_screen_fits(server, table, open_page):
    page = open_page(server.table_link.url)
    wave_away_moments(page)
    look = Inspector(page)
    expect(control(page, "Try again")).to_be_visible()
    look("no-camera", "text=Try again")
    tap(page, "Score by touch", "Menu")
    look("menu")
    tap(page, "Camera")
    look("aiming")
    tap(page, "Back", "Players")
    for name in LONG_NAMES[:-1]:
        enter(page, "Add a name", name)
    look("players-eleven")
    enter(page, "Add a name", LONG_NAMES[-1])
    touch(page, page.locator(".seat").first)
    look("players-seat", "text=Not playing")
    tap(page, "Dealer")
    look("players")
    tap(page, "Done")

    play(table, "B3 B6 C3 C6 D3 D6 F3 H8 G3 I8 E3", Colour.GREEN)
    expect(control(page, "Pick five")).to_be_visible()
    look("game", "text=Pick five")
    tap(page, "Pick five")
    look("fives", ".item")
    tap(page, "These five count")
    look("last-move", ".item")
    tap(page, "Scores")
    look("scoreboard")
    tap(page, "Board")
    touch(page, space(page, "G3"))
    look("space", "text=No chip")
    tap(page, "Back", "Cards", "♣", "Q")
    look("find")
    tap(page, "Back")
    expect(ask(page, "Can my two Sequences share a chip?")).to_be_visible()
    look("ask", ".as-lead")
    tap(page, "Back")
    for name in ("Penalties", "Edit moves", "Settings", "Invite phones", "This app", "Rulebook"):
        tap(page, "Menu", name)
        look(name.lower().replace(" ", "-"))
        tap(page, "Back")
    tap(page, "Menu", "Rulebook", "One-eyed Jack")
    look("rule", ".as-lead")
    tap(page, "Back", "Back", "Menu", "Learn to play")
    while "Finish" not in page.locator("#foot").inner_text():
        look(page.locator("#screen").get_attribute("data-name").replace(" ", "-"), "#body > :nth-child(-n + 2)")
        tap(page, "Skip" if "Skip" in page.locator("#foot").inner_text() else "Next")
    tap(page, "Finish")

    lift(table, "D3")
    expect(control(page, "Dismiss")).to_be_visible()
    look("foul", "text=Dismiss")
    tap(page, "Dismiss")
    show(table, table.view().chips)
    table.source_ended()
    play(table, "E6 J8 F6 J7 B7 J6 B8 J9", Colour.BLUE)
    expect(headline(page)).to_have_text("Green wins!")
    look("recap", "#body .item >> nth=0")
    tap(page, "Replay")
    look("replay")
    tap(page, "Back", "Share picture")
    look("share")
    tap(page, "Back", "Rematch")
    look("who-dealt", "text=Pick the dealer")
    tap(page, "Scores")
    look("who-dealt-scoreboard", "text=Pick the dealer")
    tap(page, "Pick the dealer")
    look("dealer")
    tap(page, "Back", "Board", "Menu", "History")
    look("standings")
    tap(page, "Backup")
    look("backup")
    tap(page, "Games")
    look("history")
    touch(page, page.locator(".item").first)
    expect_screen(page, "stored game")
    look("stored-game", "#body .item >> nth=0")
    tap(page, "Names")
    look("naming")
    tap(page, "Back", "Delete")
    look("confirm")
    tap(page, "Cancel", "Back", "Standings")
    touch(page, page.locator(".item").first)
    look("person")
    tap(page, "Rename or forget")
    look("rename")
    tap(page, "Back", "Back", "Teams")
    touch(page, page.locator(".item").first)
    look("team", ".figures")
    tap(page, "Back", "Back")

    phone = open_page(server.scoreboard_link.url)
    tap(phone, "Menu", "Whose phone?")
    look("owner", ".text", on=phone)

    table.rematch(Settings.for_people(("Grandma", "Christopher", "小明", "Maria", "Dave", "Josephine"), 3))
    expect(control(page, "Josephine")).to_be_visible()
    look("who-of-six-dealt", "role=button[name='Grandma']")
    tap(page, "Josephine")
    play(table, "D7 E7")
    expect(headline(page)).to_have_text("小明 to play")
    look("three-sides", ".item")
    tap(page, "Scores")
    look("three-sides-scoreboard")

    table.step(Frame(np.full((540, 960, 3), (60, 90, 130), np.uint8), 0.0))
    tap(page, "Aim the camera", "Corners", "Show the picture")
    look("corners", ".as-lead")
    assert not look.faults, "\n".join(map(str, look.faults))
