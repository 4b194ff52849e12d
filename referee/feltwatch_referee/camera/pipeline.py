"""Takes one run of frames through the tracker to the referee, and keeps the zones on the table if the camera moves."""

from contextlib import suppress

import numpy as np

from feltwatch_engine.games import FLOP
from feltwatch_referee.changes import NotSaved
from feltwatch_referee.referee import Referee
from feltwatch_referee.watching.unfollowed import explanation
from feltwatch_vision.capture.thumbnails import thumbnail
from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.reading.reader import IndexReader
from feltwatch_vision.tracking.bump import Bump, BumpDetector
from feltwatch_vision.tracking.tracker import Scan, Tracker
from feltwatch_vision.types import Array, Picture

_FOLLOWED = "The camera moved, and the zones have followed it. Check them in Set-up."
_UNCLEAR = "The camera may have moved. Check the zones in Set-up."
_TOO_FAR = (
    "The camera moved so far that a zone is out of the picture."
    " Nothing is followed until it is put back, or the zones are saved again in Set-up."
)


class Pipeline:
    """The way from frames to the referee, for a live table and an audit alike.

    Call `read` and then `pass_on` for each frame.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._tracker: Tracker | None = None
        self._set_up: tuple[IndexReader, Layout | None, bool] | None = None
        self._bumps, self._blind = BumpDetector(), False
        self._bump: Bump | None = None
        self._unfollowed: Array | None = None  # a move that the zones could not make
        self._colours = referee.settings.table_colours.get()

    @property
    def has_lost_the_table(self) -> bool:
        return self._unfollowed is not None

    def read(self, reader: IndexReader, picture: Picture, time: float, flipped: bool = False) -> Scan:
        """Scans a frame. This is the slow half, and needs no lock."""
        set_up = (reader, self._referee.table.layout, flipped)
        if self._tracker is None or set_up != self._set_up:
            if self._set_up and self._set_up[2] != flipped:
                self._bumps = BumpDetector()
            self._tracker, self._set_up = Tracker(reader, set_up[1], self._colours), set_up
            self._referee.intake.restart()
        small = thumbnail(picture)
        self._bump = self._bumps.see(picture, small, time, may_forget=not self._blind)
        if self._bump or self._bumps.lost:
            self._tracker.forget_plane()
        scan = self._tracker.update(picture, time, small)
        self._blind = scan.blind
        return scan

    def pass_on(self, scan: Scan, picture: Picture) -> None:
        """Hands the scan to the referee, or moves the zones if the camera has moved."""
        if self._tracker is None or self._set_up is None:
            return
        referee, layout = self._referee, self._set_up[1]
        if referee.table.layout is None and sum(card.sure for card in scan.cards) >= FLOP:
            referee.status.report_trouble("unfollowed", explanation("there are no zones yet. Save them in Set-up"))
        if layout is None or referee.table.layout != layout:
            return
        if "moved" not in referee.status.troubles:
            self._unfollowed = None
        if self._bump:
            self._follow(layout, self._bump, scan.size)
        elif not self._bumps.moving and not self.has_lost_the_table:
            referee.intake.observe(scan, picture)
        if self._tracker.colours != self._colours:
            self._colours = self._tracker.colours
            with suppress(NotSaved):  # the host has been told
                referee.settings.table_colours.set(self._colours)

    def _follow(self, layout: Layout, bump: Bump, size: tuple[int, int]) -> None:
        if bump.matrix is None:
            self._referee.status.report_trouble("moved", _TOO_FAR if self.has_lost_the_table else _UNCLEAR)
            return
        matrix = bump.matrix @ (np.eye(3) if self._unfollowed is None else self._unfollowed)
        moved = layout.moved(matrix)
        if moved:
            self._referee.table.set_layout(moved)
            self._referee.intake.camera_moved(np.diag([*size, 1]) @ matrix @ np.diag([1 / size[0], 1 / size[1], 1]))
        self._unfollowed = None if moved else matrix
        self._referee.status.report_trouble("moved", _FOLLOWED if moved else _TOO_FAR)
