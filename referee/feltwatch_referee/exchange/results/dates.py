"""Dates as spreadsheets write them, and which of day and month comes first in a file."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache

from babel.dates import get_month_names

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.results.choices import Choices
from feltwatch_referee.venue.settling_actions import EARLIEST_DAY

_ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
_LANGUAGES = "de de_AT fr es it pt nl sv da nb fi pl cs hu ro tr ru uk el id"
_LATEST_YEAR = 2099
_WEEKLY = 4  # dates on one day of the week, which is more than chance gives
_DAY_ZERO = date(1899, 12, 30)  # from which a spreadsheet counts its days
_TIME = re.compile(
    r"T?(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])\.?m\b\.?)?"
    r" ?(Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?",
    re.IGNORECASE,
)
_THREE_NUMBERS = re.compile(r"(?<![\d.,])(\d{4}|\d\d?)([-/._]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![\d,]\d|\d)")
_WITH_UNITS = re.compile(r"(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?)")
_TWO_NUMBERS = re.compile(r"(?:[^\W\d]+\.?,? )?(\d\d?)(/|\.(?=\d+\.$))(\d\d?)\.?")


@dataclass(frozen=True)
class Written:
    """A date's year, month and day in each order that it could have been written in. The year is 0 if it has none."""

    readings: dict[str, tuple[int, int, int]]
    clock: time | None = None
    has_points: bool = False


@cache
def _months(languages: str) -> dict[str, int]:
    forms = ((width, use) for width in ("abbreviated", "wide") for use in ("format", "stand-alone"))
    names = (get_month_names(*form, locale=language) for form in forms for language in languages.split())  # type: ignore[arg-type]
    return {name.casefold().rstrip("."): month for own in names for month, name in own.items()}


def _full_year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else int(digits) + (1900 if int(digits) >= EARLIEST_DAY.year % 100 else 2000)


def _in_any_order(year: int, month: int, day: int) -> dict[str, tuple[int, int, int]]:
    return dict.fromkeys(_ORDERS, (year, month, day))


def _with_a_months_name(text: str) -> dict[str, tuple[int, int, int]]:
    numbers, words = re.findall(r"\d+", text), re.findall(r"[^\W\d_]{3,}", text.casefold())
    if not words or not 0 < len(numbers) < 3 or all(len(number) > 2 for number in numbers):
        return {}
    months = _months("en") if any(word in _months("en") for word in words[-1:]) else _months(f"{_LANGUAGES} en")
    if not (named := [months[word] for word in words if word in months]):
        return {}
    day, *year = sorted(numbers, key=lambda number: len(number) > 2)
    return _in_any_order(_full_year(year[0]) if year else 0, named[-1], int(day))  # "mar" is also a Spanish Tuesday


def _time_of(found: re.Match[str]) -> time:
    hour, minute, second, half, utc, side, hours, minutes = found.groups()
    offset = timedelta(hours=int(hours or 0) % 24, minutes=int(minutes or 0) % 60) * (-1 if side == "-" else 1)
    hour = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour) % 24
    return time(hour, int(minute) % 60, int(second or 0) % 60, tzinfo=timezone(offset) if utc or side else None)


@lru_cache(maxsize=16_384)
def read_date(cell: str, under_a_heading: bool = False) -> Written | None:
    """The date that a text has in it. One that is `under_a_heading` of dates may also look like a plain number."""
    if len(cell) > 100 or not re.search(r"\d", text := unicodedata.normalize("NFKC", cell)):
        return None
    if at := _TIME.search(text):
        text = text.replace(at[0], " ").strip(" ,")
    when = _time_of(at) if at else None
    if found := _THREE_NUMBERS.search(text):
        first, mark, second, third = found.groups()
        if len(first) == 4:
            return Written(_in_any_order(int(first), int(second), int(third)), when)
        year = _full_year(third)
        readings = {"dmy": (year, int(second), int(first)), "mdy": (year, int(first), int(second))}
        year_first = {"ymd": (_full_year(first), int(second), int(third))} if len(third) < 4 else {}
        return Written(readings | year_first, when, mark == ".")
    if found := _WITH_UNITS.search(text):
        return Written(_in_any_order(int(found[1] or 0), int(found[2]), int(found[3])), when)
    if under_a_heading and (found := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)", text)):
        return Written(_in_any_order(int(found[1]), int(found[2]), int(found[3])))
    if under_a_heading and re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        day = _DAY_ZERO + timedelta(int(text[:5]))
        return Written(_in_any_order(day.year, day.month, day.day))
    if readings := _with_a_months_name(text):
        return Written(readings, when)
    if found := _TWO_NUMBERS.fullmatch(f"{text}." if under_a_heading and text[-1:].isdigit() else text):
        one, other = int(found[1]), int(found[3])
        return Written({"dmy": (0, other, one), "mdy": (0, one, other)}, when, found[2] == ".")
    return None


def _days(dates: Mapping[str, Written], order: str, first_year: int) -> dict[str, date]:
    """Those that are dates in that order. Without years, they are taken to run on through each New Year."""
    parts = {text: written.readings[order] for text, written in dates.items() if order in written.readings}
    years, year, last_month, days = {}, 0, 0, {}
    for text, (_, month, _) in ((text, own) for text, own in parts.items() if not own[0]):
        year += (last_month - month > 6) - (last_month > 0 and month - last_month > 6)
        years[text], last_month = year, month
    start = first_year - min(years.values(), default=0)
    for text, (year, month, day) in parts.items():
        try:
            days[text] = date(year or start + years[text], month, day)
        except ValueError:
            continue
    return {text: day for text, day in days.items() if EARLIEST_DAY.year <= day.year <= _LATEST_YEAR}


def _first_year(dates: Mapping[str, Written], titles: str, choices: Choices) -> int:
    years = {text: next(iter(written.readings.values()))[0] for text, written in dates.items()}
    if all(years.values()):
        return 0
    example = next(text for text, year in years.items() if not year)
    stated = [int(year) for year in re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", titles)] or [
        *filter(None, years.values())
    ]
    why = f"{example!r} has no year" + f", and {min(stated, default=0)} is written elsewhere" * bool(stated)
    year = choices.decide("year", {}, str(min(stated)) if stated else None, why) or "2000"
    if not re.fullmatch(r"(19|20)\d\d", year):
        raise InputError(f"{year!r} is not a year: write it as 2025")
    return int(year)


def _evident_order(readings: dict[str, dict[str, date]], dates: Mapping[str, Written]) -> tuple[str | None, str]:
    """Each test drops the orders that fail it, unless all do."""
    spans = {order: (max(days.values()) - min(days.values())).days for order, days in readings.items()}
    on_one_weekday = {order for order, days in readings.items() if len({day.weekday() for day in days.values()}) == 1}
    tests = {
        "no other order gives real dates": set(readings),
        "any other order scatters the nights over many years": {
            o for o in spans if spans[o] < min(spans.values()) + 730
        },
        "the year seldom comes first": set(readings) - {"ymd"},
        "dates with points have the day first": {"dmy"} if any(own.has_points for own in dates.values()) else set(),
        "the other order puts nights in the future": {o for o in readings if max(readings[o].values()) <= date.today()},
        "the nights then fall on one day of the week": on_one_weekday if len(dates) >= _WEEKLY else set(),
    }
    left = list(readings)
    for why, passing in tests.items():
        left = [order for order in left if order in passing] or left
        if all(readings[order] == readings[left[0]] for order in left):
            return left[0], why
    one, other = readings[left[0]], readings[left[1]]
    text = next(text for text in one if one[text] != other[text])
    return None, f"{text!r} could be {long_date(one[text])} or {long_date(other[text])}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _refuse_if_half_swapped(days: dict[str, date], as_text: list[str], places: Mapping[str, str]) -> None:
    """A spreadsheet that is set for another country makes 4 March of 3/4, and leaves 13/4 as text."""
    converted = [text for text in days if text not in as_text]
    if all(days[text].day <= 12 for text in converted) and all(days[text].day > 12 for text in as_text):
        swapped = days | {text: date(days[text].year, days[text].day, days[text].month) for text in converted}
        if [*swapped.values()] == sorted(swapped.values()) and [*days.values()] != sorted(days.values()):
            first = next(text for text in converted if swapped[text] != days[text])
            fault = f"is saved as {long_date(days[first])}, but the other dates suggest {long_date(swapped[first])}"
            raise InputError(f"{places[first]}: the date {fault}. Correct those that the spreadsheet has swapped")


def read_dates(places: Mapping[str, str], titles: str, choices: Choices) -> dict[str, datetime]:
    """Reads all of a file's dates in one order. `places` says where each is, and `titles` may have their year."""
    dates = {text: written for text in places if (written := read_date(text, True))}
    first_year = _first_year(dates, titles, choices)
    tried = {order: _days(dates, order, first_year) for order in _ORDERS}
    if not (readings := {order: days for order, days in tried.items() if len(days) == len(places)}):
        best = max(tried.values(), key=len)
        text = next(text for text in places if text not in best)
        fault = "has day and month in another order than the rest" if any(text in t for t in tried.values()) else ""
        raise InputError(f"{places[text]}: {text!r} {fault or 'cannot be the date of a night'}")
    order = next(iter(readings))
    if doubtful := [text for text, written in dates.items() if len(written.readings) < 3 or _has_orders(written)]:
        example = next((text for text in doubtful if len({days[text] for days in readings.values()}) > 1), doubtful[0])
        options = {order: f"{_ORDERS[order]}: {long_date(days[example])}" for order, days in readings.items()}
        order = choices.decide("dates", options, *_evident_order(readings, dates))
        _refuse_if_half_swapped(readings[order], doubtful, places)
    return {text: datetime.combine(day, dates[text].clock or time()) for text, day in readings[order].items()}


def _has_orders(written: Written) -> bool:
    return len(set(written.readings.values())) > 1


def evening_of(moment: datetime, is_utc: bool) -> date:
    """The night that a moment belongs to, by this computer's clock. A night lasts until six in the morning."""
    if is_utc or moment.tzinfo:
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone()
    return (moment - timedelta(hours=6)).date()
