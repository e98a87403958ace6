import random

import pytest

from companion.game import FIVES, SPACES, Colour, Game, Pass, Place, Remove, deciding_moments, moments, parse_record


def random_game(seed):
    """Chips keep to a few rows, so that lines are made, blocked and broken."""
    rng = random.Random(seed)
    game = Game(tuple(Colour)[: rng.choice([2, 2, 3])])
    while not game.winner and len(game.moves) < 70:
        side = game.turn or game.sides[0]
        prey = [space for space, chip in game.chips.items() if chip is not side and space not in game.locked]
        free = [space for space in SPACES if space.card and space not in game.chips]
        own = [space for space in free if space.row % 3 == game.sides.index(side) and space.row < 6]
        threatened = [threat.space for other in game.sides for threat in game.threats(other)]
        chance = rng.random()
        if prey and chance < 0.15:
            game.push(Remove(side, rng.choice(prey)))
        else:
            game.push(
                Pass(side) if chance > 0.98 else Place(side, rng.choice((chance < 0.5 and threatened) or own or free))
            )
    return game


def completing(game, side):
    """By playing a chip on every open space that fills a five, and counting."""
    gaps = ([at for at in five if at.card and game.chips.get(at) is not side] for five in FIVES)
    spaces = set()
    for space in {gap[0] for gap in gaps if len(gap) == 1} - game.chips.keys():
        trial = game.copy()
        trial.push(Place(side, space))
        if trial.score[side] > game.score[side]:
            spaces.add(space)
    return spaces


def test_moments_agree_with_trying_every_chip():
    seen = set()
    for game in map(random_game, range(12)):
        due = set()
        for number, move in enumerate(game.moves, start=1):
            before, after = game.at(number - 1), game.at(number)
            if after.score[move.colour] > before.score[move.colour]:
                due.add((number, move.colour, "sequence"))
            others = [side for side in game.sides if side is not move.colour]
            if isinstance(move, Place) and any(move.space in completing(before, side) for side in others):
                due.add((number, move.colour, "block"))
            if isinstance(move, Remove):
                victim = before.chips[move.space]
                if len(completing(after, victim)) < len(completing(before, victim)):
                    due.add((number, move.colour, "break"))
        assert {(it.move, it.colour, it.kind) for it in moments(game) if it.kind != "one_away"} == due
        seen |= {kind for *_, kind in due}
    assert seen == {"sequence", "block", "break"}


@pytest.fixture
def close_game():
    """Green needs only F8 when blue takes E8 with a Jack."""
    codes = ["B1", "B10", "C1", "C10", "D1", "D10", "E1", "E10", "A2", "B8", "A3", "C8", "J2", "D8", "J3", "E8"]
    moves = [f"{side} {code}" for side, code in zip(["blue", "green"] * 8, codes, strict=True)]
    return parse_record("\n".join([*moves, "blue removes E8", "green H5", "blue A4", "green H6", "blue A5"])).game


def test_the_three_deciding_moments_are_the_near_win_the_jack_and_the_win(close_game):
    assert [(it.move, it.kind, it.decisive) for it in deciding_moments(close_game)] == [
        (16, "one_away", True),
        (17, "break", True),
        (21, "sequence", True),
    ]
