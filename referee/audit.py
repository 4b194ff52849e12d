"""Referees a recording, by the same path as a live table."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from engine.events import HouseRules
from engine.games import Game
from referee.referee import Referee
from referee.store import Json
from vision.layout import Layout
from vision.models import ModelChoice
from vision.reader import IndexReader
from vision.sources import Frame
from vision.tracker import Tracker


def audit_frames(
    frames: Iterable[Frame], game: Game, rules: HouseRules, layout: Layout, reader: IndexReader | None = None
) -> Iterator[Json]:
    """Yields each hand once the next has begun, since until then its board may come back."""
    with closing(Referee(None)) as referee:
        referee.set_layout(layout, fill_seats=True)
        referee.set_game(game, rules)
        tracker, reported, now = Tracker(reader or ModelChoice().load(None), layout), 0, 0.0
        started: list[float] = []

        def unreported() -> Iterator[Json]:
            nonlocal reported
            for record in referee.finished_hands()[reported:]:
                reported += 1
                extras = {"seconds": round(started[record["number"] - 1], 1)}
                yield {key: value for key, value in record.items() if key not in ("id", "time")} | extras

        for frame in frames:
            now = frame.time
            referee.observe(tracker.update(frame.picture, now), frame.picture)
            if referee.hands_begun > len(started):
                started.append(now)
                yield from unreported()
        referee.end_of_film(now)
        yield from unreported()
