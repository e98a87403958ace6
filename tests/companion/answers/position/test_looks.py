import pytest

from companion.answers import Seat, Topic, answer, find_card
from companion.game import Card, Colour, Game, Space, parse_record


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
        ("Can I take the blue chip next to the corner?", "no", {"B1"}, "completed Sequence"),
        ("Can I take the blue chip on the 5 of spades?", None, {"E1", "D9"}, "Which chip?"),
        ("Can I take the green chip on the 2 of spades?", "no", {"B1", "G9"}, "no green chip"),
        ("Can blue remove the chip on the king of hearts?", "no", {"G6"}, "blue's own"),
        ("Can I take the chip on E1?", "no", {"E1"}, "completed Sequence"),
        ("Can green take the chip blue just played?", "no", {"E1"}, "completed Sequence"),
        ("Is the chip on the 2 of spades safe?", "yes", {"B1"}, "completed Sequence"),
    ],
)
def test_taking_a_chip(game, question, verdict, spaces, reason):
    reply = answer(question, game)
    assert (reply.verdict, lit(reply)) == (verdict, spaces)
    assert reason in reply.text


def test_the_ruling_comes_first_and_says_what_was_ruled_on():
    reply = answer("Can I take the blue chip on the 5 of spades?", played("start: blue B1 C1 D1 E1"))
    assert reply.text.startswith("No. The blue chip on the 5 of spades in row 1 is in a completed Sequence")


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Does blue have a sequence?", "yes"),
        ("Is the top row a sequence?", "yes"),
        ("Is the bottom row a sequence?", "no"),
        ("Does blue have 2 sequences already?", "no"),
        ("Is blue ahead?", "yes"),
        ("Is it 1-0 to blue?", "yes"),
        ("Is it 1-0 to green?", "no"),
        ("Is the game over?", "no"),
        ("how many green chips are down", 4),
        ("How many green chips are there?", None),
        ("How many green chips come in the box?", 50),
        ("Is blue's sequence diagonal?", "no"),
        ("Does green have three in a row?", "yes"),
        ("Has blue used the top left corner?", "yes"),
        ("Has blue used the bottom left corner?", "no"),
        ("Did that last move make a sequence?", "yes"),
        ("I'm green, have I got a sequence?", "no"),
        ("Green says blue hasn't scored. Is that true?", "no"),
        ("If blue gets another line, do they win?", "yes"),
        ("If green makes a sequence, does green win?", "no"),
        ("How many chips are in the top row?", 4),
        ("Is green one chip away from a sequence?", "no"),
        ("Are both nines of spades still open?", "yes"),
        ("Can green use their one-eyed Jack on the blue 2 of spades?", "no"),
        ("Can I take the one next to it?", None),
        ("Does Gerald have a sequence?", None),
        ("Does red have a sequence?", None),
        ("Will blue win?", None),
        ("Has blue nearly won?", None),
        ("Was blue ahead earlier?", None),
        ("Has nobody won?", None),
        ("Is the 4 of spades covered?", None),
        ("Is blue ahead or is green?", None),
        ("Our chips are green. Are we behind?", "yes"),
        ("I'm blue and I hold a one-eyed Jack. Can I clear the 2 of spades?", "no"),
        ("Look at the board. Is green behind?", "yes"),
        ("Before I play, may green rmove the 2 of spades?", "no"),
        ("Does a third team play red?", "yes"),
        ("Green just drew a one-eyed Jack. Can the chip on the king of hearts be taken?", "yes"),
    ],
)
def test_a_verdict_only_for_what_was_wholly_understood(game, question, verdict):
    assert answer(question, game).verdict == verdict


def test_what_is_not_understood_gets_the_facts(game):
    reply = answer("Is blue miles ahead?", game)
    assert (reply.verdict, reply.sure, reply.about_position) == (None, False, True)
    assert "Blue has 1 Sequence and green has 0" in reply.text


def test_it_asks_which_chip_and_then_which_side(game):
    question = "Can I take the chip on the 5 of spades?"
    first = answer(question, game)
    assert (first.asks, first.verdict) == ("chip", None)
    locked, loose = first.choices
    assert answer(question, game, pointed=locked.spaces).verdict == "no"
    second = answer(question, game, pointed=loose.spaces)
    assert (second.asks, second.verdict) == ("side", None)
    verdicts = [answer(question, game, pointed=loose.spaces, asker=choice.side).verdict for choice in second.choices]
    assert verdicts == ["no", "yes"]


@pytest.mark.parametrize("question", ["Can green take that chip?", "Is that chip locked?", "Does that line count?"])
def test_that_is_never_taken_for_the_latest_chip(game, question):
    reply = answer(question, game)
    assert (reply.verdict, reply.asks) == (None, "line" if "line" in question else "chip")
    on_the_line, loose = (answer(question, game, pointed=[Space.parse(code)]).verdict for code in ("C1", "D9"))
    assert {on_the_line, loose} == {"yes", "no"}


@pytest.mark.parametrize("question", ["Have we won?", "are we ahead", "Do they have a line?", "Is it my turn?"])
def test_we_is_never_taken_for_either_side(game, question):
    reply = answer(question, game)
    assert (reply.verdict, reply.asks, [choice.side for choice in reply.choices]) == (None, "side", list(game.sides))
    assert answer(question, game, asker=Colour.BLUE).verdict in ("yes", "no")


SEATS = [Seat("Maria", Colour.BLUE), Seat("Tom", Colour.GREEN, 5), Seat("May", Colour.BLUE), Seat("Dave", Colour.GREEN)]


@pytest.mark.parametrize(
    ("question", "verdict", "said"),
    [
        ("Whose turn is it?", None, "It is Dave's turn"),
        ("Is it Tom's turn?", "no", "It is Dave's turn"),
        ("is it daves go", "yes", "It is Dave's turn"),
        ("Is it my turn?", "no", "It is Dave's turn"),
        ("Who plays after Dave?", None, "Maria (blue) plays straight after Dave"),
        ("What did Tom play last?", None, "Tom (green) put a chip on the ace of hearts"),
        ("Did May go last?", "yes", "May (blue) put a chip on the 5 of spades"),
        ("How many cards does Tom have?", 5, "Tom"),
        ("How many cards does Dave have?", 6, "Dave"),
        ("Does Marria have a sequence?", "yes", "Maria plays blue"),
        ("May Tom take the chip on the king of hearts?", "yes", "Tom plays green"),
        ("I'm May. Is it my turn?", "no", "It is Dave's turn"),
        ("Do we have a line? I'm on Maria's team.", "yes", "Blue has 1 Sequence"),
        ("For Dave, is there a line yet?", "no", "Dave plays green"),
        ("Who is Tom's partner?", None, "Tom and Dave play green"),
    ],
)
def test_players_are_known_by_name(game, question, verdict, said):
    reply = answer(question, game, seats=SEATS, to_play=3, asker=1)
    assert reply.verdict == verdict
    assert said in reply.text


def test_the_turn_is_known_before_the_first_move_once_the_dealer_is():
    assert answer("Whose turn is it?", Game(), seats=SEATS, to_play=1).text == "It is Tom's turn, for green."


def test_a_teammates_turn_is_not_guessed(game):
    assert answer("Is it Tom's turn?", game, seats=SEATS).verdict is None
    assert answer("Is it Maria's turn?", game, seats=SEATS).verdict == "no"


def test_a_name_that_two_share_gets_no_verdict(game):
    assert answer("Has Tom won?", game, seats=[Seat("Tom", Colour.BLUE), Seat("tom", Colour.GREEN)]).verdict is None


def test_an_asker_whose_side_is_not_playing_is_asked_again(game):
    assert answer("Would the 6 of spades make a line?", game, asker=Colour.RED).asks == "side"


def test_a_seat_that_is_not_there_is_refused(game):
    with pytest.raises(ValueError, match="no seat 4"):
        answer("Is it my turn?", game, seats=SEATS, asker=4)


def test_only_an_answer_from_the_board_goes_stale(game):
    assert answer("What's the score?", game).about_position
    assert not answer("Do diagonals count?", game).about_position


def test_the_end_of_a_run_of_six_can_be_taken():
    reply = answer("Can green take the chip on B3?", played("start: blue B3 C3 D3 F3 G3\nblue E3"))
    assert reply.verdict == "yes"
    assert "doesn't say which five" in reply.text


def test_a_line_is_chosen_with_a_tap(game):
    choice = answer("Does that line count?", game).choices[0]
    reply = answer("Does that line count?", game, pointed=choice.spaces)
    assert (reply.topic, reply.verdict, lit(reply)) == (Topic.SEQUENCE, "yes", {"A1", "B1", "C1", "D1", "E1"})


def test_a_short_line_is_told_why_not_without_showing_its_gaps(game):
    reply = answer("Does green's line count?", game)
    assert (reply.verdict, lit(reply)) == ("no", {"G3", "G4", "G5"})
    assert "only 3 of the five" in reply.text


def test_a_blocked_line_names_the_chip_in_its_way():
    reply = answer("Why doesn't blue's line count?", played("start: blue B3 C3 E3\nstart: green D3\nblue F3"))
    assert "green on the 3 of diamonds" in reply.text


def test_a_sixth_chip_makes_no_second_sequence():
    game = played("start: blue B3 C3 D3 E3 F3\nblue G3")
    reply = answer("Does that line count?", game, pointed=[Space.parse("G3")])
    assert reply.verdict == "no"
    assert "more than one space" in reply.text


def test_who_used_the_corner(game):
    reply = answer("Who used the corner?", game)
    assert (reply.topic, lit(reply)) == (Topic.CORNERS, {"A1"})
    assert reply.text.startswith("Blue used the top left corner")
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
    assert answer("Has Dave got a line?", game, names={Colour.GREEN: "Tom & Dave"}).verdict == "no"
    assert answer("How many jacks are there?", game, names={Colour.BLUE: "Jacks", Colour.GREEN: "(["}).verdict == 8


def test_the_score_the_last_move_and_the_winner(game):
    assert answer("What's the score?", game).text.startswith("Blue has 1 Sequence and green has 0")
    assert lit(answer("What was the last move?", game)) == {"E1"}
    assert answer("Has blue won?", game).verdict == "no"
    assert answer("Has blue won?", played("start: blue B1 C1 D1 E1 A2 A3 A4\nblue A5")).verdict == "yes"


def test_that_a_side_is_one_chip_short_is_told_but_where_only_in_teaching_mode():
    game, question = played("start: green B1 C1 D1"), "Is green one chip away from a sequence?"
    plain, taught = (answer(question, game, teaching=teaching) for teaching in (False, True))
    assert (plain.verdict, plain.text, lit(plain)) == ("yes", "Yes. Green is one chip from a Sequence.", set())
    assert (taught.verdict, lit(taught)) == ("yes", {"E1"})


def test_a_card_that_completes_a_line_is_supposed_played_unless_it_has_done_so():
    question = "Does the 5 of spades finish a line for green?"
    assert answer(question, played("start: green B1 C1 D1\nstart: blue D9")).verdict == "yes"
    assert answer(question, played("start: green B1 C1 D1 E1")).verdict is None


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
        ("Can I play a one eyed jack on the 4 of hearts?", True),
        ("Can I take the blue chip on the 2 of spades?", True),
        ("Would the 6 of spades give blue a sequence?", True),
        ("Can I use a jack on that chip?", True),
        ("Is the chip on the 2 of spades locked?", False),
        ("Can I skip my go if I don't like my cards?", False),
        ("Can my brother use a jack on a finished line?", False),
        ("What is a dead card?", False),
        ("Do diagonals count?", False),
    ],
)
def test_whatever_gives_away_a_hand_is_private(game, question, private):
    assert answer(question, game).private is private
