"""Amounts are whole minor units, such as cents. This reads them as people write them, and writes them back."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from feltwatch_engine.errors import InputError

MOST_DIGITS = 15  # in an amount: a JSON number holds this many exactly
_PARTS = re.compile(r"([^\d.,]*?) ?([\d.,]|[\d.,][\d., ']*[\d.,]) ?([^\d.,]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])(\d{3}\1)*\d{3}|[1-9]\d?(,\d\d)+,\d{3}")  # the second is India's way
_TIMES = re.compile(r" ?(\d{1,6}) ?[x×*](?![^\W\d])", re.IGNORECASE)  # but not the X that begins a currency's code
_COMMA_FOR_THOUSANDS = ("$", "£", "₹", "₱", "₪", "฿")  # currencies in which a comma never marks decimals


@dataclass(frozen=True)
class Currency:
    """A unit of money, with the decimals that it has. With no `code`, the amounts are plain chips."""

    code: str = ""
    symbol: str = ""
    digits: int = 0

    def number(self, amount: int) -> int | Decimal:
        """The amount in whole units, as an exact number."""
        whole, rest = divmod(amount, 10**self.digits)
        return Decimal(amount).scaleb(-self.digits) if rest else int(whole)

    def write(self, amount: int) -> str:
        gap = "\N{NO-BREAK SPACE}" * self.symbol[-1:].isalpha()
        return f"{'-' * (amount < 0)}{self.symbol}{gap}{self.number(abs(amount)):,}"

    def read(self, text: str, what: str = "the amount", plain: bool = False) -> int:
        """Minor units, from an amount as someone typed it, which may be a sum such as `40+9,25` or `12x5+3`.

        In `plain` text, which a program wrote, a point always marks decimals.
        """
        try:
            # Full-width digits become plain ones, but a superscript 2 must not.
            folded = "".join(c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
            tidy = " ".join(folded.replace("’", "'").split())
            return self._read(tidy, plain) if plain else self._add_up(tidy)
        except InputError as error:
            raise InputError(f"{what}, {text.strip()!r}, {error}" if text.strip() else f"{what} is missing") from None

    def _add_up(self, text: str) -> int:
        total = 0
        for term in text.removeprefix("+").split("+"):  # a page writes a gain as +$45
            times = _TIMES.match(term)
            total += int(times[1] if times else 1) * self._read(term[times.end() if times else 0 :].strip(), False)
        if total >= 10**MOST_DIGITS:
            raise InputError("is too large")
        return total

    def _read(self, text: str, plain: bool) -> int:
        if re.match(r"\D*[-\N{MINUS SIGN}(].*\d", text):
            raise InputError("is below zero")
        if re.search(r"[.\s]", self.symbol):  # such as Cg., whose point would pass for part of the number
            text = text.replace(" ".join(self.symbol.split()), self.code)
        parts = _PARTS.fullmatch(text)
        if not parts or not re.search(r"\d", text) or (parts[1] and parts[3]):
            raise InputError("is not an amount: write it as 12.50 or 1200")
        sign = self._checked_symbol(parts[1] or parts[3])
        whole, decimals = parts[2].partition(".")[::2] if plain else self._split_at_decimal_mark(parts[2], sign)
        if len(decimals := decimals.rstrip("0")) > self.digits:
            raise InputError(f"has more than {self.digits} decimals" if self.digits else "is not a whole number")
        if len(whole) + self.digits > MOST_DIGITS:
            raise InputError("is too large")
        return int(whole + decimals.ljust(self.digits, "0") or "0")

    def _checked_symbol(self, sign: str) -> str:
        is_symbol = len(sign) == 1 and unicodedata.category(sign) == "Sc"
        own = sign.casefold() in ("", self.code.casefold(), self.symbol.casefold())
        if own or (is_symbol and (not self.code or sign in self.symbol)):
            return sign if is_symbol else self.symbol
        raise InputError(f"is not in {self.code}" if is_symbol else "is not an amount: write it as 12.50 or 1200")

    def _split_at_decimal_mark(self, number: str, sign: str) -> tuple[str, str]:
        if lone := re.fullmatch(r"([1-9]\d{0,2})([.,])(\d{3})", number):
            before, mark, after = lone.groups()
            if self.digits == 3 and mark == ".":
                return before, after
            if self.digits and not (mark == "," and sign != "R$" and (not sign or sign.endswith(_COMMA_FOR_THOUSANDS))):
                small = f"{before}.{after.rstrip('0') or 0}"
                raise InputError(f"could mean {before}{after} or {small}: write one of those")
        if number.isdecimal() or _GROUPED.fullmatch(number):
            return re.sub(r"\D", "", number), ""
        if split := re.fullmatch(r"(.*)([.,])(\d*)", number):
            before, mark, after = split.groups()
            if not before or before.isdecimal() or (mark not in before and _GROUPED.fullmatch(before)):
                return re.sub(r"\D", "", before), after
        raise InputError("has its separators in odd places: write it as 12.50 or 1200")


DOLLARS = Currency("USD", "$", 2)
