"""The switch that lets phones in. While it is off, only a phone that is the camera can reach this machine."""

import threading

from feltwatch_dashboard.connections import WebServer
from feltwatch_dashboard.keys import Keys
from feltwatch_dashboard.phone_port.port import PhonePort
from feltwatch_engine.errors import InputError


class PhonesSwitch:
    """Opens and shuts both ports: the dashboard's, for watching, and the encrypted one, for everything else.

    `lan` turns it on for this run without remembering that. `problem` says why it could not be turned on.
    """

    def __init__(self, keys: Keys, phone_port: PhonePort, lan: bool) -> None:
        self._keys, self._phone_port, self._lock = keys, phone_port, threading.Lock()
        self._server: WebServer | None = None
        self.is_on = lan or keys.phones_are_on
        self.problem: str | None = None

    @property
    def port(self) -> int:
        """The dashboard's port. Before it is served, that is HTTP's own."""
        return self._server.address[1] if self._server else 80

    def start(self, server: WebServer) -> None:
        with self._lock:
            self._server = server
            self._set_ports(self.is_on)

    def turn(self, on: bool) -> None:
        """Never call it from a request on the phones' port, since shutting that port waits for its requests."""
        with self._lock:
            self._set_ports(on)
            self._keys.remember_phones(self.is_on)

    def _set_ports(self, on: bool) -> None:
        self.is_on, self.problem = on, None
        try:
            if self._server:
                self._server.open_to_the_network(on)
        except InputError as error:
            self.is_on, self.problem = False, f"Phones could not be turned on: {error}."
        self._phone_port.open_to_players(self.is_on)
