"""Times a full read beside the usual recipe, on the same threads and frames: python -m benchmarks.speed [PICTURE...]

Without pictures it draws three 1080p showdowns. It needs the train extra.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

import cv2
import torch

from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import play_hand
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.events import HouseRules
from feltwatch_vision.capture.stills import load_still
from feltwatch_vision.layout.proposal import even_layout
from feltwatch_vision.reading.flattening import cards_in_still
from feltwatch_vision.reading.models import ModelChoice
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.training.yolo import offline_yolo
from feltwatch_vision.types import Picture

THREADS = 2  # as on a plain laptop
ROUNDS = 7  # timed, after one to warm up


def showdown(game: str, seats: int) -> Picture:
    film = Film((1920, 1080), 105, (70, 110, 30), seats)
    for x in (300, 1620):
        film.add_chips((x, 540), 9)
    dealer = Dealer(film, even_layout(seats), Random(seats))
    play_hand(dealer, GAMES[game], HouseRules(), range(1, seats + 1))
    return film.picture(dealer.now + 1)


def main(frames: list[Picture], scratch: Path) -> None:
    from_yaml = offline_yolo(scratch)
    from ultralytics.nn.tasks import DetectionModel

    stock, reader = from_yaml("yolo11n.yaml"), ModelChoice().load(None)
    stock.model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
    doubled = [cv2.resize(frame, None, None, 2, 2, cv2.INTER_CUBIC) for frame in frames]
    runs: dict[str, tuple[Callable[[Picture], object], list[Picture]]] = {
        "Feltwatch": (lambda frame: cards_in_still(reader, frame).cards, frames),
        "Feltwatch at four times the pixels": (lambda frame: cards_in_still(reader, frame).cards, doubled),
        "yolo11n at 1920": (lambda frame: stock.predict(frame, imgsz=1920, verbose=False), frames),
        "yolo11n at 640": (lambda frame: stock.predict(frame, imgsz=640, verbose=False), frames),
    }
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS + 1):  # in turn, so that a busy moment falls on all alike; the first only warms up
        for name, (run, pictures) in runs.items():
            cv2.setNumThreads(THREADS)  # Ultralytics changes both
            torch.set_num_threads(THREADS)
            run(pictures[0])  # until the other library's threads have stopped spinning
            started = time.perf_counter()
            for picture in pictures:
                run(picture)
            times[name].append((time.perf_counter() - started) / len(pictures))
    print(
        "Cards read:", *(sum(card.sure for card in cards_in_still(reader, frame).cards) for frame in frames + doubled)
    )
    for name, taken in times.items():
        print(
            f"{name}: {1000 * median(taken[1:]):.0f} ms, {median(taken[1:]) / median(times['Feltwatch'][1:]):.1f} times"
        )


if __name__ == "__main__":
    given = [load_still(Path(name)) for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        main(given or [showdown("holdem", 6), showdown("2omaha", 4), showdown("bigo", 7)], Path(folder))
