"""Trains the network that knows a disc of no side: python -m vision.training.discs FOLDER"""

import torch
from torch import Tensor

from vision.reading import OTHER, STATES
from vision.training.chips import space_losses, train
from vision.training.fitting import arguments

_MARGIN = 2.5  # log odds by which an open or doubtful space must be told from a disc of no side


def _losses(logits: Tensor, credit: Tensor, handled: Tensor) -> Tensor:
    # Discs of no side are far rarer than in the examples, and a court card or a washed-out chip is much like a coin.
    other = STATES.index(OTHER)
    lookalike = (credit[:, other] == 0) & (credit[:, 0] + credit[:, -1] > 0)
    return space_losses(logits + _MARGIN * lookalike[:, None] * torch.eye(logits.shape[1])[other], credit, handled)


if __name__ == "__main__":
    train(STATES, _losses, arguments(__doc__, "discs", steps=12000))
