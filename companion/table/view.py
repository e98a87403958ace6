"""All that a screen shows of a table, as one value."""

from dataclasses import dataclass, field
from enum import StrEnum

from companion.game import (
    Chips,
    Colour,
    Game,
    Move,
    OpenRun,
    Pick,
    Remove,
    Sequence,
    Space,
    Threat,
    board_of,
    describe_move,
)
from companion.table.referee import Foul
from companion.table.saved import GameSummary
from companion.table.scorekeeper import Scorekeeper
from companion.table.settings import Player, Settings, seat_players


class Camera(StrEnum):
    #: No source is running: the game is scored by touch.
    OFF = "off"
    SEARCHING = "searching"
    SEEING = "seeing"
    LOST = "lost"
    #: A video or a photo has run to its end.
    ENDED = "ended"


@dataclass(frozen=True)
class Outlook:
    """How things stand with the camera."""

    camera: Camera = Camera.OFF
    #: Sentences for the players, the most pressing first.
    advice: tuple[str, ...] = ()
    #: Clockwise quarter turns from row 1 on top to the way the real board lies.
    quarter_turns: int = 0
    #: Spaces that the camera has been unable to tell for a while. Ask for a tap on them.
    unsure: frozenset[Space] = frozenset()


@dataclass(frozen=True)
class TableView:
    """A snapshot. Views compare equal when nothing on a screen would differ."""

    #: A copy, for questions, dead cards and look-ups.
    game: Game = field(compare=False, repr=False)
    #: The game's id in the store, once it has one.
    game_id: int | None
    settings: Settings
    #: In turn order.
    sides: tuple[Colour, ...]
    #: Clockwise, each with the size of their hand.
    players: tuple[Player, ...]
    #: Ten strings. "?" marks a space that has never been in view.
    board: tuple[str, ...]
    chips: Chips
    #: The moves that stand. `Table.edit` takes an index into these.
    moves: tuple[Move, ...]
    sequences: tuple[Sequence, ...]
    #: Runs longer than five, with the fives that `Table.pick` may be given.
    open_runs: tuple[OpenRun, ...]
    locked: frozenset[Space]
    corners: dict[Space, tuple[Colour, ...]]
    score: dict[Colour, int]
    #: The Sequences needed to win.
    target: int
    winner: Colour | None
    #: None after the win, and before the first move unless the dealer is known.
    turn: Colour | None
    #: Whose turn it is, where sides are single players or the dealer is known.
    player: Player | None
    #: Where each side is one chip short of a Sequence. Empty unless teaching is on.
    threats: tuple[Threat, ...]
    #: Fouls that are neither put right nor dismissed, the oldest first.
    warnings: tuple[Foul, ...]
    #: Sentences to show until `Table.dismiss` is given them, trouble with the store among them.
    notes: tuple[str, ...]
    can_undo: bool
    can_redo: bool
    #: Whether the last move is a removal, which `Table.take_back` can turn into a take-back.
    can_take_back: bool
    #: The game that was swept off the board, until this one has a move or the summary is dismissed.
    swept: GameSummary | None
    #: Whether the last game's chips must be cleared before the camera follows this one.
    clearing: bool
    outlook: Outlook

    @property
    def last_move(self) -> Move | None:
        return next((move for move in reversed(self.moves) if not isinstance(move, Pick)), None)

    @property
    def last_move_sentence(self) -> str:
        return describe_move(self.last_move) if self.last_move else ""

    def side_label(self, side: Colour) -> str:
        """The side's names, or else its colour."""
        names = [player.name for player in self.players if player.colour is side and player.name.strip()]
        return " & ".join(names) or side.capitalize()


def build_view(
    keeper: Scorekeeper,
    *,
    game_id: int | None,
    unread: list[Space],
    notes: tuple[str, ...],
    swept: GameSummary | None,
    clearing: bool,
    outlook: Outlook,
) -> TableView:
    game, settings = keeper.game, keeper.settings
    players = seat_players(settings, game.sides, keeper.ledger.penalties)
    player = _player_to_move(game, settings, players)
    return TableView(
        game=game.copy(),
        game_id=game_id,
        settings=settings,
        sides=game.sides,
        players=players,
        board=tuple(board_of(game.chips, unread)),
        chips=dict(game.chips),
        moves=game.moves,
        sequences=game.sequences,
        open_runs=game.open_runs,
        locked=game.locked,
        corners=game.corners_used,
        score=game.score,
        target=game.target,
        winner=game.winner,
        turn=player.colour if player else game.turn,
        player=player,
        threats=tuple(threat for side in game.sides for threat in game.threats(side)) if settings.teaching else (),
        warnings=tuple(foul for foul in keeper.fouls.values() if not foul.dismissed),
        notes=notes,
        can_undo=bool(keeper.past or game.moves),
        can_redo=bool(keeper.undone),
        can_take_back=bool(game.moves) and isinstance(game.moves[-1], Remove),
        swept=None if game.moves else swept,
        clearing=clearing,
        outlook=outlook,
    )


def _player_to_move(game: Game, settings: Settings, players: tuple[Player, ...]) -> Player | None:
    if game.winner:
        return None
    if settings.dealer is None or game.start:
        team = [player for player in players if player.colour is game.turn]
        return team[0] if len(team) == 1 else None
    seat = settings.dealer
    for colour in [*(move.colour for move in game.moves if not isinstance(move, Pick)), game.turn]:
        clockwise = players[seat + 1 :] + players[: seat + 1]
        seat = next(player.seat for player in clockwise if colour in (None, player.colour))
    return players[seat]
