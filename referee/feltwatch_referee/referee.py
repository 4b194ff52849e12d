"""Opens a data folder, and wires together the parts that callers use."""

import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.cameras.recording.following_again import follow_again
from feltwatch_referee.cameras.recording.intake import Intake
from feltwatch_referee.evidence.archive import Archive
from feltwatch_referee.evidence.clips import Clips
from feltwatch_referee.evidence.keeper import PictureKeeper
from feltwatch_referee.evidence.reels import Reels
from feltwatch_referee.storage import database
from feltwatch_referee.storage.database import Database
from feltwatch_referee.storage.folder import command_for
from feltwatch_referee.storage.store import Store
from feltwatch_referee.table.hand_actions import ChangeGame
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.venue.changes import Changes
from feltwatch_referee.venue.commands import carry_out, parse_command
from feltwatch_referee.venue.set_up import Table
from feltwatch_referee.venue.settings import Settings
from feltwatch_referee.venue.status import Status
from feltwatch_referee.views.snapshots import Snapshots

_ROOM_FOR_PICTURES = 200_000_000  # bytes; below this, what is left of the disk is kept for results


class Referee:
    """One table's referee. With no `folder` it keeps everything in memory. The demo's is `simulated`.

    The dealer calls `act`. Everyone else is handed the part for their job: `intake` takes what the camera sees,
    `table` and `settings` are the set-up, `snapshots` and `archive` are for reading, `status` is what the host is told,
    and `changes` says when any of it has changed.
    """

    def __init__(self, folder: Path | None, simulated: bool = False, keeps_pictures: bool = True) -> None:
        self.folder, self.simulated = folder, simulated
        with ExitStack() as opening:
            self._database = opening.enter_context(closing(Database(folder)))
            store = Store(self._database.connection)
            try:
                self._journal = journal = Journal(store, simulated)
            except sqlite3.Error as error:
                raise InputError(f"cannot keep data in {folder}: {database.explain(error)}") from None
            opening.pop_all()
        self.changes = Changes(self._database, journal)
        self._reels = Reels(folder) if folder and keeps_pictures else None
        self._clips = clips = Clips(folder, self._reels, self.changes.publish) if folder and self._reels else None
        self._keeper = PictureKeeper(store, lambda: keeps_pictures and self._disk_has_room(), self._reels, clips)
        self.status = Status(self.changes)
        self.settings = Settings(self.changes, journal)
        self.table = Table(self.changes, journal)
        self.intake = Intake(self.changes, journal, self.status, self.settings, self._keeper)
        self.archive = Archive(self.changes, journal, self._reels, clips)
        self.snapshots = Snapshots(self.changes, journal, self.status, self.settings, self.archive.has_clip)

    def act(self, data: object, device: str | None = None) -> None:
        """Carries out one request from the dealer. Repeating a request changes nothing."""
        command, journal = parse_command(data), self._journal
        with self.changes.transaction():
            if journal.store.claim_request(command.request):
                live, begun = journal.live, journal.hands_begun
                carry_out(journal, command, device)
                if isinstance(command.action, ChangeGame) and command.hand:
                    follow_again(journal, command.hand, command.request)
                if journal.last and journal.hands_begun >= begun + (live is None):
                    self._keeper.dealer_changed(live, journal.last)
                self.intake.keep_the_seats()

    def close(self) -> None:
        self.changes.save_what_waits()
        self.changes.close()
        self.snapshots.close()
        if self._clips:
            self._clips.close()
        if self._reels:
            self._reels.close()
        with self.changes.lock:
            with suppress(sqlite3.Error):
                self.changes.keep_in_place()
            self._database.close()

    def _disk_has_room(self) -> bool:
        if not self.folder or shutil.disk_usage(self.folder).free > _ROOM_FOR_PICTURES:
            self.status.note_trouble("disk", None)
            return True
        prune = command_for("prune --older-than 30", self.folder)
        warning = f"The disk is nearly full, so no pictures are being kept. Free some space, or stop and run {prune}."
        self.status.note_trouble("disk", warning)
        return False
