"""Works out what a question may mean: which claim, which way round, and what each of its numbers counts."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.answers.claims import Claim, Stance, claims
from companion.answers.cues import Cues
from companion.answers.encoder import Encoder, Vocabulary, softmax
from companion.answers.keywords import Keywords
from companion.answers.position.tokens import known_words
from companion.answers.quantities import Quantities, Role, plain_role
from companion.answers.rules import RULES_FOLDER
from companion.answers.spelling import Speller
from companion.answers.wording import Wording, number_of, tidy

#: The piece embeddings, which training leaves alone, and so a file of their own.
WORDS_FILE = "words.npz"
READER_FILE = "reader.npz"
#: Meanings past this many hold next to none of the probability.
MOST_MEANINGS = 12
#: How much each model's scores count. Together they are right more often than either alone.
ENCODER_SAY = 0.8
KEYWORDS_SAY = 0.25

_LOADING = threading.Lock()


@dataclass(frozen=True)
class Meaning:
    claim: Claim
    stance: Stance
    probability: float


class Reader:
    """The trained model. Reading changes nothing in it, so threads may share one."""

    def __init__(self, folder: Path = RULES_FOLDER) -> None:
        words, self._weights = load_arrays(folder / WORDS_FILE), load_arrays(folder / READER_FILE)
        self._vocabulary = Vocabulary(lines_of(words["pieces"]))
        self._encoder = Encoder(words, self._weights)
        of_the_board = sorted(word for word in known_words() if word in self._vocabulary)
        lexicon = list(dict.fromkeys([*lines_of(self._weights["lexicon"]), *of_the_board]))
        self.speller = Speller(lexicon, self._vocabulary, known_words())
        self._keywords = Keywords(lines_of(self._weights["keywords"]), self._weights)
        labels = map(str.split, lines_of(self._weights["labels"]))
        self.labels = [(claims()[name], Stance(stance)) for name, stance in labels]
        self._cues = Cues([f"{claim.name} {stance}" for claim, stance in self.labels])

    def tidy(self, question: str) -> Wording:
        return tidy(question, self.speller.mend)

    def read(self, wording: Wording) -> tuple[list[Meaning], Quantities]:
        """The likeliest meanings, best first, and the question's numbers."""
        ids, starts = self._vocabulary.encode(wording.words, [self._keywords.interest(word) for word in wording.words])
        states = self._encoder.states(ids)
        scores = self._weights["label_weights"] @ states.mean(axis=0) + self._weights["label_biases"]
        scores = ENCODER_SAY * scores + KEYWORDS_SAY * self._keywords.scores(wording.words)
        chances = softmax(scores + self._cues.scores(wording.text))
        meanings = []
        for index in np.argsort(-chances)[:MOST_MEANINGS]:
            claim, stance = self.labels[index]
            meanings.append(Meaning(claim, stance.opposite if wording.turned else stance, float(chances[index])))
        roles = (states @ self._weights["role_weights"].T + self._weights["role_biases"]).argmax(axis=1)
        numbers = [
            (plain_role(wording.words, index) or tuple(Role)[roles[start]], number)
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


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path) as arrays:
        return dict(arrays)


def lines_of(text: NDArray[np.uint8]) -> list[str]:
    return text.tobytes().decode().split("\n")
