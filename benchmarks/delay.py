"""Passes a 1080p table picture through the longest delay, on a clock that runs as fast as it can. Needs Linux."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.rig import RATE, megabytes
from feltwatch_referee.broadcast.broadcast import LONGEST_DELAY
from feltwatch_referee.broadcast.picture import PictureFeed
from feltwatch_vision.simulation.film import Film

SECONDS = 1.25 * LONGEST_DELAY


def main(folder: Path) -> None:
    now, picture = 0.0, Film((1920, 1080), 105, (70, 110, 30), 1).picture(0)
    feed, free, before = (
        PictureFeed(folder, lambda: now),
        shutil.disk_usage(folder).free,
        megabytes(os.getpid(), "VmRSS"),
    )
    feed.set_delay(LONGEST_DELAY)
    aired, memory, disk = set[int](), 0.0, 0
    while (now := now + 1 / RATE) < SECONDS:
        if frame := feed.frame("clean"):
            aired.add(frame[0])
        if feed.wants_frame():
            feed.take(picture)
            while feed.is_encoding:
                time.sleep(0.001)
            memory = max(memory, megabytes(os.getpid(), "VmRSS") - before)
            disk = max(disk, free - shutil.disk_usage(folder).free)
    rate = len(aired) / (SECONDS - LONGEST_DELAY)
    print(f"{rate:.1f} frames a second, in at most {memory:.0f} MB of memory and {disk / 1e9:.1f} GB of disk")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as scratch:
        main(Path(scratch))
