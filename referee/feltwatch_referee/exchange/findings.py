"""What an audit can find of a hand, and the words under which such hands are counted."""

from typing import Literal

Finding = Literal["agrees", "odd chip", "short", "rule", "differs", "no result", "ruled", "review", "unread"]
FINDINGS: dict[Finding, str] = {
    "agrees": "Agree with their record",
    "odd chip": "Differ only by the odd chip",
    "short": "Paid short, which may be a rake",
    "rule": "Paid as recorded, but have a problem",
    "differs": "Do not agree",
    "no result": "No result recorded",
    "ruled": "Ruled from pictures",
    "review": "Need review",
    "unread": "Could not be read",
}
