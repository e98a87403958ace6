"""The one model: it gives a question's intent and stance, and the role of each mention in it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.answers.encoder import Encoder, Vocabulary, softmax
from companion.answers.labels import SlotRole, Stance
from companion.answers.mentions import Word
from companion.answers.rules import RULES_FOLDER
from companion.answers.spelling import Speller

#: The piece embeddings, which training leaves alone, and so a file of their own.
WORDS_FILE = "words.npz"
READER_FILE = "reader.npz"
#: Labels past this many hold next to none of the probability.
MOST_LABELS = 10


class IntentModel:
    """Reading changes nothing in it, so threads may share one."""

    def __init__(self, folder: Path = RULES_FOLDER) -> None:
        words, self._weights = load_arrays(folder / WORDS_FILE), load_arrays(folder / READER_FILE)
        self._vocabulary = Vocabulary(lines_of(words["pieces"]))
        self._encoder = Encoder(words, self._weights)
        self.speller = Speller(lines_of(self._weights["lexicon"]), self._vocabulary)
        self.labels = [(intent, Stance(stance)) for intent, stance in map(str.split, lines_of(self._weights["labels"]))]

    def read(self, words: Sequence[Word]) -> tuple[list[tuple[str, Stance, float]], dict[int, dict[SlotRole, float]]]:
        """The likeliest labels with their probabilities, and the probability of each role by the words' places."""
        ids, starts = self._vocabulary.encode([word.text for word in words])
        states = self._encoder.states(ids)
        chances = softmax(self._weights["label_weights"] @ states.mean(axis=0) + self._weights["label_biases"])
        scores = states @ self._weights["role_weights"].T + self._weights["role_biases"]
        roles = {at: dict(zip(SlotRole, softmax(scores[start]).tolist(), strict=True)) for at, start in starts.items()}
        likeliest: list[int] = np.argsort(-chances)[:MOST_LABELS].tolist()
        return [(*self.labels[at], float(chances[at])) for at in likeliest], roles


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path) as arrays:
        return dict(arrays)


def lines_of(text: NDArray[np.uint8]) -> list[str]:
    return text.tobytes().decode().split("\n")
