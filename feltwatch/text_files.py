"""Reads a text file that someone has brought, up to a limit."""

import json
import sys
import tomllib
from contextlib import nullcontext
from decimal import Decimal
from pathlib import Path
from typing import Any

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import check_nesting, decode_text
from feltwatch_vision.layout.zones import Layout, parse_layout


def read_text(path: Path, megabytes: int, dash_is_input: bool = False, errors: str = "strict") -> str:
    try:
        with nullcontext(sys.stdin.buffer) if dash_is_input and str(path) == "-" else path.open("rb") as file:
            raw = b"".join(file.read(10**6) for _ in range(megabytes))
            if file.read(1):
                raise InputError(f"{path}: over the limit of {megabytes} MB")
        text = decode_text(raw, errors)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text") from None
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text")
    if not text.strip():
        raise InputError(f"{path}: empty")
    return text


def load_layout(path: Path) -> Layout:
    text = read_text(path, megabytes=1)
    try:
        check_nesting(text)
        return parse_layout(json.loads(text))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except ValueError as error:
        raise InputError(f"{path}: not a JSON layout ({error})") from None


def read_tables(path: Path) -> dict[str | None, dict[str, Any]]:
    """Each hand's fields, by its heading in a .phhs file."""
    text = read_text(path, megabytes=200)
    try:
        check_nesting(text)
        fields = tomllib.loads(text, parse_float=Decimal)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{path}: not a PHH file, which is TOML ({error})") from None
    if not fields:
        raise InputError(f"{path}: empty")
    return dict(fields.items()) if all(isinstance(value, dict) for value in fields.values()) else {None: fields}
