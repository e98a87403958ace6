"""Follows simulated games, played with people's habits before a camera with faults, at the level of observations."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import Random

from companion.benchmark.acting import Actor, States
from companion.benchmark.tally import Figures
from companion.game import FIVES, SPACES, Colour, Game, Move, Pick, Place, Remove, Space
from companion.table import Settings, Table
from vision.reading import OPEN, OTHER
from vision.sight import Sight

# Shares of turns.
_JACK = 0.06  # up to the deck's four
_ON_LAST_CHIP = 0.25  # of the Jacks
_REACHING = 0.05  # moves made by another person's arm
_ARM_UNSEEN, _SEAT_UNKNOWN = 0.01, 0.05
_HIDDEN = 0.02  # a stretch of one to three moves behind a covered lens, or beside a resting arm
_STAND_IN = 0.004
_RETHINK = _TWIN = _STRAIGHTEN = _MISREAD = 0.03
_DROP, _KNOCK, _POINT = 0.02, 0.01, 0.1
#: The share of games that the camera joins late.
_LATE = 0.15
#: Degrees by which an arm's seat is misjudged, as a standard deviation.
_SEAT_ERROR = 14
_FRAME = 0.2


class _Evening:
    """One game, with its truth."""

    def __init__(self, seed: int) -> None:
        random = self._random = Random(seed)
        self._players = random.choice([2, 2, 3, 4, 4, 6])
        sides = 3 if self._players == 3 or (self._players == 6 and random.random() < 0.5) else 2
        self.game, self._first_seat = Game(random.sample(list(Colour)[:sides], sides)), random.uniform(0, 360)
        self.table = Table(Settings(sides=random.choice([sides, None])))
        self.events = Counter[str]()
        self.table.subscribe(lambda event: self.events.update([event.name]))
        self._actor = Actor(self._see, _FRAME)
        #: The index of the first move that the camera could see, and of each made out of its sight.
        self._joined, self._unseen = 0, set[int]()
        self._asked_at: float | None = None

    def play(self) -> None:
        random, actor, game = self._random, self._actor, self.game
        for _ in range(random.randint(6, 30) if random.random() < _LATE else 0):
            game.push(self._choose())
            if game.winner:
                game.pop()
        self._joined = len(game.moves)
        actor.board |= {space: chip.letter for space, chip in game.chips.items()}
        actor.wait(3)
        while self._is_on:
            (self._hidden_stretch if random.random() < _HIDDEN else self._turn)()
        actor.wait(12)

    @property
    def result_is_right(self) -> bool:
        view = self.table.view()
        return (+Counter(view.score), view.winner) == (+Counter(self.game.score), self.game.winner)

    @property
    def record_is_right(self) -> bool:
        """Moves made out of sight may come in any order, and a chip that came and went out of sight is excused."""
        true = list(enumerate(self.game.moves))[self._joined :]
        kept = [move for move in self.table.view().moves if not isinstance(move, Pick)]
        unseen = [move for at, move in true if at in self._unseen]
        spaces = Counter(move.space for move in unseen if isinstance(move, Place | Remove))
        excused = {space for space, times in spaces.items() if times > 1}

        def told(moves: Iterable[Move]) -> list[tuple[bool, Space, Colour | None]]:
            """The camera can't see who played a Jack."""
            made = [move for move in moves if isinstance(move, Place | Remove) and move.space not in excused]
            return [(move in unseen, move.space, move.colour if isinstance(move, Place) else None) for move in made]

        ours, theirs = told(kept), told([move for _, move in true])
        hidden = {it[1] for it in theirs if it[0]}
        in_order = [it for it in ours if it[1] not in hidden] == [it for it in theirs if it[1] not in hidden]
        return in_order and Counter(it[1:] for it in ours) == Counter(it[1:] for it in theirs)

    @property
    def _is_on(self) -> bool:
        return not self.game.winner and len(self.game.chips) < len(SPACES) - 16

    def _see(self, sight: Sight) -> None:
        """A doubt is answered truly, after a moment."""
        self.table.see(sight)
        doubt = self.table.view().doubt
        self._asked_at = (self._asked_at or sight.time) if doubt else None
        if doubt and self._asked_at and sight.time - self._asked_at >= 3:
            self.table.settle_doubt(yes=self._distance(doubt.yes.game) < self._distance(doubt.no.game))

    def _distance(self, game: Game) -> tuple[int, int]:
        chips = len(game.chips.items() ^ self.game.chips.items())
        return sum(abs(game.score.get(side, 0) - count) for side, count in self.game.score.items()), chips

    def _choose(self) -> Place | Remove:
        """Chips go where they help most, among a few, so that lines grow and are blocked."""
        random, game = self._random, self.game
        side = game.turn or game.sides[0]
        prey = [space for space, chip in game.chips.items() if chip is not side and space not in game.locked]
        if prey and random.random() < _JACK and sum(isinstance(move, Remove) for move in game.moves) < 4:
            return Remove(side, prey[-1] if random.random() < _ON_LAST_CHIP else random.choice(prey))

        def worth(space: Space) -> int:
            fives = ([game.chips.get(at, side if at.is_corner else None) for at in it] for it in _THROUGH[space])
            return sum(3 ** five.count(side) for five in fives if set(five) <= {side, None})

        return Place(side, max(random.sample(self._open(), 12), key=worth))

    def _open(self) -> list[Space]:
        return [
            space
            for space in SPACES
            if self._actor.board[space] == OPEN and not space.is_corner and space not in self.game.chips
        ]

    def _seat(self, player: int) -> float | None:
        seat = self._first_seat + 360 * player / self._players + self._random.gauss(0, _SEAT_ERROR)
        return None if self._random.random() < _SEAT_UNKNOWN else seat % 360

    def _visit(self, player: int, *stops: States) -> None:
        self._actor.visit(*stops, seat=self._seat(player), seconds=self._random.uniform(0.6, 1.3))

    def _pause(self, shortest: float, longest: float) -> None:
        self._actor.wait(self._random.uniform(shortest, longest))

    def _turn(self) -> None:
        random, game, move, player = self._random, self.game, self._choose(), len(self.game.moves)
        anyone = random.randrange(self._players)
        self._pause(2, 6 if random.random() < 0.7 else 15)
        between: list[tuple[float, Callable[[int], None]]] = [
            (_STRAIGHTEN, self._straighten),
            (_DROP, self._drop),
            (_KNOCK, self._knock),
            (_MISREAD, self._misread),
            (_POINT, self._point),
        ]
        for share, habit in between:
            if len(game.chips) > 1 and random.random() < share:
                habit(anyone)
                self._pause(1, 3)
        stands_in = random.random() < _STAND_IN and move.colour is Colour.GREEN
        state = OPEN if isinstance(move, Remove) else OTHER if stands_in else move.colour.letter
        if isinstance(move, Place) and self._second_thoughts(player, move, state):
            pass
        elif random.random() < _ARM_UNSEEN:
            self._actor.jump({move.space: state})
        else:
            self._visit(anyone if random.random() < _REACHING else player, {move.space: state})
        for sequence in game.push(move):
            if self._is_on and random.random() < 0.5:  # Its chips are turned over.
                self._pause(1, 2)
                for space in (space for space in sequence.spaces if not space.is_corner):
                    self._visit(player, {space: self._actor.board[space]})

    def _second_thoughts(self, player: int, move: Place, state: str) -> bool:
        """The chip goes elsewhere first, where it makes no Sequence. True if it has then been moved to its space."""
        random, chance = self._random, self._random.random()
        if chance >= _RETHINK + _TWIN:
            return False
        taken = {move.space, *(threat.space for threat in self.game.threats(move.colour))}
        free = [space for space in self._open() if space not in taken]
        twins = [space for space in free if space.card == move.space.card]
        if chance < _RETHINK and free:
            self._visit(player, {(first := random.choice(free)): state})
            self._pause(0.3, 3.5)
            self._visit(player, {first: OPEN})
            self._pause(1, 6)
        elif twins:
            self._visit(player, {twins[0]: state})
            self._pause(0.5, 5)
            self._visit(player, {twins[0]: OPEN}, {move.space: state})
            return True
        return False

    def _straighten(self, player: int) -> None:
        space = self._random.choice(list(self.game.chips))
        state = self._actor.board[space]
        self._visit(player, {space: OPEN}, {}, {space: state})

    def _drop(self, player: int) -> None:
        space = self._random.choice(self._open())
        self._actor.jump({space: self.game.sides[player % len(self.game.sides)].letter})
        self._pause(1, 5)
        self._visit(player, {space: OPEN})

    def _knock(self, player: int) -> None:
        """Chips jump to a space nearby or off the board, and are put back one by one."""
        random, actor = self._random, self._actor
        chips = list(self.game.chips)
        homes = {at: actor.board[at] for at in random.sample(chips, min(random.randint(2, 8), len(chips) // 2 + 1))}
        landed: dict[Space, Space] = {}
        for home in homes:
            near = [space for space in self._open() if space.distance(home) <= 2 and space not in landed.values()]
            if near and random.random() < 0.9:
                landed[home] = random.choice(near)
        actor.jump(dict.fromkeys(homes, OPEN) | {space: homes[home] for home, space in landed.items()})
        self._pause(1.5, 6)
        for home, state in homes.items():
            self._visit(player, *([{landed[home]: OPEN}] if home in landed else []), {home: state})
            self._pause(0.3, 2)

    def _misread(self, _: int) -> None:
        space, state = self._random.choice(SPACES), self._random.choice(["B", "G", "R", OPEN, OPEN])
        self._actor.misread = {space: state}
        self._pause(0.3, 8)
        self._actor.misread = {}

    def _point(self, player: int) -> None:
        self._visit(player, *({space: self._actor.board[space]} for space in self._random.sample(SPACES, 3)))

    def _hidden_stretch(self) -> None:
        random, actor, game = self._random, self._actor, self.game
        column = random.choice([0, 8]) if random.random() < 0.5 else None
        self._pause(1, 3)
        actor.covered = {space for space in SPACES if column is not None and column <= space.column <= column + 1}
        for _ in range(random.randint(1, 3)):
            if self._is_on:
                move, player = self._choose(), len(game.moves)
                stop = {move.space: move.colour.letter if isinstance(move, Place) else OPEN}
                if column is None or move.space in actor.covered:
                    self._unseen.add(player)
                if column is None:
                    actor.blind(random.uniform(3, 8))
                    actor.board |= stop
                else:
                    self._pause(3, 8)
                    self._visit(player, stop)
                game.push(move)
        if column is not None:
            self._pause(0.5, 4)
        actor.covered = set()


_THROUGH = {space: [five for five in FIVES if space in five] for space in SPACES}


def habits(count: int, seed: int) -> Iterator[Figures]:
    figures = Counter[str]()
    for number in range(seed, seed + count):
        evening = _Evening(number)
        evening.play()
        right, doubts = evening.result_is_right, evening.events["doubt"]
        figures.update(
            games=1,
            moves=len(evening.game.moves),
            result_right=right,
            wrong_in_silence=not right and not doubts,
            record_right=evening.record_is_right,
            doubts=doubts,
            false_fouls=evening.events["warning"],
        )
    yield {"measure": "simulated games", **figures}
