"""The currencies that a host can pick."""

from functools import cache

from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_precision, get_currency_symbol, get_territory_currencies

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError


@cache
def currency_names() -> dict[str, str]:
    """By code. The empty code is plain chips."""
    codes = {code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory)}
    return {"": "Plain chips"} | {code: get_currency_name(code, locale="en") for code in sorted(codes)}


def find_currency(code: str) -> Currency:
    if code not in currency_names():
        raise InputError(f"unknown currency {code!r}: give a code such as USD or EUR")
    return Currency(code, get_currency_symbol(code, locale="en"), get_currency_precision(code)) if code else Currency()
