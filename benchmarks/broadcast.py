"""A broadcast night: nine seat cameras, fifty viewers and a delayed stream, while a camera rules nine-handed Hold'em.

python -m benchmarks.broadcast prints the time from uncovering the last card to the ruling on the dealer's screen,
in Chromium. The phones and viewers are scripts that keep their pages' pace. Each seat camera sends pictures for as long
as cards are taken, where a real one stops once it has read its hand. It needs Linux, a network address and the test
extra.
"""

import asyncio
import multiprocessing
import ssl
import tempfile
import time
from contextlib import suppress
from multiprocessing.synchronize import Event
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.held_hand import held_hand
from benchmarks.live import delay, in_stages, print_delays
from benchmarks.rig import CHROMIUM, Stream, cpu_seconds, megabytes, serving, start_stream
from benchmarks.viewers import POLL, VIEWERS, Client, Refused, connect, pace, watch
from feltwatch.demo.dealer import Dealer
from feltwatch_engine.cards import DECK
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout

HANDS = 40  # rulings timed
SEATS = 9
DELAY = 60  # seconds
LAYOUT = even_layout(SEATS)


def all_in(seed: int) -> list[tuple[bytes, ...]]:
    """Every hand is tabled, and the river or the last hand comes last."""
    film, deck = Film((1920, 1080), 95, (70, 110, 30), seed), Random(seed).sample(DECK, len(DECK))
    dealer = Dealer(film, LAYOUT, Random(seed))
    for seat in range(1, SEATS + 1):
        dealer.deal(seat, [deck.pop(), deck.pop()])
        dealer.table(seat)
    for cards in (deck[:3], deck[3:4], deck[4:5]):
        dealer.deal_board(cards)
    return in_stages(film, dealer.now + 1, dealer.board[-1:] if seed % 2 else dealer.hands[4])


async def connect_by_tls(root: str, trust: ssl.SSLContext) -> Client:
    address = urlsplit(root)
    return Client(address.netloc, await asyncio.open_connection(address.hostname, address.port, ssl=trust))


async def confirmed_phone(dealer: Client, name: str, trust: ssl.SSLContext) -> tuple[Client, Client]:
    """Two connections of a phone that has joined, and that the host has confirmed as this player's."""
    keys = await dealer.ask("/api/keys")
    polling, sending = [await connect_by_tls(keys["encrypted_roots"][0], trust) for _ in range(2)]
    await polling.ask("/api/join", {"code": keys["viewer"]})
    await polling.ask("/seat/introduction", {"name": name, "deals": False})
    (request,) = (await dealer.ask("/api/phones"))["requests"]
    await dealer.ask("/api/phones/answer", {"phone": request["id"], "confirm": True})
    sending.cookies = polling.cookies
    return polling, sending


async def seat_phone(polling: Client, sending: Client, rng: Random, reads: list[float]) -> None:
    cards = rng.sample(DECK, 2)
    jpeg = cv2.imencode(".jpg", held_hand(cards, rng.random() < 0.5, rng), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
    every = pace("scanner", "BUSY_MS")
    state = await polling.ask("/seat/state")

    async def follow() -> None:
        nonlocal state
        while True:
            news, _ = await asyncio.gather(polling.ask(f"/seat/state?since={state['revision']}"), asyncio.sleep(POLL))
            state = news or state

    async def scan() -> None:
        if not state["wants_cards"]:
            await sending.ask(f"/seat/state?since={state['revision']}")  # which keeps its connection open
            return
        began = time.monotonic()
        if read := (await sending.ask("/seat/picture", jpeg))["cards"]:
            reads.append(time.monotonic() - began)
        if len(read) == len(cards) and not state["has_cards"]:
            with suppress(Refused):  # the hand has moved on
                await sending.ask("/seat/cards", {"deal": state["deal"], "cards": " ".join(read)})

    async with asyncio.TaskGroup() as group:
        group.create_task(follow())
        while True:
            await asyncio.gather(scan(), asyncio.sleep(every))


async def table_picture(host: str) -> None:
    reader, writer = await asyncio.open_connection(*host.split(":"))
    writer.write(f"GET /overlay/clean.mjpg HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
    while await reader.read(1_000_000):
        continue
    raise ConnectionError("the table picture has ended")


async def audience(host: str, folder: Path, stop: Event) -> None:
    dealer, rng, reads = await connect(host), Random(1), list[float]()
    await dealer.ask("/api/stream/delay", {"delay": DELAY})
    await dealer.ask("/api/phones", {"on": True})
    trust = ssl.create_default_context(cafile=folder / "certificate.pem")
    trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
    routes = ["/api/public-ledger" if n % 5 == 0 else "/api/public-state" for n in range(VIEWERS)]
    phones = [await confirmed_phone(dealer, seat["name"], trust) for seat in (await dealer.ask("/api/state"))["seats"]]
    jobs = [seat_phone(*phone, rng, reads) for phone in phones] + [table_picture(host)]
    jobs += [watch(host, route, [], POLL * rng.random()) for route in (*routes, "/api/overlay")]
    tasks = list(map(asyncio.create_task, jobs))
    await asyncio.to_thread(stop.wait)
    assert [task.exception() for task in tasks if task.done()] == []
    median, high = np.percentile(reads, (50, 95))
    print(f"{len(reads):,} seat pictures were read: median {median:.2f} s, 95th percentile {high:.2f} s")


def be_the_audience(host: str, folder: Path, stop: Event) -> None:
    asyncio.run(audience(host, folder, stop))


def main(folder: Path) -> None:
    hands, rng, spawning = [all_in(seed) for seed in range(HANDS)], Random(1), multiprocessing.get_context("spawn")
    Stream.showing, stop = hands[0][0], spawning.Event()
    served = serving(folder, LAYOUT, "--game", "holdem", "--source", start_stream())
    with served as (server, address), sync_playwright() as playwright:
        others = spawning.Process(target=be_the_audience, args=(urlsplit(address).netloc, folder, stop), daemon=True)
        others.start()
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"]).new_page()
        page.goto(address)
        time.sleep(5)
        began, spent = time.monotonic(), cpu_seconds(server)
        delays = [delay(page, stages, rng) for stages in hands]
        cores, peak = (cpu_seconds(server) - spent) / (time.monotonic() - began), megabytes(server.pid, "VmHWM")
        stop.set()
        others.join()
    assert others.exitcode == 0
    print(f"The server: {cores:.0%} of a core, and at most {peak:.0f} MB")
    print_delays(delays)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
