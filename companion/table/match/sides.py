"""Which colours are playing, and in what order, as the chips tell it."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise, product

from companion.game import Chips, Colour, Game, Pass, Pick, Place, Remove
from companion.table.match.log import MoveLog
from companion.table.match.settings import Settings

#: Chips. Beside a colour with more than this, one lone chip of a third colour is a stray, not a side.
LONE_CHIP_LIMIT = 5
#: Pairs of placements that decide which way three sides go round: enough to outvote one foul.
ORDER_WINDOW = 3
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


def admit(
    log: MoveLog, settings: Settings, colour: Colour, *, insist: bool = False, beside: Collection[Colour] = ()
) -> MoveLog | None:
    """The log with `colour` as a side, or None if there is no room for it.

    It takes the place of a side that has played no chip and is not arriving `beside` it. Where the number of sides
    is open it can be a third: in the first round, or later if the evidence lets the caller `insist`. Failing that,
    insisting gives it the place of a side with no chip left on the board, whose colour was a slip.
    """
    sides, played = log.game.sides, _chips_played(log)
    if colour in sides:
        return log
    if idle := [side for side in sides if not played[side] and side not in beside]:
        return _replaced(log, idle[-1], colour)
    # With three sides, a Sequence would have ended the game.
    if settings.side_count is None and not log.game.sequences and (insist or max(played.values(), default=0) <= 1):
        return _reseated(log, (*sides, colour))
    absent = [side for side in sides if side not in log.game.chips.values() and side not in beside]
    return _replaced(log, absent[-1], colour) if insist and absent else None


def admit_seen(
    log: MoveLog, settings: Settings, colour: Colour, count: int, beside: Collection[Colour] = ()
) -> MoveLog | None:
    """The same for a colour of which the camera sees `count` chips. After the first rounds, only players add a side."""
    seated = admit(log, settings, colour, insist=count > 1, beside=beside)
    late = max(_chips_played(log).values(), default=0) > LONE_CHIP_LIMIT
    return None if late and seated and len(seated.game.sides) > len(log.game.sides) else seated


def can_be_third(log: MoveLog, settings: Settings, colour: Colour) -> bool:
    seated = admit(log, settings, colour, insist=True)
    return seated is not None and len(seated.game.sides) > len(log.game.sides)


def other_seatings(log: MoveLog, settings: Settings) -> Iterator[MoveLog]:
    """The seatings that the game so far can't rule out, because a one-eyed Jack doesn't show who played it.

    A side that opens with Jacks shows no colour at all, so even the number of sides may have been mistaken.
    """
    game = log.game
    if game.sequences:
        return
    if (two := without_idle_side(log, settings)) is not log:
        yield two
    just_begun = max(Counter(game.start.values()).values(), default=0) <= OPENING_CHIPS
    if len(log.entries) <= OPENING_MOVES and (len(game.sides) == 3 or (settings.side_count is None and just_begun)):
        first, second, third = dict.fromkeys([*game.sides, *Colour])
        for sides, opener in product([(first, second, third), (first, third, second)], range(3)):
            if not (three := _reseated(log, sides, opener)).gaps:
                yield three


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


def reversed_order(log: MoveLog, next_chip: Colour | None = None) -> MoveLog | None:
    """Three sides going round the other way, unless the recent turns speak against that.

    With `next_chip`, an otherwise out-of-turn placement, the turns must speak for it.
    """
    sides = log.game.sides
    if len(sides) != 3:
        return None
    other = (sides[0], sides[2], sides[1])
    turns = [entry for entry in log.entries if not isinstance(entry.move, Pick)]
    # The camera never sees who took a chip, so only placements show the order, and only those made in view.
    known = [(at, entry.move.colour) for at, entry in enumerate(turns) if isinstance(entry.move, Place)]
    if next_chip:
        known.append((len(turns), next_chip))
    unseen = {at for at, entry in enumerate(turns) if entry.unseen}
    pairs = [(one, two) for one, two in pairwise(known) if unseen.isdisjoint(range(one[0], two[0] + 1))]
    pairs = [(one, two) for one, two in pairs if one[1] != two[1]][-ORDER_WINDOW:]

    def misfits(order: tuple[Colour, ...]) -> int:
        return sum(order[(order.index(one) + later - at) % 3] != two for (at, one), (later, two) in pairs)

    return _reseated(log, other) if misfits(other) + bool(next_chip) <= misfits(sides) else None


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
