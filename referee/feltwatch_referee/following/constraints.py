"""What the rules, the dealer and earlier hands have settled about a hand. Every hypothesis must fit it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from feltwatch_engine.games import STREETS, Game
from feltwatch_engine.hand.blinds import button_due
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand


@dataclass(frozen=True)
class EarlierHands:
    """What tonight's earlier hands have shown about the table and its players."""

    players: int = 0  # how many the host has named, or 0
    hands: int = 0  # how many have been watched
    dealt: dict[int, int] = field(default_factory=dict)  # for each seat, how many of those it was dealt into
    missed: dict[int, int] = field(default_factory=dict)  # and in how many of those its first card was not seen
    absent: frozenset[int] = frozenset()  # the seats that sat the last hand out
    kept_in_sight: tuple[tuple[int, bool], ...] = ()  # each tabled hand's seat, and if its backs had been in sight

    @property
    def have_tabled(self) -> set[int]:
        """The seats that have tabled a hand, and so are surely people."""
        return {seat for seat, _ in self.kept_in_sight}

    def holding_rate(self, seat: int | None = None) -> float:
        """How often a live hand is out of sight, at one seat or at any. The table's rate is a prior worth two hands."""
        table = (sum(not seen for _, seen in self.kept_in_sight) + 0.7) / (len(self.kept_in_sight) + 2)
        own = [not seen for number, seen in self.kept_in_sight if number == seat]
        return (sum(own) + 2 * table) / (len(own) + 2)

    def miss_rate(self, seat: int, seen: Collection[int], seats: Collection[int]) -> float:
        """How often a seat's first card goes unseen. The table's rate, with this deal, is a prior worth three hands."""
        unseen = max(0, len({*seats} - {*seen, seat} - self.absent))
        table = (sum(self.missed.values()) + unseen + 0.5) / (sum(self.dealt.values()) + len(seats) + 3)
        return (self.missed.get(seat, 0) + 3 * table) / (self.dealt.get(seat, 0) + 3)

    def after(
        self, seats: Collection[int], dealt: Collection[int], seen: Collection[int], kept_in_sight: dict[int, bool]
    ) -> "EarlierHands":
        counts = {seat: self.dealt.get(seat, 0) + (seat in dealt) for seat in seats}
        missed = {seat: self.missed.get(seat, 0) + (seat in dealt and seat not in seen) for seat in seats}
        return EarlierHands(
            self.players,
            self.hands + 1,
            counts,
            missed,
            frozenset(seats) - {*dealt},
            (*self.kept_in_sight, *kept_in_sight.items()),
        )


@dataclass(frozen=True)
class Constraints:
    """What is given when a hand is followed. `shared` and `boards` are as in the engine's `Hand`."""

    game: Game
    swaps: frozenset[int] = frozenset()  # the streets on which a swap is allowed
    button: int | None = None  # the seat whose turn it is to have it
    shared: int | None = None
    boards: int = 1
    places: dict[str, str] = field(default_factory=dict)  # by a card's name, the board or seat that the dealer gave it
    struck: frozenset[int] = frozenset()  # the ids of the sightings of cards that the dealer removed
    live: frozenset[int] = frozenset()  # the seats that the dealer says are in the hand
    out: frozenset[int] = frozenset()  # the seats that the dealer says are not
    street: int = 0  # how many cards the stored board has, if the dealer named any of them
    on_screen: frozenset[int] = frozenset()  # the seats that are already shown as tabled
    folded: frozenset[int] = frozenset()  # the seats that are already shown as folded
    winners: frozenset[int] = frozenset()  # the seats that are already shown as winners
    next_deal_seen: bool = False
    same_button: bool | None = None  # whether the next deal began at the same seat as this one; None if unclear
    earlier: EarlierHands = field(default_factory=EarlierHands)
    chip_values: dict[str, int] = field(default_factory=dict)  # by colour, if the bets are to be counted
    blinds: tuple[int, int] = (0, 0)  # the small and the big, likewise


def constraints_of(hand: Hand, earlier: EarlierHands | None = None) -> Constraints:
    pinned = [slot for slot in hand.slots.values() if hand.is_pinned(slot) and slot.fate == "held"]
    removed = [slot for slot in hand.slots.values() if hand.is_pinned(slot) and not slot.is_in_play]
    holding = {seat.number for seat in hand.seats.values() if any(slot.place == seat.place for slot in pinned)}
    out = {seat for seat, mark in hand.marks.items() if mark != "live"}
    out |= {seat for seat in hand.settled_seats if not hand.seats[seat].dealt_in}
    return Constraints(
        game=hand.game,
        swaps=frozenset(filter(hand.swap_allowed, STREETS)),
        button=button_due(hand, [seat.number for seat in hand.seats.values() if seat.dealt_in]) or hand.button_due,
        shared=hand.shared,
        boards=hand.boards,
        places={str(card): slot.place for slot in pinned for card in (slot.read_as, slot.card) if card},
        struck=frozenset(hand.ruled_out | {slot.sighting for slot in removed if slot.sighting}),
        live=frozenset((holding | hand.marks.keys()) - out),
        out=frozenset(out),
        street=hand.street if any(slot.place in hand.board_places for slot in pinned) else 0,
        on_screen=frozenset(seat.number for seat in hand.contenders() if hand.is_tabled(seat)),
        folded=frozenset(hand.seen_folds),
        winners=frozenset(rule(hand).shares),
        earlier=earlier or EarlierHands(),
    )
