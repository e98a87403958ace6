"""Checks an installed copy: every asset came along, nothing of training did, and `read` is right about a drawn board.

Run it with the Python of a new environment, from a folder outside the checkout.
"""

import json
import subprocess
import sys
from pathlib import Path

import assets
from vision.drawn.tables import draw_table
from vision.pictures import save_picture

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("assets", "calibration", "companion", "vision")


def is_for_training(name: str) -> bool:
    return not {"training", "phrasings"}.isdisjoint(Path(name).parts)


def main() -> None:
    installed = assets.FOLDER.parent
    if not installed.is_relative_to(sys.prefix):
        sys.exit(f"the project was imported from {installed}, not from this environment")
    tracked = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).splitlines()
    needed = [name for name in tracked if not is_for_training(name)]
    if missing := [name for name in needed if not (installed / name).exists()]:
        sys.exit(f"not installed: {', '.join(missing)}")
    if needless := [name for name in tracked if is_for_training(name) and (installed / name).exists()]:
        sys.exit(f"installed, but only for training: {', '.join(needless)}")
    table = draw_table(1)
    save_picture(Path("table.png"), table.pixels)
    command = Path(sys.executable).with_name("sequence-companion")
    board = json.loads(subprocess.check_output([command, "read", "table.png", "--json"]))["board"]
    if board != table.board:
        sys.exit(f"read {board}, and not {table.board}")
    print(f"All {len(needed)} files are installed, and the board was read right.")


if __name__ == "__main__":
    main()
