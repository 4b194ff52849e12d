"""How a session's hands were amended after they were booked, and what that did to the money."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from typing import Literal

from feltwatch_engine.chips.transfers import fewest_transfers
from feltwatch_referee.books.amendments import is_back_to_its_first_result, left_on_the_tab, other_way
from feltwatch_referee.books.ledger import Ledger, by_person
from feltwatch_referee.storage.lines import CHIPS, POINTS_NET, TOURNAMENT_CHIPS
from feltwatch_referee.storage.store import Booking
from feltwatch_referee.venue.venue import Venue


@dataclass(frozen=True)
class TransferView:
    """One party gives another an amount. Party 0 is the bank."""

    payer: int
    payee: int
    amount: int
    payer_name: str
    payee_name: str


@dataclass(frozen=True)
class AmendedMoney:
    """What an amendment did to a hand's money. It does not say whether a debt has been paid: only the tab does.

    The `transfers` are chips to `move`, that `were moved` before a count, or that `go back` since the hand has its
    first result again. Or they were put `on the tab`, or put there and then `paid in chips`. If it is `reversible`,
    the dealer may say that it was settled the other way.
    """

    hand: int
    number: int
    how: Literal["move", "were moved", "go back", "on the tab", "paid in chips"]
    reversible: bool
    transfers: list[TransferView]


@dataclass(frozen=True)
class ResultChange:
    name: str
    unit: str
    by: Fraction


@dataclass(frozen=True)
class Amendment:
    """One change to a booked hand's result."""

    hand: int
    number: int
    time: float
    changes: list[ResultChange]


def _keeping_chips(before: Booking, after: Booking) -> Booking:
    """A hand that goes back to review has no result on record, but its chips stay where they were."""
    chips = {key: amount for key, amount in before.lines.items() if key[1] == CHIPS}
    return replace(after, lines=after.lines | chips) if after.needs_review else after


def amendments(venue: Venue, session: int) -> list[Amendment]:
    """Each time that a booked hand's result was changed, and by how much."""
    found, by_hand = [], groupby(venue.store.bookings(session), key=lambda booking: booking.hand)
    for before, after in (pair for _, bookings in by_hand for pair in pairwise(accumulate(bookings, _keeping_chips))):
        changed = [
            ResultChange(venue.books.people.name(player), unit, Fraction(change))
            for player, unit in sorted(before.lines.keys() | after.lines.keys())
            if unit not in (POINTS_NET, TOURNAMENT_CHIPS)
            if (change := after.lines.get((player, unit), 0) - before.lines.get((player, unit), 0))
        ]
        if changed:
            found.append(Amendment(after.hand, after.number, after.time, changed))
    return sorted(found, key=lambda amendment: amendment.time)


def amended_money(venue: Venue, ledger: Ledger, hand: int) -> AmendedMoney | None:
    """None unless an amendment has changed who has the chips of that booked hand."""
    if (chips := ledger.session.amended.get(hand)) is None or (record := venue.store.record(hand)) is None:
        return None
    owed, name = left_on_the_tab(ledger, chips), ledger.people.party_name
    if not (transfers := list(fewest_transfers(owed or by_person(ledger.people, chips.change)))):
        return None
    is_counted = any(ledger.is_counted_since(player, hand) for player in chips.change)
    told = AmendedMoney(
        hand=hand,
        number=record["number"],
        how="on the tab" if owed else "paid in chips",
        reversible=other_way(venue.store, venue.books, ledger, chips) is not None,
        transfers=[TransferView(*transfer, name(transfer.payer), name(transfer.payee)) for transfer in transfers],
    )
    if owed or not chips.moved:
        return told
    if is_back_to_its_first_result(chips):
        return None if is_counted else replace(told, how="go back")
    return replace(told, how="were moved" if is_counted else "move")
