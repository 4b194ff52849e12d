"""Checks data from outside against its type, and describes the first thing that is wrong."""

import re
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from feltwatch_engine.errors import InputError

Checked = TypeVar("Checked")
UNKNOWN_KEY = "is not a key that Feltwatch knows"
# Our words for pydantic's kinds of error, by the first pattern that fits. A name in braces is one of its details.
_WORDS = {
    "value_error": "{error}",
    "missing.*": "is missing",
    "extra_forbidden|unexpected_keyword_argument": UNKNOWN_KEY,
    "literal_error|enum": "must be {expected}",
    "union_tag_invalid": "there is no {tag!r}",
    "union_tag_not_found": "does not say what kind it is",
    "greater_than_equal": "must be at least {ge}",
    "greater_than": "must be above {gt}",
    "less_than_equal": "must be at most {le}",
    "less_than": "must be below {lt}",
    "string_too_long": "is over the limit of {max_length} characters",
    "string_too_short": "is too short",
    "too_long": "has too many items: the most is {max_length}",
    "too_short": "has too few items: the least is {min_length}",
    "string_type": "must be text",
    "int_.*": "must be a whole number",
    "(float|decimal|complex|finite)_.*": "must be a number",
    "bool_.*": "must be true or false",
    "(list|tuple|set|frozen_set)_type": "must be a list",
    "(dict|model|model_attributes|dataclass)_type": "must be an object with keys",
    "json_invalid": "it is cut short, or is not JSON",
    ".*": "is not written as Feltwatch expects",
}
_A_TYPE = re.compile(r"int|float|str|bool|none|constrained-\w+|[\w-]*\[.*\]")  # which pydantic puts in a union's path


def first_error(error: ValidationError) -> str:
    """One line, such as "seats, item 2, name: is missing". Items count from 1."""
    first = error.errors()[0]
    words = next(words for kind, words in _WORDS.items() if re.fullmatch(kind, first["type"]))
    path = (f"item {part + 1}" if isinstance(part, int) else part for part in first["loc"])
    where = ", ".join(part for part in path if words == UNKNOWN_KEY or not _A_TYPE.fullmatch(part))
    return ": ".join(filter(None, (where, words.format(**first.get("ctx", {})))))


def validated(shape: TypeAdapter[Checked], data: object, stored: bool = False) -> Checked:
    """Raises InputError unless the data has the shape. Unknown keys are refused, unless the data was `stored`."""
    try:
        return shape.validate_python(data, extra="ignore" if stored else "forbid")
    except ValidationError as error:
        raise InputError(first_error(error)) from None


def unique_keys(pairs: list[tuple[str, Checked]]) -> dict[str, Checked]:
    """Raises InputError where a dictionary would drop the first of two values."""
    unique: dict[str, Checked] = {}
    for name, value in pairs:
        if name in unique:
            raise InputError(f"{name!r} is given twice")
        unique[name] = value
    return unique


def parsing_fault(error: Exception) -> str:
    """A JSON or TOML parser's error in words. Python's own message for a very long number is meant for programmers."""
    is_a_number = type(error) is ValueError or isinstance(error, ArithmeticError)
    return "a number has too many digits" if is_a_number else str(error)
