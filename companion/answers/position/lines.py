"""Looks at lines on the board: which count, and why not."""

from collections.abc import Iterable, Sequence

from companion.answers.claims import Finding
from companion.answers.position.chips import judge_chip, lock_of
from companion.answers.position.query import Form, Query
from companion.answers.position.shapes import DIRECTIONS
from companion.answers.position.spots import space_name
from companion.answers.position.standing import score_line
from companion.answers.position.tallies import weigh
from companion.answers.reply import MOST_CHOICES, Choice, listed, sentence
from companion.game import CORNERS, FIVES, Colour, Game, Space, describe_five
from companion.game import Sequence as Line
from companion.game.sequences import LENGTH

#: Spaces of a five that one side must hold for people to speak of it as a line.
LEAST_IN_LINE = 3


def line_name(line: Line) -> str:
    return f"{line.colour}'s line {describe_five(line.spaces)}"


def possible_sequences(game: Game) -> set[Line]:
    """Those that count, and the other fives that the table could pick instead."""
    return {*game.sequences, *(Line(run.colour, five) for run in game.open_runs for five in run.fives)}


def lines_through(game: Game, sides: Iterable[Colour], places: Sequence[Iterable[Space]] = ()) -> list[Line]:
    """The fullest five of each row, column and diagonal that meets every one of `places`, the best first."""
    counting = possible_sequences(game)
    fives = [five for five in FIVES if all(set(five).intersection(place) for place in places)]
    ranked = sorted(
        (line for side in sides for five in fives if _chips(game, line := Line(side, five))),
        key=lambda line: (line not in counting, len(_lacking(game, line)), len(_blocked(game, line))),
    )
    best: list[Line] = []
    for line in ranked:
        if len(best) > MOST_CHOICES:
            break
        if all(other.colour != line.colour or len(set(other.spaces) & set(line.spaces)) < 2 for other in best):
            best.append(line)
    return best


def which_line(game: Game, lines: Sequence[Line]) -> Finding:
    offered = [line for line in lines if LENGTH - len(_lacking(game, line)) >= LEAST_IN_LINE][:MOST_CHOICES]
    choices = tuple(Choice(sentence(line_name(line))[:-1], line.spaces) for line in offered)
    return Finding(f"Which line? Tap one of its chips. {score_line(game)}", asks="line", choices=choices)


def judge_line(game: Game, line: Line) -> Finding:
    """Says what is there and what is in the way. Pointing out the open spaces would be coaching."""
    if line in possible_sequences(game):
        corner = ", with the corner as its fifth chip" if line.corner else ""
        return Finding(sentence(f"{line_name(line)} is a Sequence{corner}"), holds=True, spaces=line.spaces)
    if not _lacking(game, line):
        text = f"{line_name(line)} has more than one space in common with a Sequence that counts, and one is the limit"
        return Finding(sentence(text), holds=False, spaces=line.spaces)
    chips, blocked = _chips(game, line), _blocked(game, line)
    needed = "four that it needs with the corner" if line.corner else "five that it needs"
    text = sentence(
        f"{line.colour}'s line through {listed(space.name for space in chips)} has only {len(chips)} of the {needed}"
    )
    if blocked:
        text += f" It is blocked by {listed(f'{game.chips[space]} on {space.name}' for space in blocked)}."
    return Finding(text, holds=False, spaces=(*chips, *blocked))


def one_line(query: Query) -> Finding:
    """Does that line count? Is blue's line through the 3 of clubs a Sequence?"""
    game, pointed = query.game, query.table.pointed
    query.require(query.form is Form.YES_NO or query.says("why|how come|wrong"))
    query.require(query.spots or query.has("that") or (any(p.owns for p in query.parties) and not query.has("there")))
    query.require(query.take("counts", "done") or query.says(r"(?:a|real) (?:sequence|line|row|run|five|5)|complete"))
    query.require(query.take("sequence") or query.says("counts?"))
    query.take("made", when=query.has("that") or query.says("complete$"))
    query.take("have", *DIRECTIONS, when=query.spots or query.has("pointing"))
    query.take("that", "through", "team", "was", "did")
    places = [query.spot("card", "space", "corner").spaces for _ in query.spots.copy()]
    if query.take("corner", when=places):
        places.append(tuple(CORNERS))
    if len(pointed) == LENGTH or not places:
        places = [(space,) for space in pointed]
    sides = query.party_or_any().sides
    query.require(sides)
    lines = lines_through(game, sides, places)
    if not lines:
        query.refuse(len(places) > 1)
        return Finding(f"There is no {listed(sides, 'or')} chip on such a line. {score_line(game)}")
    if not places and len(sides) > 1:
        return which_line(game, lines)
    meant = _lines_meant(game, lines, places)
    return (
        judge_line(game, lines[0])
        if len({judge_line(game, line).holds for line in meant}) == 1
        else which_line(game, meant)
    )


def _lines_meant(game: Game, lines: Sequence[Line], places: Sequence[Sequence[Space]]) -> list[Line]:
    """The best line, any other that is about as full, and the best through each chip on a card that is named."""
    meant = [line for line in lines if len(_lacking(game, line)) <= max(1, len(_lacking(game, lines[0])))]
    for space in places[0] if len(places) == 1 else ():
        if game.chips.get(space) in {line.colour for line in lines}:
            meant += lines_through(game, [game.chips[space]], [(space,)])[:1]
    return list(dict.fromkeys(meant))


def row_or_column(query: Query) -> Finding:
    """Is the top row a Sequence? Is blue's in column C?"""
    game, spot, sides = query.game, query.spot("line"), query.sides_named
    query.refuse(query.form is Form.OPEN)
    query.need("sequence", "counts")
    query.take("have", "made", "done", "did", "team", "part", "through", "play")
    query.take("was", when=query.says("been"))
    query.take("across" if spot.name.startswith("row") else "upright")
    inside = [line for line in game.sequences if set(line.spaces) <= set(spot.spaces)]
    counts = {side: sum(line.colour == side for line in inside) for side in game.sides}
    held = listed([f"{line.colour}'s Sequence {describe_five(line.spaces)}" for line in inside] or ["no Sequence"])
    lit = tuple(space for line in inside if line.colour in sides for space in line.spaces)
    text = f"As the app draws the board, {spot.name} holds {held}."
    return Finding(text, *weigh(query, counts, gathered=True), lit or spot.spaces)


def membership(query: Query) -> Finding:
    """Is the chip on the 8 of clubs part of a Sequence?"""
    game = query.game
    query.require(query.form is Form.YES_NO and (query.spots or (query.has("that", "last") and query.has("chip"))))
    query.require(all(spot.kind != "corner" for spot in query.spots))
    query.require(
        query.take("part", "through", "use") or query.says("one of|[io]n (?:\\w+ ){1,3}(?:sequence|line)|sequence chip")
    )
    query.need("sequence")
    query.take("done", "counts", "made", "have")
    query.take("was", when=query.says("been"))
    if query.take("winner"):
        query.require(game.winner and not query.parties and game.target == 1)
    owner = query.party() if query.parties else None
    if query.parties:
        query.require(owner and query.party().sides == owner.sides)

    def judge(space: Space) -> tuple[bool | None, str]:
        locked, reason = lock_of(game, space)
        at_an_end = not locked and any(space in line.spaces for line in possible_sequences(game))
        return None if at_an_end else locked, reason

    about_any_chip = owner is not None and not query.has("chip")
    finding = judge_chip(query, owner, judge)
    if finding.asks and about_any_chip and (locked := [space for space in finding.spaces if space in game.locked]):
        return Finding(
            sentence(f"{space_name(locked[0])} is in {game.chips[locked[0]]}'s Sequence"), True, spaces=tuple(locked)
        )
    return finding


def _chips(game: Game, line: Line) -> list[Space]:
    return [space for space in line.spaces if game.chips.get(space) == line.colour]


def _lacking(game: Game, line: Line) -> list[Space]:
    return [space for space in line.spaces if game.chips.get(space) != line.colour and not space.is_corner]


def _blocked(game: Game, line: Line) -> list[Space]:
    return [space for space in _lacking(game, line) if space in game.chips]
