"""Times Share on a night of 300 hands, in Chromium: alone, and while the next night is played on a 1080p camera.

All five highlights have footage, which makes the longest video. It needs Linux and the test extra.
"""

import os
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random

import av
from playwright.sync_api import Page, sync_playwright

from benchmarks.live import LAYOUT, delay, filmed_hand, print_delays
from benchmarks.rig import CHROMIUM, serving, start_stream
from benchmarks.season import BUY_IN, REGULARS, play_a_hand
from benchmarks.stored import do, filling
from feltwatch.demo.night import DemoNight
from feltwatch_referee.evidence.clips import IN_SIGHT
from feltwatch_referee.evidence.mp4 import CAMERA_RATE, write_mp4
from feltwatch_referee.evidence.reels import hand_name
from feltwatch_referee.sharing.hands import choose_hands
from feltwatch_referee.storage.folder import CLIPS
from feltwatch_referee.venue.venue import Venue

HANDS = 300
CLIP_SECONDS = 12
RULINGS = 5  # that are timed before Share is pressed
# Leaves in `seconds` how long the picture and the video took to appear.
PRESS_SHARE = """() => {
  const start = performance.now();
  const shown = (kind) => new Promise((done) => {
    const look = () => document.querySelector(`.share ${kind}`) && done((performance.now() - start) / 1000);
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  });
  Promise.all([shown("img"), shown("video")]).then((seconds) => { window.seconds = seconds; });
  document.querySelector("[data-key=Share]").click();
}"""


def film_a_clip(venue: Venue, path: Path) -> bytes:
    """Of the demo's table, where people are dealing."""
    frames = islice(DemoNight(venue.table().next_opening, 0, lambda *_: None).frames(), CLIP_SECONDS * CAMERA_RATE)
    pictures = ((av.VideoFrame.from_ndarray(frame.picture, "bgr24"), 1) for frame in frames)
    write_mp4(str(path), pictures, (1280, 720), comment=IN_SIGHT, preset="veryfast")
    return path.read_bytes()


def fill(folder: Path) -> None:
    rng = Random(0)
    with filling(folder) as venue:
        do(venue, do="stakes", entered="actions")
        do(venue, do="line-up", names=REGULARS[:8], game="omaha")
        do(venue, do="buy-in", players=(players := venue.books.session().present), amount=str(BUY_IN), paid=True)
        for _ in range(HANDS):
            play_a_hand(venue, rng)
        clip = film_a_clip(venue, folder / "clip.mp4")
        (folder / CLIPS).mkdir()
        for hand in choose_hands(venue, 1):
            (folder / CLIPS / f"{hand_name(hand, venue.store.hand(hand).opened)}.mp4").write_bytes(clip)
        do(venue, do="cash-out", amounts={p: str(venue.books.ledger().stack(p) // 100) for p in players}, paid=True)
        do(venue, do="close-session")
        do(venue, do="stakes", played_for="points")
        do(venue, do="line-up", names=REGULARS[:4], game="2omaha")


def seconds_of_children(pid: int) -> float:
    """The processor time of a process's children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[15]) + int(fields[16])) / os.sysconf("SC_CLK_TCK")


def share(page: Page, address: str) -> None:
    page.goto(f"{address}ledger?session=1")
    page.get_by_role("button", name="Share", exact=True).wait_for()
    page.evaluate(PRESS_SHARE)


def time_it_alone(page: Page, address: str, server: int) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")
    share(page, address)
    picture, made = page.wait_for_function("() => window.seconds", timeout=0, polling=500).json_value()
    drawing = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the video").click()
    with av.open(str(path := download.value.path())) as video:
        length, size = (video.duration or 0) / av.time_base, path.stat().st_size
    print(f"The picture: {picture:.1f} s. The video: {made:.0f} s, for {length:.0f} s and {size / 1e6:.1f} MB")
    print(f"Processor time: the page {drawing['ProcessTime']:.0f} s, the encoder {seconds_of_children(server):.0f} s")


def time_it_beside_a_camera(page: Page, table: Page, address: str) -> None:
    hands, rng = cycle([filmed_hand(seed) for seed in range(2)]), Random(1)
    table.goto(address)
    before, meanwhile = [delay(table, next(hands), rng) for _ in range(RULINGS)], list[float]()
    share(page, address)
    while not (seconds := page.evaluate("window.seconds")):
        meanwhile.append(delay(table, next(hands), rng))
    print(f"Beside a live camera, the video: {seconds[1]:.0f} s")
    for when, delays in (("Before", before), ("Meanwhile", meanwhile)):
        print(f"{when}, {len(delays)} hands. ", end="")
        print_delays(delays)


def main(folder: Path) -> None:
    fill(folder)
    served = serving(folder, LAYOUT, "--game", "2omaha", "--source", start_stream())
    with served as (server, address), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        time_it_alone(page := browser.new_page(), address, server.pid)
        time_it_beside_a_camera(page, browser.new_page(), address)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
