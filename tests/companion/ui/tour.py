"""Visits every screen and sheet by touch. Each tour yields a name whenever there is something to look at."""

from companion.game import Colour, Space, board_of
from companion.ui.widgets.text import Entry
from tests.companion.ui.lens import Lens
from vision.drawn.steps import Put, Sweep, Wait

NAMES = ("[b]Zoë[/b]", "O'Neil; --", "小明", "Bartholomew Featherstonehaugh the Third")
CROWD = ("小明", "राम", "Bo 민준 שרה", "علي", "สมชาย", "Даша", "Grandma Josephine", "Mia ♥", *NAMES)


def board_with(**spaces):
    """Ten strings with chips on these spaces, as in `board_with(blue="B1 C1")`."""
    return board_of({Space.parse(code): Colour(name) for name, codes in spaces.items() for code in codes.split()})


def without_a_camera(open_app):
    tablet = open_app()
    yield tablet, "home"
    tablet.tap("Open a file")
    yield tablet, "files"
    tablet.tap("Close", "Settings")
    yield tablet, "settings"
    tablet.tap("Teaching mode", "Close", "Players & teams", "7")
    yield tablet, "setup-seven"
    tablet.tap("12", "3 teams of 4")
    yield tablet, "setup-twelve"
    tablet.tap("4")
    for seat, name in enumerate(NAMES, start=1):
        tablet.type(f"Seat {seat}", name)
    tablet.tap("Dealer", nth=3)
    yield tablet, "setup"
    tablet.tap("Start")
    tablet.tap_spaces("B1 C4 C1 D4 D1 E4 E1 G4 F6 H4 F7 F4")
    tablet.session.announcer.celebration.end()
    yield tablet, "game-long-run"
    tablet.tap("Pick five")
    yield tablet, "fives"
    tablet.tap("These five count")
    tablet.tap_spaces("F8 A9 H4")
    yield tablet, "space"
    tablet.tap("Blue takes it with a one-eyed Jack")
    yield tablet, "game-touch"
    tablet.tap("Menu")
    yield tablet, "menu"
    tablet.tap("Penalties", "Blue talked")
    yield tablet, "penalties"
    tablet.tap("Close", "Menu", "Edit moves", "Previous move")
    yield tablet, "edit"
    tablet.tap("Back", "Find card", "♣", "5")
    yield tablet, "find"
    tablet.tap("Back", "Ask")
    tablet.type("Ask in your own words", "Who used the corner?")
    tablet.tap("Ask")
    yield tablet, "ask"
    tablet.tap("Rulebook")
    yield tablet, "rulebook"
    tablet.tap("Your turn")
    yield tablet, "rule"
    tablet.tap("Back", "Back", "Lesson", "Next")
    yield tablet, "lesson"
    tablet = open_app()
    yield tablet, "resume"
    tablet.tap("Resume")
    tablet.tap_spaces("A8 F9 A7 F10")
    tablet.pause(0.5)
    yield tablet, "win"
    tablet.session.announcer.celebration.end()
    tablet.tap("Menu", "Home", "History")
    yield tablet, "history"
    tablet.tap("Game 1")
    yield tablet, "replay"


def with_three_big_teams(open_app):
    tablet = open_app()
    tablet.tap("Players & teams", "12", "3 teams of 4")
    for entry, name in zip(tablet.widgets(Entry), CROWD, strict=True):
        entry.insert_text(name)
    yield tablet, "setup-crowd"
    tablet.tap("Start")
    tablet.tap_spaces("B1")
    tablet.tap("Blue")
    tablet.tap_spaces("C4 C6 C1 D4 D7 D1 A8 H8")
    yield tablet, "game-crowd"
    tablet.tap("Menu", "Penalties")
    yield tablet, "penalties-crowd"
    tablet.tap("Close")
    tablet.tap_spaces("E1")
    yield tablet, "win-crowd"
    tablet.session.announcer.celebration.end()
    tablet.tap("Replay")
    yield tablet, "replay-crowd"


def with_a_camera(open_app):
    start = board_with(blue="C8 D7 B9", green="G3 G4 G5", red="E2 E3 H8")
    lens = Lens(Put("B", "F6"), Put("G", "B3"), Put("R", "A10"), Wait(5), Sweep(), start=start)
    tablet = open_app(lens)
    yield tablet, "aim-waiting"
    tablet.wait(lambda: tablet.session.feed.pipeline)
    tablet.tap("Set corners")
    tablet.watch(lens, lambda: tablet.view.chips)
    yield tablet, "corners"
    tablet.tap("Back")
    yield tablet, "aim"
    tablet.tap("Cameras")
    yield tablet, "cameras"
    tablet.tap("Close", "Start")
    tablet.watch(lens, lambda: len(tablet.view.moves) == 2)
    yield tablet, "game-three"
    tablet.watch(lens, lambda: tablet.view.warnings)
    yield tablet, "warning"
    tablet.watch(lens, lambda: tablet.view.swept)
    yield tablet, "swept"
    tablet.tap("Menu", "Phones")
    tablet.wait(lambda: not tablet.says("Starting"))
    yield tablet, "share"
