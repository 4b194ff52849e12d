"""Decides where to search for indices, so that arms, chips and backs are not searched each time they move."""

from collections.abc import Sequence

import numpy as np

from feltwatch_vision.detection.table import MISSES_FOR_ODD_DECK, WORTH_SEARCHING, missed_faces, worth_searching
from feltwatch_vision.detections import Detection
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.tracking.boxes import cells_of, marked
from feltwatch_vision.tracking.motion import MotionGate
from feltwatch_vision.types import Array

_FIRST_DELAY = 0.2  # seconds to wait after a search that found nothing new. Each such search doubles it
_LONGEST_DELAY = (3.0, 0.8)  # seconds: anywhere, and inside a sure face


class SearchSchedule:
    """Picks the cells of the thumbnail to search: those in detected faces, less often after each fruitless search.

    Until the table detector has shown that it finds this deck's faces, backs are searched too, and now and then the
    rest of the picture. An unusual deck is always searched for everywhere.
    """

    def __init__(self, is_ordinary: bool, small: Array) -> None:
        self._is_ordinary, self._finds_the_faces = is_ordinary, False
        self._searched_at, self._delay = np.zeros(small.shape[:2], np.float32), np.zeros(small.shape[:2], np.float32)
        self._boxes: Sequence[Detection] | None = None
        self._faces: list[Detection] = []
        self._likely = self._in_faces = np.zeros(small.shape[:2], bool)

    def see(self, boxes: Sequence[Detection], card_width: float, gate: MotionGate) -> None:
        """Takes a frame's boxes. A new or changed face may be searched at once, even if it is no longer moving."""
        if boxes is self._boxes:
            return

        def is_new(face: Detection) -> bool:
            return not any(map(face.is_nearly, self._faces))

        faces = [found for found in boxes if found.kind == "faces" and found.sure]
        for cells in map(cells_of, filter(is_new, faces)):
            if (self._searched_at[cells] < gate.changed_at[cells]).any():
                gate.read_again_at(cells)
        self._delay[marked(filter(is_new, faces), self._delay)] = 0
        worth = worth_searching(boxes, card_width, ("faces",) if self._finds_the_faces else ("faces", "backs"))
        self._likely, self._in_faces = marked(worth, self._delay), marked(faces, self._delay)
        self._boxes, self._faces = boxes, faces

    def resting(self, time: float) -> Array:
        """The cells that were searched in vain too recently to be searched again."""
        waited = time - self._searched_at
        overdue = self._in_faces & (waited >= _LONGEST_DELAY[1])
        return np.asarray(self._likely & (waited >= 0) & (waited < self._delay) & ~overdue)

    def likely(self, thorough: slice | None) -> Array:
        """The cells that may hold an index."""
        likely = np.asarray(self._likely | (not self._is_ordinary))
        if thorough and not self._finds_the_faces:
            likely[:, thorough] = True
        return likely

    def searched(self, cells: Array, time: float, in_vain: bool) -> None:
        self._searched_at[cells] = time
        doubled = np.clip(2 * self._delay[cells], _FIRST_DELAY, _LONGEST_DELAY[0])
        self._delay[cells] = doubled if in_vain and self._is_ordinary else 0

    def wake(self) -> None:
        self._delay[:] = 0

    def learn(self, cards: Sequence[SeenCard]) -> None:
        """Notes whether the table detector finds this deck's faces. Call it whenever the visible cards change."""
        faces = [found for found in self._boxes or () if found.confidence >= WORTH_SEARCHING]
        whole = [card for card in cards if card.sure and card.whole]
        missed = missed_faces(faces, whole)
        if missed >= MISSES_FOR_ODD_DECK or (len(whole) > MISSES_FOR_ODD_DECK and not missed):
            self._finds_the_faces, self._boxes = not missed, None
