"""Splits an Open Hand History file into its hands, so that only one hand at a time need be in memory."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from feltwatch_engine.errors import InputError

HAND_KEY = re.compile(r'"ohh"\s*:')  # in a string its quotes would be escaped, so it is found nowhere else
NOT_OHH = 'not an OHH file, in which each hand begins {"ohh":'
_MOST_BEFORE = 1000  # characters of other keys that a producer may put before that one
_MOST_BRACES = 10  # among those
_LARGEST_HAND = 500_000  # characters: some twenty times a long hand that is laid out over many lines
_SEPARATORS = " \t\r\n,[]"  # what may come between hands, which some programs write as a list


def _hand_start(text: str, key: int) -> int:
    """Where the JSON object begins whose "ohh" key is at this index."""
    start, nearest = key, max(0, key - _MOST_BEFORE)
    for _ in range(_MOST_BRACES):
        if (start := text.rfind("{", nearest, start)) < 0:
            break
        with suppress(ValueError, RecursionError):
            json.loads(text[start:key] + '"ohh": 0}')
            return start
    return key


def ohh_hands(text: Iterable[str]) -> Iterator[str]:
    """Each hand's JSON. `text` is the file in chunks of any size. A hand that is damaged leaves the rest readable."""
    buffer, count = "", 0
    for chunk in text:
        buffer += chunk
        starts = [_hand_start(buffer, found.start()) for found in HAND_KEY.finditer(buffer)]
        for start, end in zip([0, *starts], starts, strict=False):
            if hand := buffer[start:end].strip(_SEPARATORS):
                count += 1
                yield _within_the_limit(hand, count)
        buffer = _within_the_limit(buffer[starts[-1] :] if starts else buffer, count + 1)
    if hand := buffer.strip(_SEPARATORS):
        yield hand
    elif not count:
        raise InputError("empty")


def _within_the_limit(hand: str, number: int) -> str:
    if len(hand) <= _LARGEST_HAND:
        return hand
    if not HAND_KEY.search(hand):
        raise InputError(NOT_OHH)
    raise InputError(f"hand {number} is over the limit of {_LARGEST_HAND:,} characters")
