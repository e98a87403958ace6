import csv
import re
from difflib import SequenceMatcher

from companion.answers.claims import Stance, claims
from companion.answers.position import is_about_the_table
from companion.answers.rules import Topic
from companion.answers.sums import SUMS
from companion.answers.training.bank import phrasings
from companion.answers.training.questions import Asker
from companion.answers.wording import number_of, tidy


def test_every_claim_has_phrasings_and_only_stances_that_it_can_answer():
    stances = {name: set() for name in claims()}
    for line in phrasings():
        stances[line.claim] |= {stance for _, stance in line.kind.ways}
    for name, claim in claims().items():
        assert stances[name], name
        if claim.topic in (Topic.NOT_COVERED, Topic.OFF_TOPIC) or is_about_the_table(claim):
            assert stances[name] == {Stance.OPEN}, name
        elif claim.number is None and name not in SUMS:
            assert stances[name] <= {Stance.YES, Stance.NO, Stance.OPEN}, name


def test_every_phrasing_can_be_asked():
    asker = Asker(0)
    for line in phrasings():
        example = asker.ask(line)
        assert example.words, line
        assert all(number_of(example.words[index]) < 200 for index in example.roles), line


def spelled_out(text):
    choice = re.search(r"\(([^()]*)\)", text)
    if not choice:
        return [re.sub(r"\{[A-Z+](=\d)?\}", "4", text)]
    return [each for way in choice[1].split("/") for each in spelled_out(text.replace(choice[0], way, 1))]


def shape(question):
    return [word if number_of(word) is None else "#" for word in tidy(question).words if word != ","]


def test_no_phrasing_is_a_shared_question_or_nearly_one(shared):
    with (shared / "questions.tsv").open(encoding="utf-8") as file:
        tests = [shape(row["question"]) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    tests = [(test, set(test)) for test in tests]
    for text in (text for line in phrasings() for text in spelled_out(line.text)):
        words = shape(text)
        alike = (test for test, vocabulary in tests if len(vocabulary.intersection(words)) >= 0.7 * len(vocabulary))
        assert all(SequenceMatcher(None, words, test).ratio() < 0.85 for test in alike), text
