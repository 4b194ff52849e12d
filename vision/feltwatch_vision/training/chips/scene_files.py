"""Keeps the scenes of chips on disk, a few hundred to a file."""

from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np

from feltwatch_vision.training.art import Art
from feltwatch_vision.training.chips.scenes import SCENES_A_ROOM, compose_chips
from feltwatch_vision.types import Array, Picture

_ROOMS_A_FILE = 100


def _write_file(art: Art, seed: int, rooms: int, file: Path) -> None:
    cv2.setNumThreads(1)
    first = int(file.stem) * _ROOMS_A_FILE
    numbers = range(first, min(first + _ROOMS_A_FILE, rooms))
    scenes = [scene for room in numbers for scene in compose_chips(art, seed, room)]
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


def write_scenes(folder: Path, art: Art, seed: int, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    missing = [file for file in scene_files(folder, count) if not file.exists()]
    # A forked worker hangs on the locks of OpenCV's thread pool.
    with get_context("spawn").Pool() as pool:
        pool.map(partial(_write_file, art, seed, -(-count // SCENES_A_ROOM)), missing, chunksize=4)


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
