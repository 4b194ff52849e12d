"""Opens the phones' port while phones are turned on, or once a phone is the camera.

For a camera it stays open until Feltwatch stops, since a phone stops filming only when it is told to.
"""

import ssl
import threading
from collections.abc import Callable, Mapping
from wsgiref.types import WSGIApplication

from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.connections import Limits, WebServer
from feltwatch_dashboard.ports import listen
from feltwatch_engine.errors import InputError
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.photos import LARGEST_FILE
from feltwatch_vision.capture.sources import TABLE_PHONE

# A phone keeps one thread busy while its picture arrives and is read, and a browser opens up to six connections.
_LIMITS = Limits(threads=32, timeout=5, largest_body=2 * LARGEST_FILE, most_from_one=8)


class PhonePort:
    """`number` is the port's number while it is open. `problem` says why it could not be opened."""

    def __init__(
        self, venue: Venue, referees: Mapping[int, Referee], make_app: Callable[[], WSGIApplication], wanted: int = 0
    ) -> None:
        self._venue, self._referees = venue, referees
        self._make_app, self._wanted = make_app, wanted
        self._server: WebServer | None = None
        self._lock = threading.RLock()
        self._is_for_players = self._has_had_a_camera = False
        self.number: int | None = None
        self.problem: str | None = None

    def open_to_players(self, is_open: bool) -> None:
        self._is_for_players = is_open
        self.follow_pairings()
        if not (is_open or self._has_had_a_camera):
            self.close()

    def follow_pairings(self) -> None:
        """Opens the port if a phone now needs it."""
        with self._lock:
            referees, self.problem = list(self._referees.values()), None
            posts = [referee.camera.post for referee in referees if referee.camera.choice == TABLE_PHONE]
            self._has_had_a_camera |= bool(posts)
            if not (posts or self._is_for_players):
                return
            for post in (post for post in posts if self._venue.pairings.pairing(post) is None):
                self._venue.pairings.invite(post)
            try:
                self._server = self._server or self._open()
            except InputError as error:
                self.problem = f"No phone can be a player's or the camera: {error}."

    def links(self, path: str, key: str | None) -> list[str]:
        """A link for each of this machine's addresses. After the #, the key stays out of logs and link previews."""
        return [f"https://{address}:{self.number}{path}#{key}" for address in lan_addresses() if self.number and key]

    def _open(self) -> WebServer:
        from feltwatch_dashboard.phone_port.certificate import certificate_file  # here, to save memory with no phone

        if (folder := self._venue.folder) is None:
            raise InputError("there is no data folder to keep its certificate in")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            tls.load_cert_chain(certificate_file(folder, lan_addresses()))
        except OSError as error:
            raise InputError(f"its certificate cannot be kept in {folder} ({error.strerror})") from None
        server = WebServer(self._make_app(), listen(self._wanted, lan=True), _LIMITS, tls)
        self.number = self._wanted = server.address[1]
        return server

    def close(self) -> None:
        with self._lock:
            server, self._server, self.number = self._server, None, None
        if server:
            server.close()  # without the lock, which a request that it waits for may want
