"""The `feltwatch` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from importlib.metadata import version
from keyword import iskeyword
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from feltwatch.commands.output import complain
from feltwatch_engine.errors import InputError

_MODULES = {
    "start": "serve", "demo": "serve", "serve": "serve", "read": "read", "score": "score", "odds": "odds",
    "splits": "odds", "chop": "chop", "audit": "audit", "teach": "teach", "doctor": "doctor", "verify": "upkeep",
    "prune": "upkeep", "restore": "upkeep", "import": "import_results",
}  # fmt: skip
_MISSING_LIBRARIES = {
    ".so": "On Debian or Ubuntu, type this in a terminal: sudo apt install libgl1 libglib2.0-0 libxcb1",
    "DLL load failed": "Install Microsoft's from https://aka.ms/vs/17/release/vc_redist.x64.exe and start again",
}


class _LazyCommands(TyperGroup):
    """Imports only the command that is run, so that no command waits for the imports of the others."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:  # all for a typo, so that Typer can suggest one
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            module = import_module(f"feltwatch.commands.{_MODULES[name]}")
            single.command(name)(getattr(module, _MODULES[name] if iskeyword(name) else name))
            self.add_command(typer.main.get_command(single))
        return self.commands.get(cmd_name)


app = typer.Typer(cls=_LazyCommands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def feltwatch(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A dealer's assistant: a camera reads real cards, rules the showdown and keeps the ledger."""
    if context.invoked_subcommand is None:
        print(f"feltwatch {version('feltwatch')}" if show_version else context.get_help())


def _run() -> int:
    try:
        return int(app(prog_name="feltwatch", standalone_mode=False) or 0)
    except InputError as error:
        complain(str(error))
    except typer.TyperException as error:
        complain(error.format_message())
    except typer.Abort:
        return 130
    except ImportError as error:
        if not (remedy := next((remedy for sign, remedy in _MISSING_LIBRARIES.items() if sign in str(error)), None)):
            raise
        complain(f"this computer lacks a library that Feltwatch needs ({error}). {remedy}")
    return 2


def main() -> None:
    # We report a bad file or camera ourselves, in one line.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # With them, Media Foundation can take over a minute to open a webcam.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # Our matrices are small, and OpenBLAS would keep a thread spinning on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Searching imported modules for garbage, as they load and again at exit, is a fifth of a short command's time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name that an old console cannot show
    sys.exit(_run())
