"""A small child has the tablet: it taps anything, turns it in mid-sheet, types nonsense and switches it off."""

import random
from contextlib import suppress

import pytest

from companion.game import SPACES, Colour
from companion.table import Refused, Store
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.buttons import Pressable
from companion.ui.widgets.text import TextEntry
from tests.companion.ui.tablet import SIZES

STEPS = 120
SEEDS = [1]
TYPED = ["", " ", "\u200b", "W" * 60, "小明 علي", "🎉", "\u0301", "is the 7 of hearts dead", "{0} %s \\n"]
#: These leave the test's own folder, or take long to set going.
OUT_OF_REACH = {"Open a file", "Load history", "Demo", "Phones"}


def meddle(tablet, chance):
    buttons = [it for it in tablet.widgets(Pressable) if it.label not in OUT_OF_REACH and it.action]
    boards = [board for board in tablet.widgets(BoardView) if board.block.key]
    entries, roll = tablet.widgets(TextEntry), chance.random()
    if roll < 0.06:
        tablet.resize(chance.choice(SIZES))
    elif roll < 0.14:
        tablet.back_key()
    elif roll < 0.17:
        tablet.app.dispatch("on_pause")
        tablet.app.dispatch("on_resume")
    elif roll < 0.35 and entries:
        tablet.type(chance.choice(TYPED))
    elif roll < 0.5 and boards:
        tablet.drag(boards[0].centre_of(chance.choice(SPACES)))
    elif roll < 0.6:  # Meanwhile, somebody plays on in a browser.
        space = chance.choice([space for space in SPACES if space.row < 2 and space.card])
        with suppress(Refused):
            tablet.table.correct(space, tablet.view.turn or Colour.BLUE)
    else:
        chance.choice(buttons).action()
    tablet.settle()


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_crashes_and_the_game_on_the_table_is_always_stored(open_app, home, caplog, seed):
    chance, tablet = random.Random(seed), open_app()
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1 A9 F6 H4 F7 I4 F8 J5 F9 J6")
    for _ in range(STEPS):
        meddle(tablet, chance)
        if tablet.view.moves:
            assert Store(home).load(tablet.view.game_id).game.moves == tablet.view.moves
    assert [record.exc_text for record in caplog.records if record.exc_info] == []
