"""Says where face-up cards may be, so that arms, chips and backs are not searched for an index each time they move."""

from collections.abc import Sequence

import numpy as np

from feltwatch_vision.detection.table import A_DECK, missed_faces
from feltwatch_vision.detections import Detection
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.tracking.boxes import marked
from feltwatch_vision.types import Array


class Attention:
    """Points to what the table detector takes for faces, once it has shown that it finds this deck's.

    Until then an ordinary deck is also sought in backs, and elsewhere now and then. Any other is sought everywhere.
    """

    def __init__(self, is_ordinary: bool) -> None:
        self._finds_the_faces, self._has_shown_it = is_ordinary, False

    def likely(self, boxes: Sequence[Detection], small: Array, thorough: slice | None) -> Array:
        """The thumbnail's cells that may hold an index."""
        if not self._finds_the_faces:
            return np.ones(small.shape[:2], bool)
        kinds = ("faces",) if self._has_shown_it else ("faces", "backs")
        likely = marked((found for found in boxes if found.kind in kinds), small)
        if thorough and not self._has_shown_it:
            likely[:, thorough] = True
        return likely

    def learn(self, faces: Sequence[Detection], cards: Sequence[SeenCard]) -> None:
        """Takes the cards in sight, whenever they change."""
        whole = [card for card in cards if card.sure and card.whole]
        if (missed := missed_faces(faces, whole)) >= A_DECK or (len(whole) > A_DECK and not missed):
            self._finds_the_faces = self._has_shown_it = not missed
