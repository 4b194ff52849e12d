"""Runs `feltwatch serve` on a loopback 1080p stream at 30 frames a second, with the dealer's screen open in Chromium.

python -m benchmarks.live prints the cost of a still table, the peak memory, and the time from the last card's being
uncovered to the ruling on screen. It needs Linux and the test extra.
"""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from random import Random

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.rig import CHROMIUM, RATE, Stream, cpu_seconds, megabytes, serving, start_stream
from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import play_hand
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.values import HouseRules
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.props import Prop

HANDS = 20  # rulings timed: the fewest that give a 95th percentile
STILL_FOR = 20.0  # seconds over which a still table is measured
LAYOUT = even_layout(4)
DECODE_ONLY = """import sys
from feltwatch_vision.capture.devices import open_stream
from feltwatch_vision.capture.driver import Driver
Driver(lambda: open_stream(sys.argv[1]), None).thread.join()"""
WHEN_RULED = """() => new Promise((done) => {
  const look = () => document.querySelector("#table .seat.winner") && done(Date.now() / 1000);
  new MutationObserver(look).observe(document.getElementById("table"), { childList: true });
  setTimeout(done, 10000, null);
})"""


def filmed_hand(seed: int) -> list[tuple[bytes, ...]]:
    """The table when empty, with all but the river or the last hand, and with everything."""
    film = Film((1920, 1080), 105, (70, 110, 30), seed)
    film.add_chips((300, 540), 9)
    dealer = Dealer(film, LAYOUT, Random(seed))
    play_hand(dealer, GAMES["2omaha"], HouseRules(), range(1, 5))
    return in_stages(film, dealer.now + 1, dealer.board[-1:] if seed % 2 else dealer.hands[4])


def in_stages(film: Film, end: float, last: list[Prop]) -> list[tuple[bytes, ...]]:
    stages = []
    for moment, hidden in ((0.0, []), (end, last), (end, [])):
        props, film.props = film.props, [prop for prop in film.props if prop not in hidden]
        pictures = (film.picture(moment + n / RATE) for n in range(3))  # each with its own grain
        stages.append(tuple(cv2.imencode(".jpg", p, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes() for p in pictures))
        film.props = props
    return stages


def cores_used(*processes: subprocess.Popen[str]) -> list[float]:
    """Over the same seconds, so that a busy moment falls on all alike."""
    before = [cpu_seconds(process) for process in processes]
    time.sleep(STILL_FOR)
    return [(cpu_seconds(process) - spent) / STILL_FOR for process, spent in zip(processes, before, strict=True)]


def delay(page: Page, stages: list[tuple[bytes, ...]], rng: Random) -> float:
    Stream.showing = stages[0]
    page.locator("#table [data-card]").first.wait_for(state="detached")
    time.sleep(1.5)
    Stream.showing = stages[1]
    page.locator("#table [data-card]").first.wait_for()
    uncovered = time.time() + rng.uniform(1.5, 2)
    threading.Timer(uncovered - time.time(), setattr, (Stream, "showing", stages[2])).start()
    return float((page.evaluate(WHEN_RULED) or float("inf")) - uncovered)


def print_delays(delays: list[float]) -> None:
    print(f"To the ruling: median {np.median(delays):.2f} s, 95th percentile {np.percentile(delays, 95):.2f} s")


def main(folder: Path) -> None:
    hands, rng = [filmed_hand(seed) for seed in range(HANDS)], Random(1)
    Stream.showing, source = hands[0][0], start_stream()
    served = serving(folder, LAYOUT, "--game", "2omaha", "--source", source)
    with served as (server, address), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"]).new_page()
        page.goto(address)
        delays = [delay(page, stages, rng) for stages in hands]
        with subprocess.Popen([sys.executable, "-c", DECODE_ONLY, source], text=True) as decoder:
            time.sleep(4)
            still, decoding = cores_used(server, decoder)
            decoder.terminate()
        peak = megabytes(server.pid, "VmHWM")
    print(f"A still table: {still:.0%} of a core, of which decoding is {decoding:.0%}")
    print(f"Peak memory: {peak:.0f} MB")
    print_delays(delays)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
