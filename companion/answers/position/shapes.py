"""Looks at how the sides' lines lie: their corners, directions, overlaps and lengths."""

from dataclasses import replace
from itertools import combinations, groupby

from companion.answers.claims import Finding
from companion.answers.position.query import Amount, Form, Query, agreed, one_count
from companion.answers.position.spots import space_name
from companion.answers.position.standing import score_line, scored_spaces
from companion.answers.position.tallies import weigh
from companion.answers.position.tokens import NUMERAL
from companion.answers.reply import listed, sentence
from companion.game import Colour, Game, counted, describe_five
from companion.game import Sequence as Line
from companion.game.sequences import LINES

DIRECTIONS = {"across": "across", "upright": "up and down", "slanting": "diagonally"}


def corners(query: Query) -> Finding:
    """Has blue used a corner? Who used the top left one?"""
    game = query.game
    spot = query.spot("corner") if query.spots else None
    query.require(query.take("corner") or spot)
    query.require(
        query.anchored
        or spot
        or query.has("have", "did", "was", "winner")
        or query.says(
            "any (?:corners?|sequence|line)|(?:either|the) (?:sequence|line) (?:include|use|touch)"
            "|corners are|(?:our|my) sequence"
        )
    )
    query.require(query.has("use", "through", "part", "sequence", "score") or (query.has("have") and query.parties))
    query.take("play", when=query.has("sequence"))
    query.require(not query.says(r"get (?:to|a corner|the corner)"))
    query.take(
        "use", "through", "part", "sequence", "have", "did", "was", "team", "made", "with", "board", "done", "score"
    )
    query.take("counts", when=query.parties)
    query.refuse(
        query.says(r"count\w* for (?:every\w+|all|both)|owns?")
        or (query.amounts and not query.says(rf"(?:{NUMERAL}) (?:\w+ )?corners?"))
    )
    query.take("space", when=query.says("free"))
    if query.has("win") and query.says("with|using|use") and query.parties and query.parties[0].sides == (game.winner,):
        query.take("win")
    if query.take("winner"):
        query.require(game.winner and not query.parties)
        query.parties.append(
            replace(query.anyone, people=tuple(p for p in query.anyone.people if p.side == game.winner))
        )
    uses = {corner: sides for corner, sides in game.corners_used.items() if not spot or corner in spot.spaces}
    asked = query.sides_named
    counts = {side: sum(side in sides for sides in uses.values()) for side in game.sides}
    shared = not query.parties and sum(counts.values()) != len(uses)
    holds, count = weigh(query, counts, gathered=True)
    facts = [f"{listed(sides)} used {space_name(corner)}" for corner, sides in uses.items()]
    idle = [side for side in asked if not counts.get(side)]
    which = spot.name if spot else "a corner"
    if not uses:
        facts = [f"nobody has used {which} in a Sequence"]
    elif idle:
        facts.append(f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} not used {which}")
    lit = tuple(corner for corner, sides in uses.items() if set(sides) & set(asked))
    return Finding(" ".join(map(sentence, facts)), holds, len(uses) if shared else count, lit)


def direction(query: Query) -> Finding:
    """Is blue's Sequence diagonal?"""
    game, asked = query.game, [way for way in DIRECTIONS if query.take(way)]
    query.require(len(asked) == 1 and (query.anchored or query.has("winner") or (query.parties and query.has("have"))))
    query.require(query.has("sequence", "have", "win"))
    won = query.take("winner", "win")
    query.take("sequence", "have", "made", "did", "was", "team", "board", "done", "with")
    lines = [line for line in game.sequences if not won or line.colour == game.winner]
    sides = query.sides_named
    the_one = (won or any(party.owns for party in query.parties)) and not query.says("one of|any|either|have")
    counts = {side: sum(line.colour == side and _direction(line) == asked[0] for line in lines) for side in game.sides}
    holds, count = weigh(query, counts, gathered=True)
    lines = [line for line in lines if line.colour in sides]
    if the_one and len({_direction(line) == asked[0] for line in lines}) != 1:
        holds = None
    facts = [
        f"{line.colour}'s Sequence {describe_five(line.spaces)} runs {DIRECTIONS[_direction(line)]}" for line in lines
    ]
    return Finding(" ".join(map(sentence, facts)) or score_line(game), holds, count, scored_spaces(game, *sides))


def overlap(query: Query) -> Finding:
    """Do green's two Sequences share a chip?"""
    query.need("share")
    query.need("sequence")
    query.require(query.parties and query.parties[0].kind == "named" and query.form is not Form.OPEN)
    query.take("chip", "space", "have", "both", "did", "team")
    if query.says("two (?:sequences|lines|rows)"):
        query.amounts.remove(Amount(2))
    game, side, amount = query.game, query.party().side, query.amount()
    lines = [line for line in game.sequences if line.colour == side]
    query.require(len(lines) > 1 and not game.open_runs)
    common = sorted({space for one, other in combinations(lines, 2) for space in one.spaces if space in other.spaces})
    text = sentence(f"{side}'s Sequences share {listed(list(map(space_name, common)) or ['no space'])}")
    return Finding(text, amount.test(len(common)) if amount else bool(common), len(common), tuple(common))


def run_length(query: Query) -> Finding:
    """Does blue have four in a row? How long is green's longest line?"""
    game = query.game
    query.require(
        query.parties and query.form is not Form.OPEN and (query.anchored or query.says("(?:do|have) (?:i|we)"))
    )
    query.require(query.take("run", "longest"))
    query.take("have", "made", "did", "chip", "board", "team", "most", *(["sequence"] if query.says("longest") else []))
    amount, party = query.amount(), query.party()
    query.require(amount or query.form is Form.COUNT)
    # People count a corner in a run, or leave it out, without saying which.
    lengths = {side: {_longest(game, side, corners) for corners in (False, True)} for side in party.sides}
    bound = amount and Amount(amount.value, amount.bound or "at_least")
    holds = party.test(lambda side: agreed(map(bound.test, lengths[side]))) if bound else None
    facts = (
        f"{side}'s longest run is {counted(min(runs), 'chip')}"
        + (f", or {max(runs)} with a corner" if len(runs) > 1 else "")
        for side, runs in lengths.items()
    )
    return Finding(" ".join(map(sentence, facts)), holds, one_count(n for runs in lengths.values() for n in runs))


def _direction(line: Line) -> str:
    first, second = line.spaces[:2]
    return "across" if first.row == second.row else "upright" if first.column == second.column else "slanting"


def _longest(game: Game, side: Colour, with_corners: bool) -> int:
    runs = (
        groupby(line, lambda space: game.chips.get(space) == side or (with_corners and space.is_corner))
        for line in LINES
    )
    longest = max((len(list(run)) for line in runs for held, run in line if held), default=0)
    return longest if side in game.chips.values() else 0
