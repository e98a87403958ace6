"""Tells a question in another language from one in English, however badly typed."""

import re
from collections.abc import Callable
from functools import cache

from companion.answers.rules import read_data

#: The share of a question's words under which it is hardly English. Typos alone seldom take it under a half.
FEWEST_KNOWN = 0.34


def is_foreign(folded: str, is_word: Callable[[str], bool]) -> bool:
    """`is_word` knows the words that people use about the game."""
    words = re.findall(r"[^\W\d_]+", folded)
    if not words:
        return False
    telling = [word for word in words if word in _foreign_words()]
    known = sum(is_word(word) and len(word) > 2 for word in words if word not in telling)
    if "¿" in folded or sum(not word.isascii() for word in words) > len(words) / 2:
        return True
    long_words = [word for word in set(words) if len(word) > 2]
    return len(telling) > known or (len(long_words) > 3 and known < FEWEST_KNOWN * len(long_words))


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(" ".join(read_data("foreign.toml").values()).split())
