"""Short phrases that several screens use."""

from datetime import datetime

from companion.game import Colour, counted
from companion.table import GameSummary, TableView


def sentence(cause: str) -> str:
    return cause[:1].upper() + cause[1:].rstrip(".") + "."


def readable(name: str) -> str:
    """A file's name in another encoding holds stray bytes, which can't be drawn."""
    return name.encode(errors="replace").decode()


def score_line(view: TableView, side: Colour) -> str:
    return f"{view.score.get(side, 0)} of {view.target}"


def win_line(view: TableView, side: Colour) -> str:
    named = sum(player.colour is side and bool(player.name.strip()) for player in view.players)
    return f"{view.side_label(side)} {'win' if named > 1 else 'wins'}!"


def team(names: tuple[str, ...]) -> str:
    return " & ".join(names)


def side_name(summary: GameSummary, side: Colour) -> str:
    return team(summary.names.get(side, ())) or side.capitalize()


def game_line(summary: GameSummary) -> str:
    """Such as "3 May 2026, 19:40 · 41 moves"."""
    try:
        started = datetime.fromisoformat(summary.started)
        when = f"{started.day} {started:%b %Y, %H:%M}"
    except ValueError:
        when = summary.started
    return f"{when} · {counted(summary.moves, 'move')}"
