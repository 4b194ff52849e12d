"""Names and small pieces of English."""

import unicodedata
from collections.abc import Sequence

NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def is_name(text: str) -> bool:
    """Whether text can be a name.

    Unlike `str.isprintable`, it allows the joiners in emoji and in Persian, and any space.
    """
    return bool(text.strip()) and not any(unicodedata.category(c) in ("Cc", "Cs") for c in text)


def listing(names: Sequence[str]) -> str:
    """The names as a sentence lists them: Ann, Bob and Cy."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
