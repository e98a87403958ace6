"""Which colours are playing, and in what order, as the chips tell it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from companion.game import Chips, Colour, Game, Pass, Pick, Place, Remove
from companion.table.match.log import MoveLog
from companion.table.match.settings import Settings

#: Chips. Beside a colour with more than this, one lone chip of a third colour is a stray, not a side.
LONE_CHIP_LIMIT = 5
#: Moves. After three rounds of three, the placements have shown who sits where.
OPENING_MOVES = 9
#: Chips of one colour. In a game that is joined with more, a third side would have one down too.
OPENING_CHIPS = 2


def starting_game(settings: Settings, chips: Chips) -> Game:
    """A game joined with these chips down. Those of a colour that is not in play are left out."""
    counts = Counter(chips.values())
    ranked = sorted(counts, key=lambda colour: (-counts[colour], colour not in settings.first_sides))
    # A third side makes one Sequence a win, which a lone chip is too little evidence for.
    early = max(counts.values(), default=0) <= LONE_CHIP_LIMIT and not Game(Colour, chips).sequences
    three = len(ranked) == 3 and (counts[ranked[2]] > 1 or early)
    count = settings.side_count or (3 if three else 2)
    playing = list(dict.fromkeys([*ranked, *settings.first_sides]))[:count]
    sides = [colour for colour in dict.fromkeys([*settings.first_sides, *Colour]) if colour in playing]
    return Game(sides, {space: colour for space, colour in chips.items() if colour in sides})


def admit(log: MoveLog, settings: Settings, colour: Colour, *, insist: bool = False) -> MoveLog | None:
    """The log with `colour` as a side, or None if there is no room for it.

    It takes the place of a side that has played no chip. Where the number of sides is open it can be a third: in the
    first round, or later if the players `insist`. Failing that, insisting gives it the place of a side with no chip
    left on the board, whose colour was a slip.
    """
    sides, played = log.game.sides, _chips_played(log)
    if colour in sides:
        return log
    if idle := [side for side in sides if not played[side]]:
        return _replaced(log, idle[-1], colour)
    # With three sides, a Sequence would have ended the game.
    if settings.side_count is None and not log.game.sequences and (insist or max(played.values(), default=0) <= 1):
        return _reseated(log, (*sides, colour))
    absent = [side for side in sides if side not in log.game.chips.values()]
    return _replaced(log, absent[-1], colour) if insist and absent else None


def can_be_third(log: MoveLog, settings: Settings, colour: Colour) -> bool:
    seated = admit(log, settings, colour, insist=True)
    return seated is not None and len(seated.game.sides) > len(log.game.sides)


def other_seatings(log: MoveLog, settings: Settings) -> Iterator[MoveLog]:
    """The other colours and orders that the chips allow, in the first rounds that the camera sees."""
    game, played = log.game, set(_chips_played(log))
    if len(log.entries) > OPENING_MOVES:
        return
    just_begun = max(Counter(game.start.values()).values(), default=0) <= OPENING_CHIPS
    first, second, third = dict.fromkeys([*game.sides, *Colour])
    for sides in (*combinations((first, second, third), 2), (first, second, third), (first, third, second)):
        possible = settings.allows(len(sides)) and (len(sides) <= len(game.sides) or just_begun)
        if sides != game.sides and possible and played <= set(sides):
            seatings = (_reseated(log, sides, opener) for opener in range(len(sides)))
            if len((seated := min(seatings, key=lambda it: len(it.gaps()))).entries) == len(log.entries):
                yield seated


def without_idle_side(log: MoveLog, settings: Settings) -> MoveLog:
    """Drops a third side whose only chip was withdrawn, so that a misread can't leave the target at one."""
    sides = log.game.sides
    if settings.side_count is None and len(sides) == 3:
        played = _chips_played(log)
        if idle := [side for side in sides if not played[side]]:
            return _reseated(log, tuple(side for side in sides if side != idle[-1]))
    return log


def with_sides(log: MoveLog, sides: tuple[Colour, ...]) -> MoveLog | None:
    """The same game among these sides, or None if that would lose a chip or a move."""
    if not set(_chips_played(log)) <= set(sides):
        return None
    seated = _reseated(log, sides)
    return seated if len(seated.entries) == len(log.entries) else None


def _chips_played(log: MoveLog) -> Counter[Colour]:
    placed = [move.colour for move in log.game.moves if isinstance(move, Place)]
    return Counter([*log.game.start.values(), *placed])


def _replaced(log: MoveLog, old: Colour, new: Colour) -> MoveLog:
    entries = [
        replace(entry, move=replace(entry.move, colour=new))
        if isinstance(entry.move, Remove | Pass) and entry.move.colour == old
        else entry
        for entry in log.entries
    ]
    return log.rescored(entries, sides=[new if side == old else side for side in log.game.sides])


def _reseated(log: MoveLog, sides: tuple[Colour, ...], opener: int = 0) -> MoveLog:
    """In a new order, with each removal given to the side whose turn it then was, beginning with `sides[opener]`."""
    entries, at = [], opener
    for index, entry in enumerate(log.entries):
        move = entry.move
        if isinstance(move, Remove):
            rotation = sides[at:] + sides[:at]
            move = replace(move, colour=next(side for side in rotation if side != log.chip_taken(index)))
        if not isinstance(move, Pick) and move.colour in sides:
            at = (sides.index(move.colour) + 1) % len(sides)
        entries.append(replace(entry, move=move))
    return log.rescored(entries, sides=sides)
