"""Names and small pieces of English."""

import re
from collections.abc import Sequence
from fractions import Fraction

_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_CONTROLS_AND_SURROGATES = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LETTER = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"  # of a right-to-left script
)
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:[-' \u200c\u200d]*{_LETTER})*")
_GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/6": "⅙", "5/6": "⅚"}
_SHORT_NAME = 11  # characters
NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def is_name(text: str) -> bool:
    """Whether text can be a name.

    Unlike `str.isprintable`, it allows the joiners in emoji and in Persian, and any space.
    """
    return bool(text.strip()) and not _CONTROLS_AND_SURROGATES.search(text)


def short_name(name: str) -> str:
    """A name for a button: all of it if it is short, or else its first word, or else the start of that."""
    first = name if len(name) <= _SHORT_NAME else name.split()[0]
    return first if len(first) <= _SHORT_NAME else f"{first[: _SHORT_NAME - 1]}…"


def listing(names: Sequence[str]) -> str:
    """The names as a sentence lists them: Ann, Bob and Cy."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def ordinal(place: int) -> str:
    """1st, 2nd, 11th, 23rd."""
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def mixed_number(points: Fraction) -> str:
    """7/4 as 1¾."""
    whole, part = divmod(points, 1)
    return f"{whole or ''}{_GLYPHS.get(str(part), f' {part}')}".strip() if part else str(whole)


def minutes_and_seconds(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def isolated(sentence: str) -> str:
    """A sentence whose order no name in it can change: right-to-left words are isolated, and overrides dropped."""
    if sentence.isascii():
        return sentence
    return _RIGHT_TO_LEFT.sub("\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", without_overrides(sentence))


def without_overrides(text: str) -> str:
    """The text without the invisible characters that set the direction of whatever follows."""
    return _DIRECTION_MARKS.sub("", text)
