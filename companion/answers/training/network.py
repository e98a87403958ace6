"""The reader as PyTorch trains it, and its export to the arrays that NumPy runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel

from companion.answers.claims import Stance, claims
from companion.answers.encoder import MOST_PIECES, Arrays
from companion.answers.quantities import Role
from companion.answers.reader import lines_of

PRETRAINED = "sentence-transformers/all-MiniLM-L12-v2"
#: The lowest layers know words, not this game. Leaving them alone saves a fifth of the time.
FIXED_LAYERS = 4
#: Steps on each side of zero: five and six bits. Zipped, they take a third less than eight bits and score the same.
WORD_LEVELS = 15
WEIGHT_LEVELS = 31

Label = tuple[str, Stance]


class Network(torch.nn.Module):
    """A label's score sums parts for its topic, claim, stance and itself, so rare labels borrow from common ones."""

    def __init__(self, labels: Sequence[Label], kept_pieces: Sequence[int]) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            PRETRAINED, add_pooling_layer=False, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.05
        )
        pieces = self.bert.embeddings.word_embeddings.weight[list(kept_pieces)]
        self.bert.embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(pieces)
        # Words that the phrasings lack keep their place beside those they have only if no word moves.
        self.bert.embeddings.requires_grad_(False)
        self.bert.encoder.layer[:FIXED_LAYERS].requires_grad_(False)
        self.labels = labels
        self.topics = _membership([claims()[claim].topic for claim, _ in labels])
        self.claims = _membership([claim for claim, _ in labels])
        self.stances = _membership([stance for _, stance in labels])
        self.parts = torch.cat([self.claims, self.topics, self.stances, torch.eye(len(labels))], dim=1)
        self.scores = torch.nn.Linear(pieces.shape[1], self.parts.shape[1])
        torch.nn.init.zeros_(self.scores.weight)
        torch.nn.init.zeros_(self.scores.bias)
        self.roles = torch.nn.Linear(pieces.shape[1], len(Role))

    def encode(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each question's mean state, and each piece's state. Piece 0 is padding."""
        mask = ids > 0
        with torch.autocast("cpu", torch.bfloat16):
            states = self.bert(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True), states

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        means, states = self.encode(ids)
        return self.scores(means) @ self.parts.T, self.roles(states)

    def resume(self, arrays: Arrays) -> None:
        """Takes over an earlier reader's weights. A new label starts as the mean of those most like it."""
        for name, tensor in self.bert.named_parameters():
            if name in arrays:
                tensor.data.copy_(torch.from_numpy(arrays[name] * arrays.get(name + ".scales", np.float32(1))))
        known = len(arrays["role_biases"])
        self.roles.weight.data[:known] = torch.from_numpy(arrays["role_weights"])
        self.roles.bias.data[:known] = torch.from_numpy(arrays["role_biases"])
        earlier = [line.split() for line in lines_of(arrays["labels"])]
        for row, (claim, stance) in enumerate(self.labels, len(self.scores.bias) - len(self.labels)):
            kin = [
                (
                    other == claim and way == stance,
                    other == claim,
                    claims()[other].topic == claims()[claim].topic,
                    way == stance,
                )
                if other in claims()
                else ()
                for other, way in earlier
            ]
            nearest = np.array([closeness == max(kin) for closeness in kin])
            self.scores.weight.data[row] = torch.from_numpy(arrays["label_weights"][nearest].mean(axis=0))
            self.scores.bias.data[row] = float(arrays["label_biases"][nearest].mean())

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
