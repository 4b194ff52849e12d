"""Keeps the scenes of chips on disk, a few hundred to a file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import compress
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np

from feltwatch_vision.training.art import Art
from feltwatch_vision.training.chips.scenes import FAR_SIDE, SCENES_A_ROOM, ChipScene
from feltwatch_vision.types import Array, Picture

_ROOMS_A_FILE = 100
Compose = Callable[[Art, int, int], list[ChipScene]]  # the scenes of a room, from a seed and its number


def _write_file(compose: Compose, art: Art, seed: int, rooms: int, file: Path) -> None:
    cv2.setNumThreads(1)
    first = int(file.stem) * _ROOMS_A_FILE
    numbers = range(first, min(first + _ROOMS_A_FILE, rooms))
    scenes = [scene for room in numbers for scene in compose(art, seed, room)]
    np.savez(
        partial_file := file.with_suffix(".partial.npz"),
        jpegs=np.frombuffer(b"".join(scene.jpeg for scene in scenes), np.uint8),
        jpeg_ends=np.cumsum([len(scene.jpeg) for scene in scenes]),
        labels=np.concatenate([scene.labels for scene in scenes]),
        label_ends=np.cumsum([len(scene.labels) for scene in scenes]),
    )
    partial_file.replace(file)


def scene_files(folder: Path, count: int) -> list[Path]:
    return [folder / f"{number:04}.npz" for number in range(-(-count // (SCENES_A_ROOM * _ROOMS_A_FILE)))]


def write_scenes(folder: Path, compose: Compose, art: Art, seed: int, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    missing = [file for file in scene_files(folder, count) if not file.exists()]
    # A forked worker hangs on the locks of OpenCV's thread pool.
    with get_context("spawn").Pool() as pool:
        pool.map(partial(_write_file, compose, art, seed, -(-count // SCENES_A_ROOM)), missing, chunksize=4)


@dataclass(frozen=True)
class Scenes:
    """Scenes in memory: each one's picture, and the labels of its stacks."""

    pictures: list[Picture]
    labels: list[Array]

    @classmethod
    def read(cls, files: list[Path]) -> "Scenes":
        pictures, labels = [], []
        for stored in map(np.load, files):
            jpegs = np.split(stored["jpegs"], stored["jpeg_ends"][:-1])
            pictures += [np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) for jpeg in jpegs]
            labels += np.split(stored["labels"], stored["label_ends"][:-1])
        return cls(pictures, labels)

    def __getitem__(self, part: slice) -> "Scenes":
        return Scenes(self.pictures[part], self.labels[part])

    def __add__(self, other: "Scenes") -> "Scenes":
        return Scenes(self.pictures + other.pictures, self.labels + other.labels)

    def without_close_ups(self) -> "Scenes":
        kept = [len(picture) == FAR_SIDE for picture in self.pictures]
        return Scenes([*compress(self.pictures, kept)], [*compress(self.labels, kept)])
