import pytest

from companion.game import parse_record


@pytest.fixture
def game():
    """Blue has a Sequence through the corner A1 and a loose chip on the 5 of spades. The 7 of hearts is dead.

    Green has three in a column, blocked by blue, and it is green's turn.
    """
    return parse_record(
        """
        sides: blue green
        start: blue B1 C1 D1 D6 G6
        start: green I5 G3 G4
        blue D9
        green G5
        blue E1
        """
    ).game
