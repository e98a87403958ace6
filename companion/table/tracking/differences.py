"""Where the camera steadily sees something other than the game holds, and what hangs on it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from companion.game import Colour, Game, Space
from companion.table.match.apply import apply
from companion.table.match.commands import Correct
from companion.table.match.refusals import Refused
from companion.table.match.state import Match
from companion.table.tracking.changes import Changes
from companion.table.tracking.thresholds import DIFFERS_WAIT, HANDFUL_PAUSE
from vision.reading import HIDDEN


@dataclass(frozen=True)
class Difference:
    space: Space
    #: The chip that each has there; None for an open space.
    game: Colour | None
    camera: Colour | None
    #: The side that would gain or lose a Sequence if the camera were right.
    sequence: Colour | None = None
    #: Whether the winner would then be another, or none.
    wins: bool = False
    #: Whether a warning that is being shown is about this space.
    foul: bool = False


class Differences:
    def __init__(self, overruled: Mapping[Space, str] | None = None) -> None:
        self.lasting: dict[Space, Colour | None] = {}
        self._overruled = set((overruled or {}).items())
        self._since: dict[tuple[Space, str], float] = {}
        self._compared: tuple[dict[Space, str], dict[Space, Colour]] | None = None
        self._differing: set[tuple[Space, str]] = set()

    @property
    def overruled(self) -> frozenset[Space]:
        return frozenset(space for space, _ in self._overruled)

    def overrule(self, space: Space, reading: str) -> None:
        """The game is right, for as long as the camera reads the space this way."""
        self._overruled.add((space, reading))

    def update(self, game: Game, camera: Changes) -> None:
        readings, chips, clock = camera.seen, game.chips, camera.clock
        if camera.pending and not game.winner:  # Changes that no rule will decide, such as half a sweep.
            stuck = (change for change in camera.pending.values() if clock - change.noticed >= HANDFUL_PAUSE)
            readings = readings | {change.space: change.now for change in stuck}
        if (readings, chips) != self._compared:  # Most frames change neither.
            self._compared = dict(readings), dict(chips)
            self._differing = {
                (space, reading)
                for space, reading in readings.items()
                if Colour.from_letter(reading) is not chips.get(space) and reading != HIDDEN and not space.is_corner
            }
        differing = self._differing
        self._overruled &= differing
        # A passing hand doesn't end a difference, but only a space that is in view can begin one.
        self._since = {
            key: self._since.get(key, clock)
            for key in sorted(differing - self._overruled)
            if key in self._since or key[0] not in camera.hidden
        }
        lasting = (key for key, since in self._since.items() if clock - since >= DIFFERS_WAIT)
        self.lasting = {space: Colour.from_letter(reading) for space, reading in lasting}


def weigh(match: Match, differing: Mapping[Space, Colour | None]) -> tuple[Difference, ...]:
    """Each difference with what the camera's word would change, alone or together with the others."""
    game, together, weighed = match.game, _believing(match, differing), []
    for space, chip in differing.items():
        side, wins = None, False
        for other in (_believing(match, {space: chip}), together):
            for sequence in (*other.sequences_since(game), *game.sequences_since(other)):
                if space in sequence.spaces:
                    side, wins = sequence.colour, wins or other.winner != game.winner
        foul = match.foul_on(space)
        weighed.append(Difference(space, game.chips.get(space), chip, side, wins, bool(foul and not foul.dismissed)))
    return tuple(weighed)


def _believing(match: Match, differing: Mapping[Space, Colour | None]) -> Game:
    for space, chip in differing.items():
        with suppress(Refused):  # A colour that is not in play changes no score.
            match = apply(match, Correct(space, chip)).match
    return match.game
