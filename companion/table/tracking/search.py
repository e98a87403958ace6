"""Carries the cheapest stories through a batch of changes, in every order that the camera's timing allows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from companion.game import Game
from companion.table.tracking import costs, fouls, mishaps, moves
from companion.table.tracking.changes import Change
from companion.table.tracking.story import Explanation, Step, Story

#: Every one is tried on every change, so their order means nothing.
EXPLANATIONS: tuple[Explanation, ...] = (
    moves.chip_in_turn,
    moves.one_eyed_jack,
    moves.stand_in,
    moves.after_hidden_move,
    moves.missed_move,
    mishaps.lifted,
    mishaps.dropped,
    mishaps.take_back,
    mishaps.moved_chip,
    mishaps.knocked,
    mishaps.misread,
    mishaps.foreign_disc,
    mishaps.hidden_at_start,
    mishaps.overruled,
    mishaps.after_win,
    fouls.out_of_turn,
    fouls.against_the_rules,
)

#: Stories that are kept between batches, and within one.
_KEPT, _TRIED = 16, 32
#: Changes whose every order is tried. Of more, chips of one colour are taken as they come.
_ORDERED = 5
#: Steps that a story remembers: a knock and its mending.
_STEPS = 40
#: The cost of passing over one change that was read earlier, which only breaks ties.
_OVERTAKING = 0.01

_Partial = tuple[Story, tuple[Change, ...]]


def explain(stories: Sequence[Story], batch: Sequence[Change], age: Callable[[Change], float]) -> list[Story]:
    """The cheapest first."""
    changes = _sequences_last(stories[0].game, batch)
    partials = [(story, changes) for story in stories]
    for _ in changes:
        partials = _cheapest((after for partial in partials for after in _extended(*partial)), age, _TRIED)
    return cheapest((story for story, _ in partials), age)


def cheapest(stories: Iterable[Story], age: Callable[[Change], float]) -> list[Story]:
    return [story for story, _ in _cheapest(((story, ()) for story in stories), age, _KEPT)]


def _cheapest(partials: Iterable[_Partial], age: Callable[[Change], float], count: int) -> list[_Partial]:
    def prospect(story: Story, rest: tuple[Change, ...]) -> float:
        """Without the departures to come, a story would gain by putting them off."""
        return story.cost_at(age) + costs.LIFTED.first * sum(not change.arrives for change in rest)

    ranked = sorted(((prospect(*partial), partial) for partial in partials), key=lambda pair: pair[0])
    kept: dict[object, _Partial] = {}
    for cost, (story, rest) in ranked:
        if len(kept) == count or cost > ranked[0][0] + costs.HOPELESS:
            break
        kept.setdefault((story.outline, rest), (story, rest))
    return list(kept.values())


def _extended(story: Story, changes: tuple[Change, ...]) -> Iterator[_Partial]:
    kinds = set[tuple[str, str]]()
    for index, change in enumerate(changes):
        waits = any(other.space == change.space for other in changes[:index])
        waits = waits or any(other.time <= change.since < change.time for other in changes if other is not change)
        if waits or (len(changes) > _ORDERED and (change.was, change.now) in kinds):
            continue
        kinds.add((change.was, change.now))
        rest = changes[:index] + changes[index + 1 :]
        for explanation in (mishaps.put_back,) if mishaps.agrees(story, change) else EXPLANATIONS:
            for cost, told, sentence, spaces in explanation(story, change):
                steps = (*story.steps[-_STEPS:], Step(explanation.__name__, (change.space, *spaces), sentence, change))
                yield replace(told, cost=story.cost + cost + _OVERTAKING * index, steps=steps), rest


def _sequences_last(game: Game, batch: Sequence[Change]) -> tuple[Change, ...]:
    """No move can follow the win, so a chip that ends in a Sequence is tried after the others."""
    if len(batch) <= _ORDERED:
        return tuple(batch)
    chips = {**game.chips, **{change.space: change.chip for change in batch}}
    ending = Game(game.sides, {at: chip for at, chip in chips.items() if chip in game.sides and chip and at.card})
    spaces = {space for sequence in ending.sequences for space in sequence.spaces}
    return tuple(sorted(batch, key=lambda change: change.space in spaces))
