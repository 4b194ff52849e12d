"""Starts Feltwatch from its own folder, and installs what it needs into .venv the first time.

With no arguments it starts Feltwatch and opens its page. `test` runs the quick tests, and `test -m slow` the rest.
`check-python` is for the launchers: it fails if this Python will not do. Any others go to the `feltwatch` command.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST, NEWEST = (3, 11), (3, 14)  # see docs/platforms.md

GET_PYTHON = "Python 3.13 works on every system: https://www.python.org/downloads/release/python-3139/"
NO_VENV = """this Python lacks the part that installs things. On Debian or Ubuntu, type this in a terminal:
    sudo apt install python{}.{}-venv""".format(*sys.version_info)
NO_ROOM = "The disk is full. Free 2 GB, and start Feltwatch again."
NO_NETWORK = "The first start needs the internet, and could not reach it. Connect, and start Feltwatch again."
NO_WHEELS = f"""It needs a package, and there is none built for Python {platform.python_version()} on this system.
{GET_PYTHON}"""
# The first of these that pip says is the cause: with no network, it also finds no version of any package.
CAUSES = (
    ("[Errno 28]", NO_ROOM),
    ("connection broken by", NO_NETWORK),
    ("Could not fetch URL", NO_NETWORK),
    ("No matching distribution", NO_WHEELS),
    ("ResolutionImpossible", NO_WHEELS),
)


def why_unsuitable() -> str | None:
    """Why Feltwatch cannot be installed with this Python, as far as that can be told without trying."""
    mac = platform.mac_ver()[0]
    is_older_mac = mac and (platform.machine() == "x86_64" or mac.startswith("13."))
    newest = (3, 13) if is_older_mac else NEWEST
    if not OLDEST <= sys.version_info[:2] <= newest:
        return "Feltwatch needs Python {}.{} to {}.{} on this system".format(*OLDEST, *newest)
    if sys.maxsize < 2**32 or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "Feltwatch needs the ordinary 64-bit Python"
    if os.name == "nt" and sys.version_info < (3, 13) and not str(ROOT).isascii():  # it misreads a .pth file
        return "in a folder whose path has accents or other scripts, Feltwatch needs Python 3.13 or 3.14"
    return None


def lacks_venv() -> bool:
    return importlib.util.find_spec("ensurepip") is None


def check_python() -> int:
    reason = why_unsuitable() or (lacks_venv() and NO_VENV)
    if reason:
        print(f"Python {platform.python_version()} is here, but {reason}")
    return int(bool(reason))


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def venv_runs(*arguments: str) -> bool:
    try:
        return not subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode
    except OSError:
        return False


@contextmanager
def sole_installer() -> Iterator[None]:
    """Two installs at once would spoil each other. The lock is on this file, since .venv may be made again."""
    with Path(__file__).open("rb", buffering=0) as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                file.seek(1 << 30)  # far past its end, since locked bytes cannot be read
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if os.name == "nt" or isinstance(error, BlockingIOError):  # or else it is a network folder with no locks
                sys.exit("Feltwatch is being installed in another window. It will open by itself when that is done.")
        yield


def make_venv() -> None:
    """Keeps the one that is there, unless its Python has gone, or will not do and this one will."""
    is_spoilt = not venv_runs("-c", "") or (not why_unsuitable() and not venv_runs(__file__, "check-python"))
    if is_spoilt or not venv_runs("-m", "pip", "--version"):
        if lacks_venv():
            sys.exit(f"Feltwatch could not be installed, since {NO_VENV}")
        try:
            venv.create(VENV, clear=is_spoilt, symlinks=os.name != "nt", with_pip=True)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            remedy = "Check that the disk has room, move the folder to your home folder, and start it from there."
            sys.exit(f"Feltwatch could not be installed in {ROOT} ({error}).\n{remedy}")


def step_reached(log: str) -> str:
    """What pip is doing, from what it has printed."""
    if "Installing collected packages" in log:
        return "Step 3 of 3: unpacking"
    parts = [line.split()[1] for line in log.splitlines() if line.startswith("Collecting ")]
    return f"Step 2 of 3: downloading (part {len(parts)})" if parts else "Step 2 of 3: downloading"


def run_showing_progress(command: list[str], log: Path) -> int:
    """A terminal gets one line for each step, with a clock that shows that it is alive."""
    start, shown = time.monotonic(), "Step 1"
    with log.open("wb") as out, subprocess.Popen(command, cwd=ROOT, stdout=out, stderr=subprocess.STDOUT) as pip:
        is_running = True
        while is_running:
            is_running = pip.poll() is None
            step = step_reached(log.read_text(errors="replace"))
            if sys.stderr.isatty():
                minutes, seconds = divmod(int(time.monotonic() - start), 60)
                print(f"\r{step:40} {minutes}:{seconds:02} ", end="", file=sys.stderr, flush=True)
            elif not step.startswith(shown):
                shown = step.partition(" (")[0]
                say(shown)
            time.sleep(0.1 * is_running)
    if sys.stderr.isatty():
        say("")
    return pip.returncode


def install(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp, log = VENV / f"feltwatch{extras}.installed", VENV / "install.log"
    if stamp.exists() and stamp.read_text() == wanted and venv_runs("-S", "-c", ""):
        return
    with sole_installer():
        say("Installing Feltwatch. This happens once, needs the internet, and can take a few minutes.")
        say("Step 1 of 3: getting ready")
        make_venv()
        pip = [str(PYTHON), "-u", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
        # Otherwise pip takes the newest version even where it must be compiled.
        pip += ["--prefer-binary" if extras else "--only-binary=:all:", "--editable", f".{extras}"]
        if run_showing_progress(pip, log):
            said = log.read_text(errors="replace")
            causes = (cause for sign, cause in CAUSES if sign in said)
            cause = NO_ROOM if shutil.disk_usage(ROOT).free < 10**7 else next(causes, said.strip()[-1000:])
            sys.exit(f"\nFeltwatch could not be installed.\n{cause}\nThe details are in {log}")
        stamp.write_text(wanted)
        say("Feltwatch is installed.")


def with_our_packages() -> dict[str, str]:
    """The environment, naming the packages' folders. iCloud hides the install's own list, which Python then skips."""
    folders = [str(package.parent) for package in sorted(ROOT.glob("*/feltwatch_*")) if package.is_dir()]
    path = os.pathsep.join(filter(None, [str(ROOT), *folders, os.getenv("PYTHONPATH")]))
    return {**os.environ, "PYTHONPATH": path}


def main(arguments: list[str]) -> int:
    if arguments == ["check-python"]:
        return check_python()
    if sys.version_info < OLDEST:
        sys.exit(f"Feltwatch needs Python 3.11 or newer, and this is {platform.python_version()}.\n{GET_PYTHON}")
    if not (ROOT / "pyproject.toml").exists():
        sys.exit(
            "This is not Feltwatch's whole folder. If it is still in a zip, extract all of it, and start it there."
        )
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT, env=with_our_packages())
    install("")
    if not arguments:
        say("Starting Feltwatch. Its page will open in your browser.")
    command = [str(PYTHON), "-m", "feltwatch", *(arguments or ["start"])]
    os.environ["FELTWATCH_COMMAND"] = "py run.py" if os.name == "nt" else "python3 run.py"  # for its messages
    if os.name != "nt":
        os.execve(PYTHON, command, with_our_packages())  # so that signals reach Feltwatch itself
    signal.signal(signal.SIGINT, lambda *_: None)  # it gets Ctrl+C too, and must be left to make its closing backup
    return subprocess.call(command, env=with_our_packages())


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
