"""Follows the video that a player kept of a game, and scores it against the record that they corrected."""

from collections.abc import Iterator
from pathlib import Path

from companion.benchmark.faults import ChipMove, faults
from companion.benchmark.tally import Figures
from companion.game import Game, Place, Remove, load_record
from companion.table import Event, Pipeline, SavedGame, Settings, Swept, Table, kept_game
from vision.files import MediaError
from vision.sources import open_source


def _chip_moves(game: Game) -> Iterator[ChipMove]:
    for played, move in enumerate(game.moves):
        if isinstance(move, Place):
            yield True, move.colour, move.space
        elif isinstance(move, Remove):
            yield False, game.at(played).chips[move.space], move.space


def kept(folder: Path) -> Figures:
    record, videos = kept_game(folder)
    if not (videos and record.is_file()):
        raise MediaError(f"this is not a kept game's folder, which holds {record.name} and video-001.avi")
    game = load_record(record).game
    table, events, ends = Table(Settings(sides=len(game.sides))), list[Event](), list[Game]()
    table.subscribe(events.append)
    table.subscribe(lambda saved: ends.append(saved.game), SavedGame)
    for video in videos:
        Pipeline(open_source(str(video)), table).run()
    # The video of a game that was given up runs on until the board has been cleared.
    swept = next((index for index, event in enumerate(events) if isinstance(event, Swept)), None)
    followed = ends[0] if ends else table.view().game
    return {
        "measure": folder.resolve().name,
        **faults(list(_chip_moves(game)), game.winner, events[:swept]),
        "wrong_spaces": len({space for space, _ in followed.chips.items() ^ game.chips.items()}),
    }
