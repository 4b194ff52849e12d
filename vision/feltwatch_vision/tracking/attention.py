"""Says where face-up cards may be, so that arms, chips and backs are not searched for an index each time they move."""

from collections.abc import Sequence

import numpy as np

from feltwatch_vision.detection.table import A_DECK, WORTH_SEARCHING, missed_faces, worth_searching
from feltwatch_vision.detections import Detection
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.tracking.boxes import cells_of, marked
from feltwatch_vision.tracking.motion import MotionGate
from feltwatch_vision.types import Array

_FIRST_REST = 0.2  # seconds after a search that found nothing new. Each such search doubles it
_LONGEST_REST = (3.0, 0.8)  # seconds: anywhere, and in a sure face


class Attention:
    """Points to what the table detector takes for faces, and has a place rest after each search of it in vain.

    Until the detector has shown that it finds this deck's faces, an ordinary deck is also sought in backs, and
    elsewhere now and then. Any other is sought everywhere. Its arrays have a value for each cell of the thumbnail.
    """

    def __init__(self, is_ordinary: bool, small: Array) -> None:
        self._is_ordinary, self._finds_the_faces = is_ordinary, False
        self._searched_at, self._rest = np.zeros(small.shape[:2], np.float32), np.zeros(small.shape[:2], np.float32)
        self._boxes: Sequence[Detection] | None = None
        self._faces: list[Detection] = []
        self._likely = self._in_faces = np.zeros(small.shape[:2], bool)

    def see(self, boxes: Sequence[Detection], card_width: float, gate: MotionGate) -> None:
        """A face that is new, or has another outline, ends the rest of its place.

        If it was found only after its place had come to rest, that place is owed a reading still.
        """
        if boxes is self._boxes:
            return

        def is_new(face: Detection) -> bool:
            return not any(map(face.is_nearly, self._faces))

        faces = [found for found in boxes if found.kind == "faces" and found.sure]
        for cells in map(cells_of, filter(is_new, faces)):
            if (self._searched_at[cells] < gate.changed_at[cells]).any():
                gate.look_again(cells)
        self._rest[marked(filter(is_new, faces), self._rest)] = 0
        worth = worth_searching(boxes, card_width, ("faces",) if self._finds_the_faces else ("faces", "backs"))
        self._likely, self._in_faces = marked(worth, self._rest), marked(faces, self._rest)
        self._boxes, self._faces = boxes, faces

    def resting(self, time: float) -> Array:
        waited = time - self._searched_at
        overdue = self._in_faces & (waited >= _LONGEST_REST[1])
        return np.asarray(self._likely & (waited >= 0) & (waited < self._rest) & ~overdue)

    def likely(self, thorough: slice | None) -> Array:
        """The cells that may hold an index."""
        likely = np.asarray(self._likely | (not self._is_ordinary))
        if thorough and not self._finds_the_faces:
            likely[:, thorough] = True
        return likely

    def searched(self, cells: Array, time: float, in_vain: bool) -> None:
        self._searched_at[cells] = time
        doubled = np.clip(2 * self._rest[cells], _FIRST_REST, _LONGEST_REST[0])
        self._rest[cells] = doubled if in_vain and self._is_ordinary else 0

    def wake(self) -> None:
        self._rest[:] = 0

    def learn(self, cards: Sequence[SeenCard]) -> None:
        """Takes the cards in sight, whenever they change."""
        faces = [found for found in self._boxes or () if found.confidence >= WORTH_SEARCHING]
        whole = [card for card in cards if card.sure and card.whole]
        if (missed := missed_faces(faces, whole)) >= A_DECK or (len(whole) > A_DECK and not missed):
            self._finds_the_faces, self._boxes = not missed, None
