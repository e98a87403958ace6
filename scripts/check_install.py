"""Checks an installed copy: every asset came along, and `read` is right about a drawn board.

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


def main() -> None:
    installed = assets.FOLDER.parent
    if not installed.is_relative_to(sys.prefix):
        sys.exit(f"the project was imported from {installed}, not from this environment")
    tracked = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).splitlines()
    if missing := [name for name in tracked if not (installed / name).exists()]:
        sys.exit(f"not installed: {', '.join(missing)}")
    table = draw_table(1)
    save_picture(Path("table.png"), table.pixels)
    command = Path(sys.executable).with_name("sequence-companion")
    board = json.loads(subprocess.check_output([command, "read", "table.png", "--json"]))["board"]
    if board != table.board:
        sys.exit(f"read {board}, and not {table.board}")
    print(f"All {len(tracked)} files are installed, and the board was read right.")


if __name__ == "__main__":
    main()
