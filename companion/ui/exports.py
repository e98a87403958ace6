"""A game as a file to keep or send: its record, or a picture of its final board."""

import re
from pathlib import Path

from kivy.graphics import ClearBuffers, ClearColor, Fbo
from PIL import Image

from companion import device
from companion.table import SavedGame
from companion.ui import sprites, theme
from companion.ui.scene import Scene
from companion.ui.widgets.board import Board
from companion.ui.words import game_line, side_name

#: Pixels.
_WIDTH, _HEIGHT, _CAPTION, _MARGIN = 1080, 1350, 190, 24
#: Pixels of a side's share of the caption for each sign of its names. With fewer, its colour is easier to read.
_PER_SIGN = 18


def export_record(saved: SavedGame) -> Path:
    """Raises OSError, as does `export_picture`."""
    path = _new_file(saved, ".txt")
    path.write_text(saved.record, encoding="utf-8")
    return path


def export_picture(saved: SavedGame) -> Path:
    board = Board(Scene.of(saved.game))
    board.pos, board.size = (_MARGIN, _MARGIN), (_WIDTH - 2 * _MARGIN, _HEIGHT - _CAPTION - _MARGIN)
    canvas = Fbo(size=(_WIDTH, _HEIGHT))
    with canvas:
        ClearColor(*theme.NIGHT)
        ClearBuffers()
        board.paint()
        _paint_caption(saved)
    canvas.draw()
    picture = Image.frombytes("RGBA", canvas.size, canvas.pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    path = _new_file(saved, ".png")
    picture.convert("RGB").save(path)
    return path


def _paint_caption(saved: SavedGame) -> None:
    summary = saved.summary
    share = _WIDTH / max(1, len(summary.score))
    for index, (side, count) in enumerate(summary.score.items()):
        name = side_name(summary, side)
        name = name if len(name) <= share / _PER_SIGN else side.capitalize()
        words = sprites.lettering(f"{name}  {count}", 52, within=share - 130)
        centre = (index + 0.5) * share
        sprites.stamp(sprites.chip(side, 64), (centre - words.width / 2 - 8, _HEIGHT - 72))
        sprites.stamp(words, (centre + 40, _HEIGHT - 72), theme.GOLD if side is summary.winner else theme.CREAM)
    sprites.stamp(sprites.lettering(game_line(summary), 30, bold=False), (_WIDTH / 2, _HEIGHT - 150), theme.MIST)


def _new_file(saved: SavedGame, suffix: str) -> Path:
    folder = device.export_folder()
    folder.mkdir(parents=True, exist_ok=True)
    when = re.sub(r"\D", "-", saved.started[:16])
    return device.unused_path(folder / f"sequence-{when}{suffix}")
