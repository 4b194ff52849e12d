"""Audits many hand histories: python -m benchmarks.histories FILE.ohh... or LOG.csv

The files' hands are repeated, and laid out in more and more files. Each time includes starting the command. The memory
is that of the largest of its processes. It needs Linux. A log from Poker Now is repeated within one file.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from feltwatch_referee.exchange.ohh_file import ohh_hands

LAYOUTS = ((30_000, 1), (30_000, 150), (3_000, 3_000), (30_000, 30_000))  # hands, and files
FILES_A_FOLDER = 1000


def measure(folder: Path) -> str:
    started = time.perf_counter()
    command = [sys.executable, "-m", "feltwatch", "audit", str(folder), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout
        assert process.stderr
        hands, totals = sum(1 for _ in process.stdout), process.stderr.read().decode().strip()
        _, _, usage = os.wait4(process.pid, 0)
    rate, megabytes = hands / (time.perf_counter() - started), usage.ru_maxrss * 1024 / 1e6
    return f"{rate:,.0f} hands a second, {megabytes:.0f} MB. {totals}"


def repeat_log(log: Path) -> None:
    with log.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    times = LAYOUTS[0][0] // sum(row[0].startswith("-- starting hand") for row in rows)
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "log.csv").open("w", encoding="utf-8", newline="") as file:
            entries = zip(rows * times, range(len(rows) * times, 0, -1), strict=True)
            csv.writer(file).writerows([header, *((entry, at, order) for (entry, at, _), order in entries)])
        print(measure(Path(folder)))


def main(given: list[Path]) -> None:
    if given[0].suffix == ".csv":
        repeat_log(given[0])
        return
    hands = cycle([hand for path in given for hand in ohh_hands([path.read_text("utf-8-sig")])])
    for count, files in LAYOUTS:
        with tempfile.TemporaryDirectory() as folder:
            for n in range(files):
                (path := Path(folder, str(n // FILES_A_FOLDER), f"{n}.ohh")).parent.mkdir(exist_ok=True)
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(f"{hand}\n\n" for hand in islice(hands, count // files))
            print(measure(Path(folder)), flush=True)


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])) or sys.exit(__doc__))
