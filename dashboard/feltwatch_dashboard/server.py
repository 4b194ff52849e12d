"""Serves the dashboard until the host stops it."""

import gc
import socket
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from flask import Flask
from wakepy import keep

from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.connections import Limits, WebServer
from feltwatch_dashboard.ports import EVERY_NETWORK, HOST_ONLY
from feltwatch_dashboard.routes.stream import MOST_STREAMS
from feltwatch_dashboard.services import Services
from feltwatch_dashboard.stopping import stop_requests
from feltwatch_referee.referee import Referee
from feltwatch_vision.capture.devices import run_camera_event_loop
from feltwatch_vision.capture.photos import LARGEST_FILE

_LIMITS = Limits(threads=8 + MOST_STREAMS, timeout=30, largest_body=2 * LARGEST_FILE)


@contextmanager
def serving(app: Flask, listener: socket.socket) -> Iterator[threading.Thread]:
    """Serves on a thread of its own, and on the network too if phones are turned on or one is the camera."""
    services: Services = app.extensions["feltwatch"]
    server = WebServer(app, listener, _LIMITS)
    with closing(services.video_audit), closing(services.highlights), closing(services.phone_port), closing(server):
        services.switch.start(server)
        yield server.thread


def _lan_note(port: int, code: str) -> str:
    if not (addresses := lan_addresses()):
        return "Phones are on, but this computer is on no network. Once it is, the code is under Settings, Phones."
    return f"Phones: http://{addresses[0]}:{port}/ with the code {code}. Allow it if the firewall asks."


def run_dashboard(
    referees: Sequence[Referee], listener: socket.socket, note: str, open_browser: bool, phone_port: int = 0
) -> bool:
    """Returns whether the data folder is to be opened afresh, and served again."""
    host, port = listener.getsockname()
    address = f"http://{HOST_ONLY}:{port}/"
    app = create_app(*referees, lan=host == EVERY_NETWORK, phone_port=phone_port)
    services: Services = app.extensions["feltwatch"]
    # A full collection of all that has been loaded would stop every thread for a tenth of a second.
    gc.freeze()
    stops = stop_requests()
    # A laptop with Modern Standby sleeps as soon as its screen goes off, so the screen is kept on too.
    with keep.presenting(on_fail="pass") as awake, serving(app, listener) as thread:
        lines = [
            f"Feltwatch is at {address}",
            services.switch.is_on and _lan_note(port, services.keys.code),
            services.switch.problem,
            services.phone_port.problem,
            not awake.active and "This system would not promise to stay awake: switch its sleep off.",
            f"{note} Ctrl+C stops it.",
        ]
        print(*filter(None, lines), sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        run_camera_event_loop(lambda: thread.is_alive() and not stops and not services.reopen.is_set())
        for referee in list(services.referees.values()):
            referee.camera.feed.close()  # which ends any stream of pictures that is being played
    return services.reopen.is_set() and not stops
