"""The objects that routes use, and the way to reach those of the request's table."""

import threading
from dataclasses import dataclass, field

from flask import abort, current_app, request

from feltwatch_dashboard.keys import Keys
from feltwatch_dashboard.phone_port.port import PhonePort
from feltwatch_dashboard.switch import PhonesSwitch
from feltwatch_engine.errors import InputError
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_referee.audit.upload import AuditedVideo
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.referee import Referee
from feltwatch_referee.sharing.video import HighlightsVideo
from feltwatch_referee.venue.phones import Phones
from feltwatch_referee.venue.venue import Venue

TABLE = "feltwatch.table"  # in a request's environment: the number of the table that its address is under


@dataclass(frozen=True)
class Services:
    """One set is shared by the dashboard and the phones' port. `referees` is by table number.

    Setting `reopen` stops the server, so that the data folder can be opened afresh.
    """

    venue: Venue
    referees: dict[int, Referee]
    keys: Keys
    phone_port: PhonePort
    video_audit: AuditedVideo
    switch: PhonesSwitch
    phones: Phones
    highlights: HighlightsVideo = field(default_factory=HighlightsVideo)
    reopen: threading.Event = field(default_factory=threading.Event)

    def referee(self, table: int) -> Referee:
        """Raises InputError unless the table is open."""
        self.venue.notice_a_new_level()
        if table in self.referees and self.referees[table].table.is_open:  # with no lock, so that no poll waits
            return self.referees[table]
        with self.venue.changes.lock:
            self.venue.table(table)
            return self.referees.get(table) or self.serve(Referee(self.venue, table))

    def serve(self, referee: Referee) -> Referee:
        _ = referee.seat_phones  # starts the broadcast now, so that a delayed stream misses nothing
        return self.referees.setdefault(referee.table.number, referee)


def services() -> Services:
    found: Services = current_app.extensions["feltwatch"]
    return found


def venue() -> Venue:
    return services().venue


def referee() -> Referee:
    """The referee of the table that the request is for."""
    try:
        return services().referee(request.environ.get(TABLE, FIRST_TABLE))
    except InputError as error:
        abort(404, str(error))


def camera() -> Camera:
    return referee().camera
