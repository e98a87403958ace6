"""Looks that count chips and spaces."""

from collections import Counter
from collections.abc import Iterable

from companion.answers.claims import Finding
from companion.answers.position.moves import played
from companion.answers.position.query import Form, Query, agreed, one_count
from companion.answers.position.tallies import COMPARISONS, weigh
from companion.answers.reply import listed, sentence
from companion.answers.sums import CHIPS_IN_BOX
from companion.game import CORNERS, SPACES, Colour, Game, Place, Space, counted


def chips_by_side(game: Game, spaces: Iterable[Space]) -> dict[Colour, int]:
    owners = [game.chips.get(space) for space in spaces]
    return {side: owners.count(side) for side in game.sides}


def tally_line(counts: dict[Colour, int], noun: str, where: str) -> str:
    each = [f"{side} has {counted(count, noun)}" for side, count in counts.items()]
    return sentence(f"{listed(each)} {where}, {sum(counts.values())} in all" if each else f"no chip is {where}")


def locked_count(query: Query) -> Finding:
    """Which chips are locked? How many of blue's?"""
    game = query.game
    query.require(query.anchored or query.says("any|many|which chips are locked|show"))
    query.require(
        query.form is not Form.YES_NO or query.amounts or query.says("any|anything") or query.has("have", "there")
    )
    if not query.take("locked"):
        query.require(query.form is Form.COUNT and query.has("chip") and query.parties)
        query.need("part")
        query.need("sequence")
        query.take("total")
        query.require(not game.open_runs)
    query.take("chip", "have", "board", "team", "space")
    sides = query.sides_named
    counts = chips_by_side(game, game.locked)
    spaces = tuple(space for space in sorted(game.locked) if game.chips[space] in sides)
    return Finding(tally_line(counts, "chip", "locked in Sequences"), *weigh(query, counts), spaces)


def chip_count(query: Query) -> Finding:
    """How many red chips are down? Does blue have more than green?"""
    game = query.game
    spot = query.spot("line", "area") if query.spots else None
    covers = query.take(
        "space",
        when=query.parties
        and (query.has("covered", "have") or query.says(r"are (?:blue|green|red)|is \w+ on$|is on$")),
    )
    if query.terse and query.has("board") and not (query.amounts or query.has(*COMPARISONS) or query.says("any|a")):
        query.form = Form.COUNT
    leads = query.has("ahead", "behind")
    asks_number = query.form is Form.COUNT or query.amounts or query.has(*COMPARISONS)
    query.require(
        asks_number or (query.says(r"(?:any|a) (?:\w+ )?(?:chip|counter|piece|token)s?") and query.has("have", "there"))
    )
    query.require(query.take("chip") or covers or (query.parties and query.has("board", "plural") and not leads))
    query.require(query.anchored or spot or query.has("play", "was") or (query.parties and query.form is Form.COUNT))
    on_board = query.take("board", "covered") or covers or spot is not None
    query.refuse(query.says("comes?|came"))
    spare, placed = query.take("left"), query.take("play", "use")
    here = (
        on_board
        or query.has("now", "ahead", "behind")
        or query.says("has|have|got|see|belong|of the|count|on \\w+ chips")
    )
    query.take("have", "team")
    query.take("colour", when=query.parties)
    query.take("part", when=spot)
    query.take("did", "was", when=placed or game.winner)
    spaces = [space for space in (spot.spaces if spot else SPACES) if space in game.chips]
    lit, counts = (
        tuple(space for space in spaces if game.chips[space] in query.sides_named),
        chips_by_side(game, spaces),
    )
    text, readings = tally_line(counts, "chip", f"in {spot.name}" if spot else "on the board"), [counts]
    if placed and not query.says("on the board|currently|right now|at the moment"):
        readings.append(_chips_played(query))
        text += "" if readings[0] == readings[1] else " That is by side, and leaves out those taken off."
    elif spare and not on_board:
        readings = [{side: CHIPS_IN_BOX[side] - count for side, count in counts.items()}]
        text = f"{tally_line(readings[0], 'chip', 'left to play')} That is if the set is whole."
    elif not here and not placed:
        readings += [{side: CHIPS_IN_BOX[side] for side in game.sides}, dict(CHIPS_IN_BOX)]
        text += f" The box holds {listed(f'{count} {colour}' for colour, count in CHIPS_IN_BOX.items())}."
    results = [*(weigh(query.copy(), reading) for reading in readings[1:]), weigh(query, readings[0])]
    return Finding(text, agreed(holds for holds, _ in results), one_count(count for _, count in results), lit)


def _chips_played(query: Query) -> dict[Colour, int]:
    """Counts those since taken off, and only a player's own where the question names one."""
    seats = {person.seat for party in query.parties for person in party.people} - {None}
    moves = (entry for entry in played(query.table, query.game) if isinstance(entry.move, Place))
    counts = Counter(
        [*query.game.start.values(), *(entry.by.side for entry in moves if not seats or entry.by.seat in seats)]
    )
    return {side: counts[side] for side in query.game.sides}


def space_count(query: Query) -> Finding:
    """How many spaces are still open?"""
    query.require(query.form is Form.COUNT and (query.has("left", "still", "now") or not query.says("free")))
    query.need("space")
    covered = query.take("covered", "chip")
    query.require(query.take("open", "left") != covered)
    query.take("board", "total")
    down = len(query.game.chips)
    free = len(SPACES) - len(CORNERS) - down
    return Finding(
        f"Not counting the corners, {free} spaces are open and {down} covered.", count=down if covered else free
    )
