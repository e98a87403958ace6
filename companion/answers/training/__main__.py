"""Fine-tunes the pretrained encoder on the phrasings, and writes the reader's two files."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, nll_loss, normalize
from transformers import AutoTokenizer

from companion.answers.encoder import Vocabulary
from companion.answers.quantities import Role
from companion.answers.reader import READER_FILE, WORDS_FILE
from companion.answers.rules import RULES_FOLDER
from companion.answers.spelling import Speller
from companion.answers.training.bank import Phrasing, phrasings
from companion.answers.training.network import PRETRAINED, Label, Network
from companion.answers.training.questions import Asker, Example

BATCH = 32
ENCODER_RATE = 2e-4
HEAD_RATE = 2e-3
#: The share of the steps over which the rates rise, before they fall to nothing.
WARM_UP = 0.06
#: Keeps the reader from being certain of everything, so that its doubt means something.
SMOOTHING = 0.03
#: What PyTorch's loss takes as "no role to learn here".
NO_ROLE = -100

Batch = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=80_000, help="how many to draw from the phrasings")
    parser.add_argument("--out", type=Path, default=RULES_FOLDER)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random.seed(0)

    by_piece = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    pieces = [piece for piece in sorted(by_piece, key=by_piece.get) if piece.isascii() and "[unused" not in piece]
    vocabulary, bank = Vocabulary(pieces), list(phrasings())
    lexicon = _lexicon(bank)
    examples = _draw(bank, options.questions, Asker(1, Speller(lexicon, vocabulary).mend))
    labels = sorted({(example.claim, example.stance) for example in examples})
    network = Network(labels, [by_piece[piece] for piece in pieces])
    batches = _batches(examples, labels, vocabulary)
    _start_from_centres(network, batches[:80])
    _train(network, batches)

    texts = {"lexicon": _text(lexicon), "labels": _text(f"{claim} {stance}" for claim, stance in labels)}
    options.out.mkdir(exist_ok=True)
    np.savez(options.out / WORDS_FILE, allow_pickle=False, pieces=_text(pieces), **network.word_arrays())
    np.savez(options.out / READER_FILE, allow_pickle=False, **texts, **network.reader_arrays())


def _lexicon(bank: Sequence[Phrasing]) -> list[str]:
    """The words of the phrasings, commonest first."""
    asker = Asker(0, typos=False)
    counts = Counter(word for phrasing in bank for _ in range(10) for word in asker.ask(phrasing).words)
    return [word for word, _ in counts.most_common() if word.isalpha()]


def _draw(bank: Sequence[Phrasing], count: int, asker: Asker) -> list[Example]:
    """Each phrasing gets its share, and a line with choices or numbers in it a larger one."""
    weights = [line.kind.weight * (1 + 0.12 * min(line.text.count("/") + 3 * line.text.count("{"), 8)) for line in bank]
    scale = count / sum(weights)
    shares = [int(weight * scale + random.random()) for weight in weights]
    return [asker.ask(line) for line, share in zip(bank, shares, strict=True) for _ in range(share)]


def _batches(examples: list[Example], labels: list[Label], vocabulary: Vocabulary) -> list[Batch]:
    """Questions of about one length go together, so that little time is spent on padding."""
    rows, index_of = [], {label: index for index, label in enumerate(labels)}
    for example in examples:
        ids, starts = vocabulary.encode(example.words)
        roles = [NO_ROLE] * len(ids)
        for word, role in example.roles.items():
            roles[starts[word]] = list(Role).index(role)
        rows.append((ids, index_of[example.claim, example.stance], roles))
    rows.sort(key=lambda row: len(row[0]) + 3 * random.random())
    batches = []
    for start in range(0, len(rows), BATCH):
        all_ids, targets, all_roles = zip(*rows[start : start + BATCH], strict=True)
        batches.append((_padded(all_ids, 0), torch.tensor(targets), _padded(all_roles, NO_ROLE)))
    random.shuffle(batches)
    return batches


def _padded(rows: Sequence[list[int]], padding: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [padding] * (width - len(row)) for row in rows])


def _start_from_centres(network: Network, batches: Sequence[Batch]) -> None:
    """Points each claim's weights at its questions, so that training starts from what the encoder already knows."""
    with torch.no_grad():
        means = torch.cat([network.encode(ids)[0] for ids, _, _ in batches])
        members = network.claims[torch.cat([targets for _, targets, _ in batches])]
        centres = 2 * normalize(members.T @ (means - means.mean(0)))
        network.scores.weight[: len(centres)] = centres
        network.scores.bias[: len(centres)] = -centres @ means.mean(0)


def _train(network: Network, batches: Sequence[Batch]) -> None:
    heads = [*network.scores.parameters(), *network.roles.parameters()]
    groups = [{"params": network.bert.encoder.parameters(), "lr": ENCODER_RATE}, {"params": heads, "lr": HEAD_RATE}]
    optimiser, steps = torch.optim.AdamW(groups, fused=True), len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda at: min((at + 1) / (WARM_UP * steps), 1 - at / steps)
    )
    network.train()
    losses = []
    for step, (ids, targets, roles) in enumerate(batches, 1):
        scores, role_scores = network(ids)
        loss = cross_entropy(scores, targets, label_smoothing=SMOOTHING)
        # A wrong topic or stance misleads, while a neighbouring claim mostly gives the same verdict.
        for members in (network.topics, network.stances):
            loss = loss + 0.5 * nll_loss((scores.softmax(1) @ members + 1e-9).log(), members[targets].argmax(1))
        if (roles != NO_ROLE).any():
            loss = loss + 0.5 * cross_entropy(role_scores.flatten(0, 1), roles.flatten())
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0 or step == steps:
            print(f"step {step} of {steps}: loss {np.mean(losses[-100:]):.3f}, {time.process_time():.0f} s", flush=True)


def _text(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


if __name__ == "__main__":
    main()
