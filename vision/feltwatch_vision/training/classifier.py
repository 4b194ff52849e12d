"""Trains and exports the networks that are not YOLOs: the reader, the body and surround networks, and the chips'."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer

from feltwatch_engine.cards import RANKS
from feltwatch_vision.detection.crops import BODY_SIZE, CROP_HEIGHT, CROP_WIDTH, SURROUND_SIZE
from feltwatch_vision.letters import LETTERS
from feltwatch_vision.training.samples import BLACK_CARD, NOT_AN_INDEX, Batch

_AFTER_THE_RANK = (4, 1, 4)  # how many outputs for the suit, presence and the corrections to the keypoints
_SURROUND_OUTPUTS = (1, 2, 2)  # how many for presence, the stretch and its errors
_BATCH = 96  # crops a step
_SAVE_EVERY = 500  # steps between checkpoints: a minute or two


def block(before: int, after: int, stride: int | tuple[int, int] = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(before, after, kernel, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True))


def _card_loss(outputs: Tensor, batch: Batch) -> tuple[Tensor, str]:
    """The loss of a network that names cards. The outputs are rank, suit, presence and a keypoint correction."""
    sizes = [outputs.shape[1] - sum(_AFTER_THE_RANK), *_AFTER_THE_RANK]
    ranks, suits, presence, corrections = torch.split(outputs, sizes, dim=1)
    real = torch.from_numpy(batch.cards != NOT_AN_INDEX)
    cards = torch.from_numpy(batch.cards)[real]
    loss = (
        functional.cross_entropy(ranks[real], cards // 4, label_smoothing=0.005)
        + 1.5 * functional.cross_entropy(suits[real], cards % 4, label_smoothing=0.005)
        + functional.binary_cross_entropy_with_logits(presence[:, 0], real.float())
        + 4 * functional.smooth_l1_loss(corrections[real], torch.from_numpy(batch.measures)[real], beta=0.05)
    )
    right = (ranks[real].argmax(1) * 4 + suits[real].argmax(1) == cards).float().mean()
    return loss, f"{right:.2%} of held-out cards right"


def _surround_loss(outputs: Tensor, batch: Batch) -> tuple[Tensor, str]:
    """The surround network's loss. The outputs are a card's presence, a stretch, and the log of its expected errors."""
    presence, stretches, log_errors = torch.split(outputs, list(_SURROUND_OUTPUTS), dim=1)
    real = torch.from_numpy(batch.cards != NOT_AN_INDEX)
    errors = (stretches[real] - torch.from_numpy(batch.measures)[real]).abs()
    ordinary = torch.from_numpy(batch.cards != BLACK_CARD)
    loss = (
        functional.binary_cross_entropy_with_logits(presence[ordinary, 0], real[ordinary].float())
        + 5 * errors.mean()
        + 0.1 * (errors.detach() * (-log_errors[real]).exp() + log_errors[real]).mean()
    )
    right = ((presence[:, 0] > 0) == real)[ordinary].float().mean()
    return loss, f"{right:.2%} of held-out surrounds right, stretch off by {errors.mean():.3f}"


@dataclass(frozen=True)
class Shape:
    """One network's name, input size, layer widths and outputs."""

    name: str
    size: tuple[int, int]
    widths: tuple[int, ...]
    outputs: tuple[int, ...] = (len(RANKS), *_AFTER_THE_RANK)
    loss_of: Callable[[Tensor, Batch], tuple[Tensor, str]] = _card_loss  # the loss, and a line for the log
    takes_any_size: bool = False

    def network(self) -> nn.Module:
        a, b, c, d, e, f = self.widths
        cells = (self.size[0] // 8) * (self.size[1] // 8)
        return nn.Sequential(
            block(3, a, 2, 4), block(a, b),
            block(b, c, 2), block(c, d),
            block(d, e, 2), block(e, f),
            nn.Flatten(), nn.Linear(f * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(True),
            nn.Linear(128, sum(self.outputs)),
        )  # fmt: skip


TAUGHT_READER = Shape("reader", (CROP_WIDTH, CROP_HEIGHT), (24, 32, 48, 64, 96, 96))  # it gives ranks, not letters
READER = replace(TAUGHT_READER, outputs=(len(LETTERS), *_AFTER_THE_RANK))
BODY = Shape("body", BODY_SIZE, (16, 16, 32, 32, 48, 24))
SURROUND = Shape("surround", SURROUND_SIZE, (16, 24, 32, 48, 64, 48), _SURROUND_OUTPUTS, _surround_loss)


class Batches(Protocol):
    """Anything that gives batches of labelled crops."""

    def batch(self, rng: Generator, size: int) -> Batch: ...


def _evaluate(shape: Shape, network: nn.Module, batch: Batch) -> tuple[Tensor, str]:
    with mixed_precision():
        outputs = network(torch.from_numpy(batch.crops).contiguous(memory_format=torch.channels_last))
    return shape.loss_of(outputs.float(), batch)


def mixed_precision() -> torch.autocast:
    """Uses bfloat16 on a processor that has it, which about halves the time."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def _learning_rate(progress: float) -> float:
    """A warm-up, a plateau and a fall."""
    return 0.002 * min(progress / 0.01 + 0.01, 1, (1 - progress) / 0.7 + 0.003)


def _start(shape: Shape, threads: int, weights: Path | None) -> tuple[nn.Module, Optimizer]:
    """The `weights` may have more letters than the shape, or fewer. Those that both have are kept."""
    torch.set_num_threads(threads)
    network = shape.network().to(memory_format=torch.channels_last)
    if weights:
        saved, own = torch.load(weights), network.state_dict()
        for name in (name for name in own if own[name].shape != saved[name].shape):  # the last layer's
            shared, tail = min(len(own[name]), len(saved[name])) - sum(shape.outputs[1:]), -sum(shape.outputs[1:])
            own[name][:shared], own[name][tail:] = saved[name][:shared], saved[name][tail:]
            saved[name] = own[name]
        network.load_state_dict(saved)
    return network, torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)


def _step(shape: Shape, network: nn.Module, optimiser: Optimizer, rate: float, batch: Batch) -> None:
    optimiser.param_groups[0]["lr"] = rate
    loss, _ = _evaluate(shape, network.train(), batch)
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    optimiser.step()


def steps_done(run: Path, shape: Shape) -> int:
    checkpoint = run / f"{shape.name}.pt"
    return int(torch.load(checkpoint)["step"]) if checkpoint.exists() else 0


def train(
    run: Path, shape: Shape, samples: Batches, check: Batches, steps: int, seed: int, threads: int, start: Path | None
) -> None:
    """Trains from the last checkpoint if there is one, or else from the weights to `start` with, if there are any."""
    torch.manual_seed(seed)
    network, optimiser = _start(shape, threads, start)
    checkpoint, first = run / f"{shape.name}.pt", steps_done(run, shape)
    if first:
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    unseen = check.batch(np.random.default_rng(seed), 2000)
    for step in range(first + 1, steps + 1):
        batch = samples.batch(np.random.default_rng([seed, step]), _BATCH)
        _step(shape, network, optimiser, _learning_rate(step / steps), batch)
        if step % _SAVE_EVERY == 0 or step == steps:
            with torch.no_grad():
                loss, score = _evaluate(shape, network.eval(), unseen)
            print(f"{shape.name} step {step}/{steps}: loss {loss:.3f}, {score}", flush=True)
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)


def fine_tune(run: Path, weights: Path, samples: Batches, seconds: float) -> None:
    """Trains the reader further for a fixed time, however fast the machine is."""
    network, optimiser = _start(TAUGHT_READER, 1, weights)
    rng, started = np.random.default_rng(1), time.monotonic()
    while (progress := (time.monotonic() - started) / seconds) < 1:
        rate = 0.002 * min(progress / 0.03, 1 - progress)
        _step(TAUGHT_READER, network, optimiser, rate, samples.batch(rng, _BATCH // 2))
    torch.save({"network": network.state_dict()}, run / "reader.pt")


def export(run: Path, shape: Shape, target: Path) -> None:
    network = shape.network().eval()
    network.load_state_dict(torch.load(run / f"{shape.name}.pt")["network"])
    axes = {0: "n", 2: "height", 3: "width"} if shape.takes_any_size else {0: "n"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (torch.zeros(2, 3, *shape.size[::-1]),), target / f"{shape.name}.onnx", input_names=["crops"],
            output_names=["readings"], dynamic_axes={"crops": axes, "readings": axes}, opset_version=17,
            dynamo=False,
        )  # fmt: skip
    torch.save(network.half().state_dict(), target / f"{shape.name}.pt")
