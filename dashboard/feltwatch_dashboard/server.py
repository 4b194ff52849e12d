"""Serves the dashboard until the host stops it."""

import logging
import signal
import socket
import sys
import threading
import webbrowser
from functools import partial

from flask import Flask
from wakepy import keep

from feltwatch_dashboard.access import speaks_for_the_dealer
from feltwatch_dashboard.addresses import lan_addresses
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.connections import MOST_CONNECTIONS, FairServer
from feltwatch_dashboard.routes.stream import MOST_STREAMS
from feltwatch_engine.errors import InputError
from feltwatch_referee.camera.loop import Camera
from feltwatch_referee.referee import Referee
from feltwatch_vision.capture.stills import LARGEST_FILE

_LOOPBACK = "127.0.0.1"  # only this machine can connect
_EVERY_NETWORK = "0.0.0.0"  # with --lan
_SEND_BUFFER = 128_000  # bytes; a larger one would hide for minutes that a stream is not being read


def listen(port: int, lan: bool = False) -> socket.socket:
    """Binds the port ourselves, since on Windows waitress would share a busy one without a word."""
    try:
        return socket.create_server((_EVERY_NETWORK if lan else _LOOPBACK, port))
    except OSError as error:
        raise InputError(
            f"port {port} is in use or not allowed (error {error.errno}): choose another with --port"
        ) from None


def make_server(app: Flask, listener: socket.socket) -> FairServer:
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


def _lan_note(port: int, code: str) -> str:
    if not (addresses := lan_addresses()):
        return "This machine is on no network yet. Once it is, the Phones page has the code."
    return f"Phones: http://{addresses[0]}:{port}/ with the code {code}. Allow it if the firewall asks."


def run_dashboard(referee: Referee, camera: Camera, listener: socket.socket, note: str, open_browser: bool) -> None:
    host, port = listener.getsockname()
    app = create_app(referee, camera, lan=host == _EVERY_NETWORK)
    server, address = make_server(app, listener), f"http://{_LOOPBACK}:{port}/"

    def stop(*_: object) -> None:
        camera.feed.close()  # or the server would wait for its picture streams
        sys.exit(0)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    phones = [_lan_note(port, app.extensions["feltwatch"].keys.code)] if host == _EVERY_NETWORK else []
    with keep.running(on_fail="pass") as awake:
        sleepy = [] if awake.active else ["This system would not promise to stay awake: switch its sleep off."]
        print(f"Feltwatch is at {address}", *phones, *sleepy, f"{note} Ctrl+C stops it.", sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
