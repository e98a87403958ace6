"""Rules questions, answered offline from the rules sheet and from the game in progress."""

from companion.answers.lookup import find_card
from companion.answers.moments import suggestions
from companion.answers.reply import Answer, Choice, Verdict
from companion.answers.rules import Diagram, Rule, Topic, rule_for, rule_for_warning, rulebook
from companion.answers.ruling import MAX_QUESTION, answer, warm_up
from companion.answers.situation import Seat

__all__ = [
    "MAX_QUESTION",
    "Answer",
    "Choice",
    "Diagram",
    "Rule",
    "Seat",
    "Topic",
    "Verdict",
    "answer",
    "find_card",
    "rule_for",
    "rule_for_warning",
    "rulebook",
    "suggestions",
    "warm_up",
]
