"""Cheroot over TLS, made so that no device can hold up another."""

import logging
import socket
import ssl
import threading
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from cheroot import errors, wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.phone_port.certificate import certificate_file
from feltwatch_dashboard.ports import listen
from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.phone import LARGEST_PICTURE

_THREADS = 32  # a phone keeps one busy, and a connection that says nothing holds one until it times out
_MOST_FROM_ONE = 8  # connections from one device; a browser opens up to six
_TIME_OUT = 5  # seconds of silence on a connection
_LARGEST_HEAD = 16_000  # bytes
_log = logging.getLogger(__name__)


def _is_the_host(connection: socket.socket) -> bool:
    """The host may try several phones' pages in one browser."""
    return bool(connection.getpeername()[0] == connection.getsockname()[0])


class _Tls(BuiltinSSLAdapter):
    """Leaves the handshake to a worker. Cheroot makes it as it accepts, so one silent device would stop them all."""

    def __init__(self, file: str) -> None:
        super().__init__(file, file)
        self._peers = WeakKeyDictionary[ssl.SSLSocket, str]()

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        try:
            peer = sock.getpeername()[0]
            held = sum(known == peer and other.fileno() >= 0 for other, known in self._peers.items())
            if held >= _MOST_FROM_ONE and not _is_the_host(sock):
                raise ConnectionRefusedError
            wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        except OSError as error:
            sock.close()
            raise errors.FatalSSLAlert from error
        self._peers[wrapped] = peer
        return wrapped, {"wsgi.url_scheme": "https"}


class _Connection(HTTPConnection):
    def communicate(self) -> bool:
        """A broken connection is routine: every browser breaks off its first handshake, to warn of the certificate."""
        try:
            return bool(super().communicate())  # type: ignore[no-untyped-call]
        except OSError:
            return False


class TlsServer(wsgi.Server):
    """Cheroot on a socket that is already bound."""

    ConnectionClass = _Connection
    listener: socket.socket
    max_request_body_size = 2 * LARGEST_PICTURE  # short of this, the app refuses in its own words
    max_request_header_size = _LARGEST_HEAD
    keep_alive_conn_limit = 100  # a full table's phones, each with a few

    def bind(self, *_: Any, **__: Any) -> socket.socket:
        self.socket = self.listener
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self.listener

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Cheroot would print every broken connection."""
        _log.log(logging.DEBUG if level < logging.ERROR else level, msg, exc_info=traceback)


def serve_tls(app: Flask, port: int, folder: Path) -> TlsServer:
    """Serves on every network, on threads of its own, with the certificate that is kept in the folder."""
    try:
        tls = _Tls(str(certificate_file(folder, lan_addresses())))
    except OSError as error:
        raise InputError(f"its certificate cannot be kept in {folder} ({error.strerror})") from None
    listener = listen(port, lan=True)
    server = TlsServer(listener.getsockname(), app, _THREADS, "Feltwatch", request_queue_size=64, shutdown_timeout=0)
    server.listener, server.ssl_adapter, server.timeout = listener, tls, _TIME_OUT
    server.prepare()
    threading.Thread(target=server.serve, name="phones", daemon=True).start()
    return server
