"""Serves the dashboard until the host stops it."""

import gc
import logging
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from flask import Flask
from wakepy import keep

from feltwatch_dashboard.access import speaks_for_the_dealer
from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.connections import MOST_CONNECTIONS, FairServer
from feltwatch_dashboard.ports import EVERY_NETWORK, HOST_ONLY
from feltwatch_dashboard.routes.stream import MOST_STREAMS
from feltwatch_dashboard.services import Services
from feltwatch_dashboard.stopping import stop_requests
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.referee import Referee
from feltwatch_vision.capture.devices import attend_to_cameras
from feltwatch_vision.capture.stills import LARGEST_FILE

_YOUNG_OBJECTS = 20_000  # between collections: more than telling one story makes
_SEND_BUFFER = 128_000  # bytes; a larger one would hide for minutes that a stream is not being read


def _make_server(app: Flask, listener: socket.socket) -> FairServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    server = FairServer(
        app,
        _sock=listener,
        bind_socket=False,
        sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        threads=8 + MOST_STREAMS,
        connection_limit=MOST_CONNECTIONS + 10,  # never reached, since the server makes room
        max_request_body_size=2 * LARGEST_FILE,  # short of this, the app refuses in its own words
        channel_timeout=30,
        cleanup_interval=1,
        outbuf_high_watermark=1_000_000,  # a slow picture stream drops frames, and does not queue them
        clear_untrusted_proxy_headers=False,  # they are how a relayed request is told from the host's own
    )
    server.is_dealer = partial(speaks_for_the_dealer, app.extensions["feltwatch"].keys)
    return server


@contextmanager
def serving(app: Flask, listener: socket.socket) -> Iterator[threading.Thread]:
    """Serves on a thread of its own, with the phones' port if any is paired."""
    services: Services = app.extensions["feltwatch"]
    stop = threading.Event()
    thread = threading.Thread(target=_make_server(app, listener).run_until, args=(stop,), name="dashboard")
    thread.start()
    try:
        services.phone_port.follow_pairings()
        yield thread
    finally:
        stop.set()
        services.phone_port.close()
        services.audited.close()
        thread.join()


def _lan_note(port: int, code: str) -> str:
    if not (addresses := lan_addresses()):
        return "This machine is on no network yet. Once it is, the Phones page has the code."
    return f"Phones: http://{addresses[0]}:{port}/ with the code {code}. Allow it if the firewall asks."


def run_dashboard(
    referee: Referee, camera: Camera, listener: socket.socket, note: str, open_browser: bool, phone_port: int = 0
) -> None:
    host, port = listener.getsockname()
    app, address = create_app(referee, camera, host == EVERY_NETWORK, phone_port), f"http://{HOST_ONLY}:{port}/"
    services: Services = app.extensions["feltwatch"]
    # A full collection of all that has been loaded would stop every thread for a tenth of a second.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    stops = stop_requests()
    # A laptop with Modern Standby sleeps as soon as its screen goes off, so the screen is kept on too.
    with keep.presenting(on_fail="pass") as awake, serving(app, listener) as thread, closing(camera.feed):
        lines = [
            f"Feltwatch is at {address}",
            host == EVERY_NETWORK and _lan_note(port, services.keys.code),
            services.phone_port.problem,
            not awake.active and "This system would not promise to stay awake: switch its sleep off.",
            f"{note} Ctrl+C stops it.",
        ]
        print(*filter(None, lines), sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        attend_to_cameras(lambda: thread.is_alive() and not stops)
