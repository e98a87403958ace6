import doctest
import subprocess
import sys

import pytest

import companion.game.game
from companion.game import CARDS, CORNERS, FIVES, CannotSeat, Card, Colour, Space, board_of, chips_of, setups_for


def test_spaces_are_named_by_the_print():
    assert Space.parse("b1").name == "the 2 of spades"
    assert Space.parse("A7").card.symbol == "Q♣"
    assert sorted(map(str, CORNERS)) == ["A1", "A10", "J1", "J10"]
    assert len(FIVES) == 192


def test_every_card_but_the_jacks_has_two_spaces():
    assert [len(card.spaces) for card in CARDS] == [2] * 48
    assert Card.parse("jh").spaces == ()


@pytest.mark.parametrize("code", ["K1", "A0", "A11", "", "7D", "A1x"])
def test_no_such_space(code):
    with pytest.raises(ValueError, match="no space"):
        Space.parse(code)


@pytest.mark.parametrize("code", ["", "H", "1H", "10X"])
def test_no_such_card(code):
    with pytest.raises(ValueError, match="not a card"):
        Card.parse(code)


def test_a_board_round_trips():
    chips = {Space.parse("B1"): Colour.RED}
    board = board_of(chips, hidden=[Space.parse("C1"), Space.parse("A1")])
    assert board[0] == "*R?......*"
    assert chips_of(board) == chips


@pytest.mark.parametrize(
    ("players", "sides", "cards"),
    [(2, [2], 7), (3, [3], 6), (4, [2], 6), (6, [2, 3], 5), (8, [2], 4), (9, [3], 4), (10, [2], 3), (12, [2, 3], 3)],
)
def test_set_up(players, sides, cards):
    setups = setups_for(players)
    assert [setup.sides for setup in setups] == sides
    for setup in setups:
        assert (setup.cards_each, setup.target) == (cards, {2: 2, 3: 1}[setup.sides])
        assert setup.seating == (Colour.BLUE, Colour.GREEN, Colour.RED)[: setup.sides] * (players // setup.sides)


@pytest.mark.parametrize(
    ("players", "words"), [(5, "sits out"), (7, "make 8"), (11, "with 10"), (1, "2 to 12"), (14, "2 to 12")]
)
def test_groups_that_cannot_play(players, words):
    with pytest.raises(CannotSeat, match=words):
        setups_for(players)


def test_the_example_in_the_docstring_runs():
    results = doctest.testmod(companion.game.game)
    assert results.attempted and not results.failed


def test_only_the_standard_library_is_needed():
    subprocess.run([sys.executable, "-S", "-c", "import companion.game"], check=True, cwd=companion.__path__[0] + "/..")
