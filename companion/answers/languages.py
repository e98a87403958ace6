"""Tells a question in another language from one in English, however badly typed."""

import re
from collections.abc import Callable
from functools import cache

from companion.answers.names import MARK
from companion.answers.rules import read_data
from companion.answers.spelling import Speller
from companion.answers.wording import tidy

#: The share of a question's words under which it is hardly English. Typos alone seldom take it under a half.
FEWEST_KNOWN = 0.34


def is_foreign(folded: str, speller: Speller) -> bool:
    words = re.findall(r"[^\W\d_]+", folded)
    if "¿" in folded or sum(not word.isascii() for word in words) > len(words) / 2:
        return True

    def is_known(word: str, mend: Callable[[str], str] = str) -> bool:
        return word == MARK or all(map(speller.is_game_word, tidy(word, mend).words))

    telling = [word for word in words if word in _foreign_words()]
    others = [word for word in words if len(word) > 2 and word not in telling]
    if len(telling) > sum(map(is_known, others)):
        return True
    return len(set(others)) > 3 and sum(is_known(word, speller.mend) for word in others) < FEWEST_KNOWN * len(others)


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(" ".join(read_data("foreign.toml").values()).split())
