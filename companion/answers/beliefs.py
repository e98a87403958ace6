"""Checks a yes or a no against what assets/rules/beliefs.toml knows to be false or true."""

import re
from collections.abc import Mapping
from functools import cache

from companion.answers.reply import Verdict
from companion.answers.rules import Topic, read_data
from companion.answers.wording import Wording

#: With one of these, a question may ask the opposite of the belief that it mentions, or merely set it aside.
_TURNS = re.compile(
    r"\b(?:not|no|never|nobody|nothing|none|without|against the|rule against|stops?|prevents?|forbid\w*|banned"
    r"|illegal|wrong|cheating|foul|breaking|optional|refuse|or|instead|rather|too late|impossible|unless|except)\b"
)
#: A last clause of no more, such as "is he right", asks about what came before it.
_TAG_WORDS = 4


def is_contradicted(topic: Topic, verdict: Verdict, wording: Wording) -> bool:
    if not isinstance(verdict, str):
        return False
    last = wording.text.rpartition(" , ")[2]
    asked = last if _TURNS.search(wording.text) or len(last.split()) > _TAG_WORDS else wording.text
    beliefs = _beliefs().get((topic, "false" if (verdict == "yes") != wording.turned else "true"))
    return bool(beliefs and beliefs.search(asked) and not _TURNS.search(asked))


@cache
def _beliefs() -> Mapping[tuple[Topic, str], re.Pattern[str]]:
    data = read_data("beliefs.toml")
    pieces = data.pop("pieces")
    patterns = {}
    for topic, kinds in data.items():
        for kind, beliefs in kinds.items():
            source = re.sub(r"\{([a-z]+)\}", lambda piece: pieces[piece[1]], "|".join(beliefs))
            patterns[Topic(topic), kind] = re.compile(r"\b(?:" + source.replace(" .. ", r"(?: \w+){0,4} ") + r")\b")
    return patterns
