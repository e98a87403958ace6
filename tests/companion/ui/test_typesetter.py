import numpy as np
import pytest

from companion.device import font_for
from companion.ui.sprites import lettering


def ink(text):
    texture = lettering(text, 40)
    return int(np.frombuffer(texture.pixels, np.uint8)[3::4].sum())


@pytest.mark.parametrize("names", [("小明", "علي"), ("שרה", "민준")])
def test_names_in_two_scripts_look_together_as_each_does_alone(open_app, names):
    if not all(map(font_for, names)):
        pytest.skip("this system lacks a font for these scripts")
    assert ink(" & ".join(names)) == pytest.approx(sum(map(ink, (*names, "&"))), rel=0.01)
