from contextlib import suppress

import pytest

from companion.game import SPACES
from companion.presenter import drawings
from companion.presenter.exercises import Choose, Mistake, Move, steps

STEPS = {step.title: step for step in steps()}


def accepted(step):
    spaces = set()
    for space in SPACES:
        with suppress(Mistake):
            step.play(space)
            spaces.add(str(space))
    return spaces


@pytest.mark.parametrize(
    ("title", "codes"),
    [
        ("The aim", "E5"),
        ("Your turn", "B2 D4"),
        ("Corners are free", "D1"),
        ("One eye: take a chip", "D7 E7 F7"),
        ("Winning", "E6"),
    ],
)
def test_only_what_the_rules_allow_does_the_task(title, codes):
    assert accepted(STEPS[title]) == set(codes.split())


def test_a_two_eyed_jack_goes_on_any_open_space():
    step = STEPS["Two eyes: add a chip"]
    assert accepted(step) == {str(space) for space in SPACES if space.card and space not in step.chips}


def test_each_choice_has_a_right_answer_and_only_the_last_two_steps_are_merely_read():
    rights = [
        [place for place in range(len(step.cards or step.seats)) if place not in step.mistakes]
        for step in steps()
        if isinstance(step, Choose)
    ]
    assert rights == [[2, 4], [2], [1], [1]]
    assert [step.title for step in steps() if not isinstance(step, Move | Choose)] == ["Table talk", "You are ready"]


@pytest.mark.parametrize("eyes", [1, 2])
def test_a_jack_shows_as_many_eyes_as_its_name_says(eyes):
    assert sum(shape.ink == "#ffffff" for shape in drawings.jack(eyes).shapes) == eyes
