"""Installs Feltwatch outside the checkout, from a wheel and from a git URL, and sees the demo rule a hand.

It runs in a folder that holds modules with the names of our top-level folders, as a user's might.
"""

import json
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 120  # seconds: several times what a slow machine needs


def pip(environment: Path, *arguments: str) -> None:
    command = [environment / "bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def first_booked_hand(environment: Path) -> dict:
    command = [environment / "bin/python", "-m", "feltwatch", "demo", "--no-browser", "--port", "0", "--seed", "1"]
    with subprocess.Popen(command, cwd=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address, deadline = demo.stdout.readline().split()[-1], time.monotonic() + PATIENCE
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            while time.monotonic() < deadline:
                if hands := json.load(opener.open(f"{address}api/hands")):
                    return hands[0]
                time.sleep(1)
        finally:
            demo.terminate()
    sys.exit(f"the demo booked no hand in {PATIENCE} s")


def check(kind: str, environment: Path, source: str) -> None:
    pip(environment, "install", "--no-compile", source)
    if list(environment.glob("lib/*/site-packages/torch")):
        sys.exit(f"installing from {kind} brought PyTorch")
    for name in ("engine", "vision", "referee", "dashboard", "models"):
        (environment / f"{name}.py").write_text(f"raise SystemExit('Feltwatch imported a stranger, {name}.py')")
    subprocess.run([environment / "bin/feltwatch", "--version"], check=True, stdout=subprocess.DEVNULL)
    if (hand := first_booked_hand(environment))["status"] != "ruled":
        sys.exit(f"installed from {kind}, the demo's first hand was not ruled: {hand}")
    print(f"From {kind}, without PyTorch: {hand['why']}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        venv.create(scratch := Path(folder), with_pip=True)
        pip(scratch, "wheel", "--no-deps", "--wheel-dir", folder, str(ROOT))
        check("wheel", scratch, str(next(scratch.glob("*.whl"))))
        pip(scratch, "uninstall", "--yes", "feltwatch")
        check("git", scratch, f"git+{ROOT.as_uri()}")  # which builds the same wheel, from committed files alone
