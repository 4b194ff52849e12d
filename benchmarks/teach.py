"""Teaches a deck from one simulated photo, then tries it on 1,000 fresh renders: python -m benchmarks.teach DECK

DECK is a folder of 2c.jpg to As.jpg. The renders are of those pictures, which `teach` sees only through the photo.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from benchmarks.spread_photo import spread_photo
from feltwatch.commands.teach import USUAL_ORDER
from feltwatch_vision.capture.photos import load_photo
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.training.trial import count_views, read_views

VIEWS = 1000  # renders scored
SEED = 2024  # not the lesson's own, so the poses are new


def main(deck: Path, data: Path) -> None:
    faces = {card: load_photo(deck / f"{card}.jpg") for card in USUAL_ORDER}
    cv2.imwrite(str(data / "photo.jpg"), spread_photo(list(faces.values()), 13, 235, (70, 110, 30), SEED))
    started = time.monotonic()
    command = [sys.executable, "-m", "feltwatch", "teach", "trial", str(data / "photo.jpg"), "--data", str(data)]
    subprocess.run(command, check=True)
    print(f"teach took {(time.monotonic() - started) / 60:.1f} minutes")
    for title, model in (("before", ModelChoice()), ("after", ModelChoice(deck="trial"))):
        print(title, dict(count_views(read_views(model.load(data), faces, SEED, VIEWS))))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
