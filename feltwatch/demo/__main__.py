"""The demo as Help opens it. It prints its address, and stops once no page has asked for so many seconds."""

import sys
import time
from contextlib import suppress

from feltwatch.demo.night import demo_table
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.ports import HOST_ONLY, listen
from feltwatch_dashboard.server import serving
from feltwatch_engine.games import find_game


def serve_while_watched(unwatched: float) -> None:
    with listen(0) as socket, demo_table(find_game("2omaha")) as referee:
        app, last_asked = create_app(referee), time.monotonic()

        @app.before_request
        def note_the_time() -> None:
            nonlocal last_asked
            last_asked = time.monotonic()

        with serving(app, socket):
            print(f"http://{HOST_ONLY}:{socket.getsockname()[1]}/", flush=True)
            while (left := last_asked + unwatched - time.monotonic()) > 0:
                time.sleep(left)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl+C in Feltwatch's window reaches this too
        serve_while_watched(float(sys.argv[1]))
