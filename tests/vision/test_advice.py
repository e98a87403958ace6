from dataclasses import replace

import numpy as np
import pytest

from calibration.pose import BoardPose
from vision.advice import view_advice
from vision.drawn.conditions import Conditions, standing
from vision.drawn.tables import draw_table


@pytest.mark.parametrize(
    "conditions, words",
    [
        (Conditions(fill=1.4), "further back"),
        (Conditions(fill=1.3, turn=0), "long side"),
        (standing(8), "higher"),
        (Conditions(fill=0.11), "closer"),
        (Conditions(brightness=0.15), "too dark"),
        (Conditions(glare=2), "Glare hides"),
        (replace(standing(20), sheen=4, brightness=0.7), "opposite the tablet"),
        (Conditions(clutter=2), "Something covers"),
    ],
)
def test_advice_names_what_is_wrong(conditions, words):
    table = draw_table(2, conditions=conditions)
    assert [words in sentence for sentence in view_advice(table.pixels, table.pose)] == [True]


@pytest.mark.parametrize("conditions, cause", [(Conditions(glare=2), "glare"), (Conditions(clutter=2), "covered")])
def test_advice_that_names_hidden_cards_carries_their_cause(conditions, cause):
    table = draw_table(2, conditions=conditions)
    assert [sentence.cause for sentence in view_advice(table.pixels, table.pose)] == [cause]


def test_a_board_that_would_fit_needs_only_aiming():
    table = draw_table(2, conditions=Conditions(fill=0.7))
    pose = BoardPose.through(table.pose.centres - (0, 250), table.pose.size)
    assert "Point the tablet" in view_advice(np.roll(table.pixels, -250, axis=0), pose)[0]


@pytest.mark.parametrize("conditions", [Conditions(), standing(36, 45), standing(22), standing(16)])
def test_a_view_that_works_gets_no_advice(conditions):
    table = draw_table(2, conditions=conditions)
    assert view_advice(table.pixels, table.pose) == ()
