import pytest

from companion.answers import Topic, answer, find_card
from companion.game import Card, Colour, Game, parse_record


def lit(reply):
    return {str(space) for space in reply.spaces}


def played(text):
    return parse_record("sides: blue green\n" + text).game


@pytest.mark.parametrize(
    "question",
    [
        "Is the 7 of hearts dead?",
        "is my seven of hearts dead",
        "is 7♥ dead",
        "is the 7h dead",
        "is the sevn of harts ded",
    ],
)
def test_a_dead_card_however_it_is_written(game, question):
    reply = answer(question, game)
    assert (reply.topic, reply.verdict, lit(reply), reply.private) == (Topic.DEAD_CARD, "yes", {"D6", "I5"}, True)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is the queen of clubs dead?", "no"),
        ("Is the 5 of spades dead?", "yes"),
        ("Is the 4 of spades dead?", "no"),
        ("Can I still play the 7 of hearts?", "no"),
        ("Can I still play the queen of clubs?", "yes"),
    ],
)
def test_dead_or_alive_either_way_round(game, question, verdict):
    assert answer(question, game).verdict == verdict


def test_where_a_card_can_go(game):
    reply = answer("Where can the queen of clubs go?", game)
    assert (reply.topic, reply.verdict, lit(reply), reply.private) == (Topic.CARD_SPACES, None, {"A7", "D8"}, True)
    assert lit(answer("Where can the 4 of spades go?", game)) == {"E9"}


def test_a_card_is_found_without_a_game():
    assert lit(answer("Where is the queen of clubs?")) == {"A7", "D8"}


def test_find_card_is_private_and_lights_both_spaces(game):
    reply = find_card(Card.parse("7H"), game)
    assert (reply.private, lit(reply)) == (True, {"D6", "I5"})
    assert "dead" in reply.text
    assert find_card(Card.parse("JH"), game).spaces == ()


@pytest.mark.parametrize(
    ("question", "verdict", "spaces", "reason"),
    [
        ("Can I take the blue chip on the 2 of spades?", "no", {"B1"}, "completed Sequence"),
        ("Can I take the blue chip on the 7 of hearts?", "yes", {"D6"}, "isn't in a Sequence"),
        ("Can I take the blue chip on the 5 of spades?", None, {"D9"}, "depends which"),
        ("Can I take the green chip on the 2 of spades?", "no", {"B1", "G9"}, "no green chip"),
        ("Can blue remove the chip on the king of hearts?", "no", {"G6"}, "blue's own"),
        ("Can I take the chip on E1?", "no", {"E1"}, "completed Sequence"),
        ("Is the chip on the 2 of spades safe?", "yes", {"B1"}, "completed Sequence"),
    ],
)
def test_taking_a_chip(game, question, verdict, spaces, reason):
    reply = answer(question, game)
    assert (reply.verdict, lit(reply), reply.private) == (verdict, spaces, False)
    assert reason in reply.text


def test_the_ruling_comes_first_and_the_rule_second():
    reply = answer("Can I take the blue chip on the 5 of spades?", played("start: blue B1 C1 D1 E1"))
    assert reply.text == "No. That chip is in a completed Sequence, and those can't be broken."


def test_the_end_of_a_run_of_six_can_be_taken():
    reply = answer("Can I take the chip on B3?", played("start: blue B3 C3 D3 F3 G3\nblue E3"))
    assert reply.verdict == "yes"
    assert "doesn't say which five" in reply.text


def test_the_line_just_made_counts(game):
    reply = answer("Does that line count?", game)
    assert (reply.topic, reply.verdict, lit(reply)) == (Topic.SEQUENCE, "yes", {"A1", "B1", "C1", "D1", "E1"})


def test_a_short_line_is_told_why_not_without_showing_its_gaps(game):
    reply = answer("Does green's line count, and why not?", game)
    assert (reply.verdict, lit(reply)) == ("no", {"G3", "G4", "G5"})
    assert "only 3 of the five" in reply.text


def test_a_blocked_line_names_the_chip_in_its_way():
    reply = answer("Why doesn't that line count?", played("start: blue B3 C3 E3\nstart: green D3\nblue F3"))
    assert "green on the 3 of diamonds" in reply.text


def test_a_sixth_chip_makes_no_second_sequence():
    reply = answer("Does that line count?", played("start: blue B3 C3 D3 E3 F3\nblue G3"))
    assert reply.verdict == "no"
    assert "more than one space" in reply.text


def test_who_used_the_corner(game):
    reply = answer("Who used the corner?", game)
    assert (reply.topic, lit(reply)) == (Topic.CORNERS, {"A1"})
    assert reply.text.startswith("Blue used the corner next to the 2 of spades")
    assert answer("Who used the corner?", Game()).text.startswith("Nobody")


def test_whose_turn(game):
    assert answer("Whose turn is it?", game).text == "It is green's turn."
    assert answer("Is it blue's turn?", game).verdict == "no"
    assert answer("Is it my turn?", game, asker=Colour.GREEN).verdict == "yes"
    assert answer("Is it my turn?", game).verdict is None


def test_how_many_more(game):
    assert answer("How many more does green need?", game).verdict == 2
    assert answer("How many more does blue need?", game).verdict == 1
    assert answer("How many more does red need?", game).verdict is None
    assert answer("How many more does green need?", Game(Colour)).verdict == 1


def test_a_side_by_its_name(game):
    assert answer("How many more does Zoë need?", game, names={Colour.BLUE: "Zoë"}).verdict == 1
    assert answer("How many jacks are there?", game, names={Colour.BLUE: "Jacks", Colour.GREEN: "(["}).verdict == 8


def test_the_score_the_last_move_and_the_winner(game):
    assert answer("What's the score?", game).text.startswith("Blue has 1 Sequence and green has 0")
    assert lit(answer("What was the last move?", game)) == {"E1"}
    assert answer("Has blue won?", game).verdict == "no"
    assert answer("Has blue won?", played("start: blue B1 C1 D1 E1 A2 A3 A4\nblue A5")).verdict == "yes"


def test_advice_only_in_teaching_mode():
    game = played("start: green B1 C1 D1")
    refused, given = (answer("Where should I play?", game, teaching=teaching) for teaching in (False, True))
    assert (refused.spaces, lit(given)) == ((), {"E1"})
    assert "teaching mode" in refused.text


@pytest.mark.parametrize("question", ["Is the 7 of hearts dead?", "Whose turn is it?", "Who used the corner?"])
def test_no_game_no_verdict(question):
    reply = answer(question)
    assert reply.verdict is None
    assert "no game in progress" in reply.text


@pytest.mark.parametrize(
    ("question", "private"),
    [
        ("I have a one-eyed jack, what can I do with it?", True),
        ("can I swap my dead card now", True),
        ("I just drew a jack, do I have to play it?", True),
        ("What is a dead card?", False),
        ("Do diagonals count?", False),
    ],
)
def test_whatever_gives_away_a_hand_is_private(game, question, private):
    assert answer(question, game).private is private
