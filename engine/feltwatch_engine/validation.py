"""Checks data from outside against its type, and words the first thing that is wrong."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from feltwatch_engine.errors import InputError

Checked = TypeVar("Checked")


def first_error(error: ValidationError) -> str:
    """One line, such as "seats, item 2, name: Field required". Items count from 1."""
    first = error.errors()[0]
    where = ", ".join(f"item {part + 1}" if isinstance(part, int) else part for part in first["loc"])
    return ": ".join(filter(None, (where, first["msg"].removeprefix("Value error, "))))


def validated(shape: TypeAdapter[Checked], data: object) -> Checked:
    """Raises InputError unless the data has the shape."""
    try:
        return shape.validate_python(data)
    except ValidationError as error:
        raise InputError(first_error(error)) from None
