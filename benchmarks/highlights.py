"""Times Share on a night of 300 hands, in Chromium, while the next night is played before a live 1080p camera.

All five highlights have footage, which makes the longest video. It needs Linux and the test extra.
"""

import os
import tempfile
from itertools import islice
from pathlib import Path
from random import Random

import av
from playwright.sync_api import sync_playwright

from benchmarks.live import LAYOUT, delay, filmed_hand, print_delays
from benchmarks.rig import CHROMIUM, Stream, serving, start_stream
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


def main(folder: Path) -> None:
    fill(folder)
    hands, rng = [filmed_hand(seed) for seed in range(2)], Random(1)
    Stream.showing, source = hands[0][0], start_stream()
    with (
        serving(folder, LAYOUT, "--game", "2omaha", "--source", source) as (server, address),
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        table, money = browser.new_page(), browser.new_page()
        table.goto(address)
        money.goto(f"{address}ledger?session=1")
        before, during = [delay(table, hands[n % 2], rng) for n in range(RULINGS)], list[float]()
        page = money.context.new_cdp_session(money)
        page.send("Performance.enable", {"timeDomain": "threadTicks"})
        money.evaluate(PRESS_SHARE)
        while not (seconds := money.evaluate("window.seconds")):
            during.append(delay(table, hands[(RULINGS + len(during)) % 2], rng))
        drawing = next(
            m["value"] for m in page.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration"
        )
        children = seconds_of_children(server.pid)
        with money.expect_download() as download:
            money.get_by_role("button", name="Save the video").click()
        with av.open(str(download.value.path())) as video:
            length, size = (video.duration or 0) / av.time_base, download.value.path().stat().st_size
    print(f"The picture: {seconds[0]:.1f} s. The video: {seconds[1]:.0f} s, for {length:.0f} s and {size / 1e6:.1f} MB")
    print(f"Processor time: drawing {drawing:.0f} s; encoding {children:.0f} s, with the live hands' own clips")
    for when, delays in (("Before", before), ("Meanwhile", during)):
        print(f"{when}, {len(delays)} hands. ", end="")
        print_delays(delays)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
