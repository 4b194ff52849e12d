"""Cuts batches for the stack finder and the stack counter out of the scenes, as they are asked for."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.detection.seams import FINEST_SEAMS
from feltwatch_vision.detection.stack_crops import FOR_PHOTOS, ROW_HEIGHT, SEAMS_WIDTH, CounterKind, Framing
from feltwatch_vision.detection.stack_finder import FINDER_STRIDE, USUAL_DIAMETER
from feltwatch_vision.training.chips.scene_files import Scenes
from feltwatch_vision.training.samples import Batch
from feltwatch_vision.types import Array, Picture

FINDER_SIDE = 128  # pixels of a sample
SEAMS_SAMPLE = (SEAMS_WIDTH, 80)  # pixels
NO_STACK = -1  # in place of a count
_LEAST_SHOWN = 0.25  # of a top, for its stack to be asked for
_LARGEST_FOUND = 48  # pixels across a chip


def _points(pairs: Array) -> Array:
    return np.asarray(pairs @ np.array([1, 1j]))


def _diameters(labels: Array) -> Array:
    """The long axis of each top's ellipse."""
    return np.asarray(2 * np.linalg.svd(labels["top_axes"], compute_uv=False)[..., 0])


def _relit(pictures: list[Picture], rng: Generator) -> Array:
    """The pictures as a network takes them, each in a slightly different light."""
    count = len(pictures)
    gains = np.exp(rng.normal(0, 0.1, (count, 1, 1)) + rng.normal(0, 0.035, (count, 1, 3)))
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0, 0.12, (count, 1, 1)))
    curves = (np.minimum(levels * gains, 1)).astype(np.float32)[:, :, None]
    relit = [cv2.LUT(cv2.cvtColor(p, cv2.COLOR_BGR2RGB), curve) for p, curve in zip(pictures, curves, strict=True)]
    return np.stack(relit).transpose(0, 3, 1, 2)


def _chips_above(rows: Array, framing: Framing, seams: Array) -> Array:
    """How many of a stack's chips lie above each of those rows of its crop."""
    seam_rows = np.maximum.accumulate([framing.row_of(seam) for seam in _points(seams).tolist()])
    return np.asarray(np.interp(rows, seam_rows + 0.02 * np.arange(len(seams)), np.arange(len(seams))))


class FinderSamples:
    """Parts of scenes. Each cell's `measures` are the heat, its weight, and where its stack's top and foot are."""

    def __init__(self, scenes: Scenes) -> None:
        self._scenes = scenes

    def _sample(self, rng: Generator) -> tuple[Picture, Array]:
        number = int(rng.integers(len(self._scenes.labels)))
        picture, labels = self._scenes.pictures[number], self._scenes.labels[number]
        diameters, cells = _diameters(labels), FINDER_SIDE // FINDER_STRIDE
        size = len(picture)
        smallest, least_scale = diameters.min(initial=size), FINDER_SIDE / size
        scale = rng.uniform(least_scale, max(least_scale, min(1, _LARGEST_FOUND / diameters.max(initial=1))))
        if is_too_close := rng.random() < 0.05 and smallest > 30:  # such chips are left to a smaller copy
            scale = rng.uniform(85, 220) / smallest if len(labels) else 2
        scales = np.diag([scale * rng.choice((-1, 1)), scale * rng.choice((1, 1, 1, rng.uniform(0.8, 1.25)))])
        # Under a camera that looks down, stacks lean every way, and no top is much flattened.
        is_from_above = (np.linalg.svd(labels["top_axes"], compute_uv=False) @ (0.72, -1) < 0).all()
        turn = rng.uniform(0, 360) if is_from_above else rng.normal(0, 12)
        linear = cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2] @ scales
        shift = FINDER_SIDE / 2 - linear @ (size / 2 + rng.uniform(-1, 1, 2) * (size - FINDER_SIDE / scale) / 2)
        part = cv2.warpAffine(picture, np.column_stack([linear, shift]), (FINDER_SIDE, FINDER_SIDE))
        target = np.zeros((7, cells, cells), np.float32)
        target[1] = 1
        if is_too_close or not len(labels):
            return part, target
        tops, feet = (_points(labels[end] @ linear.T + shift) for end in ("top", "foot"))
        sizes, middles = diameters * scale, (np.arange(cells) + 0.5) * FINDER_STRIDE - 0.5
        offsets = tops[:, None, None] - (middles + 1j * middles[:, None])
        gaps = np.abs(offsets)
        least = gaps.min(axis=(1, 2), keepdims=True)
        heats = np.exp(-0.5 * (gaps**2 - least**2) / np.maximum(0.11 * sizes, 2.2)[:, None, None] ** 2)
        wanted = (labels["top_shown"] >= _LEAST_SHOWN) & (least.ravel() < FINDER_STRIDE)
        target[1] -= (gaps[~wanted] < 0.3 * sizes[~wanted, None, None]).any(axis=0)
        heats[~wanted] = 0
        own = heats.argmax(axis=0)
        offset, lean = np.take_along_axis(offsets, own[None], 0)[0] / FINDER_STRIDE, ((feet - tops) / sizes)[own]
        target[0], target[2:] = (
            heats.max(axis=0),
            (offset.real, offset.imag, np.log(sizes / USUAL_DIAMETER)[own], lean.real, lean.imag),
        )
        return part, target

    def batch(self, rng: Generator, size: int) -> Batch:
        pictures, targets = zip(*(self._sample(rng) for _ in range(size // 3)), strict=True)
        return Batch(_relit(list(pictures), rng), np.zeros(len(pictures)), np.stack(targets))


class CounterSamples:
    """Crops as the finder would place them. Their `cards` are their counts, and `measures` all else that is asked.

    Those are whether the foot is hidden, six numbers of geometry, the top's colour, and for each row of the crop the
    number of chips above its lower edge, and then the colour.
    """

    def __init__(self, kind: CounterKind, scenes: Scenes, false_finds: Array | None = None) -> None:
        self._kind, self._row_edges = kind, np.arange(0, kind.size[1] + 1, ROW_HEIGHT) - 0.5
        self._scenes, self._false_finds = scenes, false_finds if false_finds is not None else np.zeros((0, 6))
        self._labels = np.concatenate(scenes.labels)
        self._owners = np.repeat(np.arange(len(scenes.labels)), [len(labels) for labels in scenes.labels])
        labels, diameters = self._labels, _diameters(self._labels)
        # Time is better spent on what can be counted than on what is tiny or nearly hidden.
        worth = (labels["top_shown"] >= _LEAST_SHOWN) * (0.1 + labels["top_shown"]) * (0.3 + labels["foot_shown"])
        worth *= np.clip(diameters / 38, 0, 1) ** 2.5 * np.minimum(labels["count"], 3) ** 0.3
        if kind is FOR_PHOTOS:  # among whose scenes mixed stacks, and small ones from above, are both rare and hard
            own = np.arange(labels["colours"].shape[1]) < labels["count"][:, None]
            is_mixed = ((labels["colours"] != labels["colours"][:, :1]) & own).any(axis=1)
            is_from_above = (np.linalg.svd(labels["top_axes"], compute_uv=False) @ (0.9, -1) < 0) & (diameters < 60)
            worth *= 1 + 2.5 * (is_mixed & ~is_from_above) + 0.7 * is_from_above
        self._diameters, self._cumulative = diameters, np.cumsum(worth, dtype=float) / worth.sum(dtype=float)

    def _framing(self, rng: Generator, top: complex, foot: complex, diameter: float, pitch: complex) -> Framing:
        """The pitch is only an estimate, and at first there is none."""
        given = pitch * np.exp(rng.normal(0, 0.06)) + complex(*rng.normal(0, 0.0025, 2))
        is_given = self._kind.is_given_the_pitch and rng.random() < 0.72
        return Framing.of(self._kind, top, foot, diameter, rng.random() < 0.5, given * is_given)

    def _stack(self, rng: Generator, number: int) -> tuple[Picture, Array]:
        label, picture = self._labels[number], self._scenes.pictures[self._owners[number]]
        stretch = np.array([1.0, 1.0])
        if self._kind is FOR_PHOTOS and self._diameters[number] > 60 and label["count"] > 2 and rng.random() < 0.3:
            # Out of proportion, only the seams give the count. Chips differ in thickness too, and pictures get resized.
            stretch[1] = np.exp(rng.triangular(-0.5, 0, 0.3))
            picture = cv2.resize(picture, None, fx=1, fy=stretch[1])
        top, foot = (complex(*((label[end] + 0.5) * stretch - 0.5)) for end in ("top", "foot"))
        diameter, width = 2 * np.linalg.svd(label["top_axes"] * stretch[:, None], compute_uv=False)
        errors = rng.standard_normal(5) * (0.3, 0.3, 0.8, 1.6)[rng.integers(4)]
        guessed = top + complex(*errors[:2]) * 0.04 * diameter
        guessed_foot = guessed + foot - top + complex(*errors[2:4]) * (0.022 * diameter + 0.05 * abs(foot - top))
        size = diameter * np.exp(0.05 * errors[4])
        framing = self._framing(rng, guessed, guessed_foot, size, (foot - top) / label["count"] / size)
        above = _chips_above(self._row_edges, framing, (label["seams"][: label["count"] + 1] + 0.5) * stretch - 0.5)
        colours = label["colours"][np.minimum((above[1:] + above[:-1]) / 2, label["count"] - 1).astype(int)]
        places = *framing.in_diameters(top - guessed), *framing.in_diameters(foot - top)
        measures = [not label["foot_shown"], *places, np.log(diameter / framing.diameter), width / diameter]
        return framing.crop(picture), np.concatenate([measures, label["colours"][:1], above[1:], colours])

    def _anything_else(self, rng: Generator) -> Picture:
        """A crop that is not centred on a top, or not at its size."""
        while True:
            if len(self._false_finds) and rng.random() < 0.85:
                scene, x, y, foot_x, foot_y, diameter = self._false_finds[rng.integers(len(self._false_finds))]
                scene, top, lean = int(scene), complex(x, y), complex(foot_x - x, foot_y - y)
                top += complex(*rng.normal(0, 0.03 * diameter, 2))
            else:
                near = int(rng.integers(len(self._labels)))
                scene, diameter = self._owners[near], self._diameters[near] * np.exp(rng.normal(0, 0.45))
                top = complex(*self._labels[near]["top"]) + complex(*rng.normal(0, rng.exponential(diameter), 2))
                lean = (complex(*rng.normal(0, 0.04, 2)) + 1j * rng.exponential(0.25)) * diameter
            if 0 < min(top.real, top.imag) <= max(top.real, top.imag) < len(
                self._scenes.pictures[scene]
            ) and not is_a_top(self._scenes.labels[scene], top, diameter):
                pitch = rng.uniform(0.005, 0.08) * np.exp(1j * rng.normal(np.pi / 2, 0.8))
                return self._framing(rng, top, top + lean, diameter, pitch).crop(self._scenes.pictures[scene])

    def batch(self, rng: Generator, size: int) -> Batch:
        numbers = np.searchsorted(self._cumulative, rng.random(size - size // 5) * self._cumulative[-1])
        crops, measures = zip(*(self._stack(rng, number) for number in numbers), strict=True)
        others = [self._anything_else(rng) for _ in range(size // 5)]
        counts = np.append(self._labels["count"][numbers], [NO_STACK] * len(others)).astype(np.int64)
        relit = _relit([*crops, *others], rng)
        if self._kind.is_given_the_pitch:
            relit[:, :, 0] = np.array([crop[0, 0, 0] / 255 for crop in (*crops, *others)])[:, None, None]
        return Batch(relit, counts, np.array(measures, np.float32))


class SeamSamples:
    """Parts of stacks' sides. Each row's `measures` are whether it is of the side, and the chips that lie above it."""

    def __init__(self, scenes: Scenes) -> None:
        self._scenes, self._labels = scenes, (labels := np.concatenate(scenes.labels))
        self._owners = np.repeat(np.arange(len(scenes.labels)), [len(labels) for labels in scenes.labels])
        self._diameters, widths = 2 * np.linalg.svd(labels["top_axes"], compute_uv=False).T
        self._roundness, self._heights = widths / self._diameters, np.abs(_points(labels["foot"] - labels["top"]))
        apart = self._heights / labels["count"]
        worth = (
            (apart > FINEST_SEAMS) * (labels["top_shown"] > 0.4) * labels["foot_shown"] * apart * labels["count"] ** 0.4
        )
        self._cumulative = np.cumsum(worth + 1e-9)

    def _sample(self, rng: Generator, number: int) -> tuple[Picture, Array]:
        label, diameter, height = self._labels[number], self._diameters[number], self._heights[number]
        top, foot, errors = complex(*label["top"]), complex(*label["foot"]), rng.standard_normal(7)
        guessed = top + complex(*errors[:2]) * 0.03 * diameter
        guessed_foot = guessed + foot - top + complex(*errors[2:4]) * (0.012 * diameter + 0.05 * height)
        whole = Framing.of(FOR_PHOTOS, guessed, guessed_foot, diameter * np.exp(0.05 * errors[4]), rng.random() < 0.5)
        framing = whole.for_seams(
            height, self._roundness[number], height / label["count"] * np.exp(0.12 + 0.2 * errors[5])
        )
        spare = max(0, framing.size[1] - SEAMS_SAMPLE[1])
        skipped = np.clip(rng.uniform(-0.4, 1.4), 0, 1) * spare + 3 * errors[6]  # the ends matter most
        framing = replace(framing, size=SEAMS_SAMPLE, top_at=framing.top_at - 1j * skipped)
        above = _chips_above(np.arange(SEAMS_SAMPLE[1]), framing, label["seams"][: label["count"] + 1])
        crop = framing.crop(self._scenes.pictures[self._owners[number]])
        return crop, np.array([(above > 0) & (above < label["count"]), above], np.float32)

    def batch(self, rng: Generator, size: int) -> Batch:
        numbers = np.searchsorted(self._cumulative, rng.random(size) * self._cumulative[-1])
        crops, measures = zip(*(self._sample(rng, number) for number in numbers), strict=True)
        return Batch(_relit(list(crops), rng), self._labels["count"][numbers], np.stack(measures))


def is_a_top(labels: Array, at: complex, diameter: float) -> bool:
    """Whether any of a scene's stacks has its top about there, and about that size."""
    sizes = _diameters(labels)
    return bool(
        ((np.abs(_points(labels["top"]) - at) < 0.27 * sizes) & (np.abs(np.log(sizes / diameter)) < 0.38)).any()
    )
