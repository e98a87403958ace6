"""One evening by touch, played at once in the Kivy window and on the page, each with a table and a store of its own."""

import re
from collections import Counter

import pytest

from companion.presenter import PreferencesFile
from companion.table import Store, Table
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.drawings import Stars
from companion.web import start_server
from tests.companion.web import browser
from tests.companion.web.conftest import camera_file, chromium, open_page  # noqa: F401

FAMILY = ("Ann", "Tom", "Grandma", "Dave", "Mia", "Raj")
#: What the page shows, but for the print on its board and cards, which the window paints.
ON_THE_PAGE = """() => {
  const screen = document.querySelector("#screen"), all = (what) => [...screen.querySelectorAll(what)];
  const words = all(".as-icon").map((it) => it.ariaLabel);
  for (const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT); texts.nextNode(); )
    if (!texts.currentNode.parentElement.closest("svg, [aria-hidden]")) words.push(texts.currentNode.data);
  const chips = all("[data-space]").map((it) => [it.dataset.space, it.ariaLabel.match(/(\\w+) chip$/)?.[1]]);
  const moment = document.querySelector("#flash");
  return {
    words,
    chips: Object.fromEntries(chips.filter(([, colour]) => colour)),
    stars: all(".stars").map((it) => it.querySelectorAll(".won").length),
    moment: moment?.checkVisibility() ? moment.querySelector("h1, h2").textContent : null,
    said: window.spoken.splice(0),
  };
}"""


def comparable(words):
    """Leaves out the clock, which may tick between the two, and the page's hint to keep a suit from being an emoji."""
    lines = (line for it in words for line in re.split("\n| · ", it) if line)
    return Counter(re.sub(r"\d+ \w+ \d{4}, \d\d:\d\d|(under a|\d+) minutes?|\ufe0e", "", it) for it in lines)


class Both:
    """Does each thing on both screens, and then checks that they show and say the same."""

    def __init__(self, open_app, voice, open_link, folder):
        self._open_app, self._voice, self._open_link, self._folder = open_app, voice, open_link, folder
        self.server, self.said, self.moments = None, [], []

    def switch_on(self):
        self.switch_off()
        self.tablet = self._open_app()
        table, preferences = Table.resuming(Store(self._folder)), PreferencesFile(self._folder)
        self.server = start_server(table, host="127.0.0.1", port=0, preferences=preferences)
        self.page = self._open_link(self.server.table_link.url)
        browser.tap(self.page, "Score by touch")

    def switch_off(self):
        if self.server:
            self.page.close()
            self.server.stop()

    def tap(self, *labels):
        for label in labels:
            self.tablet.tap(label)
            browser.touch(self.page, self.page.get_by_role("button", name=re.compile(rf"^{label}\b")).first)
            self.compare()

    def tap_spaces(self, codes):
        for code in codes.split():
            self.tablet.tap_spaces(code)
            browser.tap_spaces(self.page, code)
            self.compare()

    def type(self, hint, text):
        self.tablet.type(text)
        self.tablet.wait(lambda: not self.tablet.says("Looking it up"))
        browser.enter(self.page, hint, text)
        self.compare()

    def says(self, *words):
        return set(words) <= set(self.tablet.words())

    def compare(self):
        tablet, said = self.tablet, []
        moment = tablet.moment
        tablet.tap_moment_away()

        def agree():
            shown = self.page.evaluate(ON_THE_PAGE)
            said.extend(shown["said"])
            self.on_the_page = comparable(shown["words"]), shown["chips"], shown["stars"], shown["moment"], said
            boards = tablet.widgets(BoardView)
            chips = {str(space): str(colour) for board in boards for space, colour in board.block.chips.items()}
            stars = [it.earned for it in tablet.widgets(Stars)]
            self.in_the_window = comparable(tablet.words()), chips, stars, moment, list(self._voice.said)
            return self.in_the_window == self.on_the_page

        try:
            tablet.wait(agree)
        finally:
            for here, there in zip(self.in_the_window, self.on_the_page, strict=True):
                assert here == there
        if moment:
            self.moments.append(moment)
            self.page.locator("#flash").dispatch_event("click")
        self.said += said
        self._voice.said.clear()


@pytest.fixture
def both(open_app, voice, open_page, tmp_path, monkeypatch):  # noqa: F811
    # Each offers what only its device can do, and a moment must last until it has been looked at on both.
    monkeypatch.setattr("companion.ui.session.Session.notices", lambda _: ())
    for name in ("SEQUENCE_SECONDS", "WIN_SECONDS"):
        monkeypatch.setattr(f"companion.presenter.announcer.{name}", 1000)
    both = Both(open_app, voice, open_page, tmp_path)
    both.switch_on()
    yield both
    both.switch_off()


def test_six_people_play_two_games_across_restarts_and_both_screens_show_and_say_the_same(both):
    both.tap("Players")
    for name in FAMILY[:-1]:
        both.type("Add a name", name)
    # The last name is typed, but never added.
    both.tablet.type(FAMILY[-1], enter=False)
    both.page.get_by_label("Add a name").fill(FAMILY[-1])
    both.tap("Done", "Raj")
    both.tap_spaces("B1 C4 C1 D4 D1 A8 E1 A9 F6 F6")
    both.tap("Dave removes it with a one-eyed Jack")

    both.switch_on()
    both.compare()
    assert both.says("Mia to play", "Dave took the chip off the 3 of hearts with a one-eyed Jack")
    both.tap_spaces("F6 H4 F7 I4 F8 J5 F9 J6 F10")
    assert both.says("Ann, Grandma & Mia win!", "1 corner used · 1 win tonight", "0 wins tonight")
    both.tap("Rematch")

    both.switch_on()
    both.compare()
    assert both.says("Who dealt?", "1 win tonight")
    both.tap("Ann", "Ask")
    both.type("Ask in your own words", "Whose turn is it?")
    both.tap("Read it out")
    assert "Tom" in both.said[-1]
    both.tap("Back")
    both.tap_spaces("B1 C4 C1 D4 D1 A8 E1 A9 F6 H4 F7 I4 F8 J5 F9 J6")
    both.tap("Scores")
    assert both.says("Raj to play", "Mia put a chip on the 2 of diamonds")
    both.tap("Board")
    both.tap_spaces("F10")
    assert both.says("Tom, Dave & Raj win!", "1 win tonight", "1 corner used · 1 win tonight")
    assert both.moments == ["Sequence for Ann!", "Ann, Grandma & Mia win!", "Sequence for Tom!", "Tom, Dave & Raj win!"]
    assert both.said[0] == "Ann makes a Sequence for blue, through a corner."

    both.tablet.tap("Menu")
    browser.tap(both.page, "Menu")
    both.tap("History", "Games")
    assert both.says("Ann, Grandma & Mia won 2–0", "Tom, Dave & Raj won 2–0")
    both.tap("Teams")
    assert both.tablet.words().count("1 win in 2 games (50%)") == 2
    both.tap("Standings")
    assert sum(it.startswith("1 win in 2 games (50%) · best partner") for it in both.tablet.words()) == 6
    both.tap("Grandma")
    words = both.tablet.words()
    assert words[words.index("Tom") :][:4] == ["Tom", "2", "1", "1"]
