"""A second opinion on a question, from its words and pairs of words alone.

The encoder follows the drift of a sentence but can overlook one telling word, such as "joker". This can't.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from companion.answers.encoder import Arrays, Floats

#: Letters of a word that stand for all its forms: "shuff" for shuffle, shuffled and shuffling.
STEM = 5


def features(words: Sequence[str]) -> list[str]:
    """Each stem and each pair of neighbours, once. "^" and "$" are the question's ends."""
    stems = list(map(_stem, words))
    return list(dict.fromkeys([*stems, *map(" ".join, pairwise(["^", *stems, "$"]))]))


def _stem(word: str) -> str:
    return word[:STEM].removesuffix("s") or word


class Keywords:
    """A linear model. A label's score is the sum of its parts: its topic, its claim, its stance and itself.

    Feature n has weights for the parts `columns[starts[n] : starts[n + 1]]`, and none for the rest.
    """

    def __init__(self, names: Sequence[str], arrays: Arrays) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        self._starts, self._columns = arrays["keyword_starts"], arrays["keyword_columns"]
        self._weights, self._parts = arrays["keyword_weights"], arrays["keyword_parts"].astype(np.float32)

    def interest(self, word: str) -> float:
        """How much the word tells: high for "joker", and near 0 for small talk."""
        row = self._rows.get(_stem(word))
        weights = self._weights[:0] if row is None else self._weights[self._starts[row] : self._starts[row + 1]]
        return float(weights.max(initial=0)) ** 2

    def scores(self, words: Sequence[str]) -> Floats:
        found, scores = features(words), np.zeros(self._parts.shape[1], np.float32)
        for row in (self._rows[name] for name in found if name in self._rows):
            part = slice(self._starts[row], self._starts[row + 1])
            scores[self._columns[part]] += self._weights[part]
        return np.asarray(self._parts @ scores / len(found) ** 0.5, np.float32)
