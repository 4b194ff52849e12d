"""How a session's hands were amended after they were booked, and what that did to the money."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise

from feltwatch_engine.chips.transfers import fewest_transfers
from feltwatch_referee.books.amendments import changes, chips_before
from feltwatch_referee.books.ledger import by_person
from feltwatch_referee.books.settling import settling
from feltwatch_referee.storage.lines import POINTS_NET, chips_in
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
class AmendedChips:
    """What an amendment did to a hand's money: chips that were `moved` between stacks, or else a debt."""

    hand: int
    number: int
    moved: bool
    settled: bool  # whether the debt has been paid, along with the rest of the tab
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


def _bookings_by_hand(venue: Venue, session: int) -> list[list[Booking]]:
    return [list(own) for _, own in groupby(venue.store.bookings(session), key=lambda booking: booking.hand)]


def amendments(venue: Venue, session: int) -> list[Amendment]:
    """Each time that a booked hand's result was changed, and by how much."""
    found = []
    for before, after in (pair for bookings in _bookings_by_hand(venue, session) for pair in pairwise(bookings)):
        changed = [
            ResultChange(venue.books.people.name(player), unit, Fraction(change))
            for player, unit in sorted(before.lines.keys() | after.lines.keys())
            if unit != POINTS_NET
            if (change := after.lines.get((player, unit), 0) - before.lines.get((player, unit), 0))
        ]
        if changed:
            found.append(Amendment(after.hand, after.number, after.time, changed))
    return sorted(found, key=lambda amendment: amendment.time)


def amended_chips(venue: Venue, session: int) -> list[AmendedChips]:
    """For each hand whose chips an amendment has changed, who has given or owes whom what."""
    found, ledger, name = [], venue.books.ledger(session), venue.books.people.party_name
    stayed = ledger.session.stayed
    plan = settling(venue.books, session).plan if stayed and ledger.accounts.are_balanced else None
    for bookings in _bookings_by_hand(venue, session):
        hand = bookings[0].hand
        if hand in stayed:
            change = stayed[hand].owed
        else:
            before = chips_before(bookings) if venue.store.record(hand) else None
            change = changes(before, chips_in(venue.store.lines(hand))) if before else {}
        if fewest := fewest_transfers(by_person(venue.books.people, change)):
            transfers = [TransferView(*t, name(t.payer), name(t.payee)) for t in fewest]
            settled = hand in stayed and plan is not None and not plan.unpaid
            found.append(AmendedChips(hand, bookings[0].number, hand not in stayed, settled, transfers))
    return found
