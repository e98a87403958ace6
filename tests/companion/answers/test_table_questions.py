"""Questions about the game on the table, in everyday words."""

import re
from dataclasses import replace

import pytest

from companion.answers import Situation, Topic, answer, find_card
from companion.answers.situation import follow_seats, seat_in_order
from companion.game import Card, Colour, Game, Space, parse_record

MOVES = "B1 C7 C1 D7 D1 E7 E1 D4 E5 I5 F5 F7 B2 H9 G5"


def seated(moves=MOVES, **more):
    """Blue has a Sequence along the top, and green four in row 7. Green asks."""
    lines = (f"{('blue', 'green')[at % 2]} {move.replace('-', 'removes ')}" for at, move in enumerate(moves.split()))
    game = parse_record("\n".join(["sides: blue green", *lines])).game
    seats = seat_in_order(["Maria", "Tom", "Grandma", "Will"], game.sides)
    movers, to_play = follow_seats(game, seats)
    return Situation(game, seats, to_play, movers, **{"asker": Colour.GREEN, **more})


def lit(reply):
    return {str(space) for space in reply.spaces}


def talk(table, *questions):
    reply = None
    for question in questions:
        reply = answer(question, table, reply)
    return reply


EVERYDAY = [
    ("Are the four blues at the top a sequence?", "yes", "since the corner counts"),
    ("Can they break up our four?", "yes", "is not a Sequence"),
    ("I've got a wild, do I have to play it now?", "no", "as long as you like"),
    ("Was it Maria who made the sequence?", "no", "Grandma completed"),
    ("Does our line have a gap?", "no", "has no gap"),
    ("Is my card dead if one of its two spaces has my own chip on it?", "no", "only while both of its spaces"),
    ("How many two-eyed jacks have been played?", None, "The camera can't tell"),
    ("Must the board be turned round after every game?", None, "The rules don't cover that"),
    ("Can Grandma help Maria, she is only six?", None, "first game"),
    ("Are we one away from a sequence?", "yes", "Green is 1 chip from a Sequence"),
    ("How many chips are they short of a line?", 2, "Blue is 2 chips from a Sequence"),
    ("Would the 9 of spades end it?", "no", "the game would go on"),
    ("Would the 9 of spades give us a line?", "yes", "would make 1 Sequence"),
    ("Who put the chip on the 5 of hearts?", None, "Maria placed"),
    ("The phone rang and I missed a bit. Is it Will's go?", "yes", "It is Will's turn"),
    ("Is it Will now?", "yes", "It is Will's turn"),
    ("Our team's green. Do we have a Sequence on the board?", "no", "Green has no Sequences"),
    ("Have they got five in a row?", "yes", "Blue has 1 Sequence"),
    ("Has blue got five Sequences?", "no", "Blue has 1 Sequence"),
    ("I've got 49 blue chips. How many should there be?", 50, "50 blue chips"),
    ("We counted 102 cards. How many are missing?", 2, "104 less 102"),
    ("Is it Mum's turn?", None, "It is Will's turn"),
    ("Is the sevn of harts ded", "no", "has one open space"),
    ("Does Marria have a sequence?", "yes", "Maria plays blue"),
    ("Can we take the chip blue just played?", "yes", "ace of hearts"),
    ("Can a Jack break a line?", "no", "Blue has 4 chips locked now"),
    ("Is seven in a line two sequences?", "no", "7 in a row make 1 Sequence"),
    ("Does an L shape count?", "no", "straight line"),
    ("Can one chip finish two lines?", "yes", "two Sequences at once"),
    ("How do I undo?", None, "tap Undo"),
]


@pytest.mark.parametrize(("question", "verdict", "said"), EVERYDAY)
def test_an_everyday_question_typed_or_heard(question, verdict, said):
    reply = answer(question, seated())
    assert (reply.verdict, said in reply.text) == (verdict, True), reply.text
    heard = re.sub(r"[^\w ]", "", question.replace("-", " ")).upper()
    assert replace(answer(heard, seated()), question=question) == reply


def test_rows_are_as_the_board_is_drawn():
    question = "Is there a green chip in the top row?"
    verdicts = [answer(question, seated("B1 A5", quarter_turns=turns)).verdict for turns in range(4)]
    assert verdicts == ["no", "yes", "no", "no"]


@pytest.mark.parametrize(
    ("questions", "verdict", "said"),
    [
        (["Does blue have a sequence?", "and green?"], "no", "Green has no Sequences"),
        (["Is blue ahead of green?", "and green"], "no", "Blue is ahead"),
        (["Who plays after Tom?", "and Will"], None, "Maria plays after Will"),
        (["How many cards each for four?", "what about six"], 5, "With 6 players"),
        (["Is 5 in a row two Sequences?", "and nine"], "yes", "9 in a row make 2"),
        (["Is the 5 of clubs dead?", "and the 7 of hearts"], "no", "The 7 of hearts"),
        (["Can they break our line?", "why"], "yes", "The rule: A one-eyed Jack"),
        (["Has blue won?", "are you sure"], "no", "I took the question to be “Has blue won?”"),
        (["Does blue have a sequence?", "where"], "yes", "the 2 of spades"),
        (["Does blue have a sequence?", "why", "say that again"], "yes", "The rule:"),
        (["why"], None, "Ask a question first"),
        (["Can we take that chip?", "the one on the 2 of spades"], "no", "locked in a Sequence"),
        (["Has Gerald got a sequence?", "blue"], "yes", "Blue has 1 Sequence"),
    ],
)
def test_a_follow_up(questions, verdict, said):
    reply = talk(seated(), *questions)
    assert (reply.verdict, said in reply.text) == (verdict, True), reply.text


@pytest.mark.parametrize("question", ["Have we won?", "are we ahead", "Do they have a line?", "Is it our turn?"])
def test_we_is_never_taken_for_either_side(question):
    table = seated(asker=None)
    reply = answer(question, table)
    assert (reply.verdict, reply.asks, [it.side for it in reply.choices]) == (None, "side", list(table.game.sides))
    assert talk(table, question, "we're green").verdict == answer(question, seated()).verdict is not None


def test_my_turn_needs_a_seat():
    verdicts = [answer("Is it my turn?", seated(asker=asker)).verdict for asker in (Colour.GREEN, 1, 3)]
    assert verdicts == [None, "no", "yes"]
    assert answer("Is it my turn?", Situation(seated().game, asker=Colour.GREEN)).verdict is None


@pytest.mark.parametrize("question", ["Can green take that chip?", "Is that chip locked?", "Does that line count?"])
def test_that_is_never_taken_for_the_latest_chip(question):
    reply = answer(question, seated())
    assert (reply.verdict, reply.asks) == (None, "line" if "line" in question else "chip")
    assert {answer(question, seated(pointed=Space.parse(code))).verdict for code in ("C1", "F5")} == {"yes", "no"}


def test_it_knows_what_has_happened_and_tells_a_won_game_in_the_past():
    table = seated("B1 C7 C1 -C1 C1 D7 D1 E7 E1 F7 A2 H9 A3 H8 A4 J5 A5")
    assert answer("Who took blue's chip?", table).text.endswith("Will took blue's chip off the 3 of spades.")
    assert answer("How many one-eyed jacks were played?", table).verdict == 1
    assert answer("How many lines did blue get?", table).text == "Blue had 2 Sequences."
    assert answer("Have there been any fouls?", table).verdict is None


@pytest.mark.parametrize(("who", "verdict"), [("Have they", "yes"), ("Has Maria", "yes"), ("Have we", "no")])
def test_having_a_chip_taken_is_not_taking_one(who, verdict):
    assert answer(f"{who} had a chip taken off?", seated("B1 -B1")).verdict == verdict


def test_he_is_the_other_player_only_where_there_is_one():
    four = seated()
    two = Situation(four.game, seat_in_order(["Maria", "Tom"], four.game.sides), asker=1)
    assert [answer("How many lines has she got?", table).verdict for table in (two, four)] == [1, None]


def test_a_teammates_turn_is_not_guessed():
    table = replace(seated(), to_play=None, movers=())
    assert [answer(f"Is it {name}'s turn?", table).verdict for name in ("Tom", "Maria")] == [None, "no"]
    assert answer("Was it Maria who made the sequence?", table).verdict is None


def test_a_name_that_two_share_gets_no_verdict():
    table = seated()
    assert answer("Has Tom won?", replace(table, seats=seat_in_order(["Tom", "tom"], table.game.sides))).verdict is None


@pytest.mark.parametrize("question", ["Is green one chip away from a sequence?", "Where should we play?"])
def test_where_to_play_is_shown_only_in_teaching_mode(question):
    plain, taught = (answer(question, seated(teaching=teaching)) for teaching in (False, True))
    assert not plain.spaces and lit(taught) and lit(taught) <= {"B7", "G7"}


def test_the_end_of_a_run_of_six_can_be_taken():
    game = parse_record("sides: blue green\nstart: blue B3 C3 D3 F3 G3\nblue E3").game
    assert [answer(f"Can green take the chip on {code}?", game).verdict for code in ("B3", "C3")] == ["yes", "no"]


def test_a_card_is_found_with_or_without_a_game():
    for game in (None, Game()):
        for reply in (answer("Where is the queen of clubs?", game), find_card(Card.parse("QC"), game)):
            assert (reply.topic, reply.private, lit(reply)) == (Topic.CARD_SPACES, True, {"A7", "D8"})
    assert find_card(Card.parse("JH"), Game()).spaces == ()


@pytest.mark.parametrize("question", ["Is the 7 of hearts dead?", "Whose turn is it?", "Who used the corner?"])
def test_no_game_no_verdict(question):
    reply = answer(question)
    assert reply.verdict is None and "no game on the table" in reply.text


@pytest.mark.parametrize(
    ("question", "private"),
    [
        ("I was dealt a one-eyed jack, what does it do?", True),
        ("what's the one looking sideways for", True),
        ("both my squares are taken, now what", True),
        ("Can my brother use a jack on a finished line?", True),
        ("Would the 6 of spades give blue a sequence?", True),
        ("what is the weather like, I ask because I hold the 7♥", True),
        ("I have a Jack. " * 50, True),
        ("Do diagonals count?", False),
        ("Is it Tom's turn?", False),
    ],
)
def test_a_jack_a_dead_card_or_a_named_card_is_private_and_so_is_what_follows(question, private):
    assert answer(question, seated()).private is private
    assert talk(seated(), question, "say that again").private is private
