"""Fifty viewers on loopback, one of them greedy, while the camera runs and a dealer taps in six-handed Omaha.

Each viewer polls as the page does. The greedy one opens hundreds of connections and says nothing, and on another asks
for thousands of snapshots and reads none. Needs Linux.
"""

import asyncio
import json
import re
import socket
import tempfile
import time
import uuid
from bisect import bisect_left
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from benchmarks.live import filmed_hand
from benchmarks.rig import Stream, cpu_seconds, serving, start_stream
from feltwatch_engine.cards import DECK, card_names
from feltwatch_vision.simulation.layouts import even_layout

VIEWERS = 50  # one of them greedy
HANDS = 6  # played while they watch
IDLE = 485  # connections that it leaves open: more than the server keeps
SEATS = 6  # at the table


def pace(script: str, name: str) -> float:
    """Seconds, from one of the pages' own constants."""
    source = files("feltwatch_dashboard").joinpath(f"static/js/lib/{script}.js").read_text("utf-8")
    return int(re.findall(rf"const {name} = (\d+)", source)[0]) / 1000


POLL = pace("api", "VIEWERS_POLL_MS")


class Refused(Exception):
    """The server's answer was no success."""


class Client:
    """One kept-alive connection, light enough that fifty leave the server its share of two cores."""

    def __init__(self, host: str, pipes: tuple[asyncio.StreamReader, asyncio.StreamWriter]) -> None:
        self._host, (self._reader, self._writer) = host, pipes
        self._origin = f"{'https' if self._writer.get_extra_info('sslcontext') else 'http'}://{host}"
        self.cookies: list[str] = []

    async def ask(self, path: str, body: object = None) -> Any:
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        head = f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: {self._host}\r\nOrigin: {self._origin}\r\n"
        head += "".join(f"Cookie: {cookie}\r\n" for cookie in self.cookies[-1:])  # the last that was set does for all
        self._writer.write(
            f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data
        )
        answer = await self._reader.readuntil(b"\r\n\r\n")
        content = await self._reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", answer)[0]))
        self.cookies += re.findall(r"Set-Cookie: ([^;]+)", answer.decode())
        if answer[9:10] != b"2":
            raise Refused(content)
        return json.loads(content) if b"application/json" in answer else content


async def connect(host: str) -> Client:
    return Client(host, await asyncio.open_connection(*host.split(":")))


async def watch(host: str, route: str, arrivals: list[tuple[int, float]], offset: float) -> None:
    await asyncio.sleep(offset)
    client, revision = await connect(host), 0
    while True:
        state, _ = await asyncio.gather(note(client, f"{route}?since={revision}", arrivals), asyncio.sleep(POLL))
        revision = state["revision"] if state else revision


async def note(client: Client, path: str, arrivals: list[tuple[int, float]]) -> Any:
    if state := await client.ask(path):
        arrivals.append((state["revision"], time.perf_counter()))
    return state


def stall(host: str) -> socket.socket:
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    stalled.connect(("127.0.0.1", int(host.split(":")[1])))
    stalled.setblocking(False)
    stalled.send(f"GET /api/public-state HTTP/1.1\r\nHost: {host}\r\n\r\n".encode() * 5000)
    return stalled


def one_hand(rng: Random) -> list[dict[str, Any]]:
    """Everyone tables on the flop, so that most changes need new odds."""
    places = ["board:1"] * 3 + [f"seat:{n}" for n in range(1, SEATS + 1) for _ in range(4)] + ["board:1"] * 2
    cards = card_names(rng.sample(DECK, len(places)))
    return [*({"do": "add-card", "place": p, "card": c} for p, c in zip(places, cards, strict=True)), {"do": "book"}]


async def measure(host: str) -> tuple[list[float], list[float]]:
    rng, seen = Random(1), [list[tuple[int, float]]() for _ in range(VIEWERS - 1)]
    routes = ["/api/public-ledger" if n % 5 == 0 else "/api/public-state" for n in range(len(seen))]
    watchers = [asyncio.create_task(watch(host, r, s, POLL * rng.random())) for r, s in zip(routes, seen, strict=True)]
    sent, answers = [], []
    await asyncio.sleep(1)
    with stall(host), ExitStack() as idle:
        for _ in range(IDLE):
            idle.enter_context(socket.create_connection(("127.0.0.1", int(host.split(":")[1]))))
        dealer = await connect(host)  # who comes last of all
        await asyncio.sleep(1)
        for action in (action for _ in range(HANDS) for action in one_hand(rng)):
            start = time.perf_counter()
            answer = await dealer.ask("/api/actions", {"request": uuid.uuid4().hex, "action": action})
            answers.append(time.perf_counter() - start)
            sent.append((answer["revision"], start))
            await dealer.ask("/api/state")
            await asyncio.sleep(rng.uniform(0.3, 0.6))
    assert not any(watcher.done() for watcher in watchers)
    return answers, [got[bisect_left(got, (revision, 0))][1] - start for got in seen for revision, start in sent]


def main(folder: Path) -> None:
    Stream.showing = filmed_hand(0)[0]
    with serving(folder, even_layout(SEATS), "--game", "omaha", "--source", start_stream()) as (server, address):
        began, spent = time.monotonic(), cpu_seconds(server)
        answers, updates = asyncio.run(measure(urlsplit(address).netloc))
        cores = (cpu_seconds(server) - spent) / (time.monotonic() - began)
    for name, times in (("The dealer's actions answered", answers), ("From the tap to a viewer", updates)):
        median, high = 1000 * np.percentile(times, (50, 95))
        print(f"{name}, {len(times):,} times: median {median:.0f} ms, 95th percentile {high:.0f} ms")
    print(f"The server, camera included: {cores:.0%} of a core")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
