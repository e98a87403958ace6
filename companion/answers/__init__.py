"""Rules questions, answered offline from the rules sheet and from the game in progress."""

from companion.answers.lookup import find_card
from companion.answers.moments import suggestions
from companion.answers.reply import Answer, Verdict
from companion.answers.rules import Diagram, LessonStep, Rule, Topic, lesson, rule_for, rule_for_warning, rulebook

__all__ = [
    "Answer",
    "Diagram",
    "LessonStep",
    "Rule",
    "Topic",
    "Verdict",
    "find_card",
    "lesson",
    "rule_for",
    "rule_for_warning",
    "rulebook",
    "suggestions",
]
