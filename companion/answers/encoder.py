"""Runs the sentence encoder, a small BERT with rounded weights, in NumPy."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Arrays = Mapping[str, NDArray[Any]]

HEADS = 12
#: Word pieces, or about 45 words. Each costs over half a millisecond, and few questions have half as many.
MOST_PIECES = 52
#: Word pieces. A word with more is gibberish, which mustn't crowd out the rest.
_MOST_IN_WORD = 6
#: There memory is short, so a layer's weights are expanded as it runs. And with no BLAS, einsum is six times as fast.
_IN_A_BROWSER = sys.platform == "emscripten"


class Vocabulary:
    """Splits words into the encoder's word pieces."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._ids = {piece: index for index, piece in enumerate(pieces)}

    def __contains__(self, word: object) -> bool:
        return word in self._ids

    def encode(self, words: Sequence[str]) -> tuple[list[int], dict[int, int]]:
        """The pieces, and where each word starts among them. A story that is too long loses its middle."""
        split = {
            index: [piece for part in word.split() for piece in self._pieces(part)[:_MOST_IN_WORD]]
            for index, word in enumerate(words)
        }
        while sum(map(len, split.values())) > MOST_PIECES - 2:
            del split[list(split)[len(split) // 3]]
        ids, starts = [self._ids["[CLS]"]], {}
        for index, pieces in split.items():
            starts[index] = len(ids)
            ids += pieces
        return [*ids, self._ids["[SEP]"]], starts

    def _pieces(self, word: str) -> list[int]:
        ids, prefix = [], ""
        while word:
            # No piece is longer than 20 letters.
            size = next((n for n in range(min(len(word), 20), 0, -1) if prefix + word[:n] in self._ids), None)
            if size is None:
                return [self._ids["[UNK]"]]
            ids.append(self._ids[prefix + word[:size]])
            word, prefix = word[size:], "##"
        return ids


class Encoder:
    """`words` holds the piece embeddings and `weights` the rest, under the names that BERT gives them."""

    def __init__(self, words: Arrays, weights: Arrays) -> None:
        self._embeddings, self._scales = words["embeddings"], words["scales"]
        self._layers = sum(name.endswith("attention.self.query.bias") for name in weights)
        self._rounded = weights
        self._weights: dict[str, Floats] = {
            name: self._expanded(name)
            for name, array in weights.items()
            if name.startswith(("embeddings.", "encoder.")) and not name.endswith(".scales")
            if not (_IN_A_BROWSER and name.startswith("encoder.") and array.dtype == np.int8)
        }

    def _expanded(self, name: str) -> Floats:
        array = self._rounded[name]
        if array.dtype != np.int8:
            return array
        # BLAS is quickest with the matrix laid out by columns, and einsum by rows.
        return np.asarray(array * self._rounded[name + ".scales"], order="C" if _IN_A_BROWSER else "F")

    def states(self, ids: list[int]) -> Floats:
        """One vector for each piece, in its context."""
        states = self._embeddings[ids] * self._scales[ids] + self._weights["embeddings.positions"][: len(ids)]
        states = self._normalise(states, "embeddings")
        for layer in range(self._layers):
            name = f"encoder.layer.{layer}"
            attended = self._linear(self._attend(states, f"{name}.attention.self"), f"{name}.attention.output.dense")
            states = self._normalise(states + attended, f"{name}.attention.output")
            inner = _gelu(self._linear(states, f"{name}.intermediate.dense"))
            states = self._normalise(states + self._linear(inner, f"{name}.output.dense"), f"{name}.output")
        return np.asarray(states, np.float32)

    def _attend(self, states: Floats, name: str) -> Floats:
        query, key, value = (
            self._linear(states, f"{name}.{part}").reshape(len(states), HEADS, -1).transpose(1, 0, 2)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.transpose(0, 2, 1) * query.shape[-1] ** -0.5)
        return (attention @ value).transpose(1, 0, 2).reshape(states.shape)

    def _linear(self, states: Floats, name: str) -> Floats:
        if _IN_A_BROWSER:
            product: Floats = np.einsum("ij,kj->ik", states, self._expanded(f"{name}.weight"))
        else:
            product = states @ self._weights[f"{name}.weight"].T
        return product + self._weights[f"{name}.bias"]

    def _normalise(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled: Floats = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-12)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True), np.float32)


def _gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978846 * x * (1 + 0.044715 * x * x))), np.float32)
