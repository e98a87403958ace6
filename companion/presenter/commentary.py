"""What is said between moves, for those who want it: whose turn it is, and what a first game teaches."""

from collections.abc import Iterator

from companion.game import Pick
from companion.presenter.preferences import Preferences
from companion.table import TableView

#: Seconds after a move. By then any Sequence or foul has been called, and a chip that is being moved has come to rest.
DELAY = 1.0

STEPS = (
    "Each turn has three steps. Play a card. Place a chip on a space that shows that card. Then draw a new card. "
    "Five of your chips in a line make a Sequence."
)
CORNERS = (
    "Now for the corners. All four count for everyone, and never hold a chip. "
    "So a line that ends in a corner needs only four chips."
)
JACKS = (
    "Now for the Jacks. A two-eyed Jack puts your chip on any open space. A one-eyed Jack takes an opponent's chip "
    "off the board, but never out of a finished Sequence, such as the one that has just been made."
)


def teaching(view: TableView) -> str | None:
    """What a first game teaches at this point. Each thing has its round, and none says where to play."""
    if not view.settings.first_game or view.clearing:
        return None
    game, round_ = view.game, len(view.players)
    turns = [at for at, move in enumerate(view.moves) if not isinstance(move, Pick)]
    if view.sequences and turns:
        return None if game.at(turns[-round_:][0]).sequences else JACKS
    return STEPS if len(turns) < round_ else CORNERS if len(turns) < 2 * round_ else None


class Commentary:
    def __init__(self, view: TableView) -> None:
        #: When the game as it stands is to be spoken of.
        self.due: float | None = None
        #: The key of the game in which it was told to be quiet.
        self.quiet_in = ""
        self._point = _point(view)
        self._alarms: set[str] = set()
        self._taught = {(view.game_key, teaching(view) if view.moves else None)}

    def remarks(self, view: TableView, preferences: Preferences, now: float) -> Iterator[str]:
        if (point := _point(view)) != self._point:
            self._point, self.due = point, now + DELAY if preferences.call_turns or view.settings.first_game else None
        if self.due is None or now < self.due:
            return
        self.due, told = None, self._alarms
        self._alarms = {it.message for it in (view.doubt, *view.warnings) if it}
        # A new foul or doubt has the table's attention. One that nobody has dismissed must not silence the game.
        if self._alarms - told or self.quiet_in == view.game_key or not (view.turn or view.started or view.winner):
            return
        lesson = teaching(view)
        if fresh := lesson and (view.game_key, lesson) not in self._taught:
            self._taught.add((view.game_key, lesson))
            yield lesson
        who = view.player.label if view.player else view.turn and view.turn.capitalize()
        if who and lesson == STEPS and not fresh:
            yield f"Remember to draw. {who}: play a card, place a chip, and draw."
        elif who and (preferences.call_turns or lesson == STEPS):
            yield f"{who}'s turn."


def _point(view: TableView) -> object:
    seat = view.player and view.player.seat
    return (
        view.game_key,
        len(view.moves),
        view.turn,
        seat,
        teaching(view),
        view.started or bool(view.turn),
        view.doubt,
        view.warnings,
    )
