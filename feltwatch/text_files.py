"""Reads a user's text file a chunk at a time, up to a size limit."""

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
from feltwatch_engine.games import GAMES, Game, find_game, game_called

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


def _decoded(file: BinaryIO, megabytes: int, errors: str) -> Iterator[str]:
    for text in webencodings.iter_decode(_chunks(file, megabytes), "utf-8", errors)[0]:
        if "\0" in text:
            raise InputError("not UTF-8 text")
        yield text


def _lines(texts: Iterator[str]) -> Iterator[str]:
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for text in texts:
        *lines, rest = (rest + newlines.decode(text)).split("\n")
        if max(map(len, (*lines, rest))) > _LONGEST_LINE:
            raise InputError(f"has a line of over {_LONGEST_LINE:,} characters")
        yield from lines
    yield rest


@contextmanager
def text_of(path: Path, megabytes: int, dash_is_input: bool = False, errors: str = "strict") -> Iterator[Iterator[str]]:
    """The file's text, in chunks. Any InputError raised in the block is prefixed with the file's name.

    The text is UTF-8, or the UTF-16 that PowerShell's > writes, which begins with a byte-order mark.
    """
    try:
        with nullcontext(sys.stdin.buffer) if dash_is_input and str(path) == "-" else path.open("rb") as file:
            yield _decoded(file, megabytes, errors)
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


@contextmanager
def lines_of(
    path: Path, megabytes: int, dash_is_input: bool = False, errors: str = "strict"
) -> Iterator[Iterator[str]]:
    """As `text_of`, but in lines, without their line endings."""
    with text_of(path, megabytes, dash_is_input, errors) as texts:
        yield _lines(texts)


def load_game(name: str) -> Game:
    """A built-in game by its name, or a house game by the name of its file."""
    if game := game_called(name, GAMES.values()):
        return game
    if not name.lower().endswith((".toml", ".txt")):
        return find_game(name)
    from feltwatch_referee.table.game_file import game_from_text  # not at the top, since it loads pydantic

    with lines_of(Path(name), megabytes=1) as lines:
        return game_from_text("\n".join(lines))


def load_layout(path: Path) -> "Layout":
    from feltwatch_vision.layout.zones import layout_from_text  # not at the top, since it loads OpenCV

    with lines_of(path, megabytes=1) as lines:
        return layout_from_text("\n".join(lines))
