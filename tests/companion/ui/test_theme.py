"""The sides' chips, as players with each kind of colour blindness see them."""

import re
from itertools import combinations

import cv2
import numpy as np
import pytest

from companion.ui import theme
from tests.conftest import ROOT

#: In linear RGB, at full severity (Machado, Oliveira and Fernandes, 2009).
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def lightness(colour, eye):
    linear = np.clip(np.asarray(eye) @ np.asarray(colour[:3]) ** 2.2, 0, 1)
    return cv2.cvtColor(np.float32([[linear]]), cv2.COLOR_LRGB2Lab)[0, 0, 0]


@pytest.mark.parametrize("eye", EYES)
def test_any_two_sides_differ_in_lightness_and_outline(eye):
    for one, other in combinations(theme.SIDES.values(), 2):
        assert abs(lightness(one.chip, EYES[eye]) - lightness(other.chip, EYES[eye])) >= 10
        assert one.outline != other.outline


def test_the_page_has_the_same_chips():
    css = (ROOT / "companion" / "web" / "page" / "theme.css").read_text("utf-8")
    chips = [bytes(round(255 * part) for part in style.chip[:3]).hex() for style in theme.SIDES.values()]
    assert re.findall(r"--chip: #(\w+)", css) == chips
