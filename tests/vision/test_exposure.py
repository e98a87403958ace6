import cv2
import numpy as np

from vision.chips import EVERY_SPACE, judge_spaces
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions, standing
from vision.drawn.tables import draw_table
from vision.exposure import LongExposure
from vision.reading import STATES


def test_chips_that_grain_hides_in_each_picture_show_in_their_average():
    dark_chips = Conditions(chip_style=ChipStyle.WHITE_FACED, chip_depth=0.9, crowding=0.5, brightness=0.5)
    table, rng, exposure = (
        draw_table(2, conditions=standing(16, conditions=dark_chips)),
        np.random.default_rng(0),
        LongExposure(),
    )
    true, doubts = [STATES.index(state) for state in "".join(table.rows)], []
    for _ in range(5):
        blotches = cv2.GaussianBlur(rng.standard_normal(table.pixels.shape, np.float32), (0, 0), 2)
        pixels = np.clip(table.pixels + 12 * blotches / blotches.std(), 0, 255).astype(np.uint8)
        doubts.append((1 - judge_spaces(pixels, table.pose, EVERY_SPACE, exposure).odds[EVERY_SPACE, true]).sum())
    assert doubts[-1] < doubts[0] / 2


def test_a_forgotten_space_starts_afresh():
    exposure, spaces = LongExposure(), np.array([3, 7])
    exposure.add(spaces, np.zeros((2, 4, 4, 3), np.uint8))
    exposure.forget(EVERY_SPACE == 7)
    assert exposure.add(spaces, np.full((2, 4, 4, 3), 100, np.uint8)).mean(axis=(1, 2, 3)).tolist() == [50, 100]
