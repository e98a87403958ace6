"""What a long history costs: loading it, and the moves that are made meanwhile."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.benchmark.process import cost_of
from companion.benchmark.tally import Figures
from companion.game import SPACES, Colour, Game, Place
from companion.table import SavedGame, Settings, Store, Table

_FAMILY = ("Ann", "Bo", "Cy", "Di", "Eve", "Flo")
#: Seconds between two moves during the load: far quicker than any table, so that one meets the worst moment.
_PAUSE = 0.1


def _game(chance: random.Random) -> SavedGame:
    """Chips at random, which takes longer to win than people do."""
    game = Game()
    for space in chance.sample(SPACES, len(SPACES)):
        if space.card and not game.winner:
            game.push(Place(game.turn or Colour.BLUE, space))
    settings = Settings.for_people(chance.sample(_FAMILY, 4))
    return replace(SavedGame.new(settings), game=game, seen=tuple(game.board), begun=True)


def history_file(folder: Path, games: int) -> Path:
    """Of so many games. `folder` is left with the store that saved it."""
    store, chance, path = Store(folder), random.Random(0), folder / "history.json"
    store.add(*(_game(chance) for _ in range(games)))
    path.write_bytes(store.export_history())
    return path


def _longest_move(table: Table, data: bytes) -> float:
    """Seconds until a move is on the disk and told."""
    loading, waits = table.archive.import_history(data), [0.0]
    while not loading.done():
        time.sleep(_PAUSE)
        start = time.monotonic()
        table.skip()
        table.flush()
        waits.append(time.monotonic() - start)
    loading.result()
    return max(waits)


def history(games: int) -> Iterator[Figures]:
    with TemporaryDirectory() as scratch:
        path = history_file(Path(scratch), games)
        start = time.monotonic()
        cost = cost_of("games", "load", path, home=Path(scratch, "loaded"))
        seconds = time.monotonic() - start
        table = Table(store=Store(Path(scratch, "playing")), background=True)
        yield {
            "measure": f"loading {games} games",
            "moves": sum(game.moves for game in Store(Path(scratch, "loaded")).games()),
            "file_mb": round(path.stat().st_size / 2**20, 1),
            "s": round(seconds, 2),
            "cpu_s": round(cost.cpu_seconds, 2),
            "mb": cost.peak_mb,
            "longest_move_s": round(_longest_move(table, path.read_bytes()), 2),
        }
