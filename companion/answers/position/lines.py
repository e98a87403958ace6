"""Lines of chips, and what more chips would make of them. Saying where to play is coaching, and needs teaching mode."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from companion.answers.position.inquiry import Inquiry, agreed, evaluates, some, told
from companion.answers.query import Finding, place_name
from companion.answers.situation import Subject
from companion.game import CORNERS, FIVES, Colour, Game, Place, Sequence, Space, counted, describe_five
from companion.game.board import SIDE, SPACES
from companion.game.sequences import LENGTH

#: Chips. Fewer are not what anyone calls a line, unless there is nothing longer.
SHORTEST_LINE = 3
_STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))
_BOARD = frozenset(SPACES)
#: Every row, column and diagonal, the short ones too.
_RAYS = [
    [space for n in range(SIDE) if (space := Space(row + n * down, column + n * across)) in _BOARD]
    for down, across in _STEPS
    for row, column in SPACES
    if Space(row - down, column - across) not in _BOARD
]


@dataclass(frozen=True)
class Stretch:
    """One side's chips in line, from the first to the last, with any corner beside them and any single gaps."""

    side: Colour
    spaces: tuple[Space, ...]
    chips: tuple[Space, ...]

    @property
    def length(self) -> int:
        """A corner counts as a chip."""
        return len(self.chips) + sum(space.is_corner for space in self.spaces)

    @property
    def size(self) -> int:
        """How it ranks as "the line": with a gap, it is never more than one short of a Sequence."""
        return min(self.length, LENGTH - 1 if self.gaps else LENGTH)

    @property
    def gaps(self) -> list[Space]:
        return [space for space in self.spaces if space not in self.chips and not space.is_corner]

    def __str__(self) -> str:
        return f"{self.side}'s line of {len(self.chips)} {describe_five(self.spaces)}"


def _stretches(game: Game, side: Colour) -> list[Stretch]:
    """Each unbroken run, and each two that one space keeps apart. The longest come first."""
    chips, found = game.chips, []
    for ray in _RAYS:
        held = groupby(enumerate(ray), lambda each: each[1].is_corner or chips.get(each[1]) == side)
        runs = [[at for at, _ in run] for is_held, run in held if is_held]
        joined = [one + other for one, other in pairwise(runs) if other[0] - one[-1] == 2]
        for run in runs + joined:
            own = tuple(ray[at] for at in run if not ray[at].is_corner)
            found += [Stretch(side, tuple(ray[run[0] : run[-1] + 1]), own)] if own else []
    return sorted(found, key=lambda stretch: (-stretch.length, len(stretch.gaps)))


def _about_a_line(it: Inquiry, owner: Subject | None, test: Callable[[Stretch], tuple[bool | None, str]]) -> Finding:
    """The longest line that fits the query. Asks which only where several fit as well, and differ in the answer."""
    query = it.query
    lines = [
        line
        for side in it.sides(owner)
        for line in _stretches(it.game, side)
        if len(line.chips) > 1 and it.fits(line.chips) and query.chips in (None, len(line.chips), line.length)
        if not query.place or set(query.spaces) & set(line.spaces)
    ]
    if not lines:
        whose = f"{owner.side.capitalize()} {it.has}" if owner else f"There {it.is_}"
        kind = f"{query.way or ''} line of {query.chips or 'two or more'}".strip()
        through = f" through the {place_name(query.place)}" if query.place else ""
        return Finding(f"{whose} no {kind}{through}{it.where}.", it.without_it if query.name == "line_counts" else None)
    if query.chips:
        lines = [line for line in lines if len(line.chips) == query.chips] or lines
        lines = [line for line in lines if not line.gaps or query.name == "line_gap"] or lines
    if query.name in ("line_gap", "line_blocked"):
        lines = [line for line in lines if line.length >= SHORTEST_LINE and not _scored(it.game, line)] or lines
    longest = max(line.size for line in lines)
    told_apart = owner or query.place or query.area or query.chips
    lines = [line for line in lines if line.size >= (longest if told_apart else min(longest, SHORTEST_LINE))]
    truths, clauses = zip(*map(test, lines), strict=True)
    if len(lines) == 1 or isinstance(query.place, Space) or (told_apart and agreed(truths) is not None):
        lit = [space for line in lines[:2] for space in line.spaces if space not in line.gaps]
        return Finding(told(clauses[:2]), agreed(truths), spaces=lit)
    options = tuple((told([str(line)])[:-1], line.chips[len(line.chips) // 2]) for line in lines[:4])
    spaces = [space for line in lines for space in line.chips]
    return Finding("Which line? Tap one of its chips.", spaces=spaces, asks="line", options=options)


def _scored(game: Game, line: Stretch) -> list[Sequence]:
    return [each for each in game.sequences if each.colour == line.side and set(each.spaces) <= set(line.spaces)]


@evaluates("line_counts")
def line_counts(it: Inquiry) -> Finding:
    def test(line: Stretch) -> tuple[bool, str]:
        if scored := _scored(it.game, line):
            corner = ", since the corner counts as a chip" * any(each.corner is not None for each in scored)
            return True, f"{line} {'made' if it.game.winner else 'makes'} {counted(len(scored), 'Sequence')}{corner}"
        why = f"it {it.has} a gap" if line.gaps else f"that takes five, and it {it.has} {line.length}"
        return False, f"{line} {it.is_} not a Sequence: {why}"

    return _about_a_line(it, it.query.who, test)


@evaluates("line_gap")
def line_gap(it: Inquiry) -> Finding:
    def test(line: Stretch) -> tuple[bool, str]:
        where = f" on {line.gaps[0].name}" if line.gaps and it.table.teaching else ""
        return bool(line.gaps), f"{line} {it.has} {'a' if line.gaps else 'no'} gap{where}"

    return _about_a_line(it, it.query.who, test)


@evaluates("line_breakable")
def line_breakable(it: Inquiry) -> Finding:
    def test(line: Stretch) -> tuple[bool, str]:
        if _scored(it.game, line):
            return False, f"{line} {it.has} a completed Sequence in it, which can never be broken"
        if it.game.winner:
            return False, f"{line} can't be broken, since the game is over"
        if it.query.who and it.query.who.side == line.side:
            return False, f"{line} can't be broken by its own side, since a Jack takes only an opponent's chip"
        if it.game.locked.issuperset(line.chips):
            return False, f"each chip of {line} is locked in another Sequence"
        return True, f"{line} is not a Sequence, so an opponent's one-eyed Jack can take a chip from it"

    who, whom = it.query.who, it.query.whom
    others = [side for side in it.game.sides if who and side != who.side]
    return _about_a_line(it, whom or (Subject(others[0]) if len(others) == 1 else None), test)


@evaluates("line_blocked")
def line_blocked(it: Inquiry) -> Finding:
    def test(line: Stretch) -> tuple[bool, str]:
        if _scored(it.game, line):
            return False, f"{line} {it.is_} already a Sequence"
        through = [
            five
            for five in _open_fives(it.game, line.side)
            if len(set(line.chips) & set(five)) >= min(4, len(line.chips))
        ]
        return not through, f"{line} {it.has} {'room' if through else 'no room'} to become a Sequence on open spaces"

    return _about_a_line(it, it.query.who, test)


@evaluates("longest")
def longest(it: Inquiry) -> Finding:
    runs = {
        side: next((line for line in _stretches(it.game, side) if not line.gaps and it.fits(line.spaces)), None)
        for side in it.sides(it.query.who)
    }
    way = f"{it.query.way} " if it.query.way else ""
    text = told(
        f"{side}'s longest {way}line{it.where} {it.is_} {line.length} in a row"
        + ", counting a corner" * (line.length > len(line.chips))
        if line
        else f"{side} {it.has} no {way}line{it.where}"
        for side, line in runs.items()
    )
    lengths = [line.length if line else 0 for line in runs.values()]
    spaces = [space for line in runs.values() if line for space in line.spaces]
    return Finding(text, any(map(it.query.admits, lengths)), max(lengths), spaces)


def _open_fives(game: Game, side: Colour) -> Iterator[tuple[Space, ...]]:
    chips = game.chips
    return (five for five in FIVES if all(chips.get(space, side) == side for space in five))


def _after(game: Game, side: Colour, spaces: Iterable[Space]) -> Game:
    game = game.copy()
    for space in sorted(spaces):
        if not game.winner:
            game.push(Place(side, space))
    return game


def _shortest_way(it: Inquiry, side: Colour, sequences: int) -> set[Space] | None:
    """The fewest open spaces that would give a side that many more Sequences, as the scorer counts them."""
    game, goal = it.game, it.game.score[side] + sequences
    held = {*game.chips, *CORNERS}
    fives = sorted((set(five) for five in _open_fives(game, side) if it.fits(five)), key=lambda five: len(five - held))
    best = None
    for one in fives:
        for other in fives if sequences > 1 else [set()]:
            if best and len(one - held) + len(other - held) - bool(other) >= len(best):
                break
            way = (one | other) - held
            if len(one & other) <= 1 and len(way) < len(best or SPACES) and _after(game, side, way).score[side] >= goal:
                best = way
    return best


@evaluates("short", "short_of_win")
def short(it: Inquiry) -> Finding:
    game, query, to_win = it.game, it.query, it.query.name == "short_of_win"
    if game.winner:
        return Finding(f"{game.winner.capitalize()} won the game, so no more chips are played.", False)
    ways = {
        side: _shortest_way(it, side, game.target - game.score[side] if to_win else 1) for side in it.sides(query.who)
    }
    goal = "winning" if to_win else f"a Sequence{it.where}"
    text = told(
        f"{side} has no room for {goal} on open spaces"
        if way is None
        else f"{side} is {counted(len(way), 'chip')} from {goal}"
        for side, way in ways.items()
    )
    counts = [len(way) for way in ways.values() if way is not None]
    holds = any(count == 1 if query.count is None else query.admits(count) for count in counts)
    spaces = [space for way in ways.values() for space in way or ()] if it.table.teaching else []
    return Finding(text, holds, min(counts, default=None), spaces)


@evaluates("would_score", "would_win", "would_block")
def what_if(it: Inquiry) -> Finding:
    game, query = it.game, it.query
    if query.place is None:
        return Finding("Which space? Tap it on the board.", asks="chip")
    spaces, place = [space for space in query.spaces if space.card and space not in game.chips], place_name(query.place)
    if game.winner or not spaces:
        why = f"{game.winner} won the game" if game.winner else f"the {place} has no open space"
        return Finding(told([f"{why}, so no chip can go there"]), False, 0, query.spaces)
    sides = it.sides(query.who)
    if query.name == "would_block":
        sides = tuple(side for side in it.sides(query.whom) if not query.who or side != query.who.side)
    gains = {
        side: max(_after(game, side, [space]).score[side] - game.score[side] for space in spaces) for side in sides
    }
    wins = {side for side, gain in gains.items() if gain and game.score[side] + gain >= game.target}
    text = told(
        f"a {side} chip on the {place} would make {some(gain, 'Sequence')}"
        + (" and win the game" if side in wins else ", and the game would go on" * (query.name == "would_win"))
        + ", so another side's chip there would block it" * (gain > 0 and query.name == "would_block")
        for side, gain in gains.items()
    )
    holds = bool(wins) if query.name == "would_win" else any(map(query.admits, gains.values()))
    return Finding(text or "A side can't block itself.", holds, max(gains.values(), default=0), spaces)


@evaluates("advice")
def advice(it: Inquiry) -> Finding:
    if not it.table.teaching:
        return Finding(it.query.intent.ruling)
    threats = sorted((each for side in it.game.sides for each in it.game.threats(side)), key=lambda each: not each.wins)
    text = told(
        f"{each.colour} would {'win' if each.wins else 'make a Sequence'} on {each.space.name}" for each in threats
    )
    quiet = "Nobody is one chip from a Sequence. A line through a corner needs only four chips."
    return Finding(text or quiet, spaces=[each.space for each in threats])
