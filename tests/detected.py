"""A film's detections, worked out from where its things lie, so that no frame is rendered and no network is run."""

from itertools import count

import cv2
import numpy as np

from benchmarks.observations import Errors, observations
from feltwatch_engine.cards import DECK
from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.readings import Index
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.tracking.motion import MotionGate
from feltwatch_vision.tracking.tracker import Scan, TableCard
from tests.support import FilmedNight

CLOTH, FACE, BACK, BUTTON, SKIN = (70, 110, 30), (235, 235, 235), (60, 45, 150), (200, 200, 200), (130, 160, 210)
SETTLES_IN = 0.25  # seconds for which an index must lie in sight, as for the tracker's two readings
ARM_RADIUS = 0.6  # card widths
# Places on a card are complex numbers, in card widths from its middle.
CORNERS = np.array([-0.5 - 0.7j, 0.5 - 0.7j, 0.5 + 0.7j, -0.5 + 0.7j])
INDICES = draw_face(DECK[0], house_style(), 200).indices[..., :2] @ (1, 1j) / 200 - (0.5 + 0.7j)


def points(places):
    return np.stack([places.real, places.imag], axis=-1)


class PerfectTracker:
    """Scans a film from above. It reads every index that lies still with no card or arm over it, and never errs."""

    def __init__(self, film):
        self.film, self._gate, self._ids = film, None, count(1)
        self._in_sight, self._settled, self._cards = {}, {}, []

    def scans(self, start, end):
        for seen in observations(self.film, self.film.overhead, (start, end), Errors(), seed=0):
            present = self.film.present(seen.time)
            things = [(prop, pose) for prop, pose in present if not prop.is_arm]
            small, under_arms = self._thumbnail(things, self.film.arms(present, seen.time))
            self._gate = self._gate or MotionGate(small, seen.time)
            self._gate.see(small, seen.time)
            moving, changed_at = self._gate.moving, self._gate.changed_at
            cards = self._read(things, under_arms, seen.time)
            yield Scan(seen.time, self.film.size, small, moving, changed_at, cards=cards, boxes=seen.boxes)

    def _pixels(self, pose, places):
        return complex(pose.x, pose.y) + places * self.film.card_width * np.exp(1j * np.radians(pose.angle))

    def _thumbnail(self, things, arms):
        """Flat shapes, which tell a bare place from a hidden one; and the cells that arms hide."""
        size, width = np.array(self.film.size), self.film.card_width
        small = cv2.resize(np.uint8([[CLOTH]]), (size // CELL).tolist())
        for prop, pose in things:
            colour = BUTTON if prop.is_button or prop.chips else FACE if prop.card and pose.face_up else BACK
            outline = points(self._pixels(pose, CORNERS * (0.6 if colour == BUTTON else 1))) / CELL
            cv2.fillConvexPoly(small, outline.astype(np.int32), colour)
            cv2.polylines(small, [outline.astype(np.int32)], True, [0.7 * part for part in colour])
        under_arms = np.zeros(small.shape[:2], np.uint8)
        for arm in arms:
            joints = np.int32((np.array([arm.shoulder, arm.elbow, arm.palm])[:, :2] * width + size / 2) / CELL)
            for picture, colour in ((small, SKIN), (under_arms, 1)):
                cv2.polylines(picture, [joints], False, colour, round(2 * ARM_RADIUS * width / CELL))
        return small, under_arms

    def _uncovered(self, things, under_arms):
        middles = np.array([complex(pose.x, pose.y) for _, pose in things])
        turns = np.exp(1j * np.radians([pose.angle for _, pose in things])) * self.film.card_width
        for n, (prop, pose) in enumerate(things):
            if prop.card and pose.face_up and not pose.height:
                places = self._pixels(pose, INDICES)
                on_later = (places[..., None] - middles[n + 1 :]) / turns[n + 1 :]
                covered = ((abs(on_later.real) < 0.5) & (abs(on_later.imag) < 0.7)).any(axis=(1, 2))
                for corner in np.flatnonzero(~covered):
                    x, y = (int(part // CELL) for part in (places[corner, 0].real, places[corner, 0].imag))
                    if 0 <= y < under_arms.shape[0] and 0 <= x < under_arms.shape[1] and not under_arms[y, x]:
                        yield prop, pose, corner

    def _first_seen(self, prop, pose, corner, time):
        index = Index(points(self._pixels(pose, INDICES[corner])), 1.0, np.eye(len(DECK))[DECK.index(prop.card)])
        return index, next(self._ids), time

    def _read(self, things, under_arms, time):
        uncovered = self._uncovered(things, under_arms)
        self._in_sight = {key: self._in_sight.get(key) or self._first_seen(*key, time) for key in uncovered}
        settled = {index: (id, since) for index, id, since in self._in_sight.values() if time - since >= SETTLES_IN}
        if settled != self._settled:
            self._settled, self._cards = settled, []
            for card in join_cards(list(settled)):
                oldest = min(settled[corner] for corner in card.corners)
                self._cards.append(TableCard(card.guesses, card.confidence, card.centre, card.corners, *oldest))
        return self._cards


class DetectedNight(FilmedNight):
    """The same night, with its referee shown a perfect tracker's scans. Its pictures are all blank."""

    def __init__(self, *arguments, **details):
        super().__init__(*arguments, **details)
        self.tracker, self._blank = PerfectTracker(self.film), np.zeros((*self.film.size[::-1], 3), np.uint8)

    def scans(self, start, end):
        return ((scan, self._blank) for scan in self.tracker.scans(start, end))
