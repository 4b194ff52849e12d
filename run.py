"""Runs Feltwatch from a clone, setting up .venv on first use: `python run.py demo`, `python run.py test`.

`test` runs the quick tests, and `test -m slow` the rest. Any other arguments go to the `feltwatch` command.
"""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


NO_WHEELS = """The install failed: see pip's message above.
If it found no version of a package, there is none built for Python {python} on {system}.
docs/platforms.md says which have been checked: another Python is the usual cure."""


def install(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"feltwatch{extras}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Feltwatch into .venv; this happens once.", file=sys.stderr, flush=True)
    if not (VENV / "pyvenv.cfg").exists() or not any(PYTHON.parent.glob("pip*")):
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    # Otherwise pip takes the newest version even where it must be compiled.
    pip.append("--prefer-binary" if extras else "--only-binary=:all:")
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit(NO_WHEELS.format(python=platform.python_version(), system=platform.platform()))
    stamp.write_text(wanted)


def with_our_packages() -> dict[str, str]:
    """The environment, naming the packages' folders. iCloud hides the install's own list, which Python then skips."""
    folders = [str(package.parent) for package in sorted(ROOT.glob("*/feltwatch_*")) if package.is_dir()]
    path = os.pathsep.join(filter(None, [str(ROOT), *folders, os.getenv("PYTHONPATH")]))
    return {**os.environ, "PYTHONPATH": path}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python the user has
        sys.exit("Feltwatch needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT, env=with_our_packages())
    install("")
    command = [str(PYTHON), "-m", "feltwatch", *arguments]
    os.environ["FELTWATCH_COMMAND"] = "python run.py" if os.name == "nt" else "python3 run.py"  # for its messages
    if os.name != "nt":
        os.execve(PYTHON, command, with_our_packages())  # so that signals reach Feltwatch itself
    try:
        return subprocess.call(command, env=with_our_packages())
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
