"""A game: its moves, and all that follows from them."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple, Self

from companion.game.board import CARDS, CORNERS, SPACES, Card, Chips, Colour, Space, board_of, chips_of
from companion.game.moves import (
    ChipLocked,
    CornerIsFree,
    GameOver,
    Move,
    NoSuchFive,
    NothingToRemove,
    NotInPlay,
    OwnChip,
    Pass,
    Pick,
    Place,
    Remove,
    SpaceCovered,
)
from companion.game.sequences import OpenRun, Sequence, Tally
from companion.game.setup import sequences_to_win


@dataclass(frozen=True)
class Threat:
    """An open space on which one more chip of `colour` would complete `sequences`."""

    colour: Colour
    space: Space
    sequences: tuple[Sequence, ...]
    wins: bool


class _Position(NamedTuple):
    chips: Chips
    tally: Tally
    last_mover: Colour | None = None


class Game:
    """The sides in turn order, the chips that were already down, and the moves since.

    >>> game = Game()
    >>> for code in ("B1", "C1", "D1", "E1"):
    ...     completed = game.push(Place(Colour.BLUE, Space.parse(code)))
    >>> game.score[Colour.BLUE], str(completed[0].corner)
    (1, 'A1')

    A move out of turn is possible, so `push` takes it: compare the mover with `turn` first to notice one.
    """

    def __init__(self, sides: Iterable[Colour] = (Colour.BLUE, Colour.GREEN), start: Chips | None = None) -> None:
        self.sides = tuple(map(Colour, sides))
        if len(set(self.sides)) != len(self.sides):
            raise ValueError("each side needs a colour of its own")
        chips = {space: Colour(colour) for space, colour in (start or {}).items()}
        for space, colour in chips.items():
            self._check_side(colour)
            self._check_not_corner(space)
        self._moves: list[Move] = []
        self._positions = [_Position(chips, Tally.without_history(chips))]
        self._opener: Colour | None = None

    @classmethod
    def from_board(cls, board: Iterable[str]) -> Self:
        """A position with no history, such as a photo's. Its sides are the colours on the board."""
        chips = chips_of(board)
        return cls((colour for colour in Colour if colour in chips.values()), chips)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._moves, twin._positions = self._moves.copy(), self._positions.copy()
        return twin

    def opened_by(self, side: Colour | None) -> Self:
        """A copy in which the first move is known to be this side's."""
        twin = self.copy()
        twin._opener = side
        return twin

    def at(self, count: int) -> Self:
        """A copy of the game as it stood after its first `count` moves, for a replay."""
        twin = self.copy()
        del twin._moves[max(count, 0) :], twin._positions[max(count, 0) + 1 :]
        return twin

    def push(self, move: Move) -> tuple[Sequence, ...]:
        """Plays a move and returns the Sequences that it completes. Raises a kind of `IllegalMove`."""
        before, after = self._positions[-1], self._after(move)
        self._moves.append(move)
        self._positions.append(after)
        return () if after.tally is before.tally else after.tally.gained_since(before.tally)

    def pop(self) -> Move:
        """Takes the last move back. Raises IndexError if there is none."""
        move = self._moves.pop()
        self._positions.pop()
        return move

    @property
    def start(self) -> Chips:
        """The chips that were down before the first move."""
        return MappingProxyType(self._positions[0].chips)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def chips(self) -> Chips:
        return MappingProxyType(self._positions[-1].chips)

    @property
    def board(self) -> list[str]:
        """Ten strings of ten characters, row 1 first."""
        return board_of(self.chips)

    @property
    def turn(self) -> Colour | None:
        """The side after the last to move. None after the win, and before a first move that may be anyone's."""
        if self.winner:
            return None
        last = self._positions[-1].last_mover
        return self._opener if last is None else self.side_after(last)

    def side_after(self, colour: Colour) -> Colour:
        return self.sides[(self.sides.index(colour) + 1) % len(self.sides)]

    @property
    def sequences(self) -> tuple[Sequence, ...]:
        """Those that count. Where a long run leaves a choice, this is one choice that fits together."""
        return self._tally.sequences

    def sequences_since(self, earlier: "Game") -> tuple[Sequence, ...]:
        """The Sequences that `earlier` lacked. One whose five only shifted along its run is not among them."""
        return self._tally.gained_since(earlier._tally)

    def completed_by(self, sequence: Sequence) -> int | None:
        """The index of the move that put down the last chip of a Sequence; None if it was there from the start."""
        moves = enumerate(self._moves)
        return max(
            (at for at, move in moves if isinstance(move, Place) and move.space in sequence.spaces), default=None
        )

    @property
    def open_runs(self) -> tuple[OpenRun, ...]:
        """The runs longer than five in which a `Pick` can still choose."""
        return self._tally.open_runs

    @property
    def locked(self) -> frozenset[Space]:
        """The chips that are in a Sequence whichever fives count. Corners are not chips."""
        return self._tally.locked

    @property
    def score(self) -> dict[Colour, int]:
        return {side: sum(sequence.colour is side for sequence in self.sequences) for side in self.sides}

    @property
    def could_be_fewer(self) -> frozenset[Colour]:
        """The sides whose chips at the start could have scored less, had the order of their moves been known."""
        return [position for position in self._positions if position.last_mover is None][-1].tally.doubled

    @property
    def corners_used(self) -> dict[Space, tuple[Colour, ...]]:
        """Each corner that is part of a Sequence, with the sides that use it."""
        uses = {(sequence.corner, sequence.colour) for sequence in self.sequences}
        users = {corner: tuple(side for side in self.sides if (corner, side) in uses) for corner in sorted(CORNERS)}
        return {corner: sides for corner, sides in users.items() if sides}

    @property
    def target(self) -> int:
        """The Sequences needed to win."""
        return sequences_to_win(len(self.sides))

    @property
    def winner(self) -> Colour | None:
        """None too for a start in which two sides are level at the target, since nobody knows who was first."""
        if len(self.sequences) < self.target:
            return None
        score = self.score
        best = max(score.values())
        leaders = [side for side in self.sides if score[side] == best]
        return leaders[0] if best >= self.target and len(leaders) == 1 else None

    def open_spaces(self, card: Card) -> tuple[Space, ...]:
        """Where a card can still be played."""
        return tuple(space for space in card.spaces if space not in self.chips)

    def is_dead(self, card: Card) -> bool:
        """Whether both its spaces are covered. A Jack has no spaces, and is never dead."""
        return bool(card.spaces) and not self.open_spaces(card)

    @property
    def dead_cards(self) -> tuple[Card, ...]:
        return tuple(card for card in CARDS if self.is_dead(card))

    def threats(self, colour: Colour) -> tuple[Threat, ...]:
        """Where `colour` is one chip short of a Sequence. This is coaching: show it in teaching mode only."""
        return tuple(filter(None, (self.threat(colour, space) for space in SPACES)))

    def threat(self, colour: Colour, space: Space) -> Threat | None:
        """What a chip of `colour` would complete on this space, if anything."""
        if space in self.chips or space.is_corner:
            return None
        gained = self._tally.after_placing(space, {**self._positions[-1].chips, space: colour}).gained_since(
            self._tally
        )
        if not gained or self.winner:
            return None
        return Threat(colour, space, gained, wins=len(gained) >= self.target - self.score.get(colour, 0))

    @property
    def _tally(self) -> Tally:
        return self._positions[-1].tally

    def _after(self, move: Move) -> _Position:
        now = self._positions[-1]
        if isinstance(move, Pick):
            tally = now.tally.after_picking(move.spaces)
            if tally is None and now.last_mover is None:
                tally = now.tally.after_picking_first(move.spaces, now.chips)
            if tally is None:
                raise NoSuchFive("only five spaces that could be a completed Sequence can be picked")
            return now._replace(tally=tally)
        if self.winner:
            raise GameOver(f"{self.winner} has already won, and a game ends with the winning Sequence")
        self._check_side(move.colour)
        match move:
            case Place():
                return self._after_placing(move)
            case Remove():
                return self._after_removing(move)
            case Pass():
                return now._replace(last_mover=move.colour)

    def _after_placing(self, move: Place) -> _Position:
        self._check_not_corner(move.space)
        if move.space in self.chips:
            raise SpaceCovered(
                f"{_label(move.space)} is covered by a {self.chips[move.space]} chip, and a chip needs an open space"
            )
        chips = {**self._positions[-1].chips, move.space: Colour(move.colour)}
        return _Position(chips, self._tally.after_placing(move.space, chips), move.colour)

    def _after_removing(self, move: Remove) -> _Position:
        self._check_not_corner(move.space)
        chips = dict(self.chips)
        owner, where = chips.pop(move.space, None), _label(move.space)
        if owner is None:
            raise NothingToRemove(f"{where} is open, so a one-eyed Jack has no chip to take there")
        if owner == move.colour:
            raise OwnChip(f"the chip on {where} is {owner}'s own, and a one-eyed Jack takes only an opponent's")
        if move.space in self.locked:
            raise ChipLocked(f"the chip on {where} is locked in a completed Sequence, which can't be broken")
        return _Position(chips, self._tally.after_removing(move.space), move.colour)

    def _check_side(self, colour: Colour) -> None:
        if colour not in self.sides:
            raise NotInPlay(f"{colour} is not in play: the sides are {' and '.join(self.sides)}")

    @staticmethod
    def _check_not_corner(space: Space) -> None:
        if space.is_corner:
            raise CornerIsFree(f"{space} is a corner, which counts for every side and never holds a chip")
        if space.card is None:
            raise ValueError(f"{space!r} is off the board")


def _label(space: Space) -> str:
    return f"{space.name} ({space})"
