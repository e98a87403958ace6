"""The page's back end with no server, as the web app runs it."""

import subprocess
import sys

import pytest

from companion.presenter import PreferencesFile
from companion.table import Settings
from companion.web import viewers as module
from companion.web.viewers import Viewers
from tests.companion.web.games import play


@pytest.fixture
def viewers(table):
    return Viewers(table, PreferencesFile(None))


def kinds(update):
    return [each["cue"]["kind"] for each in update["cues"]]


def test_it_needs_no_server_window_or_picture_library():
    code = "import sys, companion.web.viewers; print(*{'aiohttp', 'kivy', 'PIL'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


def test_a_cue_is_given_again_until_the_page_says_that_it_has_it(viewers, table):
    first = viewers.handle("screen", {"viewer": "a"})
    play(table, "B9 G2 C8 G3 D7 G4 E6")
    hello = {"viewer": "a", "run": first["run"], "serial": first["serial"]}
    lost, second = viewers.handle("screen", hello), viewers.handle("screen", hello)
    assert kinds(lost) == kinds(second) == ["Chime", "Say", "Flash"]
    assert kinds(viewers.handle("screen", hello | {"serial": second["serial"]})) == []
    assert "spaces" in first and "spaces" not in second


def test_two_screens_that_undo_one_mistake_remove_one_move(viewers, table):
    play(table, "D7 E7 F7")
    drawn = {name: viewers.handle("screen", {"viewer": name}) for name in "ab"}

    def undo(name):
        tap = {"viewer": name, "key": "Undo", "run": drawn[name]["run"], "serial": drawn[name]["serial"]}
        drawn[name] = viewers.handle("act", tap)
        return drawn[name]["done"]

    assert undo("a")
    viewers.look_again({"viewer": "b"})  # The new screen is on its way as the finger comes down.
    assert not undo("b") and kinds(drawn["b"]) == ["Toast"] and len(table.view().moves) == 2
    assert undo("b") and undo("b") and not table.view().moves


def test_each_page_has_its_own_screen_and_a_phone_cannot_borrow_the_tablets(viewers):
    assert viewers.handle("act", {"viewer": "a", "key": "Menu"})["screen"]["name"] == "menu"
    assert viewers.handle("screen", {"viewer": "b"})["screen"]["name"] == "game"
    assert not viewers.handle("act", {"viewer": "a", "key": "Skip turn"}, in_charge=False)["done"]


def test_phones_never_push_the_tablet_out(viewers, monkeypatch):
    monkeypatch.setattr(module, "MAX_VIEWERS", 2)
    tablet = viewers.handle("screen", {"viewer": "tablet"})["run"]
    runs = [viewers.handle("screen", {"viewer": name}, in_charge=False)["run"] for name in "abca"]
    assert runs[0] != runs[-1] and viewers.handle("screen", {"viewer": "tablet"})["run"] == tablet


def test_a_phone_brings_its_choices_to_a_restarted_table(viewers, table):
    table.configure(Settings(players=2, names=("Ann", "Bo")))
    for key in ("Scores", "Menu", "Whose phone?", "owner 1 Bo"):
        memory = viewers.handle("act", {"viewer": "a", "key": key}, in_charge=False)["memory"]
    restarted = Viewers(table, PreferencesFile(None))
    again = restarted.handle("screen", {"viewer": "a", "memory": memory}, in_charge=False)
    assert (again["screen"]["name"], again["memory"]["owner"][0]) == ("scoreboard", "Bo")
    odd = restarted.handle("screen", {"viewer": "b", "memory": {"owner": ["Bo", "pink", ""]}}, in_charge=False)
    assert odd["memory"]["owner"] is None
