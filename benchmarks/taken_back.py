"""Counts what the room was told and was then taken back: python -m benchmarks.taken_back GAME FILM [GAME FILM...]

Each film goes through the referee as a live table would, and the public view is read after every change. A win is taken
back if its hand is later shown with other winners or none, and a fold if that seat is later shown as live or not dealt.
"""

import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from feltwatch_engine.games import find_game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import auditor
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_referee.referee import Referee
from feltwatch_vision.capture.video import VideoFile, read_ahead
from feltwatch_vision.detection.models import ModelChoice


class Viewer:
    """Watches the public view, and keeps a `tally`."""

    def __init__(self) -> None:
        self.tally = Counter[str]()
        self._shown: dict[int, tuple[set[int], set[int]]] = {}  # by hand: its winners, and the seats that have folded

    def look(self, referee: Referee) -> None:
        table = referee.snapshots.public()
        for hand in (hand for hand in (table.last_hand, table.hand) if hand and hand.id):
            winners = {s.number for s in hand.seats if (s.wins_high or s.wins_low) and not hand.swaps_open}
            folded = {seat.number for seat in hand.seats if seat.mark == "folded"}
            won, had_folded = self._shown.get(hand.id or 0, (set(), set()))
            self.tally["wins"] += bool(winners) and winners != won
            self.tally["wins taken back"] += bool(won) and winners != won
            self.tally.update({"folds": len(folded - had_folded), "folds taken back": len(had_folded - folded)})
            self._shown[hand.id or 0] = winners, folded


def replay(game: str, film: Path) -> Counter[str]:
    viewer, reader = Viewer(), ModelChoice().load(None)
    rules = HouseRules(turn_swap=True, river_swap=True)
    with closing(VideoFile(film)) as video, auditor(find_game(game), rules, None) as referee:
        pipeline = Pipeline(referee.intake)
        for frame in read_ahead(video.frames()):
            pipeline.pass_on(pipeline.read(reader, frame.picture, frame.time), frame.picture)
            viewer.look(referee)
    return viewer.tally


if __name__ == "__main__":
    if len(sys.argv) < 3 or len(sys.argv) % 2 == 0:
        sys.exit(__doc__)
    t = sum(map(replay, sys.argv[1::2], map(Path, sys.argv[2::2])), Counter[str]())
    print(
        f"{t['wins taken back']} of {t['wins']} wins and {t['folds taken back']} of {t['folds']} folds were taken back"
    )
