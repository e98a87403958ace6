"""How a game was won, and the files that players can take away from it."""

import re
from collections.abc import Iterator

from companion.game import Game, Pick, counted
from companion.presenter import boards, standing, words
from companion.presenter.blocks import Block, Figures, Item, Text
from companion.presenter.cues import SaveFile, SavePicture
from companion.table import Recap, SavedGame


def recap_blocks(recap: Recap, game: Game) -> Iterator[Block]:
    taken = f" in {words.duration(recap.seconds)}" if recap.seconds else ""
    yield Text(f"{counted(recap.moves, 'move')}{taken}", "label")
    for done in recap.sequences:
        side = done.sequence.colour
        turns = sum(not isinstance(move, Pick) for move in game.moves[: done.move])
        when = f"Move {turns}" if turns else "Already on the board"
        detail = f"{when}, through a corner" if done.sequence.corner else when
        yield Item(f"{words.who(side, done.player)} completed a Sequence", detail, chip=side, starred=True)
    rows = (
        (side.capitalize(), str(sum(side in users for users in recap.corners.values())), str(recap.jacks.get(side, 0)))
        for side in game.sides
    )
    yield Figures(("", "Corners", "One-eyed Jacks"), tuple(rows))


def picture_of(saved: SavedGame) -> SavePicture:
    game, players = saved.game, saved.players
    title = words.win_line(game.winner, players) if game.winner else "Sequence"
    board = boards.of_game(game, saved.quarter_turns)
    sides = standing.sides(game, players, game.winner)
    return SavePicture(_file_name(saved, "png"), title, sides, board, words.game_line(saved.summary))


def record_of(saved: SavedGame) -> SaveFile:
    return SaveFile(_file_name(saved, "txt"), "text/plain", saved.record.encode())


def _file_name(saved: SavedGame, suffix: str) -> str:
    when = re.sub(r"\D", "-", saved.started[:16])
    return f"sequence-{when}.{suffix}"
