"""A game as it is stored: all that resuming, replaying and exporting need, and its JSON form."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from companion.game import Colour, Game, Pick, Space, format_record, parse_move
from companion.table.referee import Foul, FoulCode
from companion.table.settings import Offence, Penalty, Player, Settings, describe_penalty, seat_players


@dataclass(frozen=True)
class GameSummary:
    """One line of the history."""

    #: None for a game that is not stored.
    id: int | None
    #: ISO 8601, in local time with its offset.
    started: str
    moves: int
    score: dict[Colour, int]
    winner: Colour | None
    #: The named players of each side.
    names: dict[Colour, tuple[str, ...]]

    def to_json(self) -> dict[str, object]:
        return asdict(self)

    @classmethod
    def from_json(cls, game_id: int, data: dict[str, Any]) -> "GameSummary":
        score = {Colour(side): int(count) for side, count in data["score"].items()}
        names = {Colour(side): tuple(map(str, team)) for side, team in data["names"].items()}
        winner = Colour(data["winner"]) if data["winner"] else None
        return cls(
            game_id, datetime.fromisoformat(data["started"]).isoformat(), int(data["moves"]), score, winner, names
        )


@dataclass(frozen=True)
class SavedGame:
    """For a replay, `game.at(n)` is the position after n of `game.moves`."""

    id: int | None
    started: str
    settings: Settings
    game: Game
    penalties: tuple[Penalty, ...] = ()
    #: Every foul that was called, and those of them that still stand.
    fouls: tuple[Foul, ...] = ()
    standing: tuple[Foul, ...] = ()
    #: What the camera had last settled on, which differs from the game where a player overruled it.
    seen: tuple[str, ...] | None = None
    turn_open: bool = False

    @property
    def players(self) -> tuple[Player, ...]:
        return seat_players(self.settings, self.game.sides, self.penalties)

    @property
    def summary(self) -> GameSummary:
        named = [player for player in self.players if player.name.strip()]
        names = {side: tuple(player.name for player in named if player.colour is side) for side in self.game.sides}
        moves = sum(not isinstance(move, Pick) for move in self.game.moves)
        return GameSummary(self.id, self.started, moves, self.game.score, self.game.winner, names)

    @property
    def record(self) -> str:
        """The moves that stand, as `score` reads them, with names, fouls and penalties as comments."""
        comments = [(0, f"Started {self.started}")]
        comments += [(0, f"{side}: {', '.join(team)}") for side, team in self.summary.names.items() if team]
        comments += [(foul.after, f"Foul ({foul.code}): {foul.what}") for foul in self.fouls]
        comments += [(each.after, f"Penalty: {describe_penalty(each, self.players)}") for each in self.penalties]
        return format_record(self.game, comments)

    def to_json(self) -> dict[str, object]:
        return {
            "started": self.started,
            "settings": asdict(self.settings),
            "sides": self.game.sides,
            "start": {str(space): colour for space, colour in self.game.start.items()},
            "moves": [str(move) for move in self.game.moves],
            "penalties": [asdict(penalty) for penalty in self.penalties],
            "fouls": [asdict(foul) | {"space": str(foul.space)} for foul in self.fouls],
            "standing": [asdict(foul) | {"space": str(foul.space)} for foul in self.standing],
            "seen": self.seen,
            "turn_open": self.turn_open,
        }

    @classmethod
    def from_json(cls, game_id: int, data: dict[str, Any]) -> "SavedGame":
        chosen = data["settings"]
        settings = Settings(
            **chosen | {"colours": tuple(map(Colour, chosen["colours"])), "names": tuple(chosen["names"])}
        )
        game = Game(data["sides"], {Space.parse(code): colour for code, colour in data["start"].items()})
        for line in data["moves"]:
            game.push(parse_move(line))
        penalties = tuple(Penalty(Offence(p["offence"]), tuple(p["seats"]), p["after"]) for p in data["penalties"])
        fouls, standing = tuple(map(_foul, data["fouls"])), tuple(map(_foul, data["standing"]))
        seen = tuple(data["seen"]) if data["seen"] else None
        if seen:
            Game.from_board(seen)  # Raises unless it has a board's shape.
        return cls(game_id, data["started"], settings, game, penalties, fouls, standing, seen, data["turn_open"])


def _foul(data: dict[str, Any]) -> Foul:
    other = Colour(data["other"]) if data["other"] else None
    code, space = FoulCode(data["code"]), Space.parse(data["space"])
    return Foul(code, space, Colour(data["colour"]), other, data["after"], data["dismissed"])
