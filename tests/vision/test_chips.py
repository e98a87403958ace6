import re
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.locate import locate_board
from companion.benchmark.tally import ReadingCounts, labels_of
from vision.chips import EVERY_SPACE, judge_spaces, read_chips
from vision.drawn.boards import print_board
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions, standing
from vision.drawn.film import Film
from vision.drawn.scene import LaidChip, Scene
from vision.drawn.steps import Put
from vision.drawn.tables import draw_table, photograph
from vision.reading import STATES

EMPTY = ["*........*", *["." * 10] * 8, "*........*"]
VIEWS = {
    "solid": Conditions(),
    "white-faced": Conditions(chip_style=ChipStyle.WHITE_FACED),
    "some flipped": Conditions(chip_style=ChipStyle.MIXED, crowding=0.6),
    "a style never trained on": Conditions(chip_style=ChipStyle.STARRED),
    "navy and nearly black": Conditions(chip_depth=0.9),
    "off centre": Conditions(off_centre=0.32),
    "warm and dim": Conditions(warmth=0.8, brightness=0.35),
    "glare and shadow": Conditions(glare=0.4, shadow=0.45),
    "low": Conditions(tilt=62),
    "cropped": Conditions(fill=1.25),
    "blue as grey as a coin": Conditions(chip_style=ChipStyle.ETCHED),
    "poker chips in the sides' colours": Conditions(chip_style=ChipStyle.BORROWED),
}


@pytest.mark.parametrize("seed, view", list(enumerate(VIEWS)))
def test_a_drawn_board_is_read_exactly(seed, view):
    table, tally = draw_table(seed, conditions=VIEWS[view]), ReadingCounts()
    tally.add(table.pixels, labels_of(table))
    assert tally == ReadingCounts(pictures=1, found=1, exact=1)


@pytest.mark.parametrize("seed", range(6))
def test_no_chip_is_invented_on_a_sleeve_or_a_lid(seed):
    table = draw_table(seed, EMPTY, conditions=Conditions(arms=1, clutter=1))
    states = np.array([list(row) for row in read_chips(table.pixels, table.pose).rows])
    # The chip that a drawn hand may hold is a real one; the watcher waits for it to be let go.
    assert set(states[table.handled == 0]) <= {".", "?"}
    assert set(states[table.covered > 0.95]) == {"?"}


def test_a_white_table_beside_a_dim_board_hides_nothing():
    table = draw_table(7, conditions=Conditions(chip_style=ChipStyle.WHITE_FACED, brightness=0.45))
    board = cv2.fillPoly(np.zeros((720, 1280), np.uint8), [table.pose.outline.astype(np.int32)], (1,))
    pixels = np.where(board[..., None], table.pixels, np.array([225, 240, 250], np.uint8))
    assert read_chips(pixels, locate_board(pixels)).board == table.board


@pytest.mark.parametrize("columns", [0.48, 0.5])
def test_a_chip_between_two_spaces_is_given_to_neither(columns):
    rng = np.random.default_rng(1)
    scene = Scene(rng, print_board(rng, "green", 0), Conditions(), (1280, 720))
    scene.chips[4, 4] = LaidChip("B", scene.board.centres[4, 4] + scene.board.pitch * (columns, 0), 0)
    pixels = scene.draw()
    assert read_chips(pixels, locate_board(pixels)).rows[4] == "....??...."


def test_a_board_too_small_to_read_is_not_guessed():
    table = draw_table(1, size=(96, 54))
    assert set("".join(read_chips(table.pixels, table.pose).rows)) == {"?"}


def test_confidence_is_high_in_plain_view():
    table = draw_table(1)
    assert 0.9 < read_chips(table.pixels, locate_board(table.pixels)).confidence.min() <= 1


@pytest.mark.parametrize("style", [ChipStyle.SOLID, ChipStyle.WHITE_FACED])
@pytest.mark.parametrize("height", [13, 16, 22])
def test_a_board_is_read_from_where_a_tablet_stands(height, style):
    table, tally = (
        draw_table(height, conditions=standing(height, conditions=Conditions(chip_style=style))),
        ReadingCounts(),
    )
    tally.add(table.pixels, labels_of(table))
    assert (tally.found, tally.wrong_spaces) == (1, 0)
    assert tally.unsure_spaces <= 1  # a chip set far back can hide the space behind it


@pytest.mark.parametrize(
    "conditions", [Conditions(lens=0.7), Conditions(hinge=14, tilt=45), Conditions(blotches=4, bands=0.3)]
)
def test_a_wide_lens_a_fold_or_evening_light_spoils_nothing(conditions):
    table = draw_table(3, conditions=conditions)
    assert read_chips(table.pixels, locate_board(table.pixels)).board == table.board


def test_under_a_sheen_chips_are_read_by_their_rims_and_show_what_is_open():
    table = draw_table(4, conditions=replace(standing(22), sheen=2, brightness=0.7, crowding=0.4))
    burnt = table.sheen > 1.2
    said, true = (
        np.array([list(row) for row in rows]) for rows in (read_chips(table.pixels, table.pose).rows, table.rows)
    )
    assert ((said == true) | (said == "?")).all()
    for spaces in (burnt & (true == "."), burnt & (true != ".")):
        assert (said == true)[spaces].mean() > 0.6


@pytest.mark.parametrize("seed", range(8))
def test_glare_never_makes_a_chip_open_or_another_colour(seed):
    conditions = Conditions(glare=1.6, brightness=0.6, warmth=0.5, crowding=0.6)
    table = draw_table(
        seed, size=(960, 540), conditions=standing(22, conditions=conditions) if seed % 2 else conditions
    )
    pairs = zip("".join(read_chips(table.pixels, table.pose).rows), "".join(table.rows), strict=True)
    assert {said for said, true in pairs if said != true} <= {"?"}
    assert table.glare.max() > 0.9


@pytest.mark.parametrize("paint", [(150, 175, 225), (70, 110, 170), (40, 60, 100)])
def test_bare_table_of_a_skin_colour_is_no_hand(paint):
    table = draw_table(5)
    board = cv2.fillPoly(np.zeros((720, 1280), np.uint8), [table.pose.outline.astype(np.int32)], (1,))
    pixels = np.where(board[..., None], table.pixels, np.array(paint, np.uint8))
    assert judge_spaces(pixels, table.pose, EVERY_SPACE).handled.max() < 0.3


DISCS = ["*........*", *[".O.B.G.R..", "..O.B.G.R.", "O.B.G.R.O.", "." * 10] * 2, "*........*"]


@pytest.mark.parametrize("seed, disc", list(enumerate(["black", "slate", "orange", "yellow", "copper", "brass"])))
def test_a_disc_of_another_colour_is_no_sides_chip(seed, disc):
    table = draw_table(seed, DISCS, conditions=Conditions(discs=(disc,)))
    reading = read_chips(table.pixels, table.pose)
    assert reading.board == [row.replace("O", "?") for row in DISCS]
    assert "".join(reading.rows).count("?") <= 2  # Reddish copper is a close call, and OpenCV's versions differ.


@pytest.mark.parametrize("seed", range(4))
def test_an_engraved_court_card_is_no_coin(seed):
    rng = np.random.default_rng(seed)
    table = photograph(rng, print_board(rng, "grey", 0, engraved=True), Conditions(), (1280, 720), EMPTY)
    assert read_chips(table.pixels, table.pose).board == EMPTY


@pytest.mark.parametrize("disc", ["black", "orange", "copper"])
def test_a_disc_of_no_side_is_read_alike_in_every_frame(disc):
    film = Film([Put(disc, "D4")], size=(800, 448), fps=5, conditions=Conditions(noise=4))
    likelihoods = [judge_spaces(frame.pixels, film.pose, np.array([33])) for frame in film.frames()]
    states = "".join(STATES[look.odds.argmax()] for look in likelihoods if look.handled[0] < 0.3)
    assert re.fullmatch(r"\.+\?*O{3,}", states)


@pytest.mark.parametrize("seed", range(3))
def test_the_second_opinion_adds_no_doubt_about_a_sides_chip(seed, monkeypatch):
    table = draw_table(seed, conditions=standing(16, conditions=Conditions(sheen=2, brightness=0.7, crowding=0.6)))
    both = judge_spaces(table.pixels, table.pose, EVERY_SPACE).odds
    monkeypatch.setattr("vision.chips._together", lambda first, _: first)
    alone = judge_spaces(table.pixels, table.pose, EVERY_SPACE).odds
    chips = (alone[:, 1:4].max(axis=1) > 0.7) & (both.argmax(axis=1) != STATES.index("O"))
    assert chips.sum() > 20
    assert (both.max(axis=1) >= alone.max(axis=1))[chips].all()
