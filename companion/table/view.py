"""All that a screen shows of a table, as one value."""

from dataclasses import dataclass, field, replace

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
)
from companion.table.camera_status import CameraStatus
from companion.table.current import TableState
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.recap import Recap, recap
from companion.table.match.seating import Penalty, Player
from companion.table.match.settings import Settings
from companion.table.match.sides import can_be_third
from companion.table.match.state import Match
from companion.table.storage.history import History
from companion.table.storage.saved import GameSummary
from companion.table.tracking.differences import Difference, weigh
from companion.table.tracking.doubts import Doubt


@dataclass(frozen=True)
class TableView:
    """A snapshot. Views compare equal when nothing on a screen would differ."""

    #: A copy, for questions, dead cards and look-ups. Its `turn` is this view's.
    game: Game = field(compare=False, repr=False)
    #: The game's id in the store, once it has one.
    game_id: int | None
    #: New for each game, from its first moment.
    game_key: str
    #: Counts the changes to the game and its players, for `Table.as_of`.
    revision: int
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
    #: Who made each of them, where that is known.
    movers: tuple[Player | None, ...]
    sequences: tuple[Sequence, ...]
    #: Runs longer than five, with the fives that `Table.pick` may be given.
    open_runs: tuple[OpenRun, ...]
    locked: frozenset[Space]
    corners: dict[Space, tuple[Colour, ...]]
    score: dict[Colour, int]
    #: The Sequences needed to win.
    target: int
    winner: Colour | None
    #: None until the win.
    recap: Recap | None
    #: None after the win, and before the first move unless the dealer is known.
    turn: Colour | None
    #: Whose turn it is, where sides are single players or the dealer is known.
    player: Player | None
    #: Where each side is one chip short of a Sequence. Empty unless teaching is on.
    threats: tuple[Threat, ...]
    #: Fouls that are neither put right nor dismissed, the oldest first.
    warnings: tuple[Foul, ...]
    #: Every foul that was called in this game, and every penalty, the oldest first.
    fouls: tuple[Foul, ...]
    penalties: tuple[Penalty, ...]
    #: Where the camera steadily sees something other than the game holds, until `Table.settle` is given the space.
    differs: tuple[Difference, ...]
    #: The question that `Table.settle_doubt` answers.
    doubt: Doubt | None
    #: The side whose last move was not seen, and may lie on one of the spaces in `camera_status.unreadable`.
    missed: Colour | None
    #: Sentences to show until `Table.dismiss` is given them, trouble with the store among them.
    notes: tuple[str, ...]
    can_undo: bool
    can_redo: bool
    #: Whether the last move is a removal, which `Table.take_back` can turn into a take-back.
    can_take_back: bool
    #: The game that was swept off the board, until this one has a move or the summary is dismissed.
    swept: GameSummary | None
    #: Whether the camera sees the last game's chips, which must be cleared before it follows this one.
    clearing: bool
    #: Whether the source that is running has read the board, so that aiming is done.
    started: bool
    camera_status: CameraStatus
    #: The games that each side's players have won together tonight, this one included.
    tally: dict[Colour, int]
    history: History = field(repr=False)

    @property
    def last_move(self) -> Move | None:
        return next((move for move in reversed(self.moves) if not isinstance(move, Pick)), None)

    @property
    def last_mover(self) -> Player | None:
        made = zip(reversed(self.moves), reversed(self.movers), strict=True)
        return next((mover for move, mover in made if not isinstance(move, Pick)), None)


def build_view(scene: TableState, history: History, notes: tuple[str, ...], revision: int) -> TableView:
    match = scene.match
    game, settings, turn = match.game, match.settings, match.turn
    stored, swept = history.find(scene.key), None if game.moves else scene.swept
    return TableView(
        game=game.copy() if game.turn else game.opened_by(turn.side),
        game_id=stored.id if stored else None,
        game_key=scene.key,
        revision=revision,
        settings=settings,
        sides=game.sides,
        players=match.players,
        board=tuple(board_of(game.chips, scene.unread)),
        chips=dict(game.chips),
        moves=game.moves,
        movers=match.movers,
        sequences=game.sequences,
        open_runs=game.open_runs,
        locked=game.locked,
        corners=game.corners_used,
        score=game.score,
        target=game.target,
        winner=game.winner,
        recap=recap(match, scene.seconds) if game.winner else None,
        turn=turn.side,
        player=turn.player,
        threats=tuple(threat for side in game.sides for threat in game.threats(side)) if settings.teaching else (),
        warnings=tuple(_shown(foul, match) for foul in match.fouls if not foul.dismissed),
        fouls=match.called,
        penalties=match.log.penalties,
        differs=weigh(match, scene.differing.values()),
        doubt=scene.doubt,
        missed=scene.missed,
        notes=notes,
        can_undo=bool(match.past or game.moves),
        can_redo=bool(match.undone),
        can_take_back=bool(game.moves) and isinstance(game.moves[-1], Remove),
        swept=swept and (history.find(swept.key) or swept),
        clearing=scene.clearing,
        started=scene.started,
        camera_status=scene.camera_status,
        tally=history.tonight().tally({side: _team(match.players, side) for side in game.sides}),
        history=history,
    )


def _team(players: tuple[Player, ...], side: Colour) -> tuple[str, ...]:
    return tuple(player.name for player in players if player.colour is side and player.name.strip())


def _shown(foul: Foul, match: Match) -> Foul:
    return replace(
        foul,
        can_take_back=foul.code is FoulCode.LOCKED_CHIP_REMOVED and foul.space == match.log.last_placed,
        can_join=foul.code is FoulCode.COLOUR_NOT_IN_PLAY and can_be_third(match.log, match.settings, foul.colour),
    )
