"""Decides whether an amended hand's chips change stacks, or stay where they lie and leave a debt."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from feltwatch_engine.chips.accounts import round_to_zero_sum
from feltwatch_engine.chips.bank import AmendedChips
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.ledger import Ledger, by_person
from feltwatch_referee.books.settling import has_paid_since
from feltwatch_referee.storage.store import Store


class Pushed(NamedTuple):
    """What a hand gives each player: a change of stack if it is `in_stacks`, or else a share of a typed pot."""

    amounts: dict[int, int]
    in_stacks: bool


def pot_shares(hand: Hand, ruling: Ruling) -> Pushed | None:
    """Of a finished hand whose pot was entered, and which changes no stack. A void hand gives back what was put in."""
    if not (hand.closed and hand.pots) or hand.for_points:
        return None
    if hand.void:
        shares = {} if hand.pots.dead else hand.pots.paid
    elif ruling.payout and ruling.payout.net is None:
        shares = ruling.payout.received
    else:
        return None
    return Pushed({hand.seat(seat).player or 0: amount for seat, amount in shares.items()}, False)


def change_needed(lying: Pushed, due: Mapping[int, int]) -> dict[int, int]:
    """A pot whose size has been typed again was shared as before, whatever its true size."""
    before = lying.amounts
    scale = Fraction(1) if lying.in_stacks else Fraction(sum(due.values()), sum(before.values()) or 1)
    exact = {player: due.get(player, 0) - before.get(player, 0) * scale for player in {**before, **due}}
    return {player: by for player, by in round_to_zero_sum(exact).items() if by} if scale else {}


def _can_hand_over(ledger: Ledger, change: Mapping[int, int]) -> bool:
    """Whether everyone concerned has chips, and enough of them as far as is known."""
    return all(
        ledger.accounts.of(player).holds_chips and (not ledger.tracks_stacks or ledger.stack(player) + by >= 0)
        for player, by in change.items()
    )


def stacks_can_take(ledger: Ledger, hand: int, change: Mapping[int, int]) -> bool:
    """Whether everyone concerned still has the stack that the hand left them, and enough in it."""
    return _can_hand_over(ledger, change) and not any(ledger.is_counted_since(player, hand) for player in change)


def paid_in_chips(ledger: Ledger, hand: int) -> Counter[int]:
    """What each has received in chips for what amending the hand put on the tab."""
    received = Counter[int]()
    for entry in (entry for entry in ledger.entries if entry.hand == hand):
        received.update({entry.player: -entry.amount, entry.payee: entry.amount})
    return received


def left_on_the_tab(ledger: Ledger, chips: AmendedChips) -> dict[int, int]:
    """What the amendment adds to each person's tab."""
    added = Counter({} if chips.moved else chips.change)
    added.subtract(paid_in_chips(ledger, chips.hand))
    return {person: amount for person, amount in by_person(ledger.people, added).items() if amount}


def amend_chips(
    ledger: Ledger, hand: int, booked: Pushed | None, due: Pushed | None, stacks_are_free: bool
) -> AmendedChips | None:
    """What becomes of a hand's chips when its result goes from `booked` to `due`. Either is None if it is not known.

    A hand that has left a debt goes on doing so, until the dealer says that it was paid in chips.
    """
    earlier = ledger.session.amended.get(hand)
    stayed = earlier if earlier and not earlier.moved else None
    if (lying := Pushed(stayed.before, stayed.in_stacks) if stayed else booked) is None:
        # It was played again after its chips went back, so they now lie as the new result has them.
        if earlier and earlier.in_stacks and earlier.before and due and due.in_stacks:
            return replace(earlier, change=change_needed(Pushed(earlier.before, True), due.amounts))
        return earlier
    first = earlier.first if earlier and earlier.in_stacks == lying.in_stacks else lying.amounts
    if due and due.in_stacks and due.amounts and not lying.in_stacks:  # the stacks now take it as a new hand
        return earlier and AmendedChips(hand, {}, {}, True, due.amounts)
    if due is None or (lying.in_stacks and not due.in_stacks):
        return stayed or AmendedChips(hand, lying.amounts, {}, False, first, lying.in_stacks)
    if not (change := change_needed(lying, due.amounts)) and not stayed:
        return earlier
    can_move = stacks_are_free and not (stayed and stayed.change) and stacks_can_take(ledger, hand, change)
    moved = (can_move or not change) and not any(paid_in_chips(ledger, hand).values())
    return AmendedChips(hand, lying.amounts, change, moved, first, lying.in_stacks)


def is_back_to_its_first_result(chips: AmendedChips) -> bool:
    return chips.moved and chips.change == change_needed(Pushed(chips.before, chips.in_stacks), chips.first)


def other_way(store: Store, books: Books, ledger: Ledger, chips: AmendedChips) -> Literal["restate", "pay"] | None:
    """What the dealer's word that an amendment was settled the other way would do. None if it cannot have been.

    It may `restate` where the chips have lain since the hand, unless the counts say otherwise. Or else the debtor may
    `pay` from the stack that they have now. Neither is open once anyone concerned has paid or been paid since.
    """
    owed, was_paid_in_chips = left_on_the_tab(ledger, chips), any(paid_in_chips(ledger, chips.hand).values())
    concerned = by_person(ledger.people, chips.change) if chips.moved else owed
    if not any(concerned.values()) or is_back_to_its_first_result(chips):
        return None
    if has_paid_since(store, books, ledger, concerned.keys(), store.amendment_seq(ledger.id, chips.hand)):
        return None
    now, restated = ledger.accounts, ledger.with_amended(replace(chips, moved=not chips.moved)).accounts
    fits = not was_paid_in_chips and restated.unexplained <= now.unexplained
    if fits and all(restated.of(player).stack >= min(0, now.of(player).stack) for player in concerned):
        return "restate"
    return "pay" if owed and _can_hand_over(ledger, owed) else None
