"""The history as CSV that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Iterable

from companion.game import Colour
from companion.table.storage.saved import GameSummary

_COLUMNS = ("id", "started", "moves", "minutes", "winner", "winning players")
_SIGN = "[-=+@\uff0d\uff1d\uff0b\uff20]"
#: Where a formula would begin. A spreadsheet whose separator is the semicolon begins a new cell at each one.
_FORMULA = re.compile(rf'^(?=\s*{_SIGN})|(?<=;)(?="*{_SIGN})')


def as_csv(games: Iterable[GameSummary]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_COLUMNS, *(f"{side} {what}" for side in Colour for what in ("sequences", "players"))])
    for game in games:
        minutes = None if game.seconds is None else round(game.seconds / 60)
        sides = (cell for side in Colour for cell in (game.score.get(side), _team(game, side)))
        started = f"{game.start_time:%Y-%m-%d %H:%M:%S}"
        writer.writerow([game.id, started, game.moves, minutes, game.winner, _team(game, game.winner), *sides])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _team(game: GameSummary, side: Colour | None) -> str:
    return _FORMULA.sub("'", " & ".join(game.names.get(side, ()))) if side else ""
