import csv
import re
from difflib import SequenceMatcher

from companion.answers.intents import intents
from companion.answers.labels import Stance
from companion.answers.parsing import shipped_model
from companion.answers.position import EVALUATORS
from companion.answers.tidying import number_of
from companion.answers.training.bank import phrasings
from companion.answers.training.questions import Asker


def test_the_phrasings_the_model_and_the_code_agree_with_the_intents():
    taught = {(line.intent, stance) for line in phrasings() for _, stance in line.kind.ways}
    assert taught <= set(shipped_model().labels)
    assert {name for name, _ in shipped_model().labels} == {name for name, _ in taught}
    assert intents().keys() - {name for name, _ in taught} == {"blank", "too_long"}
    assert all(stance in intents()[name].templates or stance is Stance.OPEN for name, stance in taught)
    assert {name for name, intent in intents().items() if not intent.ruling} <= EVALUATORS.keys() <= intents().keys()


def test_every_phrasing_with_a_slot_can_be_asked():
    asker = Asker(0)
    for line in (line for line in phrasings() if "{" in line.text):
        example = asker.ask(line)
        assert example.words and not any("zz" in word for word in example.words if "pizza" not in word), line


def spelled_out(text):
    choice = re.search(r"\(([^()]*)\)", text)
    if not choice:
        return [re.sub(r"\{[A-Z+](=?\d+)?\}", "4", text)]
    return [each for way in choice[1].split("/") for each in spelled_out(text.replace(choice[0], way, 1))]


def shape(question):
    return [word if number_of(word) is None else "#" for word in re.findall(r"\w+", question.lower().replace("'", ""))]


def test_no_phrasing_is_a_shared_question_or_nearly_one(shared):
    with (shared / "questions.tsv").open(encoding="utf-8") as file:
        tests = [shape(row["question"]) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    tests = [(test, set(test)) for test in tests]
    near = set()
    for text in (text for line in phrasings() if not line.about_the_table for text in spelled_out(line.text)):
        words = shape(text)
        alike = (test for test, vocabulary in tests if len(vocabulary.intersection(words)) >= 0.7 * len(vocabulary))
        near |= {text for test in alike if SequenceMatcher(None, words, test).ratio() >= 0.85}
    assert near == set()
