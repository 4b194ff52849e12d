"""Opens the demo from Help."""

import subprocess
import sys
import threading
from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, abort

from feltwatch_dashboard.access import allow, is_host_machine
from feltwatch_dashboard.exchange import typed
from feltwatch_dashboard.keys import Role

blueprint = Blueprint("guide", __name__, url_prefix="/api")
_UNWATCHED = 75  # seconds after which the demo stops; a browser lets a hidden tab ask only once a minute


@dataclass(frozen=True)
class DemoAddress:
    address: str


class _Demo:
    """The demo has a process of its own, so that it shares no data with a real night. It stops once nobody watches."""

    def __init__(self) -> None:
        self._lock, self._address = threading.Lock(), ""
        self._process: subprocess.Popen[str] | None = None

    def address(self) -> str:
        """Starts it unless it is running. Empty if it could not start."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                command = [sys.executable, "-m", "feltwatch.demo", str(_UNWATCHED)]
                self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
                assert self._process.stdout
                with self._process.stdout as output:
                    self._address = output.readline().strip()
            return self._address


_demo = _Demo()


@blueprint.post("/demo")
@allow(Role.DEALER)
@typed
def open_demo(*, start: Literal[True]) -> DemoAddress:
    if not is_host_machine():
        abort(403, "the demo can be watched only on the laptop itself")
    return DemoAddress(_demo.address() or abort(500, "the demo could not start: Feltwatch's own window says why"))
