"""Where the camera steadily sees something other than the game holds, and what hangs on it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.game import Colour, Game, Space
from companion.table.match.apply import apply
from companion.table.match.commands import Correct
from companion.table.match.refusals import Refused
from companion.table.match.state import Match
from companion.table.tracking.changes import Changes
from companion.table.tracking.story import Story, Why
from vision.reading import OTHER

#: Seconds for which the two must differ: time to put down a chip that was tapped in, or to lift one after Undo.
_WAIT = 3.0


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
    #: Whether it is one of several chips that the players have been asked to put in their places.
    misplaced: bool = False


class Differences:
    def __init__(self, overruled: Mapping[Space, str] | None = None) -> None:
        self.lasting: dict[Space, Difference] = {}
        self._overruled = set((overruled or {}).items())
        self._since: dict[tuple[Space, str], float] = {}

    @property
    def overruled(self) -> frozenset[Space]:
        return frozenset(space for space, _ in self._overruled)

    def overrule(self, space: Space, reading: str) -> None:
        """The app is right, for as long as the camera reads the space this way."""
        self._overruled.add((space, reading))

    def update(self, story: Story, camera: Changes, *, mending: bool) -> None:
        ends = {(at, end.state): end.why for at, end in story.loose.items() if end.state != OTHER and not at.is_corner}
        self._overruled &= ends.keys()
        # A passing hand doesn't end a difference, but only a space that is in view can begin one.
        self._since = {
            key: self._since.get(key, camera.clock)
            for key in sorted(ends.keys() - self._overruled)
            if ends[key] is not Why.AFTER_WIN and (key in self._since or key[0] not in camera.hidden)
        }
        self.lasting = {
            space: Difference(space, story.game.chips.get(space), Colour.from_letter(state), misplaced=misplaced)
            for (space, state), since in self._since.items()
            if (misplaced := mending and ends[space, state] is Why.KNOCKED) or camera.clock - since >= _WAIT
        }


def weigh(match: Match, differing: Collection[Difference]) -> tuple[Difference, ...]:
    """Each difference with what the camera's word would change, alone or together with the others."""
    game, weighed = match.game, []
    together = _believing(match, [each for each in differing if not each.misplaced])
    for each in differing:
        side, wins = None, False
        for other in () if each.misplaced else (_believing(match, [each]), together):
            for sequence in (*other.sequences_since(game), *game.sequences_since(other)):
                if each.space in sequence.spaces:
                    side, wins = sequence.colour, wins or other.winner != game.winner
        foul = match.foul_on(each.space)
        weighed.append(replace(each, sequence=side, wins=wins, foul=bool(foul and not foul.dismissed)))
    return tuple(weighed)


def _believing(match: Match, differing: Iterable[Difference]) -> Game:
    for each in differing:
        with suppress(Refused):  # A colour that is not in play changes no score.
            match = apply(match, Correct(each.space, each.camera)).match
    return match.game
