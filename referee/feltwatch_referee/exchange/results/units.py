"""What a file's amounts count: which currency, and whether they are whole units, cents or points."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import median

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.results.amounts import ONE, currencies_of
from feltwatch_referee.exchange.results.choices import Choices
from feltwatch_referee.exchange.results.dates import long_date
from feltwatch_referee.exchange.results.nights import FoundNight
from feltwatch_referee.venue.currencies import currency_names, find_currency

# Poker Now's ledger does not say whether its game was in cents. A buy-in between these could well be either.
_SURELY_WHOLE, _SURELY_CENTS = 500, 2000
_FINEST_SHARE = 100  # of a point, so that 0.3333 is a third


def _evident_unit(nights: Sequence[FoundNight]) -> tuple[str | None, str]:
    results = [result for night in nights for _, result in night.results]
    if all(night.is_for_points for night in nights):
        return "points", "its heading says so"
    if min(results) >= 0:
        return None, "nobody loses in it, so its amounts may be points, or cash-outs without their buy-ins"
    buy_ins = [buy_in for night in nights for buy_in in night.buy_ins]
    if not buy_ins or any(result % ONE for result in results) or any(night.signs for night in nights):
        return "whole", ""
    usual = int(median(buy_ins)) // ONE
    why = f"Poker Now's ledger does not say whether it counts cents, and the usual buy-in is written as {usual}"
    return "whole" if usual < _SURELY_WHOLE else "cents" if usual >= _SURELY_CENTS else None, why


def choose_unit(nights: Sequence[FoundNight], choices: Choices) -> str:
    example = max(abs(result) for _, result in nights[0].results) / ONE
    options = {
        "whole": "Money or chips, as written",
        "cents": f"Cents: {example:.10g} is {example / 100:.2f}",
        "points": "Points",
    }
    return choices.decide("unit", options, *_evident_unit(nights))


def _code(night: FoundNight, house: Currency) -> str | None:
    codes = set[str]()
    for sign in night.signs:
        if not (possible := currencies_of(sign) or currencies_of(sign.upper())):
            raise InputError(f"{night.results[0][0].place}: {sign[:20]!r} is not a currency")
        codes.add(house.code if house.code in possible else possible[0])
    if len(codes) > 1:
        raise InputError(f"the night of {long_date(night.day)} has amounts in both {' and '.join(sorted(codes))}")
    return next(iter(codes), None)


def choose_currencies(
    nights: Sequence[FoundNight], are_cents: bool, house: Currency, choices: Choices
) -> list[Currency]:
    """Each night's. The choice is of the commonest, and a night that shows another keeps that one."""
    codes = [_code(night, house) for night in nights]
    shown = Counter(filter(None, codes))
    usual = max(shown, key=shown.__getitem__, default=house.code)
    why = "the file shows its sign" if shown else "the file shows none, so check this"
    evident: tuple[str | None, str] = (usual or "chips", why)
    whole = ONE * (100 if are_cents else 1)
    if usual != house.code and any(sign.casefold() == "kr" for night in nights for sign in night.signs):
        evident = (None, "kr could be any of several crowns")
    elif not shown and not house.digits and any(result % whole for night in nights for _, result in night.results):
        evident = (None, f"it shows no currency, and has decimals, which {house.code or 'chips'} cannot have")
    options = {code or "chips": name for code, name in currency_names().items()}
    chosen = choices.decide("currency", options, *evident).replace("chips", "")
    found = {code: find_currency(chosen if code in (None, usual) else code or "") for code in set(codes)}
    return [found[code] for code in codes]


@lru_cache(maxsize=4096)
def in_minor_units(result: int, currency: Currency | None, are_cents: bool) -> Fraction:
    """With no currency, it is in points. A share of a cent is rounded, but not a share of a yen or of a chip."""
    if currency is None:
        return Fraction(result, ONE).limit_denominator(_FINEST_SHARE)
    exact = Fraction(result * 10**currency.digits, ONE * (100 if are_cents else 1))
    if not currency.digits and abs(exact - round(exact)) > 0.01:
        unit = currency.code or "plain chips"
        raise InputError(
            f"{float(exact):.10g} is not a whole number, as an amount in {unit} must be: choose a currency"
        )
    return Fraction(round(exact))
