"""Says where face-up cards may be, so that arms, chips and backs are not searched for an index each time they move."""

from collections.abc import Sequence

import numpy as np

from feltwatch_vision.detections import Detection
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.tracking.boxes import marked
from feltwatch_vision.types import Array

_A_DECK = 2  # cards read where no face was found, after which it is the deck and not one card under a hand


class Attention:
    """Points to what the table detector takes for faces, once it has shown that it finds this deck's.

    Until then an ordinary deck gets a thorough look at other places now and then, and any other is sought everywhere.
    """

    def __init__(self, is_ordinary: bool) -> None:
        self._finds_the_faces, self._has_shown_it = is_ordinary, False

    def likely(self, faces: Sequence[Detection], small: Array, thorough: slice | None) -> Array:
        """The thumbnail's cells that may hold an index."""
        likely = marked(faces, small) if self._finds_the_faces else np.ones(small.shape[:2], bool)
        if thorough and not self._has_shown_it:
            likely[:, thorough] = True
        return likely

    def learn(self, faces: Sequence[Detection], cards: Sequence[SeenCard]) -> None:
        """Takes the cards in sight, whenever they change."""
        boxes = [found.box for found in faces]
        spots = [card.pictured.tolist() for card in cards if card.sure and card.whole]
        missed = sum(not any(box[0] < x < box[2] and box[1] < y < box[3] for box in boxes) for x, y in spots)
        if missed >= _A_DECK or (len(spots) > _A_DECK and not missed):
            self._finds_the_faces = self._has_shown_it = not missed
