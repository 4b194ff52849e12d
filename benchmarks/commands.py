"""Times short commands from start to exit, in processor time: python -m benchmarks.commands [ROUNDS]

The last two lines are the floors: what the libraries that `odds` and `read` need take to import, with no work done.
Bytecode is cached, as in an installed copy. It needs Linux or macOS.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.spread_photo import spread_photo
from feltwatch_engine.cards import parse_cards
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.simulation.film import card_sprite

HANDS = ("--game", "holdem", "--hand", "Ann=AsKs", "--hand", "Bob=QdQh")
TURN, RIVER = "2s 7s Td 3c", "2s 7s Td 3c 9h"
TEN_STACKS = ",".join(str(1500 * number) for number in range(1, 11))
# Typer imports pydantic only once it has an option to parse.
TYPER = "import typer; app = typer.Typer(); app.command()(lambda number=0: None); app([], standalone_mode=False)"
FLOOR = f"import atexit, gc, os; atexit.register(gc.freeze); os.environ['OPENBLAS_NUM_THREADS'] = '1'; {TYPER}"


def processor_seconds(arguments: list[str], cache: Path) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-X", f"pycache_prefix={cache}", *arguments]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(rounds: int = 15) -> None:
    with tempfile.TemporaryDirectory() as folder:
        photo, faces = Path(folder, "board.jpg"), [card_sprite(card, 180) for card in parse_cards(RIVER)]
        photo.write_bytes(frame_jpeg(spread_photo(faces, columns=3, width=130, felt=(50, 100, 30), seed=1), quality=90))
        commands = {
            "--version": ["--version"],
            "score --json": ["score", *HANDS, "--board", RIVER, "--json"],
            "odds --json, with 44 rivers left": ["odds", *HANDS, "--board", TURN, "--json"],
            "odds, as a table": ["odds", *HANDS, "--board", TURN],
            "chop --json, for ten players": ["chop", "--prizes", "500,300,200", "--stacks", TEN_STACKS, "--json"],
            "read --json, on a small photo": ["read", str(photo), "--json"],
        }
        runs = {title: ["-m", "feltwatch", *arguments] for title, arguments in commands.items()}
        runs["Typer and NumPy alone"] = ["-c", f"{FLOOR}; import numpy"]
        runs["With OpenCV, ONNX Runtime and Pillow"] = ["-c", f"{FLOOR}; import cv2, onnxruntime, pillow_heif"]
        # Each round runs them all, so that a busy spell slows them alike. The first only fills the cache.
        times = [[processor_seconds(run, Path(folder, "cache")) for run in runs.values()] for _ in range(1 + rounds)]
    for title, seconds in zip(runs, zip(*times[1:], strict=True), strict=True):
        print(f"{title}: median {median(seconds):.3f} s, least {min(seconds):.3f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
