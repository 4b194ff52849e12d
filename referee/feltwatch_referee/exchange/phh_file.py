"""Splits a .phh or .phhs file into its hands, so that only one hand at a time need be in memory."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

import tomli  # unlike Python 3.11's own copy, it bounds the parts of a dotted key, whose cost is their square

from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import parsing_fault

Fields = dict[str, Any]
_LARGEST_HAND = 100_000  # characters: some thirty times a long hand with commentary
_FALSE_HEADINGS = 20  # lines in one hand that only look like a heading, as in a string; each costs one more parse
_HEADING = re.compile(r"""\s*\[\s*([\w-]+|"[^"]*"|'[^']*')\s*\]\s*(#.*)?""")


def _parse(lines: list[str], first_line: int) -> Fields:
    try:
        return tomli.loads("\n".join(lines), parse_float=Decimal)
    except (ValueError, ArithmeticError) as error:
        where = f", counting from line {first_line}" * (first_line > 1)
        raise InputError(f"not a PHH file, which is TOML ({parsing_fault(error)}{where})") from None


def _are_hands(fields: Fields) -> bool:
    return all(isinstance(value, dict) for value in fields.values())


def phh_hands(lines: Iterable[str]) -> Iterator[tuple[str | None, Fields]]:
    """Each hand's heading and fields. The one hand of a .phh file has no heading."""
    buffer, first_line, size, tries = list[str](), 1, 0, 0
    for number, line in enumerate(lines, 1):
        if _HEADING.fullmatch(line) and tries < _FALSE_HEADINGS:
            tries += 1
            with suppress(InputError):
                if _are_hands(fields := _parse(buffer, first_line)):
                    yield from fields.items()
                    buffer, first_line, size, tries = [], number, 0, 0
        # The notes that an export begins with may be many, and are no part of a hand.
        if buffer or (line.strip() and not line.lstrip().startswith("#")):
            buffer.append(line)
            size += len(line) + 1
        else:
            first_line = number + 1
        if size > _LARGEST_HAND:
            if tries:
                _parse(buffer, first_line)  # an earlier mistake is the likelier cause
            raise InputError(f"the hand at line {first_line} is over the limit of {_LARGEST_HAND:,} characters")
    if not (fields := _parse(buffer, first_line)):
        raise InputError("empty")
    yield from fields.items() if _are_hands(fields) else [(None, fields)]
