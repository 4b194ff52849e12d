"""Measures a reader on one deck: single cards, rendered in fresh poses and light."""

from collections import Counter
from collections.abc import Mapping

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.detection.decks import with_caution
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.readings import Index
from feltwatch_vision.simulation.sprites import card_outline, lay, placement
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.clutter import random_table
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.scenes import viewpoint
from feltwatch_vision.types import Picture

_SIZE = 416  # pixels a side: room for the largest card at any angle
_CARD_WIDTHS = (85, 190)  # pixels: an index of about 24 to 55


def read_views(
    reader: IndexReader, faces: Mapping[Card, Picture], seed: int, views: int
) -> list[tuple[Card, list[Index]]]:
    """Each render's card, and what the reader found in it."""
    found, cards, art = [], list(faces), gather_art([], [])
    for number in range(views):
        rng, card = np.random.default_rng([seed, number, 2]), cards[number % len(cards)]
        table, width = random_table(rng, art, _SIZE), float(np.exp(rng.uniform(*np.log(_CARD_WIDTHS))))
        size = (round(1.5 * width), round(1.5 * width * faces[card].shape[0] / faces[card].shape[1]))
        matrix = viewpoint(rng) @ placement(size, rng.uniform(-12, 12, 2), rng.uniform(0, 360), 1 / 1.5)
        matrix[:, 2] += _SIZE / 2
        lay(table, cv2.resize(faces[card], size, interpolation=cv2.INTER_AREA), card_outline(*size), matrix)
        picture = cv2.imdecode(np.frombuffer(photograph(table, rng, 0.15 * width), np.uint8), cv2.IMREAD_COLOR)
        found.append((card, reader.read(np.asarray(picture), 2)))
    return found


def count_views(views: list[tuple[Card, list[Index]]], caution: float = 1) -> Counter[str]:
    """Counts views as `right` (sure, and nothing else is), `wrong` (sure of another card) or `unread`."""
    tally = Counter[str]()
    for card, indices in views:
        sure = {seen.card for seen in join_cards([with_caution(index, caution) for index in indices]) if seen.sure}
        tally["right" if sure == {card} else "wrong" if sure else "unread"] += 1
    return tally
