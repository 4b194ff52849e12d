"""Writes a date in the time zone of the host's machine."""

from datetime import datetime


def short_date(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    return f"{when.day} {when:%b %Y}"
