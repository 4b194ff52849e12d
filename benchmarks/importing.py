"""Times bringing in ten years of weekly results, in processor time: python -m benchmarks.importing [ROUNDS]

Eight of sixteen regulars play each night. The command is timed from start to exit, into an empty folder. It needs Linux
or macOS.
"""

import base64
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import openpyxl

from benchmarks.commands import processor_seconds
from benchmarks.season import REGULARS
from feltwatch_dashboard.app import create_app
from feltwatch_referee.exchange.results import amounts, dates, tables
from feltwatch_referee.exchange.sheets import write_csv
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue

NIGHTS = 522
BUY_IN = 200


def write_files(folder: Path) -> list[Path]:
    rng = Random(0)
    grid: list[list[Any]] = [["Date", *REGULARS]]
    results: list[list[Any]] = [["Date", "Player", "Buy-in", "Cash out", "Net"]]
    for day in (date(2015, 1, 2) + timedelta(weeks=week) for week in range(NIGHTS)):
        cents = [25 * rng.randint(-100, 100) for _ in range(7)]
        nets = {name: net / 100 for name, net in zip(rng.sample(REGULARS, 8), [*cents, -sum(cents)], strict=True)}
        grid.append([day, *map(nets.get, REGULARS)])
        results += [[day, name, BUY_IN, BUY_IN + net, net] for name, net in nets.items()]
    for name, rows in (("a column for each player", grid), ("a row for each result", results)):
        (folder / f"{name}.csv").write_bytes(write_csv(rows))
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(folder / f"{name}.xlsx")
    return sorted(folder.glob("a *"))


def through_the_page(file: Path, data: Path, times: dict[str, list[float]]) -> None:
    def timed(title: str, work: Callable[[], Any]) -> Any:
        start = time.process_time()
        done = work()
        times[title].append(time.process_time() - start)
        return done

    for remembering in (amounts.read_amount, dates.read_date, tables.kind_of):
        remembering.cache_clear()
    body = {"files": [{"name": file.name, "content": base64.b64encode(file.read_bytes()).decode()}]}
    with closing(timed("Opening an empty folder", lambda: Venue(data))) as venue:
        client = create_app(Referee(venue)).test_client()

        def post(confirmed: bool) -> Any:
            headers = {"Origin": "http://localhost"}
            return client.post("/api/past-nights/import", json=body | {"confirmed": confirmed}, headers=headers).json

        timed(f"The page's preview and import, {file.name}", lambda: (post(False), post(True)))
        assert len(venue.books.past_nights) == NIGHTS
    with closing(timed("Opening the folder afterwards", lambda: Venue(data))) as venue:
        client = create_app(Referee(venue)).test_client()
        for title in ("The Season page, the first time", "The Season page, again"):
            assert len(timed(title, lambda: client.get("/api/season").json)["nights"]) == NIGHTS


def main(rounds: int = 3) -> None:
    times = defaultdict[str, list[float]](list)
    with tempfile.TemporaryDirectory() as scratch:
        files, cache = write_files(Path(scratch)), Path(scratch, "cache")
        processor_seconds(["-m", "feltwatch", "import", str(files[-1]), "--data", f"{scratch}/none"], cache)
        for file in files * rounds:
            command = ["-m", "feltwatch", "import", str(file), "--data", tempfile.mkdtemp(dir=scratch), "--yes"]
            times[f"The command, {file.name}"].append(processor_seconds(command, cache))
            through_the_page(file, Path(tempfile.mkdtemp(dir=scratch)), times)
    for title, seconds in sorted(times.items()):
        print(f"{title}: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
