"""What the training of all the networks shares."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from assets import FOLDER
from calibration.pose import Pixels


def block(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


def centred(pixels: Tensor) -> Tensor:
    return (pixels - 128) / 64


def recoloured(rng: np.random.Generator, pictures: Sequence[Pixels]) -> Tensor:
    """A batch of pictures, each with its own small error of colour, contrast and exposure."""
    count = len(pictures)
    vividness = rng.uniform(0.7, 1.25, (count, 1, 1))
    mixing = np.eye(3) * vividness + (1 - vividness) / 3 + rng.normal(0, 0.009, (count, 3, 3))
    mixing *= rng.uniform(0.8, 1.2, (count, 1, 1))
    lift = 180 * (1 - mixing.sum(axis=2)) + rng.normal(0, 8, (count, 1)) + rng.normal(0, 1.8, (count, 3))
    batch = np.array([cv2.transform(*pair) for pair in zip(pictures, np.dstack([mixing, lift]), strict=True)])
    return torch.from_numpy(batch).float().permute(0, 3, 1, 2)


def arguments(description: str | None, name: str, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="where vision.training.examples wrote its shards")
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a processor that supports it")
    parser.add_argument("--resume", type=Path, metavar="ONNX", help="start from this network, not from scratch")
    parser.add_argument("--output", type=Path, metavar="ONNX", default=FOLDER / "models" / f"{name}.onnx")
    return parser.parse_args()


def _resume(model: nn.Module, path: Path, run: Callable[[], object]) -> None:
    """Takes an exported network's weights. Export folds each normalisation into its convolution, so one `run` on
    examples measures what it takes to part them again without changing what the network computes."""
    graph = onnx.load(path).graph
    stored = {tensor.name: torch.tensor(to_array(tensor)) for tensor in graph.initializer}
    layers = ([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm"))
    folded: list[Tensor] = []

    def load(layer: nn.Module, _: object) -> None:
        weight, bias = next(layers)
        if layer.bias is None:
            norms = weight.flatten(1).norm(dim=1).clamp(min=1e-6)
            folded[:] = norms, bias
            weight = weight / norms.view(-1, 1, 1, 1)
        else:
            layer.bias.copy_(bias)
        layer.weight.copy_(weight)

    def unfold(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        (norms, bias), (variance, mean) = folded, torch.var_mean(inputs[0].float(), (0, 2, 3))
        layer.weight.copy_(norms * (variance + layer.eps).sqrt())
        layer.bias.copy_(bias + norms * mean)

    hooks = {nn.Conv2d: load, nn.Linear: load, nn.BatchNorm2d: unfold}
    handles = [part.register_forward_pre_hook(hooks[type(part)]) for part in model.modules() if type(part) in hooks]
    with torch.no_grad():
        run()
    for handle in handles:
        handle.remove()


def fit(
    model: nn.Module,
    loss: Callable[[np.random.Generator], Tensor],
    example: dict[str, Tensor],
    axes: dict[int, str],
    options: argparse.Namespace,
) -> None:
    """Trains a model and writes it as ONNX. `axes` names the input axes that may vary."""
    torch.set_num_threads(1)
    rng, losses = np.random.default_rng(options.steps), []
    if options.resume:
        _resume(model, options.resume, lambda: loss(rng))
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, options.rate, total_steps=options.steps, pct_start=0.08)
    for step in range(1, options.steps + 1):
        value = loss(rng)
        optimiser.zero_grad()
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(value.item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}", flush=True)
    torch.onnx.export(
        model.eval().to(memory_format=torch.contiguous_format),
        tuple(example.values()),
        options.output,
        input_names=list(example),
        dynamic_axes=dict.fromkeys(example, axes),
        opset_version=13,
        dynamo=False,
    )
