"""Receives one table's scans, and passes them to the recorder unless the table is paused or being set up."""

import time
from contextlib import suppress

from feltwatch_engine.cards import Card
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.cameras.recording.recorder import Recorder
from feltwatch_referee.cameras.recording.unfollowed import Unfollowed, explanation
from feltwatch_referee.evidence.keeper import PictureKeeper
from feltwatch_referee.storage.changes import NotSaved
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.status import CameraStatus
from feltwatch_referee.table.table import Table
from feltwatch_vision.tracking.sighting_tracker import SightingTracker
from feltwatch_vision.tracking.tracker import Scan, TableCard
from feltwatch_vision.types import Array, Picture

_SET_UP_LAPSES = 5.0  # seconds without a request, after which Tonight or the Camera page is taken to have been closed


class Intake:
    """The only way to the recorder. Its methods take the venue's lock."""

    def __init__(self, table: Table, keeper: PictureKeeper) -> None:
        self.table, self._keeper, self._recorder = table, keeper, Recorder(table, keeper)
        self._changes, self._status, self._settings = table.changes, table.status, table.settings
        self._set_up_until = float("-inf")

    def use_sighting_tracker(self, sighting_tracker: SightingTracker) -> None:
        """Takes sightings from elsewhere than the scans, as a simulation does."""
        self._recorder.sighting_tracker = sighting_tracker

    def set_up_is_open(self) -> None:
        """Called over and over by Tonight or the Camera page, while it is on screen."""
        self._set_up_until = time.monotonic() + _SET_UP_LAPSES

    def set_up_is_saved(self) -> None:
        with self._changes.lock:
            self._settings.confirm_source()
            self._set_up_until = float("-inf")
            self._status.report_trouble("set-up", None)

    def _set_up_warning(self) -> str | None:
        if not self._settings.source_is_confirmed:
            return "The camera has been changed. Nothing that it sees counts until you have confirmed it."
        if time.monotonic() < self._set_up_until and self.table.live is None:
            return "The camera is being set up on another page, so it begins no hand. Finish there, or close that page."
        return None

    @property
    def waits_for_set_up(self) -> bool:
        """Whether scans are ignored because the table is being set up."""
        return self._set_up_warning() is not None

    def observe(self, scan: Scan, picture: Picture) -> None:
        """Records whatever the scan shows to have happened."""
        with self._changes.lock:
            if self.waits_for_set_up:
                self.restart()
            if self._status.paused or self.waits_for_set_up or not self.table.is_open:
                return
            self._keeper.see((scan, picture))
            with suppress(NotSaved):  # the host has been told, and the next frame tries again
                self._recorder.see(scan)
            self._report_unfollowed()

    def chip_colours(self) -> list[str]:
        """The colours that the camera is to count, if any."""
        with self._changes.lock:
            return [*self.table.chip_values]

    def named_by_the_dealer(self) -> list[tuple[TableCard, Card]]:
        """The cards in sight that the dealer has named, each with that name."""
        with self._changes.lock:
            live, in_sight = self.table.live, self._recorder.sighting_tracker.cards
            slots = [s for s in live.hand.slots.values() if s.is_in_play and live.hand.is_pinned(s)] if live else []
            return [(in_sight[s.sighting], s.card) for s in slots if s.card and s.sighting and s.sighting in in_sight]

    @property
    def unfollowed(self) -> Unfollowed | None:
        """Why the cards in sight make no hand."""
        return self._recorder.unfollowed.now

    def _report_unfollowed(self) -> None:
        found = self.unfollowed
        self._status.report_trouble("unfollowed", explanation(found.reason) if found and found.lasting else None)

    def restart(self) -> None:
        """Notes that the next scan does not follow on from the last."""
        with self._changes.lock:
            self._recorder.interrupt()
            self._keeper.see(None)
            self._report_unfollowed()

    def disregard(self, cards: list[Card]) -> None:
        """Opens no hand on these cards, which were laid out to test the camera. A hand in play is not touched."""
        with self._changes.lock:
            if self.table.live is None:
                self._recorder.disregard(cards)

    def camera_moved(self, matrix: Array, size: tuple[int, int]) -> None:
        """Moves the seats and the sightings as the picture has moved. `matrix` is in fractions of the picture."""
        with self._changes.lock, suppress(NotSaved):  # the host has been told
            self._recorder.sighting_tracker.move(matrix, size)
            self._recorder.seat_keeper.moved(matrix)

    def settle_seats(self) -> None:
        """Stops this hand's new seats from being numbered afresh, since the dealer may have just referred to them."""
        with self._changes.lock:
            self._recorder.seat_keeper.settle()

    def pause(self, paused: bool) -> None:
        with self._changes.lock:
            self._status.paused = paused
            self.restart()
            self._changes.publish()

    def report_camera(self, camera: CameraStatus) -> None:
        with self._changes.lock:
            self._status.report_trouble("set-up", self._set_up_warning())
            if camera.state not in ("live", "playing"):
                self._keeper.see(None)
            if self._status.camera != camera:
                self._status.camera = camera
                self._changes.publish()

    def end_of_film(self, seconds: float) -> Hand | None:
        """Closes the hand in play, and gives it as it stood before. None if no hand was in play."""
        with self._changes.lock:
            self._recorder.finish(Origin.fresh("camera", seconds))
        with self._changes.transaction():
            if (live := self.table.live) is None:
                return None
            self.table.hands.append(live, [ev.HandClosed()], Origin.fresh("camera", seconds))
            return live.hand
