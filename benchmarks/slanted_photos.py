"""Reads labelled photos as a camera beside the table would see them: python -m benchmarks.slanted_photos FOLDER

FOLDER has a labels.jsonl whose rows give `file`, `cards`, `ignore` and `index_px`, the height of an index.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.plane import Plane, box_around, box_corners
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.training.pictures import load_picture
from feltwatch_vision.types import Picture

ELEVATIONS = (45, 30)  # degrees above the table
INDEX_HEIGHT = 16  # pixels on the short axis, at the far corner


def seen_from(photo: Picture, index_px: float, stand: CameraPose) -> Picture:
    """The photo as a table top, at the size that leaves an index INDEX_HEIGHT on its short axis at the far corner."""
    size = np.array(photo.shape[1::-1])
    corners = box_corners((0, 0, size[0], size[1]))
    pixels = stand.view().project(np.insert((corners - size / 2) / size.max(), 2, 0, axis=1))
    seen = Plane(cv2.getPerspectiveTransform(corners.astype(np.float32), pixels.astype(np.float32)))
    shortest = 1 / seen.pixels_at(pixels)[:, 0].max()
    scale = INDEX_HEIGHT / (index_px or 2 * INDEX_HEIGHT) / shortest
    camera = Plane(np.diag([scale, scale, 1]) @ seen.matrix)
    picture = camera.flatten(photo, box_around(pixels * scale), cv2.BORDER_CONSTANT)
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR))


def main(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    reader = ModelChoice().load(None)
    for elevation in ELEVATIONS:
        tally, rng, stand = Counter[str](), Random(elevation), CameraPose(elevation, distance=1.5)
        for row in rows:
            stand = replace(stand, bearing=rng.uniform(0, 360), roll=rng.uniform(0, 360))
            picture = seen_from(load_picture(folder / row["file"]), row["index_px"], stand)
            found = read_photo(reader, picture)
            sure = Counter(str(card.card) for card in found.cards + found.raised if card.sure)
            truth, named = set(row["cards"]) - set(row["ignore"]), set(sure) - set(row["ignore"])
            twice = [card for card in named if sure[card] > 1]
            tally.update(cards=len(truth), right=len(truth & named), wrong=len(named - truth), twice=len(twice))
            if truth != named or twice:
                print(f"  {row['file']}: missed {sorted(truth - named)}, wrong {sorted(named - truth)}, twice {twice}")
        print(
            f"{elevation} degrees: {tally['right']}/{tally['cards']} sure and right"
            f" ({tally['right'] / tally['cards']:.1%}), {tally['wrong']} sure and wrong, {tally['twice']} twice",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
