import pytest

from companion.answers import Situation, Topic, answer
from companion.game import Colour, Game

HANDS = {2: 7, 3: 6, 4: 6, 6: 5, 8: 4, 9: 4, 10: 3, 12: 3}


@pytest.mark.parametrize("players", range(1, 15))
def test_every_group_size(players):
    assert answer(f"Can {players} people play?").verdict == ("yes" if players in HANDS else "no")
    assert answer(f"How many cards do we deal to {players} people?").verdict == HANDS.get(players)


@pytest.mark.parametrize(
    ("players", "target"), [(2, 2), (3, 1), (4, 2), (6, None), (8, 2), (9, 1), (10, 2), (12, None)]
)
def test_sequences_to_win(players, target):
    reply = answer(f"How many sequences do {players} players need to win?")
    assert (reply.topic, reply.verdict) == (Topic.WINNING, target)
    assert ("depends" in reply.text) == (target is None)


def test_the_game_in_progress_settles_what_depends():
    question = "How many sequences do six players need to win?"
    assert (answer(question, Game()).verdict, answer(question, Game(Colour)).verdict) == (2, 1)
    assert answer("How many cards do we each get?", Situation(Game(), players=8)).verdict == 4


def test_the_question_outranks_the_game_in_progress():
    assert answer("How many sequences do nine players need to win?", Situation(Game(), players=4)).verdict == 1
    assert answer("How many cards each for two players?", Situation(Game(), players=8)).verdict == 7


@pytest.mark.parametrize(("chips", "sequences"), [(4, 0), (5, 1), (6, 1), (8, 1), (9, 2), (10, 2)])
def test_runs(chips, sequences):
    assert answer(f"How many sequences is {chips} in a row?").verdict == sequences
    assert answer(f"Does {chips} in a row count as two sequences?").verdict == ("yes" if sequences == 2 else "no")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Can nine people play as three teams?", "yes"),
        ("Can eight people play as three teams?", "no"),
        ("Can we play 3 against 2?", "no"),
        ("is 2v2v2 allowed", "yes"),
        ("Can we have four teams?", "no"),
        ("How many cards each for three teams of three?", 4),
        ("four couples, how many cards each", 4),
        ("just me and my dad, how many cards do we get", 7),
        ("We are four adults and three kids, can we all play?", "no"),
        ("Do four people have to form teams?", "yes"),
        ("Do three people have to form teams?", "no"),
        ("Do we get six cards each with four players?", "yes"),
        ("Do we get seven cards each with four players?", "no"),
        ("Are four chips and a corner a sequence?", "yes"),
        ("Are three chips and a corner a sequence?", "no"),
        ("Are there a hundred and four cards in the box?", "yes"),
        ("Are there fifty red chips?", "no"),
        ("Me, my two sisters and three cousins are playing, six in all. How many cards each?", 5),
        ("Are there more than 100 cards?", "yes"),
        ("Are there more than eight jacks?", "no"),
        ("I cut a 9 and he cut a 4, do I deal?", "no"),
    ],
)
def test_numbers_are_worked_out(question, verdict):
    assert answer(question).verdict == verdict


@pytest.mark.parametrize(
    ("question", "said", "never"),
    [
        ("I got a two and Nana got a ten in the cut. Does Nana deal?", "The 2 deals", "yes"),
        ("I cut a king and she cut an ace, do I deal?", "The king deals", "no"),
        ("Can I add one chip to the end of my sequence to make another?", "it takes four more chips", "yes"),
    ],
)
def test_the_statement_settles_it_even_where_the_verdict_is_withheld(question, said, never):
    reply = answer(question)
    assert said in reply.text and reply.verdict != never


@pytest.mark.parametrize("added", ["two", "3", "four", "5"])
def test_adding_to_a_sequence(added):
    reply = answer(f"Can I add {added} chips to the end of my sequence to make another?")
    assert reply.verdict == ("yes" if added in ("four", "5") else "no")


def test_a_five_in_the_middle_grown_to_nine_is_still_one():
    assert answer("If I add two at each end of my five, do I get a second sequence?").verdict == "no"


@pytest.mark.parametrize(
    ("question", "verdict", "said"),
    [
        ("It's only me and my husband. Does it still take two sequences?", "yes", "2 Sequences"),
        ("its just me and my brother and i have one line, did i win", "no", "2 sides"),
        ("Six of us. Two teams of three or three pairs?", None, "2 teams of 3 or 3 teams of 2"),
        ("I forgot to draw, can I take it now?", None, "until"),
        ("Do I draw after playing a jack?", None, "After a two-eyed Jack you draw"),
        ("Which Jacks are one-eyed?", None, "shows one eye"),
        (
            "Grandma had a card with both spots covered, so she swapped it and played on. Is that allowed?",
            "yes",
            "dead",
        ),
    ],
)
def test_the_whole_question_counts(question, verdict, said):
    reply = answer(question)
    assert reply.verdict == verdict
    assert said in reply.text
