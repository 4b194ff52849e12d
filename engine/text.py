"""What counts as a name."""

import unicodedata


def is_name(text: str) -> bool:
    """Unlike `str.isprintable`, this allows the joiners in emoji and in Persian, and every kind of space."""
    return bool(text.strip()) and not any(unicodedata.category(c) in ("Cc", "Cs") for c in text)
