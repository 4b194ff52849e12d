"""Says why cards that lie in sight make no hand, so that the host knows why nothing is happening."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.games import FLOP
from feltwatch_vision.layout.rows import lone_rows
from feltwatch_vision.tracking.tracker import TableCard

_SETTLED_AFTER = 4.0  # seconds: longer than a flop takes to be spread, or an arm to pass


@dataclass(frozen=True)
class Unfollowed:
    """Cards in sight that make no hand, and why.

    It is `lasting` once several have been there for a while. `rows` has the sure cards of each row that they make.
    """

    reason: str
    since: float
    read: int  # how many are sure
    lasting: bool
    rows: tuple[frozenset[str], ...]


def explanation(reason: str) -> str:
    return f"Cards are in sight, but no hand can be followed: {reason}."


def _rows(cards: Sequence[TableCard]) -> tuple[frozenset[str], ...]:
    rows = lone_rows([card for card in cards if card.whole])
    return tuple(frozenset(str(card.card) for card in row if card.sure) for row in rows)


def _reason(cards: Sequence[TableCard], seats: int) -> str:
    if 2 * sum(card.sure for card in cards) < len(cards):
        return "they are too small or blurred to read. Bring the camera closer or higher, and check its focus"
    if seats < 2:
        return "no two hands have been seen yet, dealt or face up, so the seats are not known"
    return "there is no row of three to five for a board, and fewer than two whole hands are up"


class UnfollowedDetector:
    """`now` is what the latest scan showed, or None if there is nothing to explain."""

    def __init__(self) -> None:
        self.now: Unfollowed | None = None
        self._followed_at, self._seen_at = float("-inf"), float("-inf")

    def following(self, time: float) -> None:
        self.now, self._followed_at = None, time

    def see(self, cards: Sequence[TableCard], seats: int, time: float) -> None:
        """Takes a scan's cards while no hand is in play. Those that lay there through the last hand are left out."""
        cards = [card for card in cards if card.since > self._followed_at]
        settled = [card for card in cards if time - card.since >= _SETTLED_AFTER]
        if lasting := len(settled) >= FLOP:
            self._seen_at = time
        elif time - self._seen_at <= _SETTLED_AFTER:
            return
        since, read = min((card.since for card in cards), default=time), sum(card.sure for card in cards)
        self.now = Unfollowed(_reason(cards, seats), since, read, lasting, _rows(settled)) if cards else None
