"""Which words are likely at a Sequence table: a trigram model that settles what the sound leaves open.

It is why "to hijack" comes out as "two-eyed Jack", and "chicks" as "chips". scripts/count_phrases.py makes it.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from assets import FOLDER

PHRASES = FOLDER / "hearing" / "phrases.npz"
#: What stands before and after a sentence, and for any player's name.
EDGE, ANY_NAME = "$", "sam"
#: The shares of what follows two words, one word and any.
SHARES = (0.5, 0.35, 0.15)
#: The weight of the wording against the sound. With more, it would hear a question about the game in anything.
WEIGHT = 0.6
#: The probability of a word that neither gains nor loses, and the least that any word has.
USUAL, UNKNOWN = 3e-3, 1e-6
#: Nats that a rare name gains, which the recogniser takes to be unlikely however clearly it is said.
NAME = 6.0


def words_in(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z]+|\d+", plain.replace("'", ""))


class PhraseModel:
    def __init__(self, counts: bytes) -> None:
        """`counts` is the content of `PHRASES`."""
        with np.load(BytesIO(counts)) as stored:
            self._words = stored["words"].tobytes().decode().split()
            (first, self._second, self._third), self._weights = stored["triples"], stored["weights"]
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._pairs = first.astype(np.int32) * len(self._words) + self._second
        self._by_second = np.argsort(self._second, kind="stable").astype(np.int32)
        self._seconds = self._second[self._by_second].astype(np.int32)
        self._anywhere = self._spread(slice(None))

    def expecting(self, names: Iterable[str]) -> Callable[[str, bool], float]:
        """For `Recogniser.transcribe`. Each name is one plain word. A text that isn't complete may end in mid-word."""
        players = {name + ending: ANY_NAME + ending for name in names for ending in ("", "s")}
        # A name that is a common word needs no help.
        rare, after = {it: like for it, like in players.items() if it not in self._numbers}, cache(self._after)

        @cache
        def gain(before: tuple[str, ...], word: str, whole: bool) -> float:
            chances = after(*(rare.get(it, it) for it in before))
            start, end = bisect_left(self._words, word), bisect_left(self._words, word + (" " if whole else "~"))
            chance, spelled = chances[start:end].sum(), 0.0
            if name := next((it for it in players if it == word or (not whole and it.startswith(word))), None):
                chance += max(chances[self._numbers[players[name]]], USUAL)
                spelled = len(word) / len(name) * (name in rare)
            return WEIGHT * math.log((chance + UNKNOWN) / USUAL) + NAME * spelled

        def expected(text: str, complete: bool) -> float:
            words = (EDGE, EDGE, *words_in(text), *[EDGE] * complete)
            growing = len(words) - 1 if text[-1:].isalnum() and not complete else None
            return sum(gain(words[at - 2 : at], words[at], at != growing) for at in range(2, len(words)))

        return expected

    def _after(self, first: str, second: str) -> NDArray[np.float64]:
        """The probability of each word."""
        one, two = self._numbers.get(first, -1), self._numbers.get(second, -1)
        after_pair = self._spread(_run_of(one * len(self._words) + two if min(one, two) >= 0 else -1, self._pairs))
        after_word = self._spread(self._by_second[_run_of(two, self._seconds)])
        mixed = SHARES[0] * after_pair + SHARES[1] * after_word + SHARES[2] * self._anywhere
        return np.asarray(mixed / mixed.sum())

    def _spread(self, triples: slice | NDArray[np.int32]) -> NDArray[np.float64]:
        counts = np.bincount(self._third[triples], self._weights[triples], len(self._words))
        return np.asarray(counts / max(1.0, counts.sum()))


def _run_of(value: int, ordered: NDArray[np.int32]) -> slice:
    # In the array's own type, or NumPy would convert all of it.
    return slice(*np.searchsorted(ordered, np.array([value, value + 1], np.int32)))
