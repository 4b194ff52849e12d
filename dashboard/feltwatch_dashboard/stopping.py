"""Catches each way of stopping Feltwatch, so that its data is closed and backed up before it exits."""

import ctypes
import signal
import sys
import time
from functools import cache

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all
_WINDOW_CLOSED = (2, 5, 6)  # Windows' console events for closing it, logging off and shutting down
_GRACE = 5.0  # seconds that Windows allows after one of those
_handlers: list[object] = []  # Windows keeps only a handler's address


@cache  # so that a request is not lost between one server and the next
def stop_requests() -> list[int]:
    """A list that gains an item at Ctrl+C, a kill, or the closing of the terminal."""
    requests = list[int]()
    for number in (number for number in signal.Signals if number.name in _SIGNALS):
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # nohup has it ignored
            signal.signal(number, lambda caught, _: requests.append(caught))
    if sys.platform == "win32":

        def on_console_event(event: int) -> bool:
            if event in _WINDOW_CLOSED:
                requests.append(event)
                time.sleep(_GRACE)  # the program is ended as soon as this returns
            return event in _WINDOW_CLOSED

        _handlers.append(handler := ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return requests
