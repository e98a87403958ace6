"""One way to account for all that the camera has seen: a game, where the board differs from it, and the cost."""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Self

from companion.game import Colour, Game, Place, Remove, Space
from companion.table.match.events import letter
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.log import MoveLog
from companion.table.match.state import Match
from companion.table.tracking import costs
from companion.table.tracking.changes import Change
from vision.reading import HIDDEN, OPEN, OTHER


class Why(Enum):
    LIFTED = auto()
    SET_DOWN = auto()
    ROLLED = auto()
    KNOCKED = auto()
    MISREAD = auto()
    GLIMPSED = auto()
    FOREIGN = auto()
    AFTER_WIN = auto()
    #: The game holds what a player has said.
    OVERRULED = auto()
    FOUL = auto()


WAITING = {
    Why.LIFTED: costs.LIFTED,
    Why.SET_DOWN: costs.SET_DOWN,
    Why.ROLLED: costs.ROLLED,
    Why.GLIMPSED: costs.GLIMPSED,
}


@dataclass(frozen=True)
class LooseEnd:
    """A space on which the board shows `state`, and the game holds something else."""

    why: Why
    state: str
    #: None if it was so when the story began.
    change: Change | None = None
    #: How many moves had been played.
    after: int = 0
    foul: Foul | None = None

    def waited(self, seconds: float) -> float:
        waiting = WAITING.get(self.why)
        return min(waiting.rate * max(seconds, 0.0), waiting.most) if waiting else 0.0


class Debt(NamedTuple):
    """A side's turn was skipped before move number `after`. Its move may lie on one of these unread spaces."""

    side: Colour
    spaces: frozenset[Space]
    after: int


class Step(NamedTuple):
    """How one change was explained. The `sentence` is said if that corrects the game on one of the `spaces`."""

    name: str
    spaces: tuple[Space, ...]
    sentence: str = ""
    change: Change | None = None


@dataclass(frozen=True, eq=False)
class Story:
    log: MoveLog
    loose: Mapping[Space, LooseEnd] = field(default_factory=dict)
    debts: tuple[Debt, ...] = ()
    #: A move out of turn, while it is one of the last two.
    out_of_turn: Foul | None = None
    #: The latest, the oldest first.
    steps: tuple[Step, ...] = ()
    cost: float = 0.0

    @classmethod
    def of(cls, match: Match, board: Mapping[Space, str], why: Why = Why.OVERRULED) -> Self:
        """The story that takes a match as it is, beside this board."""
        chips, after, loose = match.game.chips, len(match.log.entries), {}
        for space, state in board.items():
            if state not in (letter(chips.get(space)), HIDDEN) and not (state == OTHER and space in chips):
                foul = match.foul_on(space)
                loose[space] = LooseEnd(Why.FOUL if foul else why, state, None, after, foul)
        # A chip that was undone and left on the board is still its side's turn to the people at the table.
        undone = match.undone and any(end.state == letter(match.game.turn) for end in loose.values())
        late = next((foul for foul in match.fouls if foul.code is FoulCode.OUT_OF_TURN), None)
        return cls(match.log.opened() if undone else match.log, loose, out_of_turn=late)

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def fouls(self) -> list[Foul]:
        return [foul for foul in (*(end.foul for end in self.loose.values()), self.out_of_turn) if foul]

    @property
    def lying(self) -> dict[Space, Colour | None]:
        """What the board shows where the game could be changed to follow it. A Sequence stays, as the rules say."""
        game, followed = self.game, (*WAITING, Why.KNOCKED, Why.FOUL, Why.MISREAD)
        shown = {at: Colour.from_letter(end.state) for at, end in self.loose.items() if end.why in followed}
        return {at: it for at, it in shown.items() if it in (None, *game.sides) and at.card and at not in game.locked}

    @cached_property
    def outline(self) -> object:
        """Equal for stories that nothing to come can tell apart."""
        game, loose = self.game, frozenset((space, end.why) for space, end in self.loose.items())
        owed = tuple(debt.side for debt in self.debts)
        turn = game.sides, game.turn, self.log.turn_open, self.out_of_turn
        return frozenset(game.chips.items()), game.locked, len(game.sequences), turn, loose, owed

    @cached_property
    def grave(self) -> frozenset[object]:
        """What it claims that must not be a guess: Sequences, the win, fouls, and discs that stand in for chips."""
        game, played = self.game, [(it.move, it.glimpse) for it in self.log.entries]
        discs = (
            it for move, it in played if isinstance(move, Place) and isinstance(it, Change) and it.chip != move.colour
        )
        sequences = ((side, number) for side, count in game.score.items() for number in range(count))
        return frozenset((*sequences, game.winner, *self.fouls, *discs)) - {None}

    @cached_property
    def claims(self) -> frozenset[object]:
        """All that would be announced of it."""
        jacks = (entry.glimpse for entry in self.log.entries if isinstance(entry.move, Remove))
        upset = ((space, end.why) for space, end in self.loose.items() if end.why in (Why.KNOCKED, Why.FOREIGN))
        return self.grave.union(self.game.chips.items(), jacks, upset)

    def cost_at(self, age: Callable[[Change], float]) -> float:
        waiting = (end.waited(age(end.change)) for end in self.loose.values() if end.change and end.why in WAITING)
        return self.cost + sum(waiting)

    def leaving(self, why: Why, change: Change, foul: Foul | None = None) -> "Story":
        """With the game as it is, though the board has changed."""
        end = LooseEnd(why, change.now, change, len(self.log.entries), foul)
        return replace(self, loose={**self.loose, change.space: end})

    def scoring(self, log: MoveLog, *spaces: Space) -> "Story":
        """With a game that agrees with the board on these spaces."""
        loose = {space: end for space, end in self.loose.items() if space not in spaces}
        foul = self.out_of_turn
        stands = foul and foul.space in log.game.chips and 0 <= len(log.entries) - foul.after <= 1
        return Story(log, loose, self.debts, foul if stands else None, self.steps, self.cost)

    def having_read_all_but(self, unread: Set[Space]) -> "Story":
        """A move that was owed and has not come to light leaves one turn skipped, or two that cancelled out."""
        if all(debt.spaces <= unread for debt in self.debts):
            return self
        debts = tuple(debt._replace(spaces=debt.spaces & unread) for debt in self.debts if debt.spaces & unread)
        lone = len(self.debts) == 1 and self.debts[0].after == len(self.log.entries) - 1
        each = costs.NOTHING_THERE if lone else costs.UNSEEN_TURN - costs.HIDDEN_MOVE
        return replace(self, debts=debts, cost=self.cost + each * (len(self.debts) - len(debts)))

    def missing(self, chip: Colour | None) -> Iterator[tuple[Space, LooseEnd]]:
        """The spaces where the game holds a chip of this colour that is not on the board."""
        return ((at, end) for at, end in self.loose.items() if end.state == OPEN and self.game.chips.get(at) is chip)


class Account(NamedTuple):
    """What an explanation makes of a story and one more change."""

    cost: float
    story: Story
    sentence: str = ""
    #: The spaces concerned, other than the change's.
    spaces: tuple[Space, ...] = ()


#: A function's name is the explanation's, which `track --explain` prints and docs/tracking.md lists.
Explanation = Callable[[Story, Change], Iterator[Account]]
