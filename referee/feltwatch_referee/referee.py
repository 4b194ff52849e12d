"""Joins one table to its camera, its pages and its stream."""

import shutil
from contextlib import closing
from functools import cached_property, partial

from feltwatch_engine.hand.authority import Author
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_referee.broadcast.broadcast import Broadcast
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.cameras.recording.following_again import follow_again
from feltwatch_referee.cameras.recording.intake import Intake
from feltwatch_referee.cameras.seat_phones import SeatPhones
from feltwatch_referee.evidence.archive import Archive
from feltwatch_referee.evidence.clips import Clips
from feltwatch_referee.evidence.keeper import PictureKeeper
from feltwatch_referee.evidence.reels import Reels
from feltwatch_referee.storage.folder import command_for
from feltwatch_referee.table.hand_actions import ChangeGame
from feltwatch_referee.venue.commands import carry_out, parse_command
from feltwatch_referee.venue.tournament.lost_stacks import put_out_those_with_no_chips
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.snapshots import Snapshots

_ROOM_FOR_PICTURES = 200_000_000  # bytes; below this, what is left of the disk is kept for results


class Referee:
    """Everything that serves one table of a venue, until the venue is closed.

    The dealer calls `act`. `intake` takes what a camera sees, `snapshots` builds what pages show, and `archive` looks
    up past hands. The camera, the stream and the players' phones cost nothing until they are first used.
    """

    def __init__(self, venue: Venue, table: int = FIRST_TABLE, keeps_pictures: bool = True) -> None:
        self.venue, self.table = venue, venue.table(table)
        reels = clips = None
        if venue.folder and keeps_pictures:
            reels = venue.until_closed.enter_context(closing(Reels(venue.folder)))
            clips = venue.until_closed.enter_context(closing(Clips(venue, table, reels)))
        self._keeper = PictureKeeper(venue.store, lambda: keeps_pictures and self._disk_has_room(), reels, clips)
        with venue.changes.lock:
            venue.hands.on_tournament_hand_booked = partial(put_out_those_with_no_chips, venue)
            self.intake = Intake(self.table, self._keeper)
            self.archive = Archive(venue, reels, clips)
            self.snapshots = venue.until_closed.enter_context(
                closing(Snapshots(venue, self.table, self.archive.has_clip))
            )

    @cached_property
    def camera(self) -> Camera:
        return self.venue.until_closed.enter_context(closing(Camera(self.intake, self.snapshots)))

    @cached_property
    def broadcast(self) -> Broadcast:
        return Broadcast(self.snapshots, self.camera.feed)

    @cached_property
    def seat_phones(self) -> SeatPhones:
        return SeatPhones(self.snapshots, self.camera, self.broadcast.hole_cards, self.act)

    def act(self, data: object, author: Author = "dealer", device: str | None = None) -> None:
        """Carries out one request from the dealer or a player's phone. Repeating a request changes nothing."""
        command, table = parse_command(data), self.table
        with self.venue.changes.transaction():
            if self.venue.store.claim_request(command.request):
                live, begun = table.live, table.hands_begun
                carry_out(self.venue, table, command, author, device)
                if isinstance(command.action, ChangeGame) and command.hand:
                    follow_again(table, command.hand, command.request)
                if table.last and table.hands_begun >= begun + (live is None):
                    self._keeper.dealer_changed(live, table.last)
                self.intake.settle_seats()
        if not table.is_open:
            self.camera.use(None)
            self.intake.pause(False)

    def _disk_has_room(self) -> bool:
        folder, warning = self.venue.folder, None
        if folder and shutil.disk_usage(folder).free <= _ROOM_FOR_PICTURES:
            prune = command_for("prune --older-than 30", folder)
            warning = (
                f"The disk is nearly full, so no pictures are being kept. Free some space, or stop and run {prune}."
            )
        self.venue.status.note_trouble("disk", warning)
        return warning is None
