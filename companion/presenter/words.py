"""Short phrases that several screens use."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from companion.game import Colour, Moment, MomentKind, Move, Pass, Pick, Place, Remove, Setup, counted
from companion.table import GameSummary, Player, Settings, TableView

#: Characters. A team whose names are longer goes by its colour in a headline, and by its names beside its score.
LONGEST_TEAM_IN_HEADLINE = 30


def team(names: Iterable[str]) -> str:
    """Such as "Ann, Bo & Cy"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} & {last}" if others else last


def names_on(side: Colour, players: Iterable[Player]) -> list[str]:
    return [player.name for player in players if player.colour is side and player.name.strip()]


def side_name(side: Colour, players: Iterable[Player]) -> str:
    return team(names_on(side, players)) or side.capitalize()


def who(side: Colour, player: Player | None) -> str:
    """The name where the seat is known and has one, and else the colour."""
    return player.name if player and player.name.strip() else side.capitalize()


def win_line(side: Colour, players: Sequence[Player]) -> str:
    names = _for_a_headline(side, players)
    return f"{team(names)} {'win' if len(names) > 1 else 'wins'}!"


def headline(view: TableView) -> str:
    if view.winner and view.doubt:
        return f"Has {view.winner} won?"
    if view.winner:
        return win_line(view.winner, view.players)
    if view.clearing:
        return "Clear the board"
    if view.turn:
        return f"{view.player.label if view.player else team(_for_a_headline(view.turn, view.players))} to play"
    return "Game in progress" if view.chips else "Ready to play"


def move_line(move: Move, mover: Player | None) -> str:
    match move:
        case Place():
            return f"{who(move.colour, mover)} put a chip on {move.space.name}"
        case Remove():
            return f"{who(move.colour, mover)} took the chip off {move.space.name} with a one-eyed Jack"
        case Pass():
            return f"{who(move.colour, mover)} was skipped"
        case Pick():
            return "The table picked which five count"


def moment_line(moment: Moment, mover: Player | None) -> str:
    name, goal = who(moment.colour, mover), "the win" if moment.decisive else "a Sequence"
    match moment.kind:
        case MomentKind.SEQUENCE:
            return f"{name} made {'the winning' if moment.decisive else 'a'} Sequence"
        case MomentKind.BLOCK:
            return f"{name} blocked {moment.victim}, who was one chip from {goal}"
        case MomentKind.BREAK:
            return f"{name} broke {moment.victim}'s line with a Jack, one chip from {goal}"
        case MomentKind.ONE_AWAY:
            return f"{moment.colour.capitalize()} was one chip from the win"


def result_line(game: GameSummary) -> str:
    """Such as "Ann & Bo won 2–1"."""
    if game.winner is None:
        return " against ".join(played_as(game, side) for side in game.score) or "No chips"
    score = "–".join(str(game.score[side]) for side in sorted(game.score, key=lambda side: side is not game.winner))
    return f"{played_as(game, game.winner)} won {score}"


def losers_line(game: GameSummary) -> str:
    losers = [played_as(game, side) for side in game.score if side is not game.winner]
    return f"Against {' and '.join(losers)}" if game.winner and losers else ""


def game_line(game: GameSummary) -> str:
    """Such as "3 May 2026, 19:40 · 41 moves"."""
    started = datetime.fromisoformat(game.started)
    line = f"{started.day} {started:%b %Y, %H:%M} · {counted(game.moves, 'move')}"
    return line if game.winner else f"{line} · unfinished"


def sitting_out(settings: Settings) -> str:
    return team(settings.sitting_out) or "A player with no name"


def setup_line(setup: Setup) -> str:
    return f"{setup.cards_each} cards each · {counted(setup.target, 'Sequence')} to win"


def duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    parts = [counted(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count]
    return " ".join(parts) or "under a minute"


def played_as(game: GameSummary, side: Colour) -> str:
    return team(game.names.get(side, ())) or side.capitalize()


def _for_a_headline(side: Colour, players: Sequence[Player]) -> list[str]:
    """A side's names, if they are all known and short enough, and else its colour."""
    names = names_on(side, players)
    everyone = len(names) == sum(player.colour is side for player in players)
    fits = len(names) == 1 or len(team(names)) <= LONGEST_TEAM_IN_HEADLINE
    return names if names and everyone and fits else [side.capitalize()]
