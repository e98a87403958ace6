import pytest

from companion.answers.spelling import Speller
from companion.answers.wording import tidy


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("  Can’t I use a ONE-EYED Jack?! ", "can i use a one eyed jack"),
        ("cant find it", "can not find it"),
        ("can for people play", "can four people play"),
        ("\uff43an \uff15 play", "can 5 play"),
        ("2v2, 4players", "2 vs 2 , 4 players"),
        ("a hundred and thirty-five chips", "135 chips"),
        ("half a dozen or a dozen", "six or twelve"),
    ],
)
def test_tidying(typed, read):
    assert tidy(typed).text == read


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("the ten of Diamonds or Q♣", ["10D", "QC"]),
        ("the for of spades", ["4S"]),
        ("is kh dead", ["KH"]),
        ("the chip on B1", ["2S"]),
        ("as many as 2 teams", []),
    ],
)
def test_cards_named(typed, cards):
    assert [str(card) for card in tidy(typed).cards] == cards


@pytest.mark.parametrize(
    ("typed", "turned"),
    [
        ("Is it against the rules to pass?", True),
        ("She says aces are low. Is she wrong?", True),
        ("I put it on the wrong space", False),
        ("Is it cheating? Can I do that?", False),
    ],
)
def test_questions_asked_the_other_way_round(typed, turned):
    assert tidy(typed).turned is turned


@pytest.mark.parametrize(
    ("typed", "mended"),
    [("conrer", "corner"), ("sequnse", "sequence"), ("deadcard", "dead card"), ("cord", "cord"), ("xyzzy", "xyzzy")],
)
def test_spelling(typed, mended):
    assert Speller(["card", "corner", "dead", "sequence"], {"cord"}).mend(typed) == mended
