"""Rules questions, answered offline from the rules sheet and from the game in progress.

`parse` turns words into meanings, and is the only step that needs the model. `settle` binds one to the table as a
`Query`, works that out, and writes both the restated question and the answer from it. Readings with the same
verdict pool their probability, and one that leaves a slot over counts for less.
"""

from companion.answers.evaluation import find_card
from companion.answers.meanings import MAX_QUESTION, Meaning, Parse
from companion.answers.moments import suggestions
from companion.answers.parsing import parse, warm_up
from companion.answers.reply import Answer, Choice, Verdict
from companion.answers.rules import Diagram, Rule, Topic, rule_for, rule_for_warning, rulebook
from companion.answers.ruling import answer, settle
from companion.answers.situation import Incident, Seat, Situation, Subject

__all__ = [
    "MAX_QUESTION",
    "Answer",
    "Choice",
    "Diagram",
    "Incident",
    "Meaning",
    "Parse",
    "Rule",
    "Seat",
    "Situation",
    "Subject",
    "Topic",
    "Verdict",
    "answer",
    "find_card",
    "parse",
    "rule_for",
    "rule_for_warning",
    "rulebook",
    "settle",
    "suggestions",
    "warm_up",
]
