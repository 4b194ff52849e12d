"""An amount as a spreadsheet writes it: with a minus or brackets, a currency's sign, and either decimal mark."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_engine.text import without_overrides
from feltwatch_referee.venue.currencies import currency_names

DECIMALS = 4  # that are read, which is more than any currency has
ONE = 10**DECIMALS
_EXACT = Currency(digits=DECIMALS)
# The currencies that a sign stands for. Of several, it is the house's own, or else the first.
_SIGNS = {
    "$": "USD CAD AUD NZD MXN SGD HKD ARS CLP COP TWD", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD",
    "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "MX$": "MXN", "NT$": "TWD", "R$": "BRL", "€": "EUR",
    "euro": "EUR", "euros": "EUR", "£": "GBP", "¥": "JPY CNY", "CN¥": "CNY", "円": "JPY", "元": "CNY TWD", "₩": "KRW",
    "원": "KRW", "₹": "INR", "Rs": "INR PKR LKR", "₽": "RUB", "руб": "RUB", "₴": "UAH", "грн": "UAH", "₺": "TRY",
    "TL": "TRY", "₪": "ILS", "₱": "PHP", "฿": "THB", "₫": "VND", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "lei": "RON",
    "Fr": "CHF", "kr": "SEK NOK DKK ISK", "Rp": "IDR", "RM": "MYR",
    "\\": "JPY KRW",  # which is how their signs are saved in Japan's and Korea's own encodings
}  # fmt: skip
_CURRENCIES = {sign.casefold(): codes.split() for sign, codes in _SIGNS.items()}
_ANY_SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
_SIGN = re.compile(rf"(?<![^\W\d])((?i:{_ANY_SIGN})|[A-Z]{{3}})(?![^\W\d])(?:(?<=[^\W\d])\.)?")
_MINUSES = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}▲△", "-"))
_LOSS = re.compile(r"\( ?-?(.*)\)|-(.*)|(.*)-")
_THREE_DIGITS_AFTER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


@dataclass(frozen=True)
class Amount:
    """`value` is in ten-thousandths. If it has a `doubtful_mark`, as 1.200 has, that was taken to mark thousands.

    `decimal_mark` is the one that its writer uses, if this amount shows it.
    """

    value: int
    sign: str = ""
    doubtful_mark: str = ""
    decimal_mark: str = ""

    def given(self, decimal_mark: str) -> int:
        return self.value // 1000 if self.doubtful_mark == decimal_mark else self.value


def currencies_of(sign: str) -> list[str]:
    """The codes that a sign, or a code itself, may stand for."""
    return _CURRENCIES.get(sign.casefold()) or [sign] * (sign in currency_names() and sign != "")


@lru_cache(maxsize=256)
def sign_in(text: str) -> str:
    """The first currency's sign or code in a heading or a cell's format, or nothing."""
    return next((found[1] for found in _SIGN.finditer(text) if currencies_of(found[1])), "")


def _decimal_mark(number: str) -> str:
    if decimals := re.search(r"([.,])\d{1,2}$", number):
        return decimals[1]
    return "." if number.count(",") > 1 else "," if number.count(".") > 1 else ""


@lru_cache(maxsize=65_536)
def read_amount(cell: str) -> Amount | None:
    """None if it is not one."""
    text, sign = unicodedata.normalize("NFKC", without_overrides(cell)).translate(_MINUSES).removeprefix("'"), ""
    if (found := _SIGN.search(text)) and currencies_of(sign := found[1]):
        text = text.replace(found[0], "", 1)
    text = re.sub(r"(?<=\d)[.,]-+$", "", text.strip())  # 20,- is twenty exactly, and no loss
    loss = _LOSS.fullmatch(text)
    number, direction = ("".join(filter(None, loss.groups())).strip(), -1) if loss else (text.removeprefix("+"), 1)
    if re.fullmatch(r"\d+([.,]\d+)?[eE][-+]?\d\d?", number):
        number = f"{Decimal(number.replace(',', '.')):.{DECIMALS}f}"
    if not re.fullmatch(r"[\d.,'’ +x×*]{1,60}", number):
        return None
    if doubtful := _THREE_DIGITS_AFTER.fullmatch(number):
        return Amount(direction * int(number.replace(doubtful[1], "")) * ONE, sign, doubtful[1])
    try:
        value = _EXACT.read(re.sub(rf"([.,]\d{{{DECIMALS}}})\d+$", r"\1", number))
    except InputError:
        return None
    return Amount(direction * value, sign, decimal_mark=_decimal_mark(number))


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Also if it has only what people and formats write for nothing, such as a dash."""
    return bool(re.fullmatch(r"(?i)[\W_]*|x|n/?a", cell)) and not any(unicodedata.category(c) == "So" for c in cell)
