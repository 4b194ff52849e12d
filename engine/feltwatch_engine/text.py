"""Text as people bring it."""

import json
import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from feltwatch_engine.errors import InputError

DEEPEST = 32  # brackets within brackets; real files have five
# Strings and comments of JSON and TOML, in which a bracket is only text.
_NOT_BRACKETS = re.compile(
    r'''"""(?:[^\\]|\\.)*?"""|\'{3}.*?\'{3}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*|[^][{}"'#]+''', re.DOTALL
)
NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def is_name(text: str) -> bool:
    """Unlike `str.isprintable`, this allows the joiners in emoji and in Persian, and every kind of space."""
    return bool(text.strip()) and not any(unicodedata.category(c) in ("Cc", "Cs") for c in text)


def decode_text(raw: bytes, errors: str = "strict") -> str:
    """With any byte-order mark and line ending; PowerShell's > writes UTF-16. Raises UnicodeError."""
    return raw.decode(json.detect_encoding(raw), errors).replace("\r\n", "\n").replace("\r", "\n")


def check_nesting(text: str) -> None:
    """To be asked before JSON or TOML is parsed."""
    if any(depth > DEEPEST for depth in accumulate(1 if c in "[{" else -1 for c in _NOT_BRACKETS.sub("", text))):
        raise InputError(f"nested deeper than the limit of {DEEPEST} levels")


def listing(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
