"""Over every intent and random games: the statement is true, so is the verdict, and `understood` reads back."""

import random
import re

import pytest

from companion.answers import answer
from companion.answers.evaluation import answer_to
from companion.answers.intents import intents
from companion.answers.position import EVALUATORS
from tests.companion.answers.oracle import Facts, due, is_true
from tests.companion.answers.tables import random_meaning, random_table

#: Questions for each way to ask of an intent that has slots, or that looks at the game.
TRIALS = 14
#: Their verdicts are about whichever line or chip the statement names, so the statement's check covers them.
BY_STATEMENT = {"line_counts", "line_gap", "line_breakable", "line_blocked", "take_last"}


@pytest.fixture(scope="module")
def games():
    chance = random.Random(19)
    return [Facts(random_table(chance)) for _ in range(40)]


def replies(intent, games):
    chance = random.Random(intent.name)
    for stance, templates in intent.templates.items():
        varies = intent.name in EVALUATORS or any(template.slots for template in templates)
        for facts in chance.sample(games, TRIALS if varies else 1):
            yield answer_to(random_meaning(chance, intent, stance, facts.table), facts.table), facts


@pytest.mark.parametrize("intent", [it for it in intents().values() if it.templates], ids=lambda it: it.name)
def test_an_answer_is_true_of_the_game_and_its_question_reads_back(intent, games):
    for reply, facts in replies(intent, games):
        said = f"{reply.understood} {reply.verdict}: {reply.text}"
        assert not re.match(r"(yes|no)\b", reply.text, re.IGNORECASE), said
        statements = reply.text.replace(intent.ruling, "").replace(reply.rule.text if reply.rule else "", "")
        for sentence in filter(None, re.split(r"(?<=[.?])\s+", statements.strip())):
            assert is_true(sentence, facts), f"{sentence} in {said}"
        if reply.asks:
            assert (reply.verdict, reply.understood) == (None, None)
            continue
        again = answer(reply.understood, facts.table)
        assert (again.query, again.verdict) == (reply.query, reply.verdict), said
        if reply.verdict is not None and intent.name in EVALUATORS.keys() - BY_STATEMENT:
            truth = due(reply.query, facts)
            if reply.query.stance != "count" and truth is not None:
                truth = "yes" if bool(truth) == (reply.query.stance == "fits") else "no"
            assert truth == reply.verdict or (truth is None and intent.points), said


def test_the_oracle_can_tell_a_lie(games):
    facts = next(each for each in games if each.winner == "blue")
    assert is_true("Blue won the game.", facts)
    assert not any(is_true(it, facts) for it in ("Green won the game.", "Blue has 9 Sequences.", "Blue is lucky."))
