"""Fits the keyword model: softmax regression by AdaGrad, with its small weights dropped."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.answers.encoder import Floats, softmax
from companion.answers.keywords import features

EPOCHS = 2
BATCH = 64
RATE = 3.0
#: Questions that a feature must be in. Rarer ones are mostly typos.
FEWEST_SIGHTINGS = 3
#: Weights under this move a score too little to be worth their bytes.
SMALLEST_WEIGHT = 0.25


def fit_keywords(
    questions: Sequence[Sequence[str]], targets: Sequence[int], parts: Floats
) -> tuple[list[str], dict[str, NDArray[Any]]]:
    """The features' names and the arrays that `Keywords` reads. `parts` has each label's topic, claim and stance."""
    found = [features(words) for words in questions]
    names = [
        name for name, count in Counter(name for each in found for name in each).items() if count >= FEWEST_SIGHTINGS
    ]
    row_of = {name: row for row, name in enumerate(names)}
    rows = [np.array([row_of[name] for name in each if name in row_of], int) for each in found]
    weights, squares = np.zeros((len(names), parts.shape[1]), np.float32), np.full(len(names), 1e-3, np.float32)
    shuffler = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(shuffler.permutation(len(rows)), len(rows) // BATCH):
            used = np.unique(np.concatenate([rows[index] for index in batch]))
            inputs = np.zeros((len(batch), len(used)), np.float32)
            for place, index in enumerate(batch):
                inputs[place, np.searchsorted(used, rows[index])] = len(found[index]) ** -0.5
            errors = softmax(inputs @ weights[used] @ parts.T)
            errors[range(len(batch)), [targets[index] for index in batch]] -= 1
            gradient = inputs.T @ (errors @ parts)
            squares[used] += (gradient * gradient).sum(axis=1)
            weights[used] -= RATE * gradient / np.sqrt(squares[used])[:, None]
    kept = np.abs(weights) >= SMALLEST_WEIGHT
    return names, {
        "keyword_parts": parts.astype(bool),
        "keyword_starts": np.concatenate([[0], kept.sum(axis=1).cumsum()]).astype(np.int32),
        "keyword_columns": np.nonzero(kept)[1].astype(np.int16),
        "keyword_weights": weights[kept].astype(np.float16),
    }
