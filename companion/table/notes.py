"""The sentences that stay on a table's screens until they are dismissed or no longer apply."""

from collections.abc import Iterable

from companion.game import Colour, caveats
from companion.table.match.fouls import FoulCode
from companion.table.match.state import Match

RED_NOTE = "The rules give two sides blue and green, and keep red for a third. Any two colours will do here."
#: Chips. By the third, a third side would have shown itself.
_FIRST_ROUND = 3


class Notes:
    def __init__(self) -> None:
        #: Each note that applies, and whether it is still shown.
        self._notes: dict[str, bool] = {}
        self._told: set[str] = set()
        #: Those that only being dismissed ends.
        self._once: list[str] = []

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(note for note, shown in self._notes.items() if shown)

    def dismiss(self, note: str) -> None:
        if note in self._notes:
            self._notes[note] = False

    def tell_once(self, note: str) -> None:
        self._once.append(note)
        self._notes[note] = True

    def review(self, match: Match, troubles: Iterable[str]) -> None:
        game = match.game
        two_sides = match.settings.side_count == 2 or (len(game.sides) == 2 and len(game.chips) >= _FIRST_ROUND)
        due = [
            *troubles,
            *self._once,
            *([RED_NOTE] if two_sides and Colour.RED in game.sides else []),
            *_joined(match),
            *caveats(game),
        ]
        # The sheet's choice of colours is mentioned once, however many games follow.
        said = {RED_NOTE: False} if RED_NOTE in self._notes else {}
        self._notes = said | {note: self._notes.get(note, True) for note in due}
        self._told &= self._notes.keys()

    def take_untold(self) -> list[str]:
        untold = [note for note in self.shown if note not in self._told]
        self._told.update(untold)
        return untold


def _joined(match: Match) -> list[str]:
    """A colour that was called as a stray, and is now a side, has changed the target."""
    if len(match.game.sides) == 2 or match.settings.side_count or match.game.winner:
        return []
    strays = (foul.colour for foul in match.called if foul.code is FoulCode.COLOUR_NOT_IN_PLAY)
    return [f"{side.capitalize()} now counts as a third side, so one Sequence wins." for side in sorted(set(strays))]
