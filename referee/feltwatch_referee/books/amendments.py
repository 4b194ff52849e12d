"""Decides whether an amended hand's chips change stacks, or stay where they lie and leave a debt."""

from collections.abc import Mapping, Sequence

from feltwatch_engine.session_events import ChipsStayed
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.storage.lines import chips_in
from feltwatch_referee.storage.store import Booking, HandRow


def changes(before: Mapping[int, int], after: Mapping[int, int]) -> dict[int, int]:
    return {player: by for player in {**before, **after} if (by := after.get(player, 0) - before.get(player, 0))}


def stacks_can_take(ledger: Ledger, row: HandRow, change: Mapping[int, int]) -> bool:
    """Whether everyone concerned still has the stack that the hand left them, and enough in it."""
    return ledger.tracks_stacks and all(
        ledger.accounts.of(player).holds_chips
        and ledger.stack(player) + by >= 0
        and not ledger.is_counted_since(player, row.id)
        for player, by in change.items()
    )


def place_chips(
    ledger: Ledger, row: HandRow, pushed: dict[int, int], due: dict[int, int] | None, stacks_are_free: bool
) -> ChipsStayed:
    """Whether an amended hand's chips move to match what is now `due`. While that is not known, they stay put.

    A hand that has left a debt goes on doing so, until the dealer says that the chips were moved.
    """
    owed = earlier.owed if (earlier := ledger.session.stayed.get(row.id)) else {}
    if due is None:
        return ChipsStayed(row.id, pushed, owed)
    change = changes(pushed, due)
    can_move = stacks_are_free and not owed and stacks_can_take(ledger, row, change)
    return ChipsStayed(row.id, None, {}) if can_move or not change else ChipsStayed(row.id, pushed, change)


def chips_before(bookings: Sequence[Booking]) -> dict[int, int] | None:
    """What a hand gave each player before the last amendment that changed its chips, if it gave any."""
    *earlier, now = (chips_in((*key, amount) for key, amount in booking.lines.items()) for booking in bookings)
    return next((chips for chips in reversed(earlier) if chips and chips != now), None)
