import json
import random

import pytest

from companion.game import SPACES
from companion.presenter.blocks import Board, Button, Field, Picture, Slider, controls
from companion.table import KEPT_GB, Settings, VideoKeeper
from companion.web.encoding import encoded
from tests.companion.web.games import lift, play, show

BLUE_WINS = "B1 B3 C1 C3 D1 D3 E1 H8 A2 I8 A3 H6 A4 I6 A5"
TYPED = ("Ann", "bo", "Cy", "Di", "Eve", "", "Whose turn is it?", "Can I take that chip?", "<b>=1+1</b>")


def tap_at_random(device, chance):
    screen = device.screen
    json.dumps(encoded(screen))
    usable = list(controls(screen))
    if not usable or chance.random() < 0.12:
        return device.presenter.back()
    control = chance.choice(usable)
    match control:
        case Board():
            value = str(chance.choice(SPACES))
        case Field():
            value = chance.choice(TYPED)
        case Slider():
            value = chance.randint(-1, 30)
        case Picture():
            value = [chance.random(), chance.random()]
        case Button(device="open_file"):
            value = b"{}"
        case _:
            value = None
    device.now += chance.random() * 3
    return device.presenter.act(control.key, value)


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_taps_breaks_a_screen(table, tablet, seed):
    chance, visited = random.Random(seed), set()
    table.configure(Settings(players=4, names=("Ann", "Bo", "Cy", "Di")))
    play(table, BLUE_WINS)
    for _ in range(300):
        tap_at_random(tablet, chance)
        visited.add(tablet.screen.name)
        if chance.random() < 0.03:  # The camera goes on behind every screen.
            chips = {space: chip for space, chip in table.view().chips.items() if chance.random() < 0.8}
            show(table, chips | {chance.choice(SPACES[1:9]): chance.choice(table.view().sides)}, 8)
    assert len(visited) > 8


@pytest.mark.parametrize("codes", ["B9 G2 C8 G3 D7 G4 E6", BLUE_WINS])
def test_no_run_of_taps_on_a_phone_changes_the_game(table, phone, codes):
    play(table, codes)
    lift(table, codes[:2])
    chance, before = random.Random(1), table.view()
    for _ in range(200):
        tap_at_random(phone, chance)
    assert table.view() is before
    assert not phone.presenter.act("Undo")


def test_a_value_that_a_control_cannot_give_is_refused_by_name(tablet):
    with pytest.raises(ValueError, match="expected a space"):
        tablet.presenter.act("board", 7)


def test_the_switches_are_kept_and_keeping_videos_starts_off(table, tablet, home):
    assert not tablet.presenter.preferences.keep_video
    tablet.host.videos = VideoKeeper(table, home, lambda: False)
    tablet.tap("Menu", "Settings", "Keep videos", "Teaching mode")
    assert f"{KEPT_GB} GB" in tablet.text and str(home / "videos") in tablet.text
    tablet.presenter.back()
    tablet.host.videos.trouble = "The disk is full."
    assert "The disk is full." in tablet.text
    kept = json.loads((home / "settings.json").read_text())
    assert kept["keep_video"] and kept["teaching"] and table.view().settings.teaching
