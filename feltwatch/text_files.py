"""Reads a text file that someone has brought, up to a limit."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import webencodings

from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_vision.layout.zones import Layout

Parsed = TypeVar("Parsed")


def read_text(path: Path, megabytes: int, dash_is_input: bool = False, errors: str = "strict") -> str:
    """UTF-8, or the UTF-16 that PowerShell's > writes, which begins with a byte-order mark. Lines end in a newline."""
    try:
        with nullcontext(sys.stdin.buffer) if dash_is_input and str(path) == "-" else path.open("rb") as file:
            raw = b"".join(file.read(10**6) for _ in range(megabytes))
            if file.read(1):
                raise InputError(f"{path}: over the limit of {megabytes} MB")
        text: str = webencodings.decode(raw, "utf-8", errors)[0]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text") from None
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text")
    if not text.strip():
        raise InputError(f"{path}: empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_file(path: Path, parse: Callable[[str], Parsed], megabytes: int) -> Parsed:
    """Reads a text file and parses it. Any refusal begins with the file's name."""
    text = read_text(path, megabytes)
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply") from None


def load_layout(path: Path) -> "Layout":
    from feltwatch_vision.layout.zones import layout_from_text  # not at the top, since it loads OpenCV

    return parse_file(path, layout_from_text, megabytes=1)
