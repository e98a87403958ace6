"""One game at a table, from its start or its resumption: the scorekeeper, the judge and its row in the store."""

from datetime import datetime

from companion.game import SPACES, Colour, Space, caveats
from companion.table.changes import ChangeTracker
from companion.table.judge import Judge
from companion.table.ledger import Entry, Ledger
from companion.table.saved import SavedGame
from companion.table.scorekeeper import Scorekeeper
from companion.table.settings import Settings
from vision.reading import HIDDEN

RED_NOTE = "The sheet gives two sides blue and green, and keeps red for a third. Any two colours will do here."
#: Chips. By the third, a third side would have shown itself.
_FIRST_ROUND = 3


class Sitting:
    def __init__(self, keeper: Scorekeeper, tracker: ChangeTracker, *, clearing: bool = False) -> None:
        self.keeper, self.tracker = keeper, tracker
        self.judge = Judge(keeper, tracker, clearing=clearing)
        self.id: int | None = None
        #: Whether a player has corrected a space.
        self.corrected = False
        self._started: str | None = None

    @classmethod
    def resumed(cls, saved: SavedGame) -> "Sitting":
        entries = tuple(Entry(move) for move in saved.game.moves)
        keeper = Scorekeeper(saved.settings, Ledger(saved.game, entries, saved.penalties, saved.turn_open))
        keeper.past_fouls.extend(saved.fouls)
        keeper.fouls = {foul.space: foul for foul in saved.standing}
        keeper.changed = True
        sitting = cls(keeper, ChangeTracker())
        sitting.id, sitting._started = saved.id, saved.started
        if saved.seen:
            sitting.tracker.seen = {space: saved.seen[space.row][space.column] for space in SPACES}
            sitting.judge.started = True
        return sitting

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    @property
    def has_begun(self) -> bool:
        """Whether there is anything to lose. Chips that were merely found on the board can be read again."""
        return bool(self.id is not None or self.corrected or self.keeper.ledger.entries or self.keeper.ledger.penalties)

    @property
    def unread(self) -> list[Space]:
        return [space for space, state in self.tracker.seen.items() if state == HIDDEN] if self.judge.started else []

    def snapshot(self) -> SavedGame:
        keeper, ledger = self.keeper, self.keeper.ledger
        self._started = self._started or datetime.now().astimezone().isoformat(timespec="seconds")
        return SavedGame(
            id=self.id,
            started=self._started,
            settings=keeper.settings,
            game=ledger.game.copy(),
            penalties=ledger.penalties,
            fouls=tuple(keeper.past_fouls),
            standing=tuple(keeper.fouls.values()),
            seen=self.tracker.seen_rows if self.judge.started else None,
            turn_open=ledger.turn_open,
        )

    def remarks(self) -> list[str]:
        """What is worth mentioning about the game as it stands."""
        game = self.keeper.game
        two_sides = self.settings.side_count == 2 or (len(game.sides) == 2 and len(game.chips) >= _FIRST_ROUND)
        return [RED_NOTE, *caveats(game)] if two_sides and Colour.RED in game.sides else caveats(game)
