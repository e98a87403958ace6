import numpy as np

from calibration.pose import BoardPose
from companion.presenter.picture import aiming_picture
from vision.frames import Frame
from vision.sight import Sight

#: A board that stands on a corner, so that its bounding box takes in much of the table.
POSE = BoardPose(np.array([[20.0, -20, 480], [20, 20, 80], [0, 0, 1]]), (960, 540))


def shown(pixels, sight):
    return aiming_picture(Frame(pixels, 0), sight)


def stripes():
    """As fine as a card's rank."""
    pixels = np.zeros((540, 960, 3), np.uint8)
    pixels[:, np.arange(960) % 12 < 6, 0] = 255
    return pixels


def test_nothing_outside_the_board_is_sent():
    bare = np.full((540, 960, 3), 128, np.uint8)
    with_cards = bare.copy()
    with_cards[60:130, 290:350] = with_cards[:, :200] = 255
    sight = Sight(0, POSE, ("." * 10,) * 10)
    assert np.array_equal(shown(with_cards, sight), shown(bare, sight))


def test_a_view_with_no_board_is_blurred_since_cards_may_be_dealt():
    assert shown(stripes(), Sight(0))[..., 0].std() < 5


def test_a_bumped_view_is_blurred():
    sharp, bumped = (shown(stripes(), Sight(0, POSE, (state * 10,) * 10))[..., 0] for state in ".?")
    assert np.percentile(sharp[150:280, 150:280], 90) > np.percentile(bumped[150:280, 150:280], 90) + 30
