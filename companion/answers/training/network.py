"""The reader as PyTorch trains it, and its export to the arrays that NumPy runs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel

from companion.answers.encoder import MOST_PIECES, Arrays
from companion.answers.labels import SlotRole, Stance
from companion.answers.model import lines_of

PRETRAINED = "sentence-transformers/all-MiniLM-L12-v2"
#: The lowest layers know words, not this game. Leaving them alone saves a fifth of the time.
FIXED_LAYERS = 4
#: Steps on each side of zero: five and six bits. Zipped, they take a third less than eight bits and score the same.
WORD_LEVELS = 15
WEIGHT_LEVELS = 31

Label = tuple[str, Stance]


class _Product(torch.autograd.Function):
    """A linear layer by oneDNN, which on an AMD processor is twice as fast as PyTorch's own choice."""

    @staticmethod
    def forward(context: Any, states: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        context.save_for_backward(states, weight)
        return _times(states, weight, bias)

    @staticmethod
    def backward(context: Any, slope: torch.Tensor) -> tuple[torch.Tensor, ...]:
        states, weight = context.saved_tensors
        rows = slope.flatten(0, 1)
        return _times(slope, weight.T), _times(rows.T, states.flatten(0, 1).T), rows.sum(0)


def _times(states: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(states, weight, bias, "none", [], "")


class ReaderNetwork(torch.nn.Module):
    """A label's score sums parts for its family, intent, stance and itself, so rare labels borrow from common ones."""

    def __init__(self, labels: Sequence[Label], families: Mapping[str, str], kept_pieces: Sequence[int]) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            PRETRAINED, add_pooling_layer=False, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
        )
        pieces = self.bert.embeddings.word_embeddings.weight[list(kept_pieces)]
        self.bert.embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(pieces)
        # Words that the phrasings lack keep their place beside those they have only if no word moves.
        self.bert.embeddings.requires_grad_(False)
        self.bert.encoder.layer[:FIXED_LAYERS].requires_grad_(False)
        for layer in self.bert.encoder.modules():
            if isinstance(layer, torch.nn.Linear) and torch.backends.mkldnn.is_available():
                layer.forward = lambda states, it=layer: _Product.apply(states, it.weight, it.bias)
        self.labels = labels
        self.families = _membership([families[intent] for intent, _ in labels])
        self.intents = _membership([intent for intent, _ in labels])
        self.stances = _membership([stance for _, stance in labels])
        self.parts = torch.cat([self.intents, self.families, self.stances, torch.eye(len(labels))], dim=1)
        self.scores = torch.nn.Linear(pieces.shape[1], self.parts.shape[1])
        torch.nn.init.zeros_(self.scores.weight)
        torch.nn.init.zeros_(self.scores.bias)
        self.roles = torch.nn.Linear(pieces.shape[1], len(SlotRole))

    def encode(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each question's mean state, and each piece's state. Piece 0 is padding."""
        mask = ids > 0
        states = self.bert(input_ids=ids, attention_mask=mask).last_hidden_state
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True), states

    def heads(self, means: torch.Tensor, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The scores of each question's labels, and of each piece's roles."""
        return self.scores(means) @ self.parts.T, self.roles(states)

    def resume(self, arrays: Arrays) -> None:
        """Takes over an earlier reader's weights."""
        for name, tensor in self.bert.named_parameters():
            if name in arrays:
                tensor.data.copy_(torch.from_numpy(arrays[name] * arrays.get(name + ".scales", np.float32(1))))
        known = len(arrays["role_biases"])
        self.roles.weight.data[:known] = torch.from_numpy(arrays["role_weights"])
        self.roles.bias.data[:known] = torch.from_numpy(arrays["role_biases"])
        earlier = {line: row for row, line in enumerate(lines_of(arrays["labels"]))}
        for row, label in enumerate(self.labels, len(self.scores.bias) - len(self.labels)):
            if (old := earlier.get(" ".join(label))) is not None:
                self.scores.weight.data[row] = torch.from_numpy(arrays["label_weights"][old])
                self.scores.bias.data[row] = float(arrays["label_biases"][old])

    def word_arrays(self) -> dict[str, NDArray[Any]]:
        embeddings, scales = _quantise(self.bert.embeddings.word_embeddings.weight, WORD_LEVELS)
        return {"embeddings": embeddings, "scales": scales}

    def reader_arrays(self) -> dict[str, NDArray[Any]]:
        embeddings = self.bert.embeddings
        positions = embeddings.position_embeddings.weight[:MOST_PIECES] + embeddings.token_type_embeddings.weight[0]
        exact = {
            "embeddings.positions": positions,
            "label_weights": self.parts @ self.scores.weight,
            "label_biases": self.parts @ self.scores.bias,
            "role_weights": self.roles.weight,
            "role_biases": self.roles.bias,
        }
        arrays = {name: tensor.detach().numpy() for name, tensor in exact.items()}
        for name, tensor in self.bert.named_parameters():
            if tensor.ndim == 1:
                arrays[name] = tensor.detach().numpy()
            elif name.startswith("encoder."):
                arrays[name], arrays[name + ".scales"] = _quantise(tensor, WEIGHT_LEVELS)
        return arrays


def _membership(groups: Sequence[str]) -> torch.Tensor:
    """A row for each label and a column for each group, with 1 where the label is in the group."""
    return torch.tensor([[float(group == column) for column in dict.fromkeys(groups)] for group in groups])


def _quantise(matrix: torch.Tensor, levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers from -`levels` to `levels`, with a scale for each row."""
    weights = matrix.detach().numpy()
    scales = np.abs(weights).max(axis=1, keepdims=True) / levels
    return np.round(weights / scales).astype(np.int8), scales
