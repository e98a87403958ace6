"""The scorer against one that knows nothing of lines, and tries every set of fives on the whole board."""

import random
from itertools import combinations

import pytest

from companion.game import SPACES, ChipLocked, Colour, Game, Pick, Place, Remove, format_record, parse_record

CORNERS = {(0, 0), (0, 9), (9, 0), (9, 9)}
RAYS = [
    frozenset((row + down * step, column + across * step) for step in range(5))
    for row, column in SPACES
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
]


def complete(chips, colour):
    owned = CORNERS | {space for space, chip in chips.items() if chip == colour}
    return [five for five in RAYS if five <= owned]


def fits(fives):
    return all(len(one & other) <= 1 for one, other in combinations(fives, 2))


def largest(worlds, fives):
    while grown := {world | {five} for world in worlds for five in fives if five not in world and fits([*world, five])}:
        worlds = grown
    return worlds


def check(game, worlds):
    locked = set()
    for colour, ways in worlds.items():
        shown = frozenset(frozenset(sequence.spaces) for sequence in game.sequences if sequence.colour == colour)
        assert shown in ways
        locked |= set.intersection(*(set().union(*way) for way in ways))
    assert game.locked == locked - CORNERS


def crowded_spaces(rng):
    """A few whole lines, so that long runs and crossings are common."""
    row, column = rng.choice([0, 4, 9]), rng.choice([0, 3, 9])
    chosen = [space for space in SPACES if space.row == row or space.column in (column, space.row)]
    return [space for space in chosen if not space.is_corner]


@pytest.mark.parametrize("seed", range(150))
def test_games(seed):
    rng = random.Random(seed)
    pool, game = crowded_spaces(rng), Game()
    worlds, announced = {side: {frozenset()} for side in game.sides}, 0
    while not game.winner and len(game.moves) < 70:
        space = rng.choice(pool)
        owner = game.chips.get(space)
        if game.open_runs and rng.random() < 0.1:
            run = rng.choice(game.open_runs)
            five = rng.choice(run.fives)
            game.push(Pick(five))
            worlds[run.colour] = {world for world in worlds[run.colour] if frozenset(five) in world}
        elif owner is None:
            colour = Colour.BLUE if rng.random() < 0.93 else Colour.GREEN
            announced += len(game.push(Place(colour, space)))
            worlds[colour] = largest(worlds[colour], [five for five in complete(game.chips, colour) if space in five])
        elif rng.random() < 0.3:
            spared = {world for world in worlds[owner] if not any(space in five for five in world)}
            if spared:
                game.push(Remove(game.side_after(owner), space))
                worlds[owner] = spared
            else:
                with pytest.raises(ChipLocked):
                    game.push(Remove(game.side_after(owner), space))
        check(game, worlds)
        assert announced == len(game.sequences)
    assert parse_record(format_record(game)).game.sequences == game.sequences


@pytest.mark.parametrize("seed", range(60))
def test_photos(seed):
    rng = random.Random(seed)
    chips = {space: Colour.BLUE for space in crowded_spaces(rng) if rng.random() < 0.88}
    check(Game(start=chips), {Colour.BLUE: largest({frozenset()}, complete(chips, Colour.BLUE))})
