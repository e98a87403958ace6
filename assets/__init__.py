"""Data shipped in the wheel: the layout, the rules, the models and the icons."""

from pathlib import Path

FOLDER = Path(__file__).parent

#: The printed board, row 1 first: card codes such as "10H", and "**" for a corner.
LAYOUT = tuple(tuple(line.split()) for line in (FOLDER / "layout.txt").read_text(encoding="ascii").splitlines())
