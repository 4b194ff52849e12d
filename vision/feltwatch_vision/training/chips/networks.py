"""The networks that find and count stacks, and their losses."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from feltwatch_vision.detection.stack_crops import (
    FOR_BETS,
    FOR_PHOTOS,
    MOST_CHIPS,
    ROW_HEIGHT,
    WHITE_PITCH,
    CounterKind,
)
from feltwatch_vision.detections import CHIP_COLOURS
from feltwatch_vision.training.chips.samples import FINDER_SIDE, NO_STACK, SEAMS_SAMPLE
from feltwatch_vision.training.classifier import Shape, block
from feltwatch_vision.training.samples import Batch


def _rows_of(cells: Tensor) -> Tensor:
    """Each row's cells as one, with all their channels."""
    return cells.permute(0, 2, 3, 1).flatten(2)[:, :, None].permute(0, 3, 1, 2)


class Finder(nn.Module):
    """For each cell: a top's heat, the offset to its middle, the log of its diameter, and the step to its foot."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(block(3, 16, 2, 4), block(16, 32, 2), block(32, 32))
        self.middling = nn.Sequential(block(32, 64, 2), block(64, 64))
        self.coarse = nn.Sequential(block(64, 96, 2), block(96, 96), block(96, 96), nn.Conv2d(96, 64, 1))
        self.merged = nn.Sequential(block(64, 64), nn.Conv2d(64, 32, 1))
        self.head = nn.Sequential(block(32, 32), last := nn.Conv2d(32, 6, 1))
        last.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0]))

    def forward(self, pictures: Tensor) -> Tensor:
        middling = self.middling(fine := self.fine(pictures))
        merged = self.merged(middling + functional.interpolate(self.coarse(middling), scale_factor=2.0))
        cells: Tensor = self.head(fine + functional.interpolate(merged, scale_factor=2.0))
        return cells


class Counter(nn.Module):
    """Says how many chips each row of the crop holds, and of what colour. Their sum is what the count is near."""

    def __init__(self, kind: CounterKind) -> None:
        super().__init__()
        bands, wide, self._rows = kind.size[1] // 8, 128, kind.rows
        self.trunk = nn.Sequential(
            block(3, 16, 2, 4), block(16, 32), block(32, 48, 2), block(48, 48), block(48, 64, 2), block(64, 64),
        )  # fmt: skip
        self.across = nn.Sequential(
            nn.Conv2d(64 * kind.size[0] // 8, wide, 1, bias=False), nn.BatchNorm2d(wide), nn.ReLU()
        )
        self.whole = nn.Sequential(
            nn.Flatten(), nn.Linear(bands * wide, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()
        )
        self.context, self.place = nn.Linear(192, wide), nn.Parameter(torch.zeros(1, wide, bands, 1))
        self.bands = nn.Sequential(nn.Conv2d(wide, wide, (3, 1), padding=(1, 0)), nn.BatchNorm2d(wide), nn.ReLU())
        self.rows = nn.Conv2d(wide, 8 // ROW_HEIGHT * (1 + len(CHIP_COLOURS)), 1)
        self.head = nn.Sequential(nn.Linear(192 + wide, 128), nn.ReLU(), nn.Linear(128, sum(kind.outputs[:-1]) + 1))

    def forward(self, crops: Tensor) -> Tensor:
        return self._outputs(crops, 0)

    def _outputs(self, crops: Tensor, told: Tensor | float) -> Tensor:
        """`told` is added to what it makes of the whole crop."""
        whole = self.whole(trunk := self.across(_rows_of(self.trunk(crops)))) + told
        bands = self.bands(trunk + self.place + self.context(whole)[..., None, None])
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse to add up thirty chips
            rows = self.rows(bands.float())[..., 0].transpose(1, 2).reshape(-1, self._rows, 1 + len(CHIP_COLOURS))
            outputs = self.head(torch.cat([whole.float(), bands.float().mean((2, 3))], 1))
        rest, leanings, sharpness = outputs[:, : -MOST_CHIPS - 1], outputs[:, -MOST_CHIPS - 1 : -1], outputs[:, -1:]
        chips = functional.softplus(rows[..., :1] - 3)
        gaps = (torch.arange(1, MOST_CHIPS + 1) - chips.sum(1)).abs()
        counts = leanings - gaps * 2 * functional.softplus(sharpness)
        return torch.cat([rest, counts, torch.cat([chips, rows[..., 1:]], 2).flatten(1)], 1)


class PitchedCounter(Counter):
    """Favours the count that fits the stack's height too, where the crop's first row gives the pitch."""

    def __init__(self, kind: CounterKind) -> None:
        super().__init__(kind)
        self.of_pitch = nn.Sequential(nn.Linear(2, 32), nn.ReLU(), nn.Linear(32, 192))
        self.log_error = nn.Parameter(torch.tensor([0.014, 0.09]).log())  # of a height: fixed, and in proportion
        self._before_the_counts = sum(kind.outputs[:4])

    def forward(self, crops: Tensor) -> Tensor:
        shade = crops[:, :1, 0, 0]
        is_known = (shade * 255).clamp(max=1)
        outputs = self._outputs(crops, self.of_pitch(torch.cat([4 * shade, is_known], 1)))
        hidden, height, (fixed, in_proportion) = outputs[:, 1:2], outputs[:, 5:6], self.log_error.exp()
        misfit = (height - torch.arange(1, MOST_CHIPS + 1) * shade * WHITE_PITCH).abs()
        costs = is_known * (-hidden).sigmoid().detach() * misfit / (fixed + in_proportion * height.abs().detach())
        after = outputs.shape[1] - self._before_the_counts - MOST_CHIPS
        return outputs - functional.pad(costs, (self._before_the_counts, after))


class SeamReader(nn.Module):
    """For each pair of rows, and each of the two: the log odds that it is of the side, and the seams' phase there."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(block(3, 16, 2, 4), block(16, 32, (1, 2)), block(32, 32), block(32, 48, (1, 2)))
        self.across = nn.Sequential(
            nn.Conv2d(48 * SEAMS_SAMPLE[0] // 8, 64, 1, bias=False), nn.BatchNorm2d(64), nn.ReLU()
        )
        self.along = nn.ModuleList(
            nn.Sequential(nn.Conv2d(64, 64, (5, 1), padding=(2, 0), bias=False), nn.BatchNorm2d(64), nn.ReLU())
            for _ in range(4)
        )
        self.head = nn.Conv2d(64, 6, 1)

    def forward(self, crops: Tensor) -> Tensor:
        rows = self.across(_rows_of(self.trunk(crops)))
        for layer in self.along:
            rows = rows + layer(rows)
        outputs: Tensor = self.head(rows)
        return outputs


def _seams_loss(outputs: Tensor, batch: Batch) -> tuple[Tensor, str]:
    odds, cosine, sine = outputs.reshape(len(outputs), 2, 3, -1).permute(2, 0, 3, 1).flatten(2)
    on_side, above = torch.from_numpy(batch.measures).unbind(1)
    off_phase = (cosine - (2 * torch.pi * above).cos()) ** 2 + (sine - (2 * torch.pi * above).sin()) ** 2
    off = (off_phase * on_side).sum() / on_side.sum()
    return off + 3 * functional.binary_cross_entropy_with_logits(odds, on_side), f"held-out phases off by {off:.3f}"


def _finder_loss(outputs: Tensor, batch: Batch) -> tuple[Tensor, str]:
    """CenterNet's focal loss for the heat, and the rest where there is heat."""
    targets, logits = torch.from_numpy(batch.measures), outputs[:, 0]
    heat, peaks, chances = targets[:, 0], targets[:, 0] == 1, logits.sigmoid()
    missed = -functional.logsigmoid(logits[peaks]) * (1 - chances[peaks]) ** 2
    false = -functional.logsigmoid(-logits) * chances**2 * (1 - heat) ** 4 * targets[:, 1]
    errors = (outputs[:, 1:] - targets[:, 2:]).abs() * torch.tensor([0.4, 0.4, 2.5, 5, 5])[:, None, None]
    placing = (errors.sum(1) * (near := heat * (heat > 0.2))).sum() / near.sum().clamp(min=1)
    loss = (missed.sum() + false.sum()) / peaks.sum().clamp(min=1) + placing
    found = (functional.max_pool2d(chances, 3, 1, 1)[peaks] > 0.3).float().mean()
    return loss, f"{found:.1%} of held-out stacks found, and placed with a loss of {placing:.3f}"


def _counter_loss(kind: CounterKind, outputs: Tensor, batch: Batch) -> tuple[Tensor, str]:
    real, measures = torch.from_numpy(batch.cards != NO_STACK), torch.from_numpy(batch.measures)
    counts, (hidden, geometry, top, above, colours) = (
        torch.from_numpy(batch.cards)[real],
        torch.split(measures, [1, 6, 1, kind.rows, kind.rows], 1),
    )
    _, said_hidden, said_geometry, said_top, said_counts, rows = torch.split(outputs[real], list(kind.outputs), 1)
    rows, weights = rows.reshape(len(rows), kind.rows, -1), above.diff(dim=1, prepend=0 * hidden) / counts[:, None]
    by_row = functional.cross_entropy(rows[..., 1:].transpose(1, 2), colours.long(), reduction="none")
    loss = (
        3 * functional.binary_cross_entropy_with_logits(outputs[:, 0], real.float())
        + 0.5 * functional.binary_cross_entropy_with_logits(said_hidden, hidden)
        + 16 * (said_geometry - geometry).abs().mean()
        + 0.6 * functional.cross_entropy(said_top, top[:, 0].long())
        + ((by_row * weights).sum(1) * torch.where(counts > 1, 6, 0.5)).mean()
        + 2 * (functional.cross_entropy(said_counts, counts - 1, reduction="none") / counts**0.3).mean()
        + 2 * ((rows[..., 0].cumsum(1) - above).abs().mean(1) / counts**0.5).mean()
    )
    right, plain = said_counts.argmax(1) + 1 == counts, hidden[:, 0] == 0
    short, tall = (right[plain & chosen].float().mean() for chosen in (counts <= 5, counts > 5))
    coloured = (said_top.argmax(1) == top[:, 0]).float().mean()
    return (
        loss,
        f"{short:.1%} of short held-out stacks counted, {tall:.1%} of tall ones, {coloured:.1%} of colours right",
    )


@dataclass(frozen=True, kw_only=True)
class _ChipShape(Shape):
    layers: Callable[[], nn.Module]

    def network(self) -> nn.Module:
        return self.layers()


STACK_FINDER = _ChipShape("stack_finder", (FINDER_SIDE,) * 2, (), (), _finder_loss, takes_any_size=True, layers=Finder)
STACK_COUNTER, BET_COUNTER = (
    _ChipShape(kind.name, kind.size, (), kind.outputs, partial(_counter_loss, kind), layers=partial(layers, kind))
    for kind, layers in ((FOR_PHOTOS, Counter), (FOR_BETS, PitchedCounter))
)
STACK_SEAMS = _ChipShape("stack_seams", SEAMS_SAMPLE, (), (), _seams_loss, takes_any_size=True, layers=SeamReader)
