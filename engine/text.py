"""Text as people bring it."""

import json
import unicodedata


def is_name(text: str) -> bool:
    """Unlike `str.isprintable`, this allows the joiners in emoji and in Persian, and every kind of space."""
    return bool(text.strip()) and not any(unicodedata.category(c) in ("Cc", "Cs") for c in text)


def decode_text(raw: bytes) -> str:
    """With any byte-order mark and line ending; PowerShell's > writes UTF-16. Raises UnicodeError."""
    return raw.decode(json.detect_encoding(raw)).replace("\r\n", "\n").replace("\r", "\n")
