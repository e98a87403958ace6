"""Fine-tunes the network in rounds, each dwelling on the phrasings that the last got wrong."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy, nll_loss

from companion.answers.encoder import Vocabulary
from companion.answers.labels import SlotRole
from companion.answers.training.bank import Phrasing
from companion.answers.training.network import ReaderNetwork
from companion.answers.training.questions import Asker

BATCH = 32
#: Questions between looks at which phrasings are still hard: a little more than one for each.
ROUND = 150 * BATCH
ENCODER_RATE = 1e-4
HEAD_RATE = 1.5e-3
HEAD_PASSES = 6
#: The share of the steps over which the rates rise, before they fall to nothing.
WARM_UP = 0.04
#: Keeps the reader from being certain of everything, so that its doubt means something.
SMOOTHING = 0.03
#: A phrasing is drawn in proportion to this plus its recent error, so a mastered one is still revisited.
REVISION = 0.15
#: A line about the position has many more wordings in it than one about the sheet, so it is drawn that much more.
TABLE_BOOST = 2.0
#: What PyTorch's loss takes as "no role to learn here".
NO_ROLE = -100


@dataclass(frozen=True)
class _Batch:
    #: Each question's phrasing, by its place in the bank.
    sources: list[int]
    ids: torch.Tensor
    targets: torch.Tensor
    roles: torch.Tensor


class Tuner:
    def __init__(self, network: ReaderNetwork, bank: Sequence[Phrasing], asker: Asker, vocabulary: Vocabulary) -> None:
        self._network, self._bank, self._asker, self._vocabulary = network, bank, asker, vocabulary
        self._label_index = {label: index for index, label in enumerate(network.labels)}
        self._errors = np.full(len(bank), 0.3)

    def fit_heads(self) -> None:
        """With the encoder held still, so that new labels don't wreck what it knows while they find their place."""
        network = self._network
        with torch.no_grad():
            encoded = [(batch, network.encode(batch.ids)) for batch in self._draw_round()]
        optimiser = torch.optim.Adam([*network.scores.parameters(), *network.roles.parameters()], 2 * HEAD_RATE)
        for done in range(HEAD_PASSES):
            for batch, states in random.sample(encoded, len(encoded)):
                optimiser.zero_grad()
                torch.autograd.backward(self._loss(batch, states))
                optimiser.step()
            if done == 0:
                unseen = self._errors.copy()
        self._errors = unseen

    def train(self, rounds: int, after_each: Callable[[], object]) -> None:
        network, steps = self._network, rounds * ROUND // BATCH
        heads = [*network.scores.parameters(), *network.roles.parameters()]
        groups = [{"params": network.bert.encoder.parameters(), "lr": ENCODER_RATE}, {"params": heads, "lr": HEAD_RATE}]
        optimiser = torch.optim.AdamW(groups, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
        )
        network.train()
        for done in range(1, rounds + 1):
            for batch in self._draw_round():
                optimiser.zero_grad()
                torch.autograd.backward(self._loss(batch, network.encode(batch.ids)))
                torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
                optimiser.step()
                schedule.step()
            print(f"round {done} of {rounds}: error {self._errors.mean():.3f}, {time.process_time():.0f} s", flush=True)
            after_each()

    def _loss(self, batch: _Batch, states: tuple[torch.Tensor, torch.Tensor]) -> torch.Tensor:
        scores, role_scores = self._network.heads(*states)
        chances = scores.softmax(1)
        miscast = ((role_scores.argmax(2) != batch.roles) & (batch.roles != NO_ROLE)).any(1)
        errors = torch.maximum(1 - chances[range(len(chances)), batch.targets], miscast.float()).detach().numpy()
        self._errors[batch.sources] = (self._errors[batch.sources] + errors) / 2
        loss = cross_entropy(scores, batch.targets, label_smoothing=SMOOTHING)
        # A wrong family or stance misleads, while a neighbouring intent mostly gives the same verdict.
        for members in (self._network.families, self._network.stances):
            loss = loss + 0.5 * nll_loss((chances @ members + 1e-9).log(), members[batch.targets].argmax(1))
        if (batch.roles != NO_ROLE).any():
            # Most words have no role, and would drown out those that have one.
            weights = torch.tensor([0.2 if role is SlotRole.NOTHING else 1.0 for role in SlotRole])
            loss = loss + 0.7 * cross_entropy(role_scores.flatten(0, 1), batch.roles.flatten(), weights)
        return loss

    def _draw_round(self) -> list[_Batch]:
        """Questions of about one length go together, so that little time is spent on padding."""
        shares = np.cumsum(
            np.array([line.weight * (1 + TABLE_BOOST * line.about_the_table) for line in self._bank])
            * (REVISION + self._errors)
        )
        sources = np.searchsorted(shares, (np.arange(ROUND) + random.random()) * shares[-1] / ROUND)
        rows = sorted((self._row(int(source)) for source in sources), key=lambda row: len(row[1]) + 2 * random.random())
        batches = []
        for start in range(0, ROUND, BATCH):
            lines, ids, targets, roles = zip(*rows[start : start + BATCH], strict=True)
            batches.append(_Batch(list(lines), _padded(ids, 0), torch.tensor(targets), _padded(roles, NO_ROLE)))
        random.shuffle(batches)
        return batches

    def _row(self, source: int) -> tuple[int, list[int], int, list[int]]:
        example = self._asker.ask(self._bank[source])
        ids, starts = self._vocabulary.encode(example.words)
        roles = [NO_ROLE] * len(ids)
        for word, role in example.roles.items():
            if word in starts:
                roles[starts[word]] = list(SlotRole).index(role)
        label = self._label_index.get((example.intent, example.stance))
        # A rare frame can turn a question to a stance that the intent has no label for.
        return self._row(source) if label is None else (source, ids, label, roles)


def _padded(rows: Sequence[list[int]], padding: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [padding] * (width - len(row)) for row in rows])
