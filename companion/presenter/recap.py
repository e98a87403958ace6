"""How a game was won, and the files that players can take away from it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from companion.game import Game, Pick, counted
from companion.presenter import boards, standing, words
from companion.presenter.blocks import Block, Figures, Item, Poster, Text
from companion.presenter.cues import SaveFile, SavePicture
from companion.table import History, Recap, SavedGame


def recap_blocks(recap: Recap, game: Game, replay: Callable[[int], object]) -> Iterator[Block]:
    """`replay` opens the replay at a position."""
    if recap.deciding:
        yield Text("What decided it", "label")
    cornered = {done.move for done in recap.sequences if done.sequence.corner}
    for moment, player in recap.deciding:
        title, key = words.moment_line(moment, player), f"moment {moment.move}"
        corner = ", with a corner" if moment.position in cornered else ""
        detail, show = f"Move {moment.move}, on {moment.space.name}{corner}", partial(replay, moment.position)
        yield Item(title, detail, chip=moment.colour, starred=moment.decisive, key=key, do=show)
    taken = f" in {words.duration(recap.seconds)}" if recap.seconds else ""
    yield Text(f"{counted(recap.moves, 'move')}{taken}", "label")
    told = {moment.position for moment, _ in recap.deciding}
    for done in (it for it in recap.sequences if it.move not in told):
        side, turns = done.sequence.colour, sum(not isinstance(move, Pick) for move in game.moves[: done.move])
        made = f"{words.who(side, done.player)} made a Sequence{' through a corner' if done.sequence.corner else ''}"
        yield Text(f"{made} at move {turns}." if turns else f"{made} before the app was watching.", "small", side)
    rows = (
        (side.capitalize(), str(sum(side in users for users in recap.corners.values())), str(recap.jacks.get(side, 0)))
        for side in game.sides
    )
    yield Figures(("", "Corners", "One-eyed Jacks"), tuple(rows))


def picture_of(saved: SavedGame, history: History) -> SavePicture:
    """The evening up to this game, with its board and what decided it."""
    game, players, summary = saved.game, saved.players, saved.summary
    earlier = [it for it in history.tonight(summary.start_time).summaries if it.start_time <= summary.start_time]
    evening = [*(it for it in earlier if it.winner and it.key != saved.key), summary]
    title = words.win_line(game.winner, players) if game.winner else "Sequence"
    lines = [words.moment_line(*each) for each in saved.recap.deciding] if game.winner else []
    if len(evening) > 1:
        wins = Counter(words.played_as(it, it.winner) for it in evening if it.winner).most_common()
        tally = ", ".join(f"{team} won {count}" for team, count in wins)
        title = f"{counted(len(evening), 'game')} in one evening"
        lines = [tally, f"Last game: {words.result_line(summary)}", *lines]
    board, sides = boards.of_game(game, saved.quarter_turns), standing.sides(game, players, game.winner)
    return SavePicture(_file_name(saved, "png"), Poster(title, tuple(lines), sides, board, words.game_line(summary)))


def record_of(saved: SavedGame) -> SaveFile:
    return SaveFile(_file_name(saved, "txt"), "text/plain", saved.record.encode())


def _file_name(saved: SavedGame, suffix: str) -> str:
    when = re.sub(r"\D", "-", saved.started[:16])
    return f"sequence-{when}.{suffix}"
