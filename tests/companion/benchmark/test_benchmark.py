import json
from itertools import islice

import cv2
import pytest

from companion.benchmark.games import scripts
from companion.benchmark.tally import ReadingCounts
from companion.game import Game, Place, Remove
from vision.drawn.tables import draw_table

BOARD = ["*B.......*", *["." * 10] * 8, "*........*"]


@pytest.mark.parametrize(
    "first_row, expected",
    [
        ("*B.......*", ReadingCounts(1, 1, exact=1)),
        ("*b,......*", ReadingCounts(1, 1, exact=1)),
        ("*G.R.....*", ReadingCounts(1, 1, misread=1, wrong_spaces=2)),
        ("*?.......*", ReadingCounts(1, 1, misread=1, wrong_spaces=1)),
    ],
)
def test_the_tally_counts_what_differs_from_the_labels(first_row, expected):
    tally = ReadingCounts()
    tally.add(draw_table(1, BOARD).pixels, [first_row, *BOARD[1:]])
    assert tally == expected


def test_scripted_games_are_legal_and_end_as_they_say():
    for script in islice(scripts(1), 3):
        game = Game()
        for placed, colour, space in script.moves:
            move = Place(colour, space) if placed else Remove(game.side_after(colour), space)
            assert game.turn in (None, move.colour)
            game.push(move)
        assert game.winner == script.winner


def test_the_command_measures_drawn_boards(cli):
    rows = map(json.loads, cli("benchmark", "boards", "--count", 2, "--json").stdout.splitlines())
    assert [(row["pictures"], row["found"]) for row in rows] == [(2, 2)] * 2


def test_the_command_measures_labelled_pictures(cli, tmp_path):
    cv2.imwrite(str(tmp_path / "table.png"), draw_table(1, BOARD).pixels)
    (tmp_path / "labels.json").write_text(json.dumps({"table.png": {"board": BOARD}}))
    rows = [json.loads(line) for line in cli("benchmark", "photos", tmp_path, "--json").stdout.splitlines()]
    assert {"unchanged", "mirrored", "turned 37", "tinted warm"} <= {row["measure"] for row in rows if row["exact"]}


@pytest.mark.parametrize("measurement", ["photos", "speed"])
def test_missing_material_is_named(cli, tmp_path, measurement):
    done = cli("benchmark", measurement, tmp_path / "nowhere")
    assert done.returncode == 2
    assert "nowhere" in done.stderr
    assert "Traceback" not in done.stderr
