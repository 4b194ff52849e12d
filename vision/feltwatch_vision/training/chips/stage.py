"""What training the chips' networks needs, beyond what every network does."""

from pathlib import Path

import numpy as np

from feltwatch_vision.detection.network import Network
from feltwatch_vision.detection.stack_crops import FOR_BETS, FOR_PHOTOS
from feltwatch_vision.detection.stack_finder import peaks
from feltwatch_vision.training import classifier
from feltwatch_vision.training.chips.networks import BET_COUNTER, STACK_FINDER, STACK_SEAMS
from feltwatch_vision.training.chips.samples import CounterSamples, FinderSamples, SeamSamples, is_a_top
from feltwatch_vision.training.chips.scene_files import Scenes
from feltwatch_vision.training.quantise import quantise
from feltwatch_vision.types import Array

_CALIBRATION_BATCHES = 12
_MOST_SEARCHED = 14000  # scenes, those with no chips first, for what the finder takes for chips


def samples_for(shape: classifier.Shape, scenes: Scenes, false_finds: Array | None = None) -> classifier.Batches:
    if shape is STACK_SEAMS:
        return SeamSamples(scenes)
    if shape is STACK_FINDER:
        return FinderSamples(scenes)
    return CounterSamples(FOR_BETS if shape is BET_COUNTER else FOR_PHOTOS, scenes, false_finds)


def export(run: Path, shape: classifier.Shape, scenes: Scenes, target: Path) -> None:
    classifier.export(run, shape, target)
    samples, rng = samples_for(shape, scenes), np.random.default_rng(1)
    batches = (np.ascontiguousarray(samples.batch(rng, 48).crops) for _ in range(_CALIBRATION_BATCHES))
    quantise(target / f"{shape.name}.onnx", batches, of_pictures=True)


def false_finds(run: Path, scenes: Scenes) -> Array:
    """What the finder takes for stacks, which the counter must refuse: each one's scene, top, foot and diameter."""
    (folder := run / STACK_FINDER.name).mkdir(exist_ok=True)
    export(run, STACK_FINDER, scenes, folder)
    finder, rows = Network((folder / f"{STACK_FINDER.name}.onnx").read_bytes()), []
    for number in np.argsort([bool(len(labels)) for labels in scenes.labels], kind="stable")[:_MOST_SEARCHED].tolist():
        picture, labels = scenes.pictures[number], scenes.labels[number]
        ((cells,),) = finder.run([picture], finder.input_from)
        cells[0] += 1  # so that near misses count too
        for top, diameter, lean in zip(*peaks(cells), strict=True):
            if not is_a_top(labels, complex(*top), diameter):
                rows.append([number, *top, *top + lean * diameter, diameter])
    return np.array(rows).reshape(-1, 6)
