"""Trains the network that reads spaces: python -m vision.training.chips FOLDER"""

import argparse
from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.patches import CODES, PATCH
from vision.reading import CHIP_STATES, DISC_STATES, OTHER, STATES
from vision.training.examples import read_shards
from vision.training.fitting import arguments, block, centred, fit, recoloured

BATCH = 128
_NEAR = 0.03  # share of a space's surroundings under a hand from which it must count as handled


class ChipNetwork(nn.Module):
    """For a space's patch and the card printed there: its state, and whether a hand is at it."""

    def __init__(self, states: str) -> None:
        super().__init__()
        layers = block(3, 16, 2), block(16, 32, 2), block(32, 32), block(32, 64, 2), block(64, 64), block(64, 64, 2)
        self.look = nn.Sequential(*layers, nn.Flatten(), nn.Linear(64 * (PATCH // 16) ** 2, 128))
        self.card = nn.Linear(len(CODES), 128)
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, len(states) + 1))

    def forward(self, patches: Tensor, cards: Tensor) -> Tensor:
        return self.head(self.look(centred(patches)) + self.card(cards))


def space_losses(logits: Tensor, credit: Tensor, handled: Tensor) -> Tensor:
    states = logits[:, :-1]
    state = states.logsumexp(1) - (states + credit.log().clamp(min=-1e4)).logsumexp(1)
    clear = ((handled == 0) | (handled > _NEAR)).float()
    hand = functional.binary_cross_entropy_with_logits(logits[:, -1], (handled > 0).float(), clear, reduction="none")
    # Calling a space open that can't be seen loses a chip in silence, so it costs extra.
    blind = (credit[:, :-1].amax(1) == 0) & (handled == 0)
    rash = (states.logsumexp(1) - states[:, 1:].logsumexp(1)) * blind
    return state + rash + 0.4 * hand


def _losses(logits: Tensor, credit: Tensor, handled: Tensor) -> Tensor:
    """On a disc of no side, any side's chip is a right answer."""
    as_chip = credit[:, [STATES.index(OTHER)]] * torch.tensor([state in DISC_STATES for state in CHIP_STATES])
    return space_losses(logits, credit[:, [STATES.index(state) for state in CHIP_STATES]] + as_chip, handled)


def train(states: str, judge: Callable[[Tensor, Tensor, Tensor], Tensor], options: argparse.Namespace) -> None:
    """`judge` gives each space's loss from its logits, the credit for each of STATES, and its share under a hand."""
    patches, codes, credit, handled = read_shards(options.folder, "patches", "codes", "credit", "handled")
    torch.manual_seed(0)
    model = ChipNetwork(states)
    # Until it has been tried, a plainly open space is taken to be easier than any other.
    last_loss = np.where((credit[:, 1:].max(axis=1) == 0) & (handled == 0), 0.025, 0.1).astype(np.float32)

    def loss(rng: np.random.Generator) -> Tensor:
        # Most spaces are easy, so those that were last misjudged are drawn more often.
        drawn = rng.integers(len(patches), size=BATCH * 24)
        odds = 0.01 + np.minimum(last_loss[drawn], 0.09).astype(np.float64)
        chosen = rng.choice(drawn, BATCH, replace=False, p=odds / odds.sum())
        pictures = [
            patches[index] if axis > 1 else np.asarray(cv2.flip(patches[index], int(axis)), np.uint8)
            for index, axis in zip(chosen, rng.integers(-1, 3, BATCH), strict=True)
        ]
        with torch.autocast("cpu", torch.bfloat16, enabled=options.bfloat16):
            logits = model(recoloured(rng, pictures), torch.eye(len(CODES))[codes[chosen]])
        losses = judge(logits.float(), torch.from_numpy(credit[chosen]), torch.from_numpy(handled[chosen]))
        last_loss[chosen] = losses.detach().numpy()
        return losses.mean()

    example = {"patches": torch.zeros(2, 3, PATCH, PATCH), "cards": torch.zeros(2, len(CODES))}
    fit(model, loss, example, {0: "spaces"}, options)


if __name__ == "__main__":
    train(CHIP_STATES, _losses, arguments(__doc__, "chips", steps=24000))
