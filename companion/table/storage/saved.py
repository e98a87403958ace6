"""A game as it is stored: all that resuming, replaying and exporting need, and its JSON form."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, Self
from uuid import uuid4

from companion.game import Colour, Game, Pick, Space, chips_of, format_record, parse_move
from companion.table.match.apply import apply
from companion.table.match.commands import Configure
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.log import MoveLog
from companion.table.match.names import told_apart
from companion.table.match.recap import Recap, recap
from companion.table.match.seating import Offence, Penalty, Player, describe_penalty
from companion.table.match.settings import Settings
from companion.table.match.state import Match, Undone

Json = dict[str, Any]
#: What reading damaged JSON can raise.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def new_key() -> str:
    return uuid4().hex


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
    sitting_out: tuple[str, ...] = ()
    #: The time that it took; None if it was not timed.
    seconds: int | None = None
    key: str = field(default="", compare=False)

    @cached_property
    def start_time(self) -> datetime:
        when = datetime.fromisoformat(self.started)
        return when if when.tzinfo else when.astimezone()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(name for team in self.names.values() for name in team)

    def renamed(self, spellings: Mapping[str, str]) -> Self:
        if all(old == new for old, new in spellings.items()):
            return self
        names = {side: tuple(spellings.get(name, name) for name in team) for side, team in self.names.items()}
        return replace(self, names=names, sitting_out=tuple(spellings.get(name, name) for name in self.sitting_out))

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name not in ("key", "start_time")}

    @classmethod
    def from_json(cls, game_id: int, data: Json, key: str = "") -> Self:
        return cls(
            id=game_id,
            started=_time(data["started"]),
            moves=int(data["moves"]),
            score={Colour(side): int(count) for side, count in data["score"].items()},
            winner=Colour(data["winner"]) if data["winner"] else None,
            names={Colour(side): tuple(map(str, team)) for side, team in data["names"].items()},
            sitting_out=tuple(map(str, data.get("sitting_out", ()))),
            seconds=_whole(data.get("seconds")),
            key=key,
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
    #: The indices of the moves whose order is the camera's guess, on which no win may hang unasked.
    guessed: tuple[int, ...] = ()
    #: What undo and redo lead to.
    past: tuple[MoveLog, ...] = ()
    undone: tuple[Undone, ...] = ()
    #: Where the players have settled a difference from `seen` in the game's favour.
    overruled: frozenset[Space] = frozenset()
    #: Whether `seen` is the last game's board, which is yet to be cleared.
    clearing: bool = False
    #: Whether it has anything but its players.
    begun: bool = True
    #: Clockwise quarter turns from row 1 on top to the way the board lay.
    quarter_turns: int = 0
    seconds: int | None = None
    #: Tells this game from every other, on any device.
    key: str = field(default_factory=new_key)

    @classmethod
    def new(cls, settings: Settings) -> Self:
        return cls(None, now(), settings, Game(settings.first_sides), begun=False)

    @cached_property
    def match(self) -> Match:
        log = MoveLog.of(self.game.copy(), self.penalties, self.turn_open, self.guessed)
        return Match(self.settings, log, self.standing, self.fouls, self.past, self.undone, self.begun)

    @property
    def listed(self) -> bool:
        """Whether it belongs in the history. One whose every move was undone does not."""
        return bool(self.game.moves or (self.begun and self.game.chips and not self.undone))

    def plays_as(self, match: Match) -> bool:
        logs = (self.match.log, match.log)
        ours, theirs = ((log.game.start, log.game.moves, log.game.sides, len(log.penalties)) for log in logs)
        return ours == theirs

    def seated(self, settings: Settings) -> Self:
        """With other players. Raises `Refused` if they can't have played it."""
        match = apply(self.match, Configure(settings.switched_as(self.settings))).match
        return replace(
            self, settings=match.settings, penalties=match.log.penalties, past=match.past, undone=match.undone
        )

    @property
    def players(self) -> tuple[Player, ...]:
        return self.match.players

    @property
    def movers(self) -> tuple[Player | None, ...]:
        """Who made each move, where that is known."""
        return self.match.movers

    @property
    def recap(self) -> Recap:
        return recap(self.match, self.seconds)

    @property
    def summary(self) -> GameSummary:
        game, named = self.game, [player for player in self.players if player.name.strip()]
        names = {side: tuple(player.name for player in named if player.colour is side) for side in game.sides}
        moves = sum(not isinstance(move, Pick) for move in game.moves)
        out = self.settings.sitting_out
        return GameSummary(self.id, self.started, moves, game.score, game.winner, names, out, self.seconds, self.key)

    @property
    def record(self) -> str:
        """The moves that stand, as `score` reads them, with names, fouls and penalties as comments."""
        comments = [(0, f"Started {self.started}")]
        comments += [(0, f"{side}: {', '.join(team)}") for side, team in self.summary.names.items() if team]
        comments += [(foul.after, f"Foul ({foul.code}): {foul.what}") for foul in self.fouls]
        comments += [(each.after, f"Penalty: {describe_penalty(each, self.players)}") for each in self.penalties]
        return format_record(self.game, comments)

    def to_json(self) -> dict[str, object]:
        log = self.match.log
        redo = _steps_json(log, (step.log for step in reversed(self.undone)))
        return {
            "started": self.started,
            "settings": dict(vars(self.settings)),
            **_log_json(log),
            "fouls": _fouls_json(self.fouls),
            "standing": _fouls_json(self.standing),
            "seen": self.seen,
            "overruled": sorted(map(str, self.overruled)),
            "clearing": self.clearing,
            "begun": self.begun,
            "quarter_turns": self.quarter_turns,
            "seconds": self.seconds,
            "undo": _steps_json(log, reversed(self.past)),
            "redo": [
                step | {"standing": _fouls_json(undone.fouls)}
                for step, undone in zip(redo, reversed(self.undone), strict=True)
            ],
        }

    @classmethod
    def from_json(cls, game_id: int | None, data: Json, key: str | None = None) -> Self:
        """Raises one of `MALFORMED`. The keys that version 1 lacked may be missing."""
        log, redo = _log(data), data.get("redo", ())
        settings = settings_from_json(data["settings"])
        seen = tuple(map(str, data["seen"])) if data["seen"] else None
        if seen:
            chips_of(seen)  # Raises unless it has a board's shape.
        undone = [Undone(step, _fouls(raw["standing"])) for step, raw in zip(_steps(log, redo), redo, strict=True)]
        return cls(
            id=game_id,
            started=_time(data["started"]),
            settings=settings,
            game=log.game.copy(),
            penalties=log.penalties,
            fouls=_fouls(data["fouls"]),
            standing=_fouls(data["standing"]),
            seen=seen,
            turn_open=log.turn_open,
            guessed=log.guessed,
            past=tuple(_steps(log, data.get("undo", ())))[::-1],
            undone=tuple(reversed(undone)),
            overruled=frozenset(map(Space.parse, data.get("overruled", ()))),
            clearing=bool(data.get("clearing")),
            begun=bool(data.get("begun", True)),
            quarter_turns=int(data.get("quarter_turns", 0)) % 4,
            seconds=_whole(data.get("seconds")),
            key=key or new_key(),
        )


def _time(text: str) -> str:
    when = datetime.fromisoformat(text)
    when.timestamp()  # Raises for a year that no clock reaches.
    return when.isoformat()


def _whole(number: Any) -> int | None:
    return None if number is None else int(number)


def settings_from_json(data: Json) -> Settings:
    """Earlier versions let two players of one game have the same name."""
    names = tuple(told_apart(map(str, (*data["names"], *data.get("sitting_out", ())))))
    return Settings(
        players=_whole(data["players"]),
        sides=_whole(data["sides"]),
        colours=tuple(map(Colour, data["colours"])),
        names=names[: len(data["names"])],
        dealer=_whole(data["dealer"]),
        teaching=bool(data["teaching"]),
        first_game=bool(data["first_game"]),
        sitting_out=names[len(data["names"]) :],
    )


def _log_json(log: MoveLog, shared: int = 0) -> Json:
    game = log.game
    opening = {"sides": game.sides, "start": {str(space): colour for space, colour in game.start.items()}}
    return {
        **({"shared": shared} if shared else opening),
        "moves": [str(move) for move in game.moves[shared:]],
        "penalties": [asdict(penalty) for penalty in log.penalties],
        "turn_open": log.turn_open,
        **({"guessed": guessed} if (guessed := log.guessed) else {}),
    }


def _log(data: Json, neighbour: MoveLog | None = None) -> MoveLog:
    if neighbour and "shared" in data:
        game = neighbour.game.at(int(data["shared"]))
    else:
        game = Game(data["sides"], {Space.parse(code): colour for code, colour in data["start"].items()})
    if len(game.sides) < 2:
        raise ValueError("no table has played this")
    for line in data["moves"]:
        game.push(parse_move(line))
    penalties = (
        Penalty(Offence(p["offence"]), tuple(map(int, p["seats"])), int(p["after"])) for p in data["penalties"]
    )
    return MoveLog.of(game, tuple(penalties), bool(data["turn_open"]), tuple(data.get("guessed", ())))


def _steps_json(present: MoveLog, logs: Iterable[MoveLog]) -> list[Json]:
    """Each log as the number of moves that it shares with the one before, and the rest."""
    return [_log_json(log, _shared_moves(log.game, before.game)) for before, log in pairwise((present, *logs))]


def _steps(log: MoveLog, steps: Iterable[Json]) -> Iterator[MoveLog]:
    for step in steps:
        log = _log(step, log)
        yield log


def _shared_moves(one: Game, other: Game) -> int:
    if one.sides != other.sides or one.start != other.start:
        return 0
    shorter, longer = sorted((one.moves, other.moves), key=len)
    if longer[: len(shorter)] == shorter:
        return len(shorter)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(shorter, longer, strict=False))))


def _fouls_json(fouls: Iterable[Foul]) -> list[Json]:
    names = ("code", "colour", "other", "after", "dismissed")
    return [{"space": str(foul.space)} | {name: getattr(foul, name) for name in names} for foul in fouls]


def _fouls(fouls: Iterable[Json]) -> tuple[Foul, ...]:
    return tuple(
        Foul(
            code=FoulCode(data["code"]),
            space=Space.parse(data["space"]),
            colour=Colour(data["colour"]),
            other=Colour(data["other"]) if data["other"] else None,
            after=int(data["after"]),
            dismissed=bool(data["dismissed"]),
        )
        for data in fouls
    )
