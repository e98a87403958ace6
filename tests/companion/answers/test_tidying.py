import pytest

from companion.answers.mentions import words_of
from companion.answers.polarity import straighten
from companion.answers.spelling import Speller
from companion.answers.tidying import tidy


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("  Can’t I use a ONE-EYED Jack?! ", "can not i use a one eyed jack"),
        ("can for people play", "can four people play"),
        ("\uff43an \uff15 play", "can 5 play"),
        ("As blue got the knight of clubs? Is Will a head?", "has blue got the nine of clubs is @0 ahead"),
        ("2v2, 4players", "2 vs 2 4 players"),
        ("a hundred and thirty-five chips", "135 chips"),
        ("half a dozen or a dozen", "six or twelve"),
        ("We're green. It's 1–0.", "we are green it is 1 to 0"),
        ("Were both of its spaces open?", "were both of its spaces open"),
        ("Will Will take Jack's chip with a Jack?", "will @0 take @1 s chip with a jack"),
        ("May I ask how many Jacks May has played?", "may i ask how many jacks @2 has played"),
    ],
)
def test_tidying(typed, read):
    assert tidy(typed, ["Will", "Jack", "May"]) == read


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("the ten of Diamonds or Q♣", ["10D", "QC"]),
        ("the for of spades", ["4S"]),
        ("is kh dead", ["KH"]),
        ("the chip on B1", ["at B1"]),
        ("as many as 2 teams", []),
    ],
)
def test_places_named(typed, places):
    assert [word.value for word in words_of(tidy(typed)) if word.kind == "place"] == places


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
    assert straighten(tidy(typed))[1] is turned


@pytest.mark.parametrize(
    ("typed", "mended"),
    [("conrer", "corner"), ("sequnse", "sequence"), ("deadcard", "dead card"), ("cord", "cord"), ("xyzzy", "xyzzy")],
)
def test_spelling(typed, mended):
    assert Speller(["card", "corner", "dead", "sequence"], {"cord"}).mend(typed) == mended
