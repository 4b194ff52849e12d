"""Makes heavy work give way to the live table."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

_NICENESS = 15  # of 19
_THREAD_NICENESS = 8  # less, since a thread that is kept waiting may hold the interpreter's lock


def give_way() -> None:
    """Lowers the calling thread's priority. Python has a way to do that only on Linux."""
    if sys.platform == "linux":
        with suppress(OSError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _THREAD_NICENESS)


def start_aside(module: str, *arguments: str, stdin: IO[bytes] | int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
    """Runs one of our modules, with a pipe for what it prints."""
    command, flags = [sys.executable, "-P", "-m", module, *arguments], 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    process = subprocess.Popen(
        command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, creationflags=flags
    )
    if sys.platform != "win32":
        with suppress(OSError):  # it has ended already
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process
