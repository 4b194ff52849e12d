"""Trains and exports the reader: rank, suit, whether it is an index at all, and where its keypoints really are."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.crops import CROP_HEIGHT, CROP_WIDTH
from vision.training.samples import NOT_AN_INDEX, Batch, Samples

POLISH = 0.25  # extra steps, as a share of the main schedule
_OUTPUTS = (13, 4, 1, 4)
_BATCH = 96
_SAVE_EVERY = 500


def _block(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(before, after, kernel, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True))


def reader_network() -> nn.Module:
    cells = (CROP_WIDTH // 8) * (CROP_HEIGHT // 8)
    return nn.Sequential(
        _block(3, 24, 2, 4), _block(24, 32),
        _block(32, 48, 2), _block(48, 64),
        _block(64, 96, 2), _block(96, 96),
        nn.Flatten(), nn.Linear(96 * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(True),
        nn.Linear(128, sum(_OUTPUTS)),
    )  # fmt: skip


def _judge(network: nn.Module, batch: Batch) -> tuple[Tensor, float]:
    """The loss, and the share of indices named right."""
    crops = torch.from_numpy(batch.crops).contiguous(memory_format=torch.channels_last)
    ranks, suits, presence, corrections = network(crops).split(_OUTPUTS, dim=1)
    real = torch.from_numpy(batch.cards != NOT_AN_INDEX)
    cards = torch.from_numpy(batch.cards)[real]
    loss = (
        functional.cross_entropy(ranks[real], cards // 4, label_smoothing=0.005)
        + 1.5 * functional.cross_entropy(suits[real], cards % 4, label_smoothing=0.005)
        + functional.binary_cross_entropy_with_logits(presence[:, 0], real.float())
        + 4 * functional.smooth_l1_loss(corrections[real], torch.from_numpy(batch.corrections)[real], beta=0.05)
    )
    return loss, float((ranks[real].argmax(1) * 4 + suits[real].argmax(1) == cards).float().mean())


def _learning_rate(progress: float) -> float:
    """A warm-up, a plateau and a fall; then, past the end, a gentler rise and fall for the polish."""
    if progress > 1:
        polished = (progress - 1) / POLISH
        return 0.0012 * max(0.005, min(polished / 0.04, 1 - polished))
    return 0.003 * min(progress / 0.01 + 0.01, 1, (1 - progress) / 0.55 + 0.003)


def steps_done(run: Path) -> int:
    checkpoint = run / "reader.pt"
    return int(torch.load(checkpoint)["step"]) if checkpoint.exists() else 0


def train_reader(run: Path, samples: Samples, check: Samples, steps: int, until: int, seed: int, threads: int) -> None:
    """Runs a schedule of `steps` as far as step `until`, from the last checkpoint if there is one."""
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    network = reader_network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    checkpoint, first = run / "reader.pt", steps_done(run)
    if first:
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    unseen = check.batch(np.random.default_rng(seed), 2000)
    for step in range(first + 1, until + 1):
        optimiser.param_groups[0]["lr"] = _learning_rate(step / steps)
        loss, _ = _judge(network.train(), samples.batch(np.random.default_rng([seed, step]), _BATCH))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        if step % _SAVE_EVERY == 0 or step == until:
            with torch.no_grad():
                loss, right = _judge(network.eval(), unseen)
            print(f"reader step {step}/{until}: loss {loss:.3f}, {right:.2%} of held-out indices right", flush=True)
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)


def export_reader(run: Path, target: Path) -> None:
    network = reader_network().eval()
    network.load_state_dict(torch.load(run / "reader.pt")["network"])
    example = (torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH),)
    torch.onnx.export(
        network, example, target / "reader.onnx", input_names=["crops"], output_names=["readings"],
        dynamic_axes={"crops": {0: "n"}, "readings": {0: "n"}}, opset_version=17, dynamo=False,
    )  # fmt: skip
    torch.save(network.half().state_dict(), target / "reader.pt")
