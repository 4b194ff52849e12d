"""Time and memory to download a large data folder, and to open that download in another. For Linux.

    python -m benchmarks.moving [FOLDER]

The nights take some minutes to make, and all of it needs 20 GB. With a FOLDER they are kept there for the next run.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks import season
from benchmarks.stored import filling
from feltwatch_referee.storage.pictures import Subject

NIGHTS = 100  # of 150 hands: two years of a weekly game
PICTURES, PICTURE_SIZE = 4, 80_000  # for each hand, and bytes: over 4 GB in all, where a zip needs its larger form
CHUNK = 8_000_000  # bytes, as the page sends
_open = build_opener(ProxyHandler({})).open


def fill(folder: Path) -> None:
    season.fill(folder, NIGHTS)
    add_pictures(folder)


def add_pictures(folder: Path) -> None:
    """Noise, which shrinks no more than a JPEG does."""
    rng = Random(0)
    for first in range(1, NIGHTS * season.HANDS, 1000):
        with filling(folder) as venue:
            seq = venue.store.last_seq()
            for hand in [*range(first, first + 1000)] * PICTURES:
                venue.store.pictures.add(Subject(hand, seq, "frame", "River", 0.0), rng.randbytes(PICTURE_SIZE))


def used(server: int) -> tuple[float, int]:
    """Seconds of processor time so far, and the most memory in MB since the last call."""
    ticks = sum(map(int, Path(f"/proc/{server}/stat").read_text().split()[13:15]))
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server}/status").read_text())[0])
    Path(f"/proc/{server}/clear_refs").write_text("5")
    return ticks / os.sysconf("SC_CLK_TCK"), peak // 1000


@contextmanager
def timed(what: str, folder: Path) -> Iterator[str]:
    """Serves the folder, and gives the address once any starting backup is over."""
    command = [sys.executable, "-m", "feltwatch", "serve", "--no-browser", "--port", "0", "--data", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address, before = server.stdout.readline().split()[-1].rstrip("/"), (-1.0, 0)
            while (now := used(server.pid))[0] > before[0] + 0.1:
                before = now
                time.sleep(2)
            start = time.perf_counter()
            yield address
            (seconds, peak), wall = used(server.pid), time.perf_counter() - start
            print(f"{what}: {seconds - now[0]:.0f} s of processor in {wall:.0f} s; {now[1]} MB rose to {peak} MB")
        finally:
            server.terminate()


def post(address: str, path: str, body: bytes | dict[str, object]) -> Any:
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Origin": address, "Content-Type": "application/json"}
    return json.load(_open(Request(f"{address}/api/data/{path}", data, headers)))


def open_download(address: str, file: Path) -> None:
    size = file.stat().st_size
    arrival = post(address, "arrivals", {"name": file.name, "size": size})
    with file.open("rb") as chunks:
        for start in range(0, size, CHUNK):
            arrival = post(address, f"arrivals/{arrival['id']}?start={start}", chunks.read(CHUNK))
    while arrival["stage"] == "checking":
        time.sleep(0.25)
        arrival = json.load(_open(f"{address}/api/data/arrival"))
    assert arrival["stage"] == "ready", arrival
    with suppress(OSError):
        post(address, f"arrivals/{arrival['id']}/decide", {"do": "use"})
    while True:
        with suppress(OSError):  # a request is dropped as the first server closes
            if not (view := json.load(_open(f"{address}/api/data")))["is_reopening"]:
                break
    print(f"Moved {view['here']['hands']:,} hands and {view['here']['pictures']:,} pictures, in {size / 1e9:.1f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        data, zipped = Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/first"), Path(scratch, "everything.zip")
        if not data.exists():
            fill(data)
        with timed("Downloading", data) as first, zipped.open("wb") as saved:
            shutil.copyfileobj(_open(f"{first}/data/everything.zip"), saved, 1 << 20)
        with timed("Opening", Path(scratch, "second")) as second:
            open_download(second, zipped)
