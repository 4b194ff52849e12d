"""Serves the dashboard on loopback until the host stops it."""

import logging
import signal
import socket
import sys
import threading
import webbrowser

from waitress.server import create_server

from dashboard.app import create_app
from engine.errors import InputError
from referee.camera import Camera
from referee.referee import Referee


def listen(port: int) -> socket.socket:
    """Binds the port ourselves, since on Windows waitress would share a busy one without a word."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(
            f"port {port} is in use or not allowed (error {error.errno}): choose another with --port"
        ) from None


def run_dashboard(referee: Referee, camera: Camera, listener: socket.socket, note: str, open_browser: bool) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(create_app(referee, camera), sockets=[listener], threads=8)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    print(f"Feltwatch is at {address}\n{note} Ctrl+C stops it.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    try:
        server.run()
    finally:
        camera.stop()
