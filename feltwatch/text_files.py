"""Reads a text file that someone has brought, a line at a time and up to a limit."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import webencodings

from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_vision.layout.zones import Layout

_MEGABYTE = 10**6  # bytes
_LONGEST_LINE = 10**6  # characters: a line is parsed whole, and JSON takes some thirty times its size


def _chunks(file: BinaryIO, megabytes: int) -> Iterator[bytes]:
    too_large = InputError(f"over the limit of {megabytes} MB")
    if os.fstat(file.fileno()).st_size > megabytes * _MEGABYTE:
        raise too_large
    yield from islice(iter(partial(file.read, _MEGABYTE), b""), megabytes)
    if file.read(1):  # a pipe does not say how long it is
        raise too_large


def _lines(file: BinaryIO, megabytes: int, errors: str) -> Iterator[str]:
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for text in webencodings.iter_decode(_chunks(file, megabytes), "utf-8", errors)[0]:
        if "\0" in text:
            raise InputError("not UTF-8 text")
        *lines, rest = (rest + newlines.decode(text)).split("\n")
        if max(map(len, (*lines, rest))) > _LONGEST_LINE:
            raise InputError(f"has a line of over {_LONGEST_LINE:,} characters")
        yield from lines
    yield rest


@contextmanager
def lines_of(
    path: Path, megabytes: int, dash_is_input: bool = False, errors: str = "strict"
) -> Iterator[Iterator[str]]:
    """The file's lines, without their ends. Any refusal from inside begins with the file's name.

    It is UTF-8, or the UTF-16 that PowerShell's > writes, which begins with a byte-order mark.
    """
    try:
        with nullcontext(sys.stdin.buffer) if dash_is_input and str(path) == "-" else path.open("rb") as file:
            yield _lines(file, megabytes, errors)
    except BrokenPipeError:
        raise  # it is our output that has closed, and no fault of the file's
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply") from None


def load_layout(path: Path) -> "Layout":
    from feltwatch_vision.layout.zones import layout_from_text  # not at the top, since it loads OpenCV

    with lines_of(path, megabytes=1) as lines:
        return layout_from_text("\n".join(lines))
