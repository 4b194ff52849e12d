"""Reads a table frame by frame, and reports the cards that are lying still and everything else that is visible."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.capture.thumbnails import CELL, Pyramid, is_blind
from feltwatch_vision.detection.flattening import PlaneReader
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.detection.table import USUAL_CARDS_ACROSS, apparent_width, without_faces
from feltwatch_vision.detection.tiles import overlap, padded
from feltwatch_vision.detections import Detection, Detections
from feltwatch_vision.plane import OVERHEAD, Plane
from feltwatch_vision.readings import Index, SeenCard, pictured_width
from feltwatch_vision.stacks import Stack
from feltwatch_vision.tracking.boxes import LiveBoxes, marked
from feltwatch_vision.tracking.felt import likeness, table_colours
from feltwatch_vision.tracking.language import DeckLanguage
from feltwatch_vision.tracking.motion import MotionGate, boxes_around, textured
from feltwatch_vision.tracking.pitch import PitchMap
from feltwatch_vision.tracking.plane_finder import PlaneFinder
from feltwatch_vision.tracking.search_schedule import SearchSchedule
from feltwatch_vision.tracking.stacks import LiveStacks
from feltwatch_vision.tracking.tracks import Track, sharpness_weight
from feltwatch_vision.types import Array, Box, Picture

PictureFault = Literal["black", "covered"]
_VOTES_TO_SETTLE = 2  # readings in one place, since one may be of a card on the move
_REREAD_EVERY = 0.5  # seconds between readings of an unsure card, which may be clear once the lens has focused
_CARD_DIAGONAL = 12  # spans: how much is read again around a card that has no legible index
_SMALL_CARDS = 120  # pixels across; the indices of smaller ones need no search at half size, even if they are jumbo
_MARGIN = 0.4  # card widths around a place that is read, so that an index on its edge is whole
_MOST_SPANS = 9  # to a card's apparent width, for a deck with small indices at the far side of the table
_FARTHEST = 0.7  # of a board card's width: the smallest that the far seats' cards are taken to look
_MOVING_SHARE = 0.02  # of the picture that may be moving while the table's colours are learnt
_LEAST_ALIKE = 0.15  # of those colours that must remain, or the lens is taken to be covered
_WORTH_RELEARNING = 0.5  # of those colours; with fewer left and cards in sight, the light has changed


@dataclass(frozen=True, eq=False)
class TableCard(SeenCard):
    """A card that has been read twice in one place. Its `id` lasts while it lies untouched, covered or not."""

    id: int
    since: float


@dataclass(frozen=True, eq=False)
class Scan(Detections[TableCard]):
    """The detections of one frame of a video. Its cards are those that are lying still, on `plane`.

    `small` is the frame's thumbnail. `moving` marks its cells that have just changed, and `changed_at` says when each
    last did. The next scan overwrites that array.
    """

    time: float
    size: tuple[int, int]
    small: Picture
    moving: Array
    changed_at: Array
    fault: PictureFault | None = None
    plane: Plane = OVERHEAD
    plane_is_known: bool = False  # whether enough cards have agreed on the plane
    stacks: dict[int, Stack] = field(default_factory=dict)  # those in sight, by id, if chips are counted

    @property
    def blind(self) -> bool:
        return self.fault is not None


class Tracker:
    """Turns frames into scans. `colours` are the table's usual ones: other colours and no cards mean a covered lens.

    Stacks are counted once it has been given the `chip_colours` that are in play.
    """

    def __init__(self, reader: IndexReader, colours: list[int] | None = None) -> None:
        self._reader, self.colours = PlaneReader(reader), colours
        self._is_ordinary, self._language = reader.is_for_ordinary_decks, DeckLanguage()
        self._ids, self._size = count(1), (0, 0)
        self.chip_colours: Collection[str] = ()

    def _start(self, pyramid: Pyramid, time: float) -> None:
        self._size, self._gate = pyramid.size, MotionGate(pyramid.thumbnail, time)
        self._live, self._stacks = LiveBoxes(pyramid.thumbnail), LiveStacks(pyramid.thumbnail)
        self._card_width: float | None = None
        self._squash, self._schedule = 1.0, SearchSchedule(self._is_ordinary, pyramid.thumbnail)
        self._filtered_boxes: tuple[list[Detection], list[TableCard], list[Detection]] = ([], [], [])
        self._tracks: list[Track] = []
        self._joined: tuple[object, list[TableCard]] = (None, [])
        self._raised: list[TableCard] = []
        self._planes, self._plane = PlaneFinder(self._reader, self._size), OVERHEAD

    def learn_name(self, card: SeenCard, name: Card) -> None:
        """Takes the dealer's name for a card, which may tell what its letter means in this deck."""
        self._language.learn_name(card, name)

    def forget_plane(self) -> None:
        """Looks for the table's plane afresh, because the camera may have moved."""
        if self._size != (0, 0):
            self._planes.forget()
            self._stacks.pitches = PitchMap()

    def update(self, frame: Picture | Pyramid, time: float) -> Scan:
        pyramid = frame if isinstance(frame, Pyramid) else Pyramid(frame)
        picture, small = pyramid.picture, pyramid.thumbnail
        if self._size != pyramid.size:
            self._start(pyramid, time)
        if is_blind(small):
            return self._empty_scan(time, small, "black")
        self._detect(pyramid, time)
        unread = self._gate.unread
        in_sight = [track for track in self._tracks if not self._touches(unread, track.index)]
        cards = self._join([track for track in in_sight if track.votes >= _VOTES_TO_SETTLE])
        unsure = [corner for card in cards if not card.sure for corner in card.corners]
        for track in self._tracks:
            if track.votes < _VOTES_TO_SETTLE or (track.index in unsure and time - track.voted_at >= _REREAD_EVERY):
                self._gate.read_again_at(self._cells(track.index))
        if not cards and all(track.votes >= _VOTES_TO_SETTLE for track in in_sight) and not unread.all():
            sure = [found for found in self._live.in_sight if found.kind == "faces" and found.sure]
            faces = self._tiles(marked(sure, small)) if self._is_ordinary else None
            self._planes.search(picture, time, float(self._gate.changed_at.max()), faces)
        if self._planes.plane is not self._plane:
            cards = self._change_plane(cards)
        colours = table_colours(small)
        alike = likeness(colours, self.colours) if self.colours else 0.0
        if any(card.sure for card in cards):
            if alike < _WORTH_RELEARNING and self._gate.moving.mean() < _MOVING_SHARE:
                self.colours = colours
        elif self.colours and alike < _LEAST_ALIKE:
            return self._empty_scan(time, small, "covered")
        self._measure(cards)
        if cards is not self._filtered_boxes[1]:
            self._schedule.learn(cards)
        if self._live.in_sight is not self._filtered_boxes[0] or cards is not self._filtered_boxes[1]:
            self._filtered_boxes = (self._live.in_sight, cards, without_faces(self._live.in_sight, cards))
        scan, boxes = self._empty_scan(time, small), self._filtered_boxes[2]
        return replace(scan, cards=cards, boxes=boxes, raised=self._raised, stacks=self._count_stacks(pyramid, time))

    def _count_stacks(self, pyramid: Pyramid, time: float) -> dict[int, Stack]:
        if not self.chip_colours:
            return {}
        table, width = (
            self._live.where_cards_lie(pyramid.thumbnail),
            self._card_width or max(self._size) / USUAL_CARDS_ACROSS,
        )
        self._stacks.see(pyramid, self._gate, time, table, width, self.chip_colours)
        return self._stacks.in_sight

    def _detect(self, pyramid: Pyramid, time: float) -> None:
        """Runs the table detector wherever something has changed, and then reads the faces that have stopped moving."""
        small, gate = pyramid.thumbnail, self._gate
        gate.see(small, time)
        self._live.see(pyramid, gate, time, self._card_width, self._squash)
        self._schedule.see(self._live.in_sight, self._card_width or max(self._size) / USUAL_CARDS_ACROSS, gate)
        tracked = np.zeros(small.shape[:2], bool)
        for track in self._tracks:
            tracked[self._cells(track.index)] = True
        due, thorough = gate.due(small, time, self._schedule.resting(time) & ~tracked)
        if (due := due & (self._schedule.likely(thorough) | tracked)).any():
            known = set(self._tracks)
            searched = self._read(pyramid.picture, small, due, time)
            self._schedule.searched(searched, time, in_vain=known.issuperset(self._tracks))

    def _tiles(self, cells: Array) -> list[Box]:
        margin = _MARGIN * (self._card_width or max(self._size) / USUAL_CARDS_ACROSS)
        return [padded(box, margin, self._size) for box in boxes_around(cells.astype(np.uint8), CELL)]

    def _measure(self, cards: list[TableCard]) -> None:
        """Chooses a card width between that of the board's cards and that of the farthest seat's."""
        if self._planes.plane_is_known and self._card_width is None and (width := pictured_width(cards)):
            piles = [found.middle for found in self._live.in_sight if found.kind == "backs" and found.sure]
            sizes = self._plane.pixels_at(self._plane.flat(np.array([cards[0].pictured, *piles]))).prod(axis=1) ** 0.5
            self._card_width = width * max(_FARTHEST, float(sizes.min() / sizes[0])) ** 0.5

    def _empty_scan(self, time: float, small: Picture, fault: PictureFault | None = None) -> Scan:
        gate, plane_is_known = self._gate, self._planes.plane_is_known
        return Scan(time, self._size, small, gate.moving, gate.changed_at, fault, self._plane, plane_is_known)

    def _change_plane(self, cards: list[TableCard]) -> list[TableCard]:
        """Moves to the new plane and reads everything again. Tracks that were not yet reported are dropped."""
        self._plane = self._planes.plane
        across, down = np.linalg.norm(self._plane.view_at(self._plane.flat(np.array(self._size) / 2)), axis=-1)
        self._squash = float(down / across)
        self._tracks = [track for track in self._tracks if track.reported]
        for track in self._tracks:
            track.index, track.votes = track.index.on(self._plane), _VOTES_TO_SETTLE
        self._gate.read_all_again()
        self._schedule.wake()
        kept = {track.id for track in self._tracks}
        return [card.on(self._plane) for card in cards if card.id in kept]

    def _cells(self, index: Index) -> tuple[list[int], list[int]]:
        """The rows and the columns of the cells in which its rank and its suit lie."""
        (x, y), (other_x, other_y) = (index.pictured // CELL).astype(int).tolist()
        rows, columns = self._gate.moving.shape
        return [min(max(n, 0), rows - 1) for n in (y, other_y)], [min(max(n, 0), columns - 1) for n in (x, other_x)]

    def _touches(self, cells: Array, index: Index) -> bool:
        rows, columns = self._cells(index)
        return bool(cells[rows[0], columns[0]] or cells[rows[1], columns[1]])

    def _read(self, picture: Picture, small: Picture, due: Array, time: float) -> Array:
        """Reads the cells that are `due`, and returns those that it covered, which reach further."""
        scales = 1 if self._card_width and self._card_width < _SMALL_CARDS else 2
        at_rest = [t for t in self._tracks if not self._touches(self._gate.moving, t.index)]
        expected = {track for track in at_rest if self._touches(due, track.index)}
        reach = (due & textured(small)).astype(np.uint8)
        for index in (t.index.on(OVERHEAD) for t in expected if not t.index.legible):  # it is seen only as a whole
            radius = round(_CARD_DIAGONAL * index.span / CELL)
            cv2.circle(reach, (index.centre // CELL).astype(int).tolist(), radius, 1, -1)
        tiles = self._tiles(reach)
        here = [t for t in expected if any(overlap(tile, t.index.pictured.mean(axis=0).tolist() * 2) for tile in tiles)]
        hints = np.array([track.index.keypoints for track in here]).reshape(-1, 2, 2)
        width = None if self._tracks else apparent_width(self._live.in_sight)
        guessed_span = width / _MOST_SPANS if width else min((t.index.span for t in self._tracks), default=None)
        for index in self._reader.read(picture, self._plane, tiles, scales, hints, self._planes.span or guessed_span):
            # An index on the edge of a cell may be read a pixel across it, and is still the one looked for.
            wanted = self._touches(due, index) or any(track.matches(index) for track in here)
            if wanted and not self._touches(self._gate.moving, index):
                expected.discard(self._record(picture, index, time))
        self._tracks = [track for track in self._tracks if track not in expected]
        searched = np.zeros_like(due)
        for left, top, right, bottom in (np.array(tile) // CELL for tile in tiles):
            searched[top:bottom, left:right] = True
        return searched

    def _record(self, picture: Picture, index: Index, time: float) -> Track:
        near = [t for t in self._tracks if np.abs(t.index.centre - index.centre).max() < 0.5 * index.span]
        if track := next((track for track in near if track.matches(index)), None):
            track.vote(picture, index, time)
            return track
        track = Track(next(self._ids), time, index, time, sharpness_weight(picture, index))
        self._tracks = [*(other for other in self._tracks if other not in near), track]
        return track

    def _join(self, tracks: list[Track]) -> list[TableCard]:
        indices = [track.index for track in tracks]
        if (indices, self._language.evidence) != self._joined[0]:
            owners, cards, self._raised = dict(zip(indices, tracks, strict=True)), list[TableCard](), []
            raised = self._planes.see(joined := join_cards(indices, language := self._language.evidence))
            for card in joined:
                oldest = min((owners[corner] for corner in card.corners), key=lambda track: track.id)
                settled = TableCard(card.guesses, card.confidence, card.centre, card.corners, oldest.id, oldest.since)
                (self._raised if card in raised else cards).append(settled)
            for track in tracks:
                track.reported |= self._planes.plane is self._plane
            self._joined = ((indices, language), cards)
            self._language.see(cards)
        return self._joined[1]
