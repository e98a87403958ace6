"""The moves that stand, and every way of amending them. A log never changes: amending gives a new one."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import is_

from companion.game import Chips, Colour, Game, IllegalMove, Move, Pick, Place, Remove, Space
from companion.table.match.seating import Penalty


@dataclass(frozen=True, eq=False)
class Glimpse:
    """What the camera saw of a move."""

    #: On the tracker's clock.
    time: float
    #: The number of the arm that made it, and the seat that this came from, in degrees round the board.
    arm: int | None
    seat: float | None
    #: The colour of its chip.
    tint: tuple[float, float, float] | None


@dataclass(frozen=True)
class Entry:
    move: Move
    #: None for a move by touch or from the store.
    glimpse: Glimpse | None = None
    #: Its place among the moves is a guess, as it was made out of sight. For a `Pick`, the five are a guess.
    guessed: bool = False


@dataclass(frozen=True)
class Gap:
    """The move at `index` came out of turn: the `skipped` sides have no move before it."""

    index: int
    skipped: tuple[Colour, ...]


@dataclass(frozen=True, eq=False)
class MoveLog:
    #: The game that `entries` give. Logs share it, so nothing may push to it.
    game: Game
    entries: tuple[Entry, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    #: Whether the turn is only a guess, as after a correction. Any side may then move without a warning.
    turn_open: bool = False

    @classmethod
    def of(
        cls, game: Game, penalties: tuple[Penalty, ...] = (), turn_open: bool = False, guessed: Container[int] = ()
    ) -> "MoveLog":
        """A log without the camera's glimpses."""
        entries = tuple(Entry(move, guessed=at in guessed) for at, move in enumerate(game.moves))
        return cls(game, entries, penalties, turn_open)

    @property
    def guessed(self) -> tuple[int, ...]:
        """The indices of the entries that are guesses."""
        return tuple(at for at, entry in enumerate(self.entries) if entry.guessed)

    def then(self, entry: Entry) -> "MoveLog":
        """With one more move. Raises `IllegalMove`."""
        game = self.game.copy()
        game.push(entry.move)
        turn_open = self.turn_open and isinstance(entry.move, Pick)
        return MoveLog(game, (*self.entries, entry), self.penalties, turn_open)

    def rescored(
        self, entries: Iterable[Entry], *, start: Chips | None = None, sides: Iterable[Colour] | None = None
    ) -> "MoveLog":
        """With other moves. Those that have become impossible, or follow a win, are dropped."""
        entries, same = tuple(entries), 0
        if start is None and sides is None:
            same = len(list(takewhile(bool, map(is_, entries, self.entries))))
            game = self.game.at(same)
        else:
            game = Game(sides or self.game.sides, self.game.start if start is None else start)
        kept = list(entries[:same])
        for entry in entries[same:]:
            try:
                game.push(entry.move)
            except IllegalMove:
                continue
            kept.append(entry)
        return replace(self, game=game, entries=tuple(kept))

    def spliced(self, index: int, drop: int, *entries: Entry) -> "MoveLog":
        """With `drop` moves at `index` replaced by `entries`."""
        return self.rescored((*self.entries[:index], *entries, *self.entries[index + drop :]))

    def opened(self) -> "MoveLog":
        return replace(self, turn_open=True)

    @property
    def last_placed(self) -> Space | None:
        """Where the last turn put a chip, if it did."""
        move = next((entry.move for entry in reversed(self.entries) if not isinstance(entry.move, Pick)), None)
        return move.space if isinstance(move, Place) else None

    def last_on(self, space: Space) -> int | None:
        """The index of the latest move that put a chip on a space or took one off."""
        moves = reversed(list(enumerate(self.game.moves)))
        return next((at for at, move in moves if isinstance(move, Place | Remove) and move.space == space), None)

    def chip_taken(self, index: int) -> Colour | None:
        """The colour of the chip that the move at `index` removed, if it removed one."""
        move = self.entries[index].move
        return self.game.at(index).chips[move.space] if isinstance(move, Remove) else None

    def gaps(self, last: int = 0) -> list[Gap]:
        """Among all the moves, or only the `last` so many."""
        gaps, due = [], None
        for index, move in list(enumerate(self.game.moves))[-last:]:
            if isinstance(move, Pick):
                continue
            skipped: list[Colour] = []
            while due is not None and due != move.colour:
                skipped.append(due)
                due = self.game.side_after(due)
            if skipped:
                gaps.append(Gap(index, tuple(skipped)))
            due = self.game.side_after(move.colour)
        return gaps

    def inserted(self, index: int, entry: Entry) -> "MoveLog | None":
        """With a missed move put in its place; None if it is impossible there or would undo a later move."""
        amended = self.spliced(index, 0, entry)
        return amended if len(amended.entries) > len(self.entries) else None

    def without_chip(self, space: Space) -> "MoveLog":
        """As if the chip on a space had never been placed."""
        index = self.last_on(space)
        if index is not None:
            return self.spliced(index, 1)
        return self.rescored(self.entries, start={at: chip for at, chip in self.game.start.items() if at != space})

    def with_start_chip(self, space: Space, colour: Colour) -> "MoveLog":
        return self.rescored(self.entries, start={**self.game.start, space: colour})

    def with_chip(self, space: Space, colour: Colour) -> "MoveLog":
        """With a chip whose move was missed or misread, entered where it fits the turns best."""
        entry, last = Entry(Place(colour, space)), self.last_on(space)
        if last is None and (space in self.game.start or (self.game.start and not self.entries)):
            return self.with_start_chip(space, colour)
        if last is not None and space in self.game.chips:
            return self.spliced(last, 1, entry)
        places = [gap.index for gap in reversed(self.gaps()) if colour in gap.skipped]
        if self.game.turn != colour:
            places.append(max(len(self.entries) - 1, 0))  # Before the last move, so that the turn stays.
        for index in places:
            if (last is None or index > last) and (amended := self.inserted(index, entry)):
                return amended
        if self.game.winner:
            return self.with_start_chip(space, colour) if last is None else self.spliced(last + 1, 0, entry)
        return self.then(entry)

    def with_chip_moved(self, origin: Space, space: Space) -> "MoveLog":
        """As if the chip on `origin` had been placed on `space` all along."""
        colour, index, last = self.game.chips[origin], self.last_on(origin), self.last_on(space)
        if index is None and last is None:
            return self.without_chip(origin).with_start_chip(space, colour)
        if index is not None and (last is None or last < index):
            return self.spliced(index, 1, replace(self.entries[index], move=Place(colour, space)))
        return self.without_chip(origin).with_chip(space, colour)
