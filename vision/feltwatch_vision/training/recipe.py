"""The stages of a training run. Each picks up where it stopped, and does nothing once finished."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from feltwatch_engine.errors import InputError
from feltwatch_vision.detection.detector import find_indices
from feltwatch_vision.detection.network import Network, as_input
from feltwatch_vision.detections import CLASSES
from feltwatch_vision.training import classifier, dataset, yolo
from feltwatch_vision.training.art import Art, add_chip_art, add_table_art, gather_art
from feltwatch_vision.training.bodies import Bodies, write_bodies
from feltwatch_vision.training.chips import scene_files, stage
from feltwatch_vision.training.chips.networks import BET_COUNTER, STACK_COUNTER, STACK_FINDER, STACK_SEAMS
from feltwatch_vision.training.chips.scenes import compose_bets, compose_chips
from feltwatch_vision.training.classifier import BODY, READER, SURROUND, Batches, Shape
from feltwatch_vision.training.pictures import load_picture
from feltwatch_vision.training.quantise import quantise
from feltwatch_vision.training.samples import Samples, SurroundSamples
from feltwatch_vision.training.slanted import compose_any
from feltwatch_vision.training.table_scenes import compose_table
from feltwatch_vision.types import Array

_CALIBRATED_ON = 400  # scenes
_CALIBRATED_AT_ONCE = 10
_CHIP_SCENES = {"chip": (compose_chips, 2), "bet": (compose_bets, 1)}  # with how many there are to each scene of cards


@dataclass(frozen=True)
class Recipe:
    """The settings of a training run. `start` is a folder of weights to train further, in place of random ones."""

    seed: int
    scenes: int
    detector_epochs: int
    reader_steps: int
    table_epochs: int
    start: str | None


@dataclass(frozen=True)
class Run:
    """One training run, in its folder."""

    folder: Path
    recipe: Recipe
    threads: int

    def __post_init__(self) -> None:
        record = self.folder / "recipe.json"
        if record.exists() and json.loads(record.read_text()) != asdict(self.recipe):
            raise InputError(f"{self.folder} was started with {record.read_text()}: repeat that, or use another folder")
        self.folder.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(asdict(self.recipe)))
        cv2.setNumThreads(self.threads)

    @property
    def _scenes(self) -> Path:
        return self.folder / "scenes"

    @property
    def _table_scenes(self) -> Path:
        return self.folder / "table-scenes"

    def _start(self, name: str) -> Path | None:
        if self.recipe.start and not (Path(self.recipe.start) / f"{name}.pt").is_file():
            raise InputError(f"{self.recipe.start} has no {name}.pt to start from")
        return Path(self.recipe.start) / f"{name}.pt" if self.recipe.start else None

    def _train_yolo(self, model: yolo.Yolo, data: Path, epochs: int) -> None:
        yolo.train(model, self.folder, data, epochs, self.recipe.seed, self.threads, self._start(model.name))

    def _train(self, shape: Shape, samples: Batches, check: Batches, steps: int) -> None:
        start = self._start(shape.name)
        classifier.train(self.folder, shape, samples, check, steps, self.recipe.seed, self.threads, start)

    def make_scenes(self, decks: list[Path], fonts: list[Path]) -> None:
        if dataset.missing_scenes(self._scenes, self.recipe.scenes):
            compose = partial(compose_any, gather_art(decks, fonts), self.recipe.seed)
            dataset.write_scenes(self._scenes, compose, self.recipe.scenes)

    def train_detector(self) -> None:
        data = dataset.describe_dataset(self._scenes, self.recipe.scenes)
        self._train_yolo(yolo.DETECTOR, data, self.recipe.detector_epochs)

    def _samples(self) -> tuple[Samples, Samples]:
        """The training samples, with the detector's false detections among them, and the validation samples."""
        split = dataset.held_out(self.recipe.scenes)
        samples = Samples(self._scenes, range(split, self.recipe.scenes))
        samples.add_hard_examples(self._false_detections(samples))
        return samples, Samples(self._scenes, range(split))

    def train_reader(self) -> None:
        if classifier.steps_done(self.folder, READER) < self.recipe.reader_steps:
            self._train(READER, *self._samples(), self.recipe.reader_steps)

    def train_surround(self) -> None:
        if classifier.steps_done(self.folder, SURROUND) < (steps := self.recipe.reader_steps // 2):
            samples, check = (SurroundSamples(part) for part in self._samples())
            self._train(SURROUND, samples, check, steps)

    def train_body(self, decks: list[Path], fonts: list[Path]) -> None:
        file, count, steps = self.folder / "bodies.npz", self.recipe.scenes * 2, self.recipe.reader_steps * 3 // 10
        if classifier.steps_done(self.folder, BODY) >= steps:
            return
        if not file.exists():
            write_bodies(file, gather_art(decks, fonts), self.recipe.seed, count)
        self._train(BODY, Bodies(file, slice(count // 30, None)), Bodies(file, slice(count // 30)), steps)

    def train_table(self, decks: list[Path], fonts: list[Path], themes: list[Path], photos: list[Path]) -> None:
        folder, count = self._table_scenes, self.recipe.scenes * 3 // 2
        if dataset.missing_scenes(folder, count):
            art = add_table_art(gather_art(decks, fonts), themes, photos)
            dataset.write_scenes(folder, partial(compose_table, art, self.recipe.seed), count, dataset.box_lines)
        data = dataset.describe_dataset(folder, count, {"names": CLASSES})
        self._train_yolo(yolo.TABLE, data, self.recipe.table_epochs)

    def _chip_files(self, kind: str) -> list[Path]:
        return scene_files.scene_files(self.folder / f"{kind}-scenes", _CHIP_SCENES[kind][1] * self.recipe.scenes)

    def _chip_scenes(self, kind: str, art: Callable[[], Art]) -> tuple[scene_files.Scenes, scene_files.Scenes]:
        """Those to train on and those that are held out, which are first drawn if need be."""
        (compose, share), files = _CHIP_SCENES[kind], self._chip_files(kind)
        if not all(file.exists() for file in files):
            scene_files.write_scenes(files[0].parent, compose, art(), self.recipe.seed, share * self.recipe.scenes)
        scenes = scene_files.Scenes.read(files)
        return scenes[(split := dataset.held_out(len(scenes.labels))) :], scenes[:split]

    def train_chips(self, decks: list[Path], fonts: list[Path], photos: list[Path], cutouts: list[Path]) -> None:
        """The finder comes first, since the counters learn to refuse what it finds falsely."""
        if classifier.steps_done(self.folder, BET_COUNTER) >= self.recipe.reader_steps:
            return
        art = cache(lambda: add_chip_art(gather_art(decks, fonts), photos, cutouts))
        (chips, chips_check), (bets, bets_check) = (self._chip_scenes(kind, art) for kind in _CHIP_SCENES)
        for shape, share, rest, check in (
            (STACK_FINDER, 3, chips, chips_check),
            (STACK_SEAMS, 5, chips, chips_check),
            (STACK_COUNTER, 1, chips, chips_check),
            (BET_COUNTER, 1, bets + chips.without_close_ups(), bets_check),
        ):
            steps = -(-self.recipe.reader_steps // share)
            false_finds = stage.false_finds(self.folder, rest) if shape in (STACK_COUNTER, BET_COUNTER) else None
            self._train(shape, stage.samples_for(shape, rest, false_finds), stage.samples_for(shape, check), steps)

    def _false_detections(self, samples: Samples) -> Array:
        found = self.folder / "false_finds.npy"
        if not found.exists():
            yolo.export(yolo.DETECTOR, self.folder, self.folder / "detector")
            detector = Network((self.folder / "detector" / "detector.onnx").read_bytes())
            rows = [
                [scene, *keypoints.ravel()]
                for scene, picture in enumerate(samples.pictures)
                for keypoints in find_indices(detector, picture, threshold=0.04)[0]
                if not samples.is_index(scene, keypoints)
            ]
            np.save(found, np.array(rows).reshape(-1, 5))
        return np.asarray(np.load(found))

    def export_yolo(self, model: yolo.Yolo, target: Path) -> None:
        yolo.export(model, self.folder, target)
        folder = self._table_scenes if model is yolo.TABLE else self._scenes
        pictures = [load_picture(dataset.scene_file(folder, n)) for n in range(min(_CALIBRATED_ON, self.recipe.scenes))]
        batches = (pictures[n : n + _CALIBRATED_AT_ONCE] for n in range(0, len(pictures), _CALIBRATED_AT_ONCE))
        quantise(target / f"{model.name}.onnx", (np.vstack([*map(as_input, batch)]) for batch in batches), True)

    def export_classifier(self, shape: Shape, target: Path) -> None:
        """The body network is seldom run, so it is left in floating point."""
        classifier.export(self.folder, shape, target)
        if shape is not BODY:
            count, rng = min(_CALIBRATED_ON, self.recipe.scenes), np.random.default_rng(self.recipe.seed)
            crops = Samples(self._scenes, range(count))
            samples = SurroundSamples(crops) if shape is SURROUND else crops
            inputs = (samples.batch(rng, 4 * _CALIBRATED_AT_ONCE).crops for _ in range(0, count, _CALIBRATED_AT_ONCE))
            quantise(target / f"{shape.name}.onnx", inputs)

    def export(self, target: Path) -> None:
        target.mkdir(parents=True, exist_ok=True)
        for model in (yolo.DETECTOR, yolo.TABLE):
            self.export_yolo(model, target)
        for shape in (READER, BODY, SURROUND):
            self.export_classifier(shape, target)
        for shape in (STACK_FINDER, STACK_SEAMS, STACK_COUNTER, BET_COUNTER):
            files = self._chip_files("bet" if shape is BET_COUNTER else "chip")
            stage.export(self.folder, shape, scene_files.Scenes.read(files[:1]), target)
