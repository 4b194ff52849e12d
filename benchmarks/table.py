"""Scores the table detector on simulated nights in rooms: python -m benchmarks.table FIRST LAST

Each seed has its own table, cloth, backs, chips, lamp, people and camera stand. The live tracker's sure finds are set
beside where things really are, twice a second. Only things that lie still and in plain sight have to be found.
"""

import sys
from collections import Counter

from benchmarks.observations import Errors, observations
from benchmarks.rooms import room_night
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.detection.tiles import overlap
from feltwatch_vision.detections import Detection, Kind
from feltwatch_vision.tracking.tracker import Tracker

KINDS: tuple[Kind, ...] = ("backs", "faces", "button", "chips")
EVERY = 4  # frames


def _same(one: Detection, other: Detection) -> bool:
    return one.kind == other.kind and one.shared_with(other) > 0.4 * min(one.area, other.area)


def score(seed: int) -> Counter[str]:
    (night, stand), tracker, tally = room_night(seed, 1), Tracker(ModelChoice().load(None)), Counter[str]()
    film, end = night.film, night.dealer.now
    camera, before = film.camera(stand), list[Detection]()
    for truth in list(observations(film, stand, (0, end), Errors(), seed))[::EVERY]:
        scan, arms = tracker.update(camera(truth.time), truth.time), [b for b in truth.boxes if b.kind == "cover"]
        for kind in KINDS:
            finds = scan.sure(kind)
            for real in (box for box in truth.boxes if box.kind == kind and box in before):
                if not any(overlap(real.box, arm.box) for arm in arms):
                    matches = [found for found in finds if _same(found, real)]
                    tally.update({kind: 1, f"{kind} found": bool(matches)})
                    tally["colour right"] += kind == "chips" and real.colour in {found.colour for found in matches}
            false = [f for f in finds if not any(_same(f, real) for real in truth.boxes)]
            tally[f"{kind} false"] += sum(not any(overlap(found.box, arm.box) for arm in arms) for found in false)
        tally["frames"], before = tally["frames"] + 1, truth.boxes
    return tally


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    total = Counter[str]()
    for night in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        total.update(score(night))
    for name in KINDS:
        found, false = total[f"{name} found"] / total[name], total[f"{name} false"] / total["frames"]
        print(f"{name}: {found:.1%} of {total[name]} found, and {false:.2f} false a frame")
    print(f"Of the chips found, {total['colour right'] / total['chips found']:.1%} have the right colour")
