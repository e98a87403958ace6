"""Trains the network that finds cards: python -m vision.training.cards FOLDER"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.cards import KINDS, STRIDE
from vision.training.examples import CROP, read_shards
from vision.training.fitting import arguments, block, centred, fit, recoloured

BATCH = 16


class CardNetwork(nn.Module):
    """For every fourth pixel: whether a card's centre is there, the way to it, and the card's kind."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(block(3, 16, 2), block(16, 32, 2))
        self.middle = nn.Sequential(block(32, 48, 2), block(48, 48))
        self.coarse = nn.Sequential(block(48, 64, 2), block(64, 64), block(64, 48))
        self.middle_out = block(48, 32)
        self.head = nn.Sequential(block(32, 32), nn.Conv2d(32, 3 + KINDS, 1))

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(centred(picture))
        middle = self.middle(fine)
        middle = self.middle_out(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(middle, scale_factor=2))


def _loss(maps: Tensor, centres: Tensor, kinds: Tensor, covered: Tensor) -> Tensor:
    maps, centres = maps.flatten(2).transpose(1, 2), centres.flatten(1, 2) / STRIDE
    axis = torch.arange(CROP // STRIDE).float()
    cells = torch.cartesian_prod(axis, axis).flip(1)
    distance, nearest = torch.cdist(cells.expand(len(maps), -1, -1), centres).min(2)
    spacing = torch.cdist(centres, centres).topk(2, largest=False).values[..., 1]
    spread, slack = (spacing * 0.17).clamp(0.45, 1.4), (centres - centres.round()).square().sum(2)
    spread, slack, kinds, covered = (part.flatten(1).gather(1, nearest) for part in (spread, slack, kinds, covered))
    heat = torch.exp(-(distance.square() - slack).clamp(min=0) / (2 * spread.square())) * (covered < 0.7)
    clear = (covered < 0.35) | (covered > 0.7)
    score = functional.binary_cross_entropy_with_logits(maps[..., 0], heat, clear.float())
    way = centres.gather(1, nearest[..., None].expand(-1, -1, 2)) - cells
    offset = functional.smooth_l1_loss(maps[..., 1:3], way, reduction="none", beta=0.1).sum(2) / (spread + 0.5)
    kind = functional.cross_entropy(maps[..., 3:].transpose(1, 2), kinds, reduction="none")
    return 6 * score + ((1.5 * offset + 0.5 * kind) * heat).sum() / heat.sum().clamp(min=1)


def main() -> None:
    options = arguments(__doc__, "cards", steps=14000)
    crops, centres, kinds, covered = read_shards(options.folder, "crops", "centres", "kinds", "covered")
    torch.manual_seed(0)
    model = CardNetwork()

    def loss(rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(len(crops), size=BATCH)
        pictures, points = crops[chosen], centres[chosen]
        if rng.random() < 0.5:
            pictures, points = pictures[:, ::-1], points * (1, -1) + (0, CROP - 1)
        if rng.random() < 0.5:
            pictures, points = pictures.transpose(0, 2, 1, 3), points[..., ::-1]
        with torch.autocast("cpu", torch.bfloat16, enabled=options.bfloat16):
            maps = model(recoloured(rng, list(np.ascontiguousarray(pictures))))
        truth = points.astype(np.float32), kinds[chosen], covered[chosen]
        return _loss(maps.float(), *map(torch.from_numpy, truth))

    fit(model, loss, {"picture": torch.zeros(1, 3, CROP, CROP)}, {2: "height", 3: "width"}, options)


if __name__ == "__main__":
    main()
