"""One game's ledger, undo history and standing fouls, and the events that each change to them gives."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace

from companion.game import Colour, Game, Place, Remove, Space
from companion.table.events import Corrected, Event, Placed, Removed, SequenceMade, Warned, Won
from companion.table.ledger import Entry, Ledger
from companion.table.referee import Foul, FoulCode
from companion.table.settings import Settings
from companion.table.sides import without_idle_side

#: Changes that undo remembers. Beyond them it still takes moves back one by one.
UNDO_DEPTH = 200
#: Fouls kept for the record, so that a toddler at the board can't grow it without end.
FOULS_KEPT = 200


def letter(colour: Colour | None) -> str:
    return colour.letter if colour else "."


class Scorekeeper:
    """Both the judge and the players change the game through this."""

    def __init__(self, settings: Settings, ledger: Ledger | None = None) -> None:
        self.settings = settings
        self.ledger = ledger or Ledger(Game(settings.first_sides))
        self.fouls: dict[Space, Foul] = {}
        self.past_fouls: deque[Foul] = deque(maxlen=FOULS_KEPT)
        self.past: deque[Ledger] = deque(maxlen=UNDO_DEPTH)
        self.undone: list[Ledger] = []
        #: The source's clock, which stamps the events.
        self.time = 0.0
        #: What has happened since the table last collected it.
        self.events: list[Event] = []
        self.changed = False

    @property
    def game(self) -> Game:
        return self.ledger.game

    def begin(self, game: Game) -> None:
        """Takes the chips that were already down. That is no step for undo."""
        self.past.clear()
        self.undone.clear()
        self.fouls = {space: foul for space, foul in self.fouls.items() if space not in game.chips}
        self._switch(replace(self.ledger, game=game), quiet=game.chips)

    def play(self, entry: Entry, base: Ledger | None = None) -> None:
        """Adds a move to `base`, which is the ledger or a reseating of it. Raises `IllegalMove`."""
        self.record((base or self.ledger).then(entry), entry)

    def record(self, ledger: Ledger, entry: Entry) -> None:
        """Takes a ledger that holds one new move, at its end or in a gap."""
        move, quiet = entry.move, []
        if isinstance(move, Place):
            self.events.append(Placed(self.time, move.colour, move.space))
        elif isinstance(move, Remove):
            self.events.append(Removed(self.time, self.game.chips[move.space], move.space))
        if isinstance(move, Place | Remove):
            quiet.append(move.space)
            self.clear_foul(move.space)
        self._remember()
        self._switch(ledger, quiet)

    def amend(self, ledger: Ledger, unread: Space | None = None) -> None:
        """Takes an amended ledger. Each space that differs is a correction; `unread` had been hidden till now."""
        self._remember()
        if unread:
            self.events.append(Corrected(self.time, unread, "?", letter(ledger.game.chips.get(unread))))
        self._switch(without_idle_side(ledger, self.settings), [unread] if unread else [])

    def undo(self) -> None:
        self.undone.append(self.ledger)
        self._switch(self.past.pop() if self.past else self.ledger.rescored(self.ledger.entries[:-1]))

    def redo(self) -> None:
        self.past.append(self.ledger)
        self._switch(self.undone.pop())

    def warn(self, code: FoulCode, space: Space, colour: Colour, other: Colour | None = None) -> None:
        standing = self.fouls.get(space)
        if standing and (standing.code, standing.colour) == (code, colour):
            return
        foul = self.fouls[space] = Foul(code, space, colour, other, len(self.ledger.entries))
        self.past_fouls.append(foul)
        self.events.append(Warned(self.time, foul))
        self.changed = True

    def clear_foul(self, space: Space) -> None:
        if self.fouls.pop(space, None):
            self.changed = True

    @property
    def out_of_turn(self) -> bool:
        """Whether the last move stands under a warning."""
        return any(foul.code is FoulCode.OUT_OF_TURN for foul in self.fouls.values())

    def _remember(self) -> None:
        self.past.append(self.ledger)
        self.undone.clear()

    def _switch(self, ledger: Ledger, quiet: Collection[Space] = ()) -> None:
        before, after = self.game, ledger.game
        if after.moves != before.moves:
            self.fouls = {at: foul for at, foul in self.fouls.items() if foul.code is not FoulCode.OUT_OF_TURN}
        self.ledger, self.changed = ledger, True
        for space in dict.fromkeys([*before.chips, *after.chips]):
            was, now = before.chips.get(space), after.chips.get(space)
            if was != now and space not in quiet:
                self.events.append(Corrected(self.time, space, letter(was), letter(now)))
                self.clear_foul(space)
        self.events += [SequenceMade(self.time, sequence) for sequence in after.sequences_since(before)]
        if after.winner and after.winner != before.winner:
            self.events.append(Won(self.time, after.winner))
