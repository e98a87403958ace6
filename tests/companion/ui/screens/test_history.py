import pytest
from PIL import Image

from companion.game import Colour, Place, Space, load_record
from companion.table import Settings, Store, Table
from companion.ui.screens.history import PAGE


def store_game(home, codes, names=()):
    table = Table(Settings(sides=2, names=names), Store(home))
    for code in codes.split():
        table.play(Place(table.view().turn or Colour.BLUE, Space.parse(code)))
    table.new_game()


@pytest.fixture
def history(home, open_app):
    store_game(home, "B1 C4 C1 D4 D1 A8 E1 A9 F6 H4 F7 I4 F8 J5 F9 J6 F10", ("O'Neil; --", "小明"))
    store_game(home, "D7 E3")
    tablet = open_app()
    tablet.tap("History")
    return tablet


def test_wins_are_counted_for_each_player(history):
    words = history.words()
    assert words[words.index("WINS") + 1 :] == ["1", "O'Neil; --", "of 1 game", "0", "小明", "of 1 game"]


def test_a_game_is_exported_as_a_record_and_a_picture_without_overwriting(history, home):
    history.tap("Game 1", "Previous move", "Save record", "Save record", "Save picture")
    records, (picture,) = list(home.glob("exports/*.txt")), home.glob("exports/*.png")
    assert [load_record(record).game.winner for record in records] == [Colour.BLUE] * 2
    assert history.says(picture.name)
    with Image.open(picture) as image:
        blue = sum(count for count, (red, _, blue) in image.getcolors(1 << 20) if blue > 200 and red < 60)
    assert blue > 9 * 1500, "nine blue chips"


def test_an_export_that_fails_says_why(history, home):
    (home / "exports").write_text("in the way")
    history.tap("Game 1", "Save picture")
    assert history.says("It couldn’t be saved: File exists.")
    history.tap("Back")
    assert not history.says("couldn’t be saved"), "a message doesn't cover the next screen"


def test_a_rematch_keeps_the_players_and_starts_clean(history):
    history.tap("Game 1", "Rematch")
    assert ([player.name for player in history.view.players], history.view.chips) == (["O'Neil; --", "小明"], {})


def test_an_old_game_is_resumed(history):
    history.tap("Game 2", "Resume")
    assert history.says("Green on the 4 of diamonds")


def test_deleting_asks_first(history, home):
    history.tap("Game 2", "Delete", "Cancel")
    assert len(Store(home).games()) == 2
    history.tap("Delete", "Delete")
    assert [game.id for game in Store(home).games()] == [1]
    assert "Game 2" not in history.words()


def test_a_long_history_comes_in_pages(home, open_app):
    for _ in range(PAGE + 1):
        store_game(home, "D7")
    tablet = open_app()
    tablet.tap("History")
    assert "Game 1" not in tablet.words()
    tablet.tap("Older games")
    assert "Game 1" in tablet.words()
