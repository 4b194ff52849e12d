"""Takes one run of frames through the tracker to the referee, and moves the seats along if the camera moves."""

from contextlib import suppress

import numpy as np

from feltwatch_referee.cameras.recording.intake import Intake
from feltwatch_referee.storage.changes import NotSaved
from feltwatch_referee.table.set_up import mark_seats_uncertain
from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.tracking.bump import Bump, BumpDetector
from feltwatch_vision.tracking.tracker import Scan, Tracker
from feltwatch_vision.types import Array, Picture

_FOLLOWED = "The camera moved, and the seats have followed it."
_UNCLEAR = "The camera may have moved. Check that the names are still in their places."
_TOO_FAR = "The camera moved so far that a seat is out of the picture. Nothing is followed until it is put back."
_TURNED = "The camera was turned, and its picture does not match the last. Nothing is followed until it is put back."


class Pipeline:
    """A live table and an audit both use it. Call `read` and then `pass_on` for each frame."""

    def __init__(self, intake: Intake) -> None:
        self._intake, self._table, self._status = intake, intake.table, intake.table.status
        self._tracker: Tracker | None = None
        self._tracker_for: tuple[IndexReader, bool] | None = None
        self._bumps, self._blind = BumpDetector(), False
        self._bump: Bump | None = None
        self._pending_move: Array | None = None  # a move of the camera that would put a seat out of the picture
        self._told_of_turn = False
        self._moved_in: tuple[int, int] | None = None  # the session and the hand in which the seats last moved
        self._colours = intake.table.settings.table_colours.get()

    @property
    def has_lost_the_table(self) -> bool:
        return self._pending_move is not None

    def read(self, reader: IndexReader, picture: Picture, time: float, flipped: bool = False, turn: int = 0) -> Scan:
        """Scans a frame. This is the slow half, and needs no lock."""
        if self._tracker is None or (reader, flipped) != self._tracker_for:
            if self._tracker_for and self._tracker_for[1] != flipped:
                self._bumps = BumpDetector()
            self._tracker, self._tracker_for = Tracker(reader, self._colours), (reader, flipped)
            self._intake.restart()
        pyramid = Pyramid(picture)
        self._bump = self._bumps.see(picture, pyramid.thumbnail, time, may_forget=not self._blind, turn=turn)
        if self._bump or self._bumps.lost:
            self._tracker.forget_plane()
        scan = self._tracker.update(pyramid, time)
        self._blind = scan.blind
        return scan

    def pass_on(self, scan: Scan, picture: Picture) -> None:
        """Hands the scan to the referee, or moves the seats if the camera has moved."""
        if self._tracker is None:
            return
        self._tracker.chip_colours = self._intake.chip_colours()
        if self._pending_move is not None and "moved" not in self._status.troubles:  # the host has accepted the move
            self._intake.camera_moved(self._pending_move, scan.size)
            self._pending_move = None
        if self._bump:
            self._move_the_seats(self._bump, scan.size)
        elif self._bumps.stranded:
            self._after_an_unmatched_turn(scan.size)
        elif not self._bumps.moving and not self.has_lost_the_table:
            self._intake.observe(scan, picture)
            for card, name in self._intake.named_by_the_dealer():
                self._tracker.learn_name(card, name)
        if self._told_of_turn and not self._bumps.moving:
            self._told_of_turn = False
            if self._status.troubles.get("moved") == _TURNED:
                self._status.report_trouble("moved", None)
        if self._moved_in is not None and (self._table.books.session_id, self._table.hands_begun) > self._moved_in:
            self._moved_in = None
            self._status.report_trouble("moved", None)
        if self._tracker.colours != self._colours:
            self._colours = self._tracker.colours
            with suppress(NotSaved):  # the host has been told
                self._table.settings.table_colours.set(self._colours)

    def _after_an_unmatched_turn(self, size: tuple[int, int]) -> None:
        """A hand in play waits, unless the host dismisses the warning. Otherwise the seats are found afresh."""
        if self._table.live and not self._told_of_turn:
            self._told_of_turn = True
            self._status.report_trouble("moved", _TURNED)
        elif not self._table.live or "moved" not in self._status.troubles:
            self._bumps, self._pending_move = BumpDetector(), None
            self._intake.camera_moved(np.eye(3), size)
            with suppress(NotSaved):  # the host has been told
                mark_seats_uncertain(self._table)

    def _move_the_seats(self, bump: Bump, size: tuple[int, int]) -> None:
        seating, self._moved_in = self._table.seating, None
        if bump.matrix is None:
            if seating.places:
                self._status.report_trouble("moved", _TOO_FAR if self.has_lost_the_table else _UNCLEAR)
            return
        matrix = bump.matrix @ (np.eye(3) if self._pending_move is None else self._pending_move)
        if len(seating.moved(matrix).places) < len(seating.places) and not self._intake.waits_for_set_up:
            self._pending_move = matrix
            self._status.report_trouble("moved", _TOO_FAR)
            return
        self._intake.camera_moved(matrix, size)
        self._pending_move, self._moved_in = None, (self._table.books.session_id, self._table.hands_begun)
        only_resized = np.allclose(bump.matrix, np.eye(3))
        self._status.report_trouble("moved", _FOLLOWED if seating.places and not only_resized else None)
