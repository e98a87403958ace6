"""Works out what a question may mean: which claim, which way round, and what each of its numbers counts."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.answers.claims import Claim, Stance, claims
from companion.answers.encoder import Encoder, Vocabulary, softmax
from companion.answers.quantities import Quantities, Role
from companion.answers.rules import RULES_FOLDER
from companion.answers.spelling import Speller
from companion.answers.wording import Wording, number_of, tidy

#: The piece embeddings, which training leaves alone, and so a file of their own.
WORDS_FILE = "words.npz"
READER_FILE = "reader.npz"
#: Meanings past this many hold next to none of the probability.
MOST_MEANINGS = 12

_LOADING = threading.Lock()


@dataclass(frozen=True)
class Meaning:
    claim: Claim
    stance: Stance
    probability: float


class Reader:
    """The trained model. Reading changes nothing in it, so threads may share one."""

    def __init__(self, folder: Path = RULES_FOLDER) -> None:
        words, self._weights = _load(folder / WORDS_FILE), _load(folder / READER_FILE)
        self._vocabulary = Vocabulary(_lines(words["pieces"]))
        self._encoder = Encoder(words, self._weights)
        self.speller = Speller(_lines(self._weights["lexicon"]), self._vocabulary)
        labels = map(str.split, _lines(self._weights["labels"]))
        self.labels = [(claims()[name], Stance(stance)) for name, stance in labels]

    def tidy(self, question: str) -> Wording:
        return tidy(question, self.speller.mend)

    def read(self, wording: Wording) -> tuple[list[Meaning], Quantities]:
        """The likeliest meanings, best first, and the question's numbers."""
        ids, starts = self._vocabulary.encode(wording.words)
        states = self._encoder.states(ids)
        chances = softmax(self._weights["label_weights"] @ states.mean(axis=0) + self._weights["label_biases"])
        meanings = []
        for index in np.argsort(-chances)[:MOST_MEANINGS]:
            claim, stance = self.labels[index]
            meanings.append(Meaning(claim, stance.opposite if wording.turned else stance, float(chances[index])))
        roles = (states @ self._weights["role_weights"].T + self._weights["role_biases"]).argmax(axis=1)
        numbers = [
            (tuple(Role)[roles[start]], number)
            for index, start in starts.items()
            if (number := number_of(wording.words[index])) is not None
        ]
        return meanings, Quantities.gather(numbers, wording.text)


def shipped_reader() -> Reader:
    """Loaded once, on first use."""
    with _LOADING:
        return _shipped_reader()


@cache
def _shipped_reader() -> Reader:
    return Reader()


def _load(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path) as arrays:
        return dict(arrays)


def _lines(text: NDArray[np.uint8]) -> list[str]:
    return text.tobytes().decode().split("\n")
