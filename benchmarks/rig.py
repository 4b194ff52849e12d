"""What the live benchmarks share: a browser, a camera on loopback, and a running `feltwatch serve`."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from feltwatch_vision.layout.zones import Layout

RATE = 30  # frames a second, as a webcam's
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the quickest first
CHROMIUM = os.environ.get("FELTWATCH_CHROMIUM") or next(filter(None, map(shutil.which, _CHROMIUMS)), None)


class Stream(BaseHTTPRequestHandler):
    """Sends whichever frames are `showing`, round and round. With none, it keeps the connection and is silent."""

    showing: tuple[bytes, ...] = ()

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        for number in range(10**9):
            while not (showing := Stream.showing):
                time.sleep(1 / RATE)
            jpeg = showing[number % len(showing)]
            try:
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
                )
            except OSError:
                return
            time.sleep(1 / RATE - time.time() % (1 / RATE))

    def log_message(self, *_: object) -> None:
        """Says nothing."""


def start_stream() -> str:
    stream = ThreadingHTTPServer(("127.0.0.1", 0), Stream)
    threading.Thread(target=stream.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{stream.server_port}/"


@contextmanager
def serving(folder: Path, layout: Layout, *arguments: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The server's process, and its address."""
    (folder / "layout.json").write_text(json.dumps(asdict(layout)))
    command = [sys.executable, "-m", "feltwatch", "serve", "--no-browser", "--port", "0", "--data", str(folder)]
    command += ["--layout", str(folder / "layout.json"), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def cpu_seconds(process: subprocess.Popen[str]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, line: str) -> float:
    """`line` is VmRSS for now, or VmHWM for the peak."""
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{line}:")[1].split()[0]) / 1024
