"""Other stories of the same past, which no one change brings up: another seating, another order, a slip left lying."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import Colour, Game, Pick, Place, Space
from companion.game.sequences import LENGTH, LINES, Line
from companion.table.match.log import Entry, MoveLog
from companion.table.match.settings import Settings
from companion.table.match.sides import other_seatings
from companion.table.tracking import costs
from companion.table.tracking.story import Step, Story


def reseated(story: Story, settings: Settings) -> Iterator[Story]:
    """A one-eyed Jack doesn't show who played it, so the first rounds may not have shown who is playing."""
    log = story.log
    for other in other_seatings(log, settings):
        skipped = max(len(other.gaps()) - len(log.gaps()), 0)
        more = max(len(other.game.sides) - len(log.game.sides), 0)
        cost = costs.OTHER_SEATING * (1 + more) + costs.FOUL * skipped
        if not any(foul.colour in set(other.game.sides) - set(log.game.sides) for foul in story.fouls):
            yield replace(story.scoring(other), cost=story.cost + cost)


def left_as_it_lay(story: Story, cost: float) -> Iterator[Story]:
    """The players go on with the board as it is, so the game follows."""
    log, game, lying = story.log, story.game, story.lying
    gone = [space for space in lying if space in game.chips]
    for space, chip in lying.items():
        origins = [at for at in gone if game.chips[at] is chip and lying[at] is None and at in log.game.chips]
        if origins and space not in log.game.chips:
            log = log.with_chip_moved(min(origins, key=space.distance), space)
        elif chip:
            log = log.with_chip(space, chip)
    for space in gone:
        if lying[space] is None and space in log.game.chips:
            log = log.without_chip(space)
    if lying and dict(log.game.chips) == {at: chip for at, chip in {**game.chips, **lying}.items() if chip}:
        step = Step("left_as_it_lay", tuple(lying), "Play has gone on, so the game now follows the board as it lies.")
        left = story.scoring(log.opened(), *lying)
        yield replace(left, cost=cost + costs.LEFT_AS_IT_LAY, steps=(*story.steps, step))


def reordered(story: Story) -> Iterator[Story]:
    """Nine in a line hold two Sequences only if the first was at an end, which the camera may not have seen."""
    log, game = story.log, story.game
    for side, line in _long_lines(game):
        for five in (line[at : at + LENGTH] for at in range(len(line) - LENGTH + 1)):
            other = _first_five(log, side, line, five)
            if other.game.score != game.score and other.game.chips == game.chips:
                yield replace(story, log=other, steps=(*story.steps, Step("unseen_order", line)))


def _long_lines(game: Game) -> Iterator[tuple[Colour, Line]]:
    for sequence in game.sequences:
        line = next(line for line in LINES if set(sequence.spaces) <= set(line))
        if sum(space.is_corner or game.chips.get(space) is sequence.colour for space in line) >= 2 * LENGTH - 1:
            yield sequence.colour, line


def _first_five(log: MoveLog, side: Colour, line: Line, five: tuple[Space, ...]) -> MoveLog:
    """The log in which these five were completed as early as what was not seen allows."""
    entries = [entry for entry in log.entries if not (entry.guessed and isinstance(entry.move, Pick))]
    placed = {at: it.move for at, it in enumerate(entries) if it.guessed and isinstance(it.move, Place)}
    slots = [at for at, move in placed.items() if move.colour is side and move.space in line]
    early = [entries[at] for at in sorted(slots, key=lambda at: placed[at].space not in five)]
    for at, entry in zip(slots, early, strict=True):
        entries[at] = entry
    picked = any(isinstance(entry.move, Pick) and set(entry.move.spaces) <= set(line) for entry in entries)
    # The pick is dropped unless these five were there at the start.
    return log.rescored(entries if picked else [Entry(Pick(five), guessed=True), *entries])
