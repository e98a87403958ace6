"""Visits every screen by touch. Each tour yields a name whenever there is something to look at."""

from companion.game import Colour, Space, board_of
from companion.ui.widgets.seating import SeatView
from tests.companion.ui.lens import Lens
from vision.drawn.steps import CoverLens, Put, Wait

#: Blue makes the top row with its corner, and then column F; green plays here and there.
TO_THE_WIN = "B1 C4 C1 D4 D1 A8 E1 A9 F6 H4 F7 I4 F8 J5 F9 J6 F10"
LONG_NAMES = (
    "Maria Guadalupe Fernández",
    "Bartholomew Featherstonehaugh the Third",
    "Grandma Josephine",
    "Oluwaseun Adebayo-Williams",
    "[b]Zoë[/b] O'Neil; --",
    "Anastasia Vasilyevna",
    "Great-Uncle Maximilian",
    "Siddharth Venkataraman",
    "Bo 민준 שרה 小明",
    "Christopher-Alexander",
    "Nguyễn Thị Minh Khai",
    "Wolfgang Hohenzollern ♥",
)
#: A wrong and a right tap for each exercise.
LESSON = (
    ("E6", "E5"),
    ("Seat 2", "Seat 3"),
    ("Ace of spades", "3 of clubs"),
    ("E4", "D4"),
    ("A1", "D1"),
    ("This one", "That one"),
    ("C5", "E5"),
    ("E5", "E7"),
    ("Queen of hearts", "5 of clubs"),
    ("H5", "E6"),
)


def board_with(**spaces):
    """Ten strings with chips on these spaces, as in `board_with(blue="B1 C1")`."""
    return board_of({Space.parse(code): Colour(name) for name, codes in spaces.items() for code in codes.split()})


def by_touch(open_app):
    tablet = open_app()
    yield tablet, "first"
    tablet.tap("Open a file")
    yield tablet, "files"
    tablet.tap("Back", "Menu")
    yield tablet, "menu"
    tablet.tap("Settings", "Teaching mode")
    yield tablet, "settings"
    tablet.tap("Back", "Players")
    tablet.type("Ann", "Tom", "Grandma", "Dave", "Mia")
    yield tablet, "players-five"
    tablet.tap("Done")
    yield tablet, "who-dealt"
    tablet.tap("Dave")
    tablet.tap_spaces("B1 C4 C1 D4 D1 E4 E1")
    yield tablet, "moment"
    tablet.tap_spaces("G4 F6 H4 F7 F4")
    tablet.tap_moment_away()
    yield tablet, "long-run"
    tablet.tap("Pick five")
    yield tablet, "fives"
    tablet.tap("These five count")
    tablet.tap_spaces("F8 A9 H4")
    yield tablet, "space"
    tablet.tap("Back", "Scores")
    yield tablet, "scoreboard"
    tablet.tap("Board", "Menu", "Penalties", "Blue talked")
    yield tablet, "penalties"
    tablet.tap("Back", "Menu", "Edit moves")
    yield tablet, "edit"
    tablet.tap("Back", "Cards", "♣", "5")
    yield tablet, "find"
    tablet.tap("Back", "Ask")
    tablet.type("Who used the corner?")
    tablet.wait(lambda: not tablet.says("Looking it up"))
    yield tablet, "ask"
    tablet.tap("Rulebook")
    yield tablet, "rulebook"
    tablet.tap("Read from the start")
    yield tablet, "rule"
    tablet.tap("Back", "Back", "Back")
    tablet.tap_spaces("F9 A7 F10")
    tablet.tap_moment_away()
    yield tablet, "recap"
    tablet.tap("Replay", "Previous move")
    yield tablet, "replay"
    tablet.tap("Back", "Menu", "This app")
    yield tablet, "this-app"
    tablet.tap("Back", "Share picture")
    yield tablet, "share"
    tablet.tap("Back", "Menu", "Phones")
    yield tablet, "phones"


def with_twelve_long_names(open_app):
    tablet = open_app()
    tablet.tap("Players")
    tablet.type(*LONG_NAMES)
    tablet.tap("3 teams of 4")
    yield tablet, "players"
    tablet.tap("Done")
    yield tablet, "who-dealt"
    tablet.tap("Pick the dealer")
    yield tablet, "dealer"
    tablet.tap(LONG_NAMES[0])
    tablet.tap_spaces("B1 C4 C6 C1 D4 D7 D1 A8 H8")
    yield tablet, "game"
    tablet.tap("Scores")
    yield tablet, "scoreboard"
    tablet.tap("Board", "Menu", "Players")
    tablet.touch(tablet.widgets(SeatView)[1])
    yield tablet, "seat"
    tablet.tap("Back", "Menu", "Penalties")
    yield tablet, "penalties"
    tablet.tap("Back")
    tablet.tap_spaces("E1")
    yield tablet, "win"
    tablet.tap_moment_away()
    yield tablet, "recap"
    tablet.tap("Menu", "History")
    yield tablet, "standings"
    tablet.tap("Backup")
    yield tablet, "backup"
    tablet.tap("Games")
    yield tablet, "history"
    tablet.tap_first_item()
    yield tablet, "stored-game"
    tablet.tap("Back", "Teams")
    yield tablet, "teams"
    tablet.tap("Standings", LONG_NAMES[1])
    tablet.wait(lambda: tablet.says("Sequences made"))
    yield tablet, "person"
    tablet.tap("Rename or forget")
    yield tablet, "rename"


def with_a_camera(open_app):
    start = board_with(blue="C8 D7 B9", green="G3 G4 G5")
    lens = Lens(
        Wait(2), Put("B", "F6"), Put("G", "B3"), Wait(4), Put("B", "A10"), Wait(2), CoverLens(Wait(6)), start=start
    )
    tablet = open_app(lens)
    yield tablet, "aim-waiting"
    tablet.watch(lens, lambda: tablet.view.started)
    yield tablet, "aim"
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    tablet.tap("Undo")
    tablet.watch(lens, lambda: tablet.view.differs)
    yield tablet, "differs"
    tablet.tap("The camera is right")
    tablet.watch(lens, lambda: tablet.view.warnings)
    yield tablet, "foul"
    tablet.tap_moment_away()
    yield tablet, "warning"
    tablet.tap("Dismiss", "Scores")
    tablet.watch(lens, lambda: tablet.says("see the board"))
    yield tablet, "lost"
    tablet.tap("Aim the camera", "Corners", "Show the picture")
    yield tablet, "corners"
    tablet.tap("Back", "Switch camera")
    tablet.wait(lambda: tablet.says(lens.label))
    yield tablet, "cameras"
    tablet = open_app(Lens(refusal="camera 0 can't be opened: another program is using it"))
    tablet.wait(lambda: tablet.says("Try again"))
    yield tablet, "refused"


def through_the_lesson(open_app):
    """Does each exercise wrongly, and then rightly."""
    tablet = open_app()
    tablet.tap("Menu", "Learn to play")
    for number, (wrong, right) in enumerate(LESSON, start=1):
        tap = tablet.tap_spaces if right[1].isdigit() else tablet.tap
        tap(wrong)
        assert "Next" not in tablet.words()
        yield tablet, f"lesson-{number}"
        tap(right)
        tablet.tap("Next")
    yield tablet, "table-talk"
    tablet.tap("First game", "Next", "Finish")
    assert (tablet.screen, tablet.view.settings.first_game, tablet.view.chips) == ("game", True, {})
