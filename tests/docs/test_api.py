"""docs/api.md is a promise, so its examples run and its names exist."""

import doctest
import re
from importlib import import_module
from pathlib import Path

from vision.drawn.tables import draw_table
from vision.pictures import save_picture

PAGE = Path(__file__).resolve().parents[2] / "docs" / "api.md"
BOARD = ["*BBBB....*", *["." * 10] * 6, ".G.G.G....", "." * 10, "*........*"]


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_picture(Path("board.jpg"), draw_table(1, BOARD).pixels)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_public_name_exists():
    rows = re.findall(r"^\| `((?:calibration|companion|vision)\.\w+)` \|(.+)", PAGE.read_text("utf-8"), re.MULTILINE)
    names = [(module, name) for module, cell in rows for name in re.findall(r"`(\w+)`", cell)]
    assert names and [each for each in names if not hasattr(import_module(each[0]), each[1])] == []
