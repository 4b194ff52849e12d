"""Audits photos of Hold'em showdowns: python -m benchmarks.showdowns LABELS.jsonl [SHRINK]

A line with a `board` and `hands` is a showdown, and its `file` lies beside the labels.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import cv2

from feltwatch_engine.games import GAMES
from feltwatch_referee.audit.photo import PhotoAudit
from feltwatch_vision.capture.photos import load_photo
from feltwatch_vision.detection.models import ModelChoice


def main(labels: Path, shrink: float) -> None:
    reader, tally = ModelChoice().load(None), Counter[str]()
    for row in (row for row in map(json.loads, labels.read_text().splitlines()) if "hands" in row):
        picture = cv2.resize(load_photo(labels.parent / row["file"]), None, None, shrink, shrink, cv2.INTER_AREA)
        record = PhotoAudit(picture, reader, GAMES["holdem"]).verdict()
        found, truth = (
            (set(board), {frozenset(hand) for hand in hands})
            for board, hands in ((record["board"], record["shown"].values()), (row["board"], row["hands"]))
        )
        verdict = "asked" if record["status"] == "needs-review" else "right" if found == truth else "wrong"
        tally[verdict] += 1
        if verdict != "right":
            print(row["file"], verdict, *record["problems"])
    print(f"{tally['right']} right, {tally['asked']} asked about, {tally['wrong']} wrong")


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 1.0)
