import numpy as np

from vision.glance import SPACES, WIDE, Glance
from vision.motion import Motion


def test_the_grain_of_a_dark_table_is_learned_and_a_hand_over_it_still_shows():
    rng, readable = np.random.default_rng(0), np.ones(len(SPACES), bool)
    scene, grain = rng.uniform(0.5, 1.5, (WIDE**2, 75)), np.full((WIDE**2, 1), 0.15)
    grain[SPACES] = 0.055

    def glance():
        return Glance((scene + grain * rng.standard_normal(scene.shape)).astype(np.float32))

    motion = Motion(glance(), 0)
    for tick in range(1, 30):
        motion.notice(glance(), readable, tick / 10)
    assert motion.moved_at.max() < 1.5 and not motion.intruded.any()
    scene[:3] = 1
    motion.notice(glance(), readable, 3)
    assert np.flatnonzero(motion.intruded).tolist() == [0, 1, 2]
