"""Cuts an Open Hand History file into its hands, so that memory goes by the size of a hand and not of the file."""

import re
from collections.abc import Iterable, Iterator

from feltwatch_engine.errors import InputError

OPENING = re.compile(r'\{\s*"ohh"\s*:')  # in a string its quotes would be escaped, so it is found nowhere else
NOT_OHH = 'not an OHH file, in which each hand begins {"ohh":'
_LARGEST_HAND = 500_000  # characters: some twenty times a long hand that is laid out over many lines
_BETWEEN = " \t\r\n,[]"  # what may part hands, which some programs write as a list


def ohh_hands(text: Iterable[str]) -> Iterator[str]:
    """Each hand's JSON. `text` is the file in pieces of any size. A hand that is damaged leaves the rest readable."""
    held, count = "", 0
    for piece in text:
        held += piece
        starts = [found.start() for found in OPENING.finditer(held)]
        for start, end in zip([0, *starts], starts, strict=False):
            if hand := held[start:end].strip(_BETWEEN):
                count += 1
                yield _within_the_limit(hand, count)
        held = _within_the_limit(held[starts[-1] :] if starts else held, count + 1)
    if hand := held.strip(_BETWEEN):
        yield hand
    elif not count:
        raise InputError("empty")


def _within_the_limit(hand: str, number: int) -> str:
    if len(hand) <= _LARGEST_HAND:
        return hand
    if not OPENING.search(hand):
        raise InputError(NOT_OHH)
    raise InputError(f"hand {number} is over the limit of {_LARGEST_HAND:,} characters")
