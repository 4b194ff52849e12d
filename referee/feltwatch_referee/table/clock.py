"""A clock for how long ago something happened, which setting the machine's own does not move."""

import sys
import time


def seconds_running() -> float:
    """Since some fixed moment. Unlike `time.monotonic`, it counts a laptop's sleep on every system."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class SteadyClock:
    """Unix time as it stood when this was made, and the seconds that have really passed since."""

    def __init__(self) -> None:
        self._offset = time.time() - seconds_running()

    def __call__(self) -> float:
        return self._offset + seconds_running()
