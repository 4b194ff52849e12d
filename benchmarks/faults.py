"""Times how soon `feltwatch serve` names each fault of a loopback stream, and whether the hand outlasts it."""

import json
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import numpy as np

from benchmarks.live import LAYOUT, filmed_hand
from benchmarks.rig import Stream, serving, start_stream
from feltwatch_vision.drawing.jpegs import frame_jpeg

LASTS = 15.0  # seconds of each fault: long enough for the source to be opened again


def state(address: str) -> Any:
    return json.load(urlopen(f"{address}api/state"))


def seconds_until(address: str, camera: str) -> float:
    start = time.monotonic()
    while state(address)["camera"]["state"] != camera and time.monotonic() - start < 60:
        time.sleep(0.02)
    return time.monotonic() - start


def main(folder: Path) -> None:
    Stream.showing = table = filmed_hand(1)[2]
    black = (frame_jpeg(np.zeros((1080, 1920, 3), np.uint8), 1920),)
    with serving(folder, LAYOUT, "--game", "2omaha", "--source", start_stream()) as (_, address):
        seconds_until(address, "live")
        time.sleep(3)
        for fault, showing in (("no-frames", ()), ("frozen", table[:1]), ("black", black)):
            before, Stream.showing = state(address)["hand"], showing
            told = seconds_until(address, fault)
            time.sleep(LASTS)
            Stream.showing = table
            back = seconds_until(address, "live")
            time.sleep(3)
            same = before["status"] == "ruled" and state(address)["hand"] == before
            print(f"{fault}: told in {told:.2f} s, back {back:.2f} s after the stream, same hand: {same}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
