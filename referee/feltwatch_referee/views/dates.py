"""A session's date, in the time zone of the host's machine."""

import time
from datetime import date

from feltwatch_referee.storage.records import SessionRow


def day_of(session: SessionRow) -> date:
    """A session that has not begun is today's."""
    return date.fromisoformat(session.day) if session.day else date.fromtimestamp(time.time())


def short_date(session: SessionRow) -> str:
    day = day_of(session)
    return f"{day.day} {day:%b %Y}"
