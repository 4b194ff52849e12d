"""Reads hands as a player's own phone sends them.

python -m benchmarks.held [LABELS] reads simulated hands of four, fanned and peeled, and any real photos in a labels
file that are of a fan or a single card.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from benchmarks.held_hand import held_hand
from feltwatch_engine.cards import DECK, card_names
from feltwatch_vision.capture.photos import load_photo
from feltwatch_vision.detection.held import held_cards
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.types import Picture

HANDS = 200  # of each kind
MOST_HELD = 12  # cards; a photo with more is of a spread deck
Case = tuple[Picture, set[str], set[str]]  # the picture, its cards, and those that may go either way


def simulated(peeled: bool) -> Iterator[Case]:
    rng = Random(1)
    for _ in range(HANDS):
        cards = rng.sample(DECK, 4)
        yield held_hand(cards, peeled, rng), set(card_names(cards)), set()


def photographed(labels: Path) -> Iterator[Case]:
    for label in map(json.loads, labels.read_text().splitlines()):
        if label["kind"] in ("fan", "single") and len(label["cards"]) <= MOST_HELD:
            yield load_photo(labels.parent / label["file"]), set(label["cards"]), set(label["ignore"])


def report(name: str, cases: Iterable[Case]) -> None:
    reader = ModelChoice().load(None)
    results = [(set(card_names(held_cards(reader, picture))) - either, cards) for picture, cards, either in cases]
    right, wanted = sum(len(read & cards) for read, cards in results), sum(len(cards) for _, cards in results)
    whole, wrong = sum(read == cards for read, cards in results), sum(len(read - cards) for read, cards in results)
    print(f"{name}: {whole} of {len(results)} pictures exactly; {right} of {wanted} cards, and {wrong} wrong")


if __name__ == "__main__":
    report("Fanned, simulated", simulated(peeled=False))
    report("Peeled, simulated", simulated(peeled=True))
    for file in sys.argv[1:]:
        report("Real photos", photographed(Path(file)))
