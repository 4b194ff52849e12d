"""Feltwatch on loopback: the real command, or the same server in this process."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import cv2
import numpy as np

from feltwatch_dashboard import server as dashboard
from feltwatch_dashboard.access import PHONE_COOKIE
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.ports import listen
from feltwatch_referee.broadcast.broadcast import Broadcast
from tests.seat_phones import confirmed_key
from tests.support import wait_until

OWN_NAME = f"{socket.gethostname().lower().removesuffix('.local')}.local"  # the tests' browser maps it to loopback


@contextmanager
def serving(folder, *arguments, env=None):
    command = [sys.executable, "-m", "feltwatch", "serve", "--no-browser", "--port", "0", "--data", folder, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@contextmanager
def hosting(night, port=0, clock=time.monotonic):
    """A page opened at OWN_NAME is treated as another machine's, and is no secure context, just like a phone's."""
    listener = listen(port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    night.referee.broadcast = Broadcast(night.referee.snapshots, night.referee.camera.feed, clock)
    night.app = create_app(night.referee, lan=True)
    with dashboard.serving(night.app, listener):
        yield address


def use_address(page, address):
    """On the Camera page, types a stream's address or a file's path."""
    if not page.locator("#address").is_visible():
        page.get_by_text("A network camera").click()
    page.locator("#address").fill(str(address))
    page.keyboard.press("Enter")


def from_afar(address):
    return address.replace("127.0.0.1", OWN_NAME)


def open_as_a_confirmed_phone(page, night, name, deals=False):
    """Opens a player's own page, or the dealer's screen on a phone that deals. The night needs a folder."""
    services = night.app.extensions["feltwatch"]
    root = f"https://{OWN_NAME}:{services.phone_port.number}/"
    page.context.add_cookies([{"name": PHONE_COOKIE, "value": confirmed_key(services, name, deals), "url": root}])
    page.goto(root if deals else f"{root}seat")


def scanned(code):
    """The link in a QR code on a page, once it has been drawn."""

    def scan():
        picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
        return cv2.QRCodeDetector().detectAndDecode(picture)[0] or cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]

    return wait_until(scan)


def routes(app, method):
    """An address for every route."""
    values = {"filename": "icon.svg", "sheet": "players", "style": "clean", "photo": "1"}
    rules = [rule for rule in app.url_map.iter_rules() if method in rule.methods]
    return [rule.build({name: values.get(name, 1) for name in rule.arguments})[1] for rule in rules]
