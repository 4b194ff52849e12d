"""Runs `feltwatch serve` with Chromium as a phone camera, over TLS, and the dealer's screen in another Chromium.

python -m benchmarks.phone [HEIGHT] prints the pictures a second, the bandwidth, and the time from the last card's being
uncovered to the ruling on screen. It needs Linux, a network address and the test extra.
"""

import sys
import tempfile
import threading
import time
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.fake_camera import FakeCamera
from benchmarks.live import HANDS, LAYOUT, delay, filmed_hand, print_delays
from benchmarks.rig import CHROMIUM, Stream, cpu_seconds, megabytes, serving
from feltwatch_vision.types import Picture

RATE = 15  # frames a second, as the page asks of a camera
HEIGHT = int(sys.argv[1]) if sys.argv[1:] else 1080
WATCHED_FOR = 15  # seconds of each kind of table, after five to settle


@lru_cache(maxsize=9)
def decoded(jpeg: bytes) -> Picture:
    return cv2.resize(np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), 1)), (HEIGHT * 16 // 9, HEIGHT))


def keep_showing(lens: FakeCamera) -> None:
    """Shows a change at once, and otherwise fresh grain now and then, so that this takes little of the machine."""
    shown, shown_at, numbers = None, 0.0, count()
    while True:
        if (showing := Stream.showing) is not shown or time.monotonic() - shown_at > 0.2:
            shown, shown_at = showing, time.monotonic()
            lens.show(decoded(showing[next(numbers) % len(showing)]))
        time.sleep(0.005)


def traffic(page: Page, address: str) -> str:
    time.sleep(5)
    samples = []
    for _ in range(WATCHED_FOR):
        samples.append(page.request.get(f"{address}api/setup/phone").json()["traffic"])
        time.sleep(1)
    pictures, megabits = (fmean(sample[key] for sample in samples) for key in ("pictures", "megabits"))
    return f"{pictures:.1f} pictures a second, {megabits:.1f} Mbit/s"


def main(folder: Path) -> None:
    hands, rng = [filmed_hand(seed) for seed in range(HANDS)], Random(1)
    Stream.showing = hands[0][0]
    lens = FakeCamera(folder / "lens.y4m", decoded(Stream.showing[0]), RATE)
    threading.Thread(target=keep_showing, args=(lens,), daemon=True).start()
    served = serving(folder, LAYOUT, "--game", "2omaha", "--source", "phone")
    with served as (server, address), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"]).new_page()
        handset = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *lens.flags])
        phone = handset.new_page(viewport={"width": 390, "height": 500}, ignore_https_errors=True)
        phone.goto(page.request.get(f"{address}api/setup/phone").json()["links"][0])
        page.goto(address)
        phone.get_by_text("The laptop is hearing").wait_for()
        delays = [delay(page, stages, rng) for stages in hands]
        spent, still = cpu_seconds(server), traffic(page, address)
        print(f"A still table: {still}, {(cpu_seconds(server) - spent) / (WATCHED_FOR + 5):.0%} of a core")
        Stream.showing = (hands[-1][1][0], hands[-1][2][0])
        spent, moving = cpu_seconds(server), traffic(page, address)
        print(f"A moving one: {moving}, {(cpu_seconds(server) - spent) / (WATCHED_FOR + 5):.0%} of a core")
        print(f"Peak memory: {megabytes(server.pid, 'VmHWM'):.0f} MB")
    print_delays(delays)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
