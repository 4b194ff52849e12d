"""Dates as the host's machine has them."""

from datetime import datetime


def short_date(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    return f"{when.day} {when:%b %Y}"
