import json
import math

import numpy as np
import pytest
from PIL import Image, ImageOps

from companion.cli.main import main
from vision.drawn.conditions import Conditions
from vision.drawn.tables import draw_table

BOARD = [
    "*BBBB....*",
    "..........",
    "..G.......",
    "......R...",
    "GGGGGGGGG.",
    "..........",
    "...B......",
    "..........",
    "..........",
    "*........*",
]


@pytest.fixture(scope="module")
def table():
    return draw_table(1, BOARD)


@pytest.fixture
def image(table):
    return Image.fromarray(table.pixels[..., ::-1])


@pytest.fixture
def photo(image, tmp_path):
    image.save(tmp_path / "board.png")
    return tmp_path / "board.png"


@pytest.fixture
def read(capsys):
    def run(*arguments):
        status = main(["read", *map(str, arguments), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_photo_gives_its_board_and_score_without_a_window(cli, photo, table):
    done = cli("read", photo, "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    line = json.loads(done.stdout)
    assert (done.returncode, line["file"], line["found"], line["board"]) == (0, str(photo), True, BOARD)
    assert line["score"] == {"blue": 1, "green": 2, "red": 0}
    assert {"colour": "blue", "spaces": ["A1", "B1", "C1", "D1", "E1"], "corner": "A1"} in line["sequences"]
    assert all(math.dist(line["corners"][name], point) < 12 for name, point in table.corners.items())
    assert "kivy" not in done.stderr


def test_people_are_told_the_cards_and_what_a_photo_cannot_know(photo, capsys):
    main(["read", str(photo)])
    out = capsys.readouterr().out
    assert "Blue: 1 Sequence, 5 chips\n  corner (A1), 2♠ (B1), 3♠ (C1), 4♠ (D1), 5♠ (E1)\nGreen: 2 Sequences" in out
    assert out.count("could be fewer") == 1


def test_corners_are_in_the_full_picture_as_a_viewer_shows_it(read, image, table, tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    image.resize((5120, 2880)).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "large.jpg", exif=exif)
    _, (line,) = read(tmp_path / "large.jpg")
    assert line["board"] == BOARD
    assert all(math.dist(line["corners"][name], np.multiply(point, 4)) < 48 for name, point in table.corners.items())


def test_files_as_people_have_them_give_the_same_board(read, image, tmp_path):
    import pillow_heif

    pillow_heif.from_pillow(image).save(tmp_path / "IMG 1.HEIC", quality=80, enc_params={"preset": "ultrafast"})
    image.convert("CMYK").save(tmp_path / "été.png", "JPEG", progressive=True)
    ImageOps.mirror(image).save(tmp_path / "mirrored.webp")
    status, lines = read(*tmp_path.iterdir())
    assert (status, [line["board"] for line in lines]) == (0, [BOARD] * 3)


def test_each_file_gets_a_line_in_order_and_the_highest_status_wins(read, photo, image, tmp_path):
    Image.new("RGB", (640, 480), "sienna").save(bare := tmp_path / "bare.jpg")
    image.convert("L").save(grey := tmp_path / "grey.jpg")
    status, lines = read(photo, missing := tmp_path / "missing.jpg", bare, grey)
    assert status == 2
    assert [line.get("found") for line in lines] == [True, None, False, False]
    assert lines[1] == {"file": str(missing), "error": f"{missing}: no such file"}
    assert "no sequence board found" in lines[2]["reason"].lower()
    assert "chips need colour" in lines[3]["reason"]
    assert read(bare, photo)[0] == 1


def test_a_dull_wall_is_not_blamed_on_its_colour(read, tmp_path):
    Image.linear_gradient("L").resize((640, 480)).save(wall := tmp_path / "wall.jpg")
    assert "Point me at the board" in read(wall)[1][0]["reason"]


def test_each_photo_gets_its_own_annotation(read, photo, tmp_path):
    Image.new("RGB", (64, 48), "sienna").save(tmp_path / "bare.jpg")
    read(photo, tmp_path / "bare.jpg", "--annotate", tmp_path / "seen é.png")
    with Image.open(tmp_path / "seen é.png") as seen, Image.open(photo) as plain:
        assert 0.01 < (np.asarray(seen) != np.asarray(plain)).mean() < 0.3
    with Image.open(tmp_path / "seen é-2.png") as second:
        assert second.size == (64, 48)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("board.png", "would overwrite"), ("no/out.png", "can't be written"), ("out.txt", "must end in")],
)
def test_a_bad_place_for_the_annotation_is_an_error_and_nothing_is_lost(read, photo, name, cause):
    before = photo.read_bytes()
    status, (line,) = read(photo, "--annotate", photo.parent / name)
    assert status == 2
    assert cause in line["error"]
    assert photo.read_bytes() == before


def test_a_coin_is_named_and_counts_for_no_side(read, tmp_path):
    table = draw_table(1, [row.replace("R", "O") for row in BOARD], conditions=Conditions(discs=("copper",)))
    Image.fromarray(table.pixels[..., ::-1]).save(tmp_path / "coin.png")
    _, (line,) = read(tmp_path / "coin.png")
    assert line["board"] == [row.replace("R", "?") for row in BOARD]
    assert "red" not in line["score"]
    assert ["counts for no side" in sentence for sentence in line["advice"]] == [True]
