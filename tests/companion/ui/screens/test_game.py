import numpy as np
import zxingcpp

from companion.game import Colour, Space
from vision.reading import Sight

#: Blue makes the top row with its corner, and then column F; green plays here and there.
TO_THE_WIN = "B1 C4 C1 D4 D1 A8 E1 A9 F6 H4 F7 I4 F8 J5 F9 J6 F10"


def spaces(codes):
    return frozenset(map(Space.parse, codes.split()))


def test_a_whole_game_is_scored_by_touch_and_a_false_win_is_undone(tablet, voice):
    tablet.score_by_touch(TO_THE_WIN)
    assert {"Blue wins!", "2 of 2", "0 of 2", "Blue on the 9 of diamonds"} <= set(tablet.words())
    assert tablet.screen.board.scene.locked == spaces("B1 C1 D1 E1 F6 F7 F8 F9 F10")
    assert [sentence[:8] for sentence in voice.said] == ["Sequence", "Sequence", "Blue win"]
    tablet.tap("Undo")
    assert {"Blue to play", "1 of 2"} <= set(tablet.words())
    assert not tablet.says("wins"), "the celebration ends too"


def test_a_double_tap_reaches_nothing_that_its_first_half_brought_up(tablet):
    tablet.tap("Score by touch")
    tablet.tap_spaces("D7")
    tablet.double_tap("Blue")
    assert (len(tablet.view.moves), tablet.shell.overlay) == (1, None)
    tablet.double_tap("Menu")
    assert tablet.says("Skip turn")
    tablet.tap("Close")
    tablet.tap_spaces("E3 E4")
    tablet.double_tap("Undo")
    assert len(tablet.view.moves) == 1, "the same button is meant twice"


def test_long_names_never_push_the_turn_or_the_win_off_the_banner(tablet):
    tablet.tap("Players & teams")
    tablet.type("Seat 1", "Bartholomew Featherstonehaugh the Third")
    tablet.tap("Dealer", nth=1)
    tablet.tap("Start")
    assert tablet.says("Blue to play")
    tablet.tap_spaces(TO_THE_WIN)
    assert tablet.says("Blue wins!")


def test_a_sheet_follows_the_game_behind_it(tablet):
    tablet.score_by_touch("D7 D7")
    assert tablet.says("Green takes it")
    tablet.session.table.skip()
    tablet.settle()
    assert not tablet.says("takes it")


def test_a_celebration_ends_by_itself_and_blocks_no_tap(tablet, monkeypatch):
    monkeypatch.setattr("companion.ui.widgets.celebration.DURATION", 1e9)
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1 F5")
    assert tablet.says("Sequence!")
    assert Space.parse("F5") in tablet.view.chips
    monkeypatch.setattr("companion.ui.widgets.celebration.DURATION", 0.01)
    tablet.wait(lambda: not tablet.says("Sequence!"))


def test_chips_are_drawn_in_their_colours_where_they_were_tapped(tablet):
    tablet.score_by_touch("D7 G3")
    picture, board = tablet.picture(), tablet.screen.board
    for code, channel in (("D7", 2), ("G3", 1)):
        x, y = board.centre_of(Space.parse(code))
        pixel = picture.getpixel((round(x + min(board.pitch) * 0.3), round(picture.height - y)))
        assert pixel[channel] == max(pixel) > 2 * pixel[0]


def test_a_jack_takes_an_opponents_chip_but_is_not_offered_for_a_locked_one(tablet):
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1 C1")
    assert tablet.says("locked in a Sequence")
    assert not tablet.says("takes it with")
    tablet.tap("Close")
    tablet.tap_spaces("A9 C4")
    tablet.tap("Blue takes it with a one-eyed Jack")
    assert str(tablet.view.moves[-1]) == "blue removes C4"


def test_a_chip_is_corrected_to_another_colour_or_to_open(tablet):
    tablet.score_by_touch("D7 E3 D8 E4 D7")
    tablet.tap("Green")
    tablet.tap_spaces("E3")
    tablet.tap("No chip")
    assert {str(space): colour for space, colour in tablet.view.chips.items()} == {
        "D7": "green",
        "D8": "blue",
        "E4": "green",
    }


def test_a_corner_says_who_uses_it(tablet):
    tablet.score_by_touch("B1 C4 C1 D4 D1 A8 E1 A1")
    assert tablet.says("This one is used by blue.")


def test_a_turn_is_skipped(tablet):
    tablet.score_by_touch("D7")
    tablet.tap("Menu", "Skip turn")
    assert {"Blue to play", "Green was skipped"} <= set(tablet.words())


def test_an_earlier_move_is_edited_and_the_rest_is_rescored(tablet):
    tablet.score_by_touch("B1 C4 C2 D4 D1 A8 E1")
    tablet.tap("Menu", "Edit moves", *["Previous move"] * 4)
    tablet.tap_spaces("C4")
    assert tablet.says("is covered by a green chip")
    tablet.tap_spaces("C1")
    assert tablet.view.score[Colour.BLUE] == 1
    tablet.tap("Delete this move")
    assert (tablet.view.score[Colour.BLUE], len(tablet.view.moves)) == (0, 6)


def test_the_table_picks_which_five_count(tablet):
    tablet.score_by_touch("B4 A6 C4 B7 D4 C9 F4 H9 G4 J7 E4")
    assert tablet.view.locked == spaces("C4 D4 E4 F4")
    tablet.tap("Pick five", "From the 6 of clubs to the 2 of clubs.")
    assert tablet.screen.board.scene.lit == spaces("C4 D4 E4 F4 G4")
    tablet.tap("These five count")
    assert tablet.screen.board.scene.locked == spaces("C4 D4 E4 F4 G4")


def test_an_unsure_space_asks_for_a_tap(tablet):
    tablet.tap("Score by touch")
    rows = tuple("...?......" if row == 6 else "." * 10 for row in range(10))
    for time in (0, 5):
        tablet.session.table.see(Sight(time, rows=rows, unsure=frozenset({(6, 3)})))
    tablet.settle()
    assert tablet.screen.board.scene.unsure == spaces("D7")
    tablet.tap("Tell it", "Green")
    assert tablet.view.chips == {Space.parse("D7"): Colour.GREEN}
    assert not tablet.says("can’t tell")


def test_hints_exist_only_in_teaching_mode(tablet):
    tablet.score_by_touch("B1 C4 C1 D4 D1")
    assert not tablet.screen.board.scene.hints
    assert not tablet.says("would make")
    tablet.tap("Menu", "Settings", "Teaching mode", "Close")
    assert tablet.screen.board.scene.hints == {Space.parse("E1"): (Colour.BLUE,)}
    assert tablet.says("a blue chip on the 5 of spades would make a Sequence")


def test_penalties_show_the_hands_that_result(tablet):
    tablet.tap("Players & teams", "4", "Start", "Menu", "Penalties", "Green talked")
    tablet.tap("Forgot to draw", nth=1)
    assert [words for words in tablet.words() if words.startswith("Holds")] == [
        f"Holds {n} cards" for n in (6, 4, 6, 5)
    ]


def test_a_first_game_has_no_table_talk_penalty(tablet):
    tablet.tap("Players & teams", "4", "First game", "Start", "Menu", "Penalties")
    assert tablet.says("without the table-talk penalty")
    assert not tablet.says("Blue talked")


def test_moves_are_spoken_only_if_wanted_and_mute_lasts(open_app, voice):
    tablet = open_app()
    tablet.score_by_touch("D7")
    tablet.tap("Menu", "Settings", "Speak every move", "Close")
    tablet.tap_spaces("B1")
    tablet.tap("Menu", "Mute")
    tablet = open_app()
    tablet.tap("Resume")
    tablet.tap_spaces("C1")
    assert voice.said == ["Green on the 2 of spades."]


def test_a_device_with_no_voice_says_so_and_offers_no_mute(tablet, voice):
    voice.available = False
    tablet.tap("Score by touch", "Menu")
    assert not tablet.says("Mute")
    tablet.tap("Settings")
    assert tablet.says("no voice")


def test_the_server_runs_only_when_asked_for_and_its_code_scans(tablet):
    tablet.tap("Score by touch")
    sharing = tablet.session.sharing
    assert sharing.server is None
    tablet.tap("Menu", "Phones")
    tablet.wait(lambda: not tablet.says("Starting"))
    picture = np.asarray(tablet.picture())
    scanned = [zxingcpp.read_barcode(half.copy()).text for half in np.hsplit(picture, 2)]
    assert scanned == [sharing.server.table_link.url, sharing.server.scoreboard_link.url]
    tablet.tap("Stop sharing")
    assert sharing.server is None


def test_android_has_no_server_button(open_app, monkeypatch):
    monkeypatch.setattr("companion.device.is_android", lambda: True)
    tablet = open_app()
    assert not tablet.says("Use a tablet")
    tablet.tap("Score by touch", "Menu")
    assert not tablet.says("Phones")
