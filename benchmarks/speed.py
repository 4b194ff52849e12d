"""Times a full read, and a whole night, beside the peer: python -m benchmarks.speed [FILE...]

It reads each picture as `feltwatch read` does, and audits each video, whose name must begin with its game. With none of
either, it simulates its own at 1080p.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import cv2

from benchmarks.peer import THREADS, peers
from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import play_hand
from feltwatch_engine.games import GAMES, find_game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import audit_frames, auditor
from feltwatch_vision.capture.frames import SAMPLE_EVERY, Frame
from feltwatch_vision.capture.photos import load_photo
from feltwatch_vision.capture.video import VideoFile
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.types import Picture

ROUNDS = 15  # timed, after one to warm up
PEER_EVERY = 20.0  # seconds of a night between runs of the peer, so that a busy moment falls on both alike
Run = Callable[[], object]


def showdown(game: str, seats: int) -> Picture:
    film = Film((1920, 1080), 105, (70, 110, 30), seats)
    for x in (300, 1620):
        film.add_chips((x, 540), 9)
    dealer = Dealer(film, even_layout(seats), Random(seats))
    play_hand(dealer, GAMES[game], HouseRules(), range(1, seats + 1))
    return film.picture(dealer.now + 1)


def timed(run: Run, clock: Callable[[], float]) -> float:
    started = clock()
    run()
    return clock() - started


def full_read(frames: list[Picture], rivals: dict[str, Run]) -> None:
    reader = ModelChoice().load(None)

    def read(picture: Picture) -> tuple[int, int]:
        found = read_photo(reader, picture)
        return sum(card.sure for card in found.cards), len(found.sure("backs") + found.sure("button"))

    print("Cards, and piles or buttons, found:", *map(read, frames))
    runs: dict[str, list[Run]] = {"Feltwatch": [partial(read, frame) for frame in frames]}
    runs |= {name: [run] for name, run in rivals.items()}
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS):  # in turn, so that a busy moment falls on all alike
        for name, each in runs.items():
            each[0]()  # until the other library's threads have stopped spinning
            times[name].append(sum(timed(run, time.perf_counter) for run in each) / len(each))
    for name, taken in times.items():
        print(f"{name}: {1000 * median(taken):.0f} ms, {median(taken) / median(times['Feltwatch']):.1f} times")


def own_night() -> Iterator[Frame]:
    film = Film((1920, 1080), 105, (70, 110, 30), 1)
    dealer = Dealer(film, even_layout(6), Random(1))
    for button in range(1, 7):
        play_hand(dealer, GAMES["omaha"], HouseRules(), range(1, 7), button)
        dealer.wait(2)
        dealer.sweep()
        dealer.wait(2)
    return film.frames(0, dealer.now)


def whole_night(name: str, frames: Iterator[Frame], game: str, peer: Run) -> None:
    """The processor time of both, on all threads. Getting the frames counts for neither."""
    spent, filmed, peer_times = 0.0, 0.0, list[float]()

    def metered() -> Iterator[Frame]:
        nonlocal spent, filmed
        for frame in frames:
            if (filmed := frame.time) >= PEER_EVERY * len(peer_times):
                peer_times.append(timed(peer, time.process_time))
                time.sleep(0.1)
            started = time.process_time()
            yield frame
            spent += time.process_time() - started

    with auditor(find_game(game), HouseRules(), None) as referee:
        hands = list(audit_frames(referee, metered(), ModelChoice().load(None)))
    ours, theirs = spent / filmed, median(peer_times) / SAMPLE_EVERY
    print(f"{name}, {len(hands)} hands: {ours:.1%} of a core, the peer {theirs:.0%}, {theirs / ours:.0f} times as much")


if __name__ == "__main__":
    cv2.setNumThreads(THREADS)
    rivals = peers()
    videos = [Path(name) for name in sys.argv[1:] if name.endswith(".mp4")]
    pictures = [load_photo(Path(name)) for name in sys.argv[1:] if not name.endswith(".mp4")]
    full_read(pictures or [showdown("holdem", 6), showdown("2omaha", 4), showdown("bigo", 7)], rivals)
    faster = min(rivals.values(), key=lambda run: timed(run, time.perf_counter))
    for video in videos:
        # Its decoder gets no threads of its own, which would work on while a frame is being read.
        whole_night(video.name, VideoFile(video, threads=1).frames(), video.stem.split("-")[0], faster)
    if not videos:
        whole_night("A film of its own", own_night(), "omaha", faster)
