import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.answers import MAX_QUESTION, Meaning, Parse, Seat, Situation, Topic, answer, rulebook, settle
from companion.answers.intents import intents
from companion.answers.labels import Stance
from companion.game import Colour, Game, parse_record


@pytest.mark.parametrize(
    ("topic", "yes", "no"),
    [
        ("locked_sequence", "Is a finished run safe?", "Can a finished run be broken?"),
        ("dead_card", "Do I still play after trading a dead card?", "Does trading a dead card cost my turn?"),
        ("dealer", "Is an ace high in the cut?", "Is an ace low in the cut?"),
        ("jokers", "Should the jokers come out?", "Should the jokers stay in?"),
        ("shared_space", "Can my lines share one token?", "Can my lines share two tokens?"),
        ("table_talk", "Is it illegal to coach my partner?", "Is it legal to coach my partner?"),
        ("turn_order", "Dad says play goes clockwise. Is he right?", "Dad says play goes clockwise. Is he wrong?"),
    ],
)
def test_the_same_rule_both_ways_round(topic, yes, no):
    assert [(reply.topic, reply.verdict) for reply in map(answer, (yes, no))] == [(topic, "yes"), (topic, "no")]


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("wat duz the won eyed jak do", Topic.ONE_EYED_JACK),
        ("what is a too eyed jack for", Topic.TWO_EYED_JACK),
        ("HOW DO THE CORNRES WORK???", Topic.CORNERS),
        ("whats a deadcard", Topic.DEAD_CARD),
        ("how many counters make a sequins", Topic.SEQUENCE),
    ],
)
def test_typos_and_speech_slips(question, topic):
    assert answer(question).topic is topic


@pytest.mark.parametrize(
    ("question", "nearest"),
    [
        ("Do I draw after a one-eyed Jack?", Topic.ONE_EYED_JACK),
        ("Is the jack of spades one-eyed?", Topic.JACKS),
        ("May I pass?", Topic.TURN),
        ("What if green runs out of chips?", Topic.COMPONENTS),
    ],
)
def test_where_the_sheet_is_silent_it_says_so_and_shows_the_nearest_rule(question, nearest):
    reply = answer(question)
    assert (reply.topic, reply.verdict, reply.rule.topic) == (Topic.NOT_COVERED, None, nearest)
    assert "The rules don't" in reply.text
    assert reply.rule.text in reply.text


def test_off_topic():
    reply = answer("What is the capital of Peru?")
    assert (reply.topic, reply.verdict, reply.rule) == (Topic.OFF_TOPIC, None, None)


def test_when_unsure_it_gives_no_verdict_but_a_rule_and_likely_questions(monkeypatch):
    monkeypatch.setattr("companion.answers.ruling.SURE_OF_VERDICT", 1.1)
    reply = answer("Could somebody break a line that is finished?")
    assert (reply.sure, reply.verdict, reply.understood) == (False, None, None)
    assert intents()["never_broken"].ruling in reply.text
    assert 2 <= len(reply.follow_ups) <= 3


def test_when_unsure_even_of_the_topic_it_quotes_no_rule_but_offers_the_readings():
    guesses = [Meaning(name, Stance.YES, 0.25, {}) for name in ("aces_high", "card_count", "no_jokers", "never_broken")]
    reply = settle(Parse("Is a spade any good?", [guesses], secret=False), Situation())
    assert (reply.text, reply.rule, reply.verdict) == ("I'm not sure what you are asking.", None, None)
    assert [choice.meaning for choice in reply.others] == guesses[:3]


def test_every_question_offered_for_a_tap_is_understood():
    offered = {(question, rule.topic) for rule in rulebook() for question in rule.questions}
    replies = [(answer(question), topic) for question, topic in sorted(offered)]
    assert [reply.question for reply, topic in replies if not reply.sure or reply.topic is not topic] == []


def test_a_first_game_has_no_table_talk_penalty():
    question = "Can I give my teammate a hint?"
    assert "switched off" in answer(question, Situation(table_talk_penalty=False)).text
    assert "switched off" not in answer(question).text


@pytest.mark.parametrize("question", ["", "   ", "\n", "???", "\u200b"])
def test_an_empty_question(question):
    reply = answer(question)
    assert (reply.topic, reply.verdict) == (Topic.OFF_TOPIC, None)
    assert reply.text.startswith("Ask a question")


def test_the_length_limit():
    longest = "Do diagonals count?".rjust(MAX_QUESTION, ".")
    assert answer(longest).verdict == "yes"
    for question in ("." + longest, "why " * 1_000_000):
        reply = answer(question)
        assert (reply.verdict, len(reply.question)) == (None, MAX_QUESTION)
        assert "500 characters" in reply.text


@pytest.mark.parametrize("layout", ["{ramble} {question}", "{question} {ramble}"])
def test_the_question_is_found_in_a_long_ramble(layout):
    ramble = (
        "It has been such a long evening, and my brother and my sister have been going on and on about this since "
        "we got here, and honestly nobody here knows, and I would just like to be sure before things get heated."
    )
    assert answer(layout.format(ramble=ramble, question="How many cards do we deal to six players?")).verdict == 5


def test_another_script_is_told_so():
    assert "only in English" in answer("角はどう使いますか").text


@pytest.mark.parametrize(
    "question",
    [
        "¿Se puede usar la esquina?",
        "cuantas cartas para seis jugadores",
        "Wer fängt an?",
        "Zählen die Ecken für alle?",
        "Ile kart dostaje każdy gracz?",
    ],
)
def test_another_language_is_told_so(question):
    reply = answer(question)
    assert (reply.topic, reply.verdict, reply.text) == (Topic.OFF_TOPIC, None, "I can read questions only in English.")


@pytest.mark.parametrize(
    ("question", "verdict", "said"),
    [
        ("How many jacks are there and do we use the jokers?", None, ["eight Jacks", "no part"]),
        ("Do diagonals count, and can both sides use a corner?", "yes", ["diagonally", "corner"]),
        ("Can five people play? What about six?", None, ["5 players can't", "6 players can"]),
        ("has blue won and is it green's turn", None, ["still going", "green's turn"]),
        ("Does blue have a line? And what about green?", None, ["Blue has 1 Sequence", "Green has no Sequences"]),
    ],
)
def test_two_questions_get_two_answers(game, question, verdict, said):
    reply = answer(question, game)
    assert reply.verdict == verdict and all(each in reply.text for each in said)
    assert answer(reply.understood, game).text == reply.text


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("We don't use the jokers, do we?", "no"),
        ("We leave the jokers out, don't we?", "yes"),
        ("Diagonals don't count, do they?", "yes"),
        ("a finished line can't be broken right", "no"),
        ("Nobody can break a finished line, can they?", "no"),
        ("Do we not use the jokers?", "no"),
        ("Dad says we can't use the jokers. Is he right?", "yes"),
        ("So diagonals don't count?", "yes"),
        ("Am I wrong that the corners are free?", "no"),
        ("Is it untrue that a corner counts for everyone?", "no"),
        ("Is it a problem if my two lines share one chip?", "no"),
        ("Is there anything wrong with keeping a dead card?", "no"),
        ("Is a bent line invalid?", "yes"),
        ("Is a finished Sequence vulnerable to a Jack?", "no"),
        ("Are seven cards too many for four players?", "yes"),
        ("Are five cards too many for four players?", "no"),
    ],
)
def test_a_verdict_is_about_the_matter_itself(question, verdict):
    assert answer(question).verdict == verdict


def test_a_line_that_is_said_to_be_done_is_never_given_up_to_a_jack():
    assert answer("Our diagonal was all done, and Keith wants to pick one out with his Jack. May he?").verdict != "yes"


@pytest.mark.parametrize(
    ("question", "never"),
    [
        ("Does a corner belong to just one side?", "yes"),
        ("Do the corners belong to the dealer?", "yes"),
        ("When I miss a draw, will I get the card back later?", "yes"),
        ("Does the opposing team lose a card as well for our table talk?", "yes"),
        ("I missed my draw. Have I lost the card?", "yes"),
        ("After table talk, do we each choose from our own cards?", "no"),
        ("Does an ace count as 11?", "no"),
        ("Is a row of nine, first five and then another four, worth two?", "no"),
    ],
)
def test_a_question_is_not_taken_for_its_opposite_or_its_neighbour(question, never):
    assert answer(question).verdict != never


def test_what_people_commonly_suppose():
    assert answer("Is it ok to have a gap in my row?").verdict == "no"
    assert answer("Is the two-eyed Jack discarded afterwards?").verdict == "yes"


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Is a king higher than an ace in the cut?", "no"),
        ("Is an ace higher than a king in the cut?", "yes"),
        ("Do three players get more cards than four players?", "no"),
        ("Do three players get more cards than six players?", "yes"),
        ("Are there fewer green chips than red ones in the box?", "no"),
        ("We were seven but Gran's gone to bed. Can the rest of us play?", "yes"),
        ("We were eight but two left. How many cards now?", 5),
        ("Three couples and my mum, can we all play?", "no"),
        ("Can it be boys against girls with 4 boys and 2 girls?", "no"),
        ("Six in two teams, how many per team?", 3),
        ("Mum, Dad and me are playing. How many cards each?", 6),
        ("With twelve, can we do three teams of four?", "yes"),
        ("If I stretch my five to nine from one end, do I have two?", "yes"),
    ],
)
def test_code_compares_things_and_counts_heads(question, verdict):
    assert answer(question).verdict == verdict


def test_threads_share_the_reader():
    questions = ["Do diagonals count?", "Can 5 play?", "How many jacks are there?"] * 4
    with ThreadPoolExecutor(4) as pool:
        assert [reply.verdict for reply in pool.map(answer, questions)] == ["yes", "no", 8] * 4


PIECES = [
    *("can I take the", "is the", "dead", "how many", "more does", "need", "cards for", "players", "teams of", "vs"),
    *("7 of hearts", "jack of clubs", "A1", "j10", "blue", "green", "red", "that line count", "corner", "in a row"),
    *("top row", "row 0", "column j", "last", "ahead of", "or", "and", "not", "has", "won", "we", "they", "who", "?"),
    *("take", "if", "sequence", "chips", "next to the corner", "after", "share", "Tom", "just", "add", "to the end"),
    *(
        "0",
        "1",
        "three",
        "12",
        "999999999999",
        "²",
        "٣",
        "couples",
        "me and",
        "hundred",
        "i cut a 2",
        "an ace",
        ",",
        "'",
    ),
]
QUESTIONS = st.text(max_size=600) | st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join)
GAMES = [None, Game(), Game(()), Game(Colour), parse_record("start: blue B1 C1 D1 E1 A2 A3 A4\nblue A5").game]


@settings(max_examples=200)
@given(QUESTIONS, st.sampled_from(GAMES), st.sampled_from([None, *Colour]), st.sampled_from([None, 2, 5, 6]))
def test_any_text_gets_a_well_formed_answer(question, game, asker, players):
    seats = tuple(map(Seat, ["Tom", "(["], game.sides)) if game and players == 2 else ()
    table = Situation(game, seats, asker=asker, players=players, teaching=True)
    reply = answer(question, table, answer("Is blue ahead of green?", table))
    assert reply.text
    assert json.loads(json.dumps(reply.to_json()))["topic"] in set(Topic)
    assert reply.verdict in ("yes", "no", None) or (type(reply.verdict) is int and reply.verdict >= 0)
    assert reply.verdict is None or answer(reply.understood, table).verdict == reply.verdict
    if not reply.sure or reply.topic in (Topic.NOT_COVERED, Topic.OFF_TOPIC):
        assert reply.verdict is None
